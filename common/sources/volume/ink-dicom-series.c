#include "sources/volume/ink-dicom-series.h"

#include "base/ink-file.h"
#include "base/ink-subprocess.h"

/* The standard lets a disc nest its files so deep. More folders than the second are no disc, but someone's home. */
#define DEEPEST 8
#define MOST_FOLDERS 2000

typedef struct
{
  const InkReading *reading;
  InkSubprocess    *lister;
  GStringChunk     *paths;
  GPtrArray        *stacks;     /* Each a GArray of the slices that belong together. */
  GPtrArray        *unreadable; /* Paths. */
  int               turn;
} Search;

gboolean
ink_dicom_is_file (const char *path)
{
  g_autoptr (GBytes) bytes = ink_file_read (path, NULL);

  return ink_file_has_extension (path, "dcm,dicom,ima") ||
         (bytes && g_bytes_get_size (bytes) > 132 &&
          memcmp ((const char *) g_bytes_get_data (bytes, NULL) + 128, "DICM", 4) == 0);
}

/* Breadth first, with @top itself first. */
static GPtrArray *
list_folders (const char *top)
{
  GPtrArray *folders = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (folders, g_strdup (top));
  for (guint depth = 0, next = 0; depth < DEEPEST; depth++)
    for (const guint end = folders->len; next < end && folders->len < MOST_FOLDERS; next++)
      g_ptr_array_extend_and_steal (folders, ink_file_list_folders (folders->pdata[next]));
  return folders;
}

gboolean
ink_dicom_is_nested (const char *folder)
{
  g_autoptr (GPtrArray) folders = list_folders (folder);

  for (guint i = 1; i < folders->len; i++)
    {
      g_autoptr (GPtrArray) files = ink_file_list (folders->pdata[i]);

      for (guint k = 0; k < files->len; k++)
        if (ink_dicom_is_file (files->pdata[k]))
          return TRUE;
    }
  return FALSE;
}

/* A disc's index. Its entries are not needed, and often do not match the letter case that the disc is mounted with. */
static gboolean
is_index (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);

  return g_ascii_strcasecmp (name, "DICOMDIR") == 0;
}

static const InkDicomSlice *
first_of (const GArray *stack)
{
  return &g_array_index (stack, InkDicomSlice, 0);
}

/* A series may also hold scout views, which need not even lie another way. */
static gboolean
belong_together (const InkDicomFrame *a, const InkDicomFrame *b)
{
  const InkVec3 turn = ink_vec3_sub (ink_dicom_normal (a), ink_dicom_normal (b));

  return g_str_equal (a->series, b->series) && a->is_scout == b->is_scout && a->columns == b->columns &&
         a->rows == b->rows && a->samples == b->samples && ink_vec3_dot (turn, turn) < 1e-3;
}

static void
add_slice (Search *search, InkDicomSlice slice)
{
  guint index = search->stacks->len;

  while (index > 0 && ! belong_together (&first_of (search->stacks->pdata[index - 1])->frame, &slice.frame))
    index--;
  if (index == 0)
    g_ptr_array_add (search->stacks, g_array_new (FALSE, FALSE, sizeof slice));
  g_array_append_val (search->stacks->pdata[(index ? index : search->stacks->len) - 1], slice);
}

static void
add_file (Search *search, const char *path)
{
  g_autoptr (GBytes)   answer = ink_subprocess_ask (search->lister, path, 0);
  gsize                size   = 0;
  const InkDicomFrame *frames = answer ? g_bytes_get_data (answer, &size) : NULL;
  const char          *kept   = g_string_chunk_insert (search->paths, path);

  ink_reads_add_file (search->reading->job->reads, path);
  if (! frames)
    g_ptr_array_add (search->unreadable, (gpointer) kept);
  for (gsize i = 0; frames && i < size / sizeof *frames; i++)
    add_slice (search, (InkDicomSlice) { frames[i], kept, search->turn++ });
}

/* But for the file called @except, which may be NULL. Returns whether the folder has a disc's index. */
static gboolean
add_folder (Search *search, const char *folder, const char *except)
{
  g_autoptr (GPtrArray) files     = ink_file_list (folder);
  gboolean              has_index = FALSE;

  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *name = g_path_get_basename (files->pdata[i]);

      if (is_index (name))
        has_index = TRUE;
      else if (! (except && ink_file_same_name (name, except)) && ink_dicom_is_file (files->pdata[i]))
        add_file (search, files->pdata[i]);
    }
  return has_index;
}

static void
add_tree (Search *search, const char *top)
{
  if (! add_folder (search, top, NULL) && search->stacks->len)
    return;

  g_autoptr (GPtrArray) folders = list_folders (top);

  for (guint i = 1; i < folders->len; i++)
    add_folder (search, folders->pdata[i], NULL);
}

/* Scouts, reports and screen shots are none. */
static gboolean
is_volume (const GArray *stack)
{
  return stack->len > 1 && ! first_of (stack)->frame.is_scout && first_of (stack)->frame.samples < 2;
}

static int
by_number (gconstpointer a, gconstpointer b)
{
  return first_of (a)->frame.number - first_of (b)->frame.number;
}

static char *
describe (const GArray *stack)
{
  const InkDicomFrame *frame = &first_of (stack)->frame;
  g_autofree char     *file  = g_filename_display_basename (first_of (stack)->path);
  g_autofree char     *words = g_strconcat (frame->modality, " ", frame->description, NULL);
  g_autofree char     *title = g_utf8_make_valid (g_strstrip (words), -1);

  return g_strdup_printf ("%s%s%d × %d × %u (%s)", title, *title ? ", " : "", frame->columns, frame->rows, stack->len,
                          file);
}

/* Among the volumes of the series @uid, or for NULL all. Where there is none, the first stack is taken. */
static GArray *
choose (const Search *search, const char *uid, GError **error)
{
  g_autoptr (GPtrArray) volumes = g_ptr_array_new ();
  g_autoptr (GPtrArray) labels  = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < search->stacks->len; i++)
    if (is_volume (search->stacks->pdata[i]) &&
        (! uid || g_str_equal (uid, first_of (search->stacks->pdata[i])->frame.series)))
      g_ptr_array_add (volumes, search->stacks->pdata[i]);
  if (volumes->len == 0)
    return uid ? choose (search, NULL, error) : search->stacks->pdata[0];
  g_ptr_array_sort_values (volumes, by_number);
  for (guint i = 0; i < volumes->len; i++)
    g_ptr_array_add (labels, describe (volumes->pdata[i]));

  const int chosen = ink_reading_choose (search->reading, labels, error);

  return chosen < 0 ? NULL : volumes->pdata[chosen];
}

/* Only those beside the series can be slices of it. */
static void
tell_of_unreadable (const Search *search, const GArray *stack)
{
  g_autofree char *home = g_path_get_dirname (first_of (stack)->path);

  for (guint i = 0; i < search->unreadable->len; i++)
    {
      g_autofree char *folder = g_path_get_dirname (search->unreadable->pdata[i]);
      g_autofree char *name   = g_filename_display_name (search->unreadable->pdata[i]);

      if (g_str_equal (folder, home))
        g_ptr_array_add (search->reading->warnings,
                         g_strdup_printf (_ ("“%s” is damaged or holds no picture, and is left out."), name));
    }
}

GArray *
ink_dicom_gather (const InkReading *reading, const InkGdcm *gdcm, GStringChunk *paths, GError **error)
{
  const gboolean            is_folder  = g_file_test (reading->path, G_FILE_TEST_IS_DIR);
  const gboolean            is_slice   = ! is_folder && ! is_index (reading->path);
  g_autofree char          *folder     = is_folder ? g_strdup (reading->path) : g_path_get_dirname (reading->path);
  g_autofree char          *name       = g_path_get_basename (reading->path);
  g_autoptr (InkSubprocess) lister     = ink_subprocess_new (gdcm->list_frames, NULL);
  g_autoptr (GPtrArray)     stacks     = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GPtrArray)     unreadable = g_ptr_array_new ();
  Search                    search     = { reading, lister, paths, stacks, unreadable };

  if (is_slice)
    add_file (&search, reading->path);
  else
    add_tree (&search, folder);
  if (stacks->len == 0)
    return ink_refuse (error, _ ("“%s” holds no DICOM picture that can be read. Export or copy it again."),
                       reading->name);

  /* A file of many frames stands by itself, but a mosaic is one time point of several. */
  const InkDicomFrame own = first_of (stacks->pdata[0])->frame;

  if (is_slice && own.frames == 1)
    add_folder (&search, folder, name);

  /* A slice stands for its own stack, and a scout for the scan that it was taken for. */
  GArray *first = stacks->pdata[0];
  GArray *stack = is_slice && first->len > 1 && ! own.is_scout && own.frames == 1
                      ? first
                      : choose (&search, is_slice ? own.series : NULL, error);

  if (stack)
    tell_of_unreadable (&search, stack);
  return stack ? g_array_ref (stack) : NULL;
}
