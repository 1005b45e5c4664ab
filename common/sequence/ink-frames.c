#include "sequence/ink-frames.h"

#include "base/ink-error.h"
#include "base/ink-file.h"
#include "sequence/ink-grouping.h"

/* A single # may be part of a name. */
static gboolean
is_pattern (const char *path)
{
  int first, last;

  return ink_numbering_is_pattern (path) ||
         (! g_file_test (path, G_FILE_TEST_EXISTS) && ink_numbering_span (path, &first, &last));
}

static gboolean
follow_patterns (InkFrames *frames, const GPtrArray *paths, GError **error)
{
  frames->series = g_ptr_array_new_with_free_func ((GDestroyNotify) ink_series_free);
  for (guint i = 0; i < paths->len; i++)
    {
      const char      *path   = paths->pdata[i];
      g_autofree char *name   = g_filename_display_name (path);
      InkSeries       *series = is_pattern (path) ? ink_series_find (path) : ink_series_still (path);

      if (! series)
        return ink_fail (error, INK_ERROR_INPUT,
                         _ ("There is no file like “%s”. Check its folder, and that it has one # for each digit."),
                         name);
      g_ptr_array_add (frames->series, series);
    }
  return TRUE;
}

static int
in_rising_order (gconstpointer a, gconstpointer b)
{
  return *(const int *) a - *(const int *) b;
}

static void
list_present (InkFrames *frames)
{
  for (guint i = 0; i < frames->series->len; i++)
    {
      const InkSeries  *series  = frames->series->pdata[i];
      g_autoptr (GList) numbers = series->paths ? g_hash_table_get_keys (series->paths) : NULL;

      for (const GList *number = numbers; number; number = number->next)
        g_array_append_val (frames->present, (int) { GPOINTER_TO_INT (number->data) });
      if (frames->patterns->len == 0 || frames->first > frames->last)
        ink_series_span (series, &frames->first, &frames->last);
    }
  g_array_sort (frames->present, in_rising_order);
}

InkFrames *
ink_frames_new (const char *const *inputs, GError **error)
{
  g_autoptr (InkFrames) frames = g_new (InkFrames, 1);
  g_autoptr (GPtrArray) paths  = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  *frames = (InkFrames) { .patterns = g_ptr_array_new_with_free_func (g_free),
                          .first    = G_MAXINT,
                          .last     = G_MININT,
                          .present  = g_array_new (FALSE, FALSE, sizeof (int)) };
  for (const char *const *input = inputs; *input; input++)
    {
      char *path = ink_file_expand (*input);

      g_ptr_array_add (paths, path);
      if (is_pattern (path))
        g_ptr_array_add (frames->patterns, g_strdup (path));
    }
  if (frames->patterns->len == 0)
    frames->series = ink_grouping_sort ((const char *const *) paths->pdata);
  else if (! follow_patterns (frames, paths, error))
    return NULL;
  list_present (frames);
  frames->numbered = frames->first <= frames->last;
  if (! frames->numbered)
    frames->first = frames->last = 1;
  return g_steal_pointer (&frames);
}

void
ink_frames_free (InkFrames *frames)
{
  g_array_unref (frames->present);
  g_ptr_array_unref (frames->patterns);
  g_ptr_array_unref (frames->series);
  g_free (frames);
}

int
ink_frames_from (const InkFrames *frames, int frame)
{
  return frames->numbered && frames->patterns->len == 0 ? ink_frames_next_file (frames, frame - 1) : frame;
}

guint
ink_frames_index_after (const GArray *numbers, int frame)
{
  guint low = 0;

  for (guint high = numbers->len; low < high;)
    if (g_array_index (numbers, int, (low + high) / 2) <= frame)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  return low;
}

int
ink_frames_next_file (const InkFrames *frames, int frame)
{
  const guint next = ink_frames_index_after (frames->present, frame);

  return next < frames->present->len ? g_array_index (frames->present, int, next) : G_MAXINT;
}

GStrv
ink_frames_files (const InkFrames *frames, int frame)
{
  GStrv files = g_new0 (char *, frames->series->len + 1);

  for (guint i = 0; i < frames->series->len; i++)
    files[i] = ink_series_path (frames->series->pdata[i], frame);
  return files;
}
