#include "sources/volume/ink-reading.h"

#include "base/ink-file.h"
#include "base/ink-survey.h"

/* Gaps that differ by less are rounding. */
#define UNEVEN 1.2f

char *
ink_reading_find_data (const InkReading *reading, const char *name, GError **error)
{
  g_autofree char *packed = g_strconcat (name, ".gz", NULL);
  g_autofree char *shown  = g_filename_display_name (name);
  char            *path   = ink_file_find_companion (reading->path, name, reading->job->reads);

  path = path ? path : ink_file_find_companion (reading->path, packed, reading->job->reads);
  return path ? path
              : ink_refuse (error, _ ("“%s” keeps its data in “%s”, which is missing. Put that file beside it."),
                            reading->name, shown);
}

int
ink_reading_choose (const InkReading *reading, const GPtrArray *labels, GError **error)
{
  const InkLayout    *layout = reading->layout;
  g_autoptr (GString) list   = g_string_new (NULL);
  int                 chosen = layout->series ? layout->series : labels->len == 1;

  if (! chosen && layout->ask)
    {
      g_autofree const char **texts = g_new0 (const char *, labels->len + 1);

      memcpy (texts, labels->pdata, labels->len * sizeof *texts);
      chosen = layout->ask (texts, layout->ask_data);
      if (! chosen)
        {
          g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "");
          return -1;
        }
    }
  if (chosen && chosen <= (int) labels->len)
    return chosen - 1;
  for (guint i = 0; i < labels->len; i++)
    g_string_append_printf (list, "\nseries=%u: %s", i + 1, (char *) labels->pdata[i]);
  ink_fail (error, INK_ERROR_INPUT, _ ("“%s” holds these series, stacks or channels. Choose one with “series”:%s"),
            reading->name, list->str);
  return -1;
}

void
ink_reading_measure_gaps (const InkReading *reading, InkVolume *volume)
{
  g_autoptr (GArray) gaps = ink_survey_new ();

  for (int z = 1; z < volume->size[2]; z++)
    ink_survey_add (gaps, ink_vec3_dot (volume->axes[2], ink_vec3_sub (volume->places[z], volume->places[z - 1])));

  const float least = ink_survey_quantile (gaps, 0, 1), most = ink_survey_quantile (gaps, 1, 1);

  ink_volume_set_spacing (volume, 2, ink_survey_quantile (gaps, 0.5f, 1));
  if (most > UNEVEN * least)
    g_ptr_array_add (
        reading->warnings,
        g_strdup_printf (_ ("The gaps between the slices of “%s” range from %.3g to %.3g, so some may be missing. "
                            "Each is drawn in its true place, and the gaps are filled from the slices around them."),
                         reading->name, least, most));
}
