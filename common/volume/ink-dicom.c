#include "volume/ink-dicom.h"

#include "base/ink-file.h"
#include "base/ink-limits.h"
#include "base/ink-memory.h"
#include "base/ink-survey.h"
#include "volume/ink-apart.h"
#include "volume/ink-gdcm.h"

#include <gmodule.h>

/* Slices that are closer than this many millimeters are in one place. */
#define SAME_PLACE 1e-3

typedef struct
{
  InkDicomFrame frame;
  const char   *path;
  int           turn;  /* In the folder. */
  double        along; /* The slices' normal. */
  gsize         index; /* In the volume. */
} Slice;

typedef struct
{
  const InkReading *reading;
  const InkGdcm    *gdcm;
  GArray           *slices;
  int               times;
} Work;

gboolean
ink_dicom_is_file (const char *path)
{
  g_autoptr (GBytes) bytes = ink_file_read (path, NULL);

  return ink_file_has_extension (path, "dcm,dicom,ima") ||
         (bytes && g_bytes_get_size (bytes) > 132 &&
          memcmp ((const char *) g_bytes_get_data (bytes, NULL) + 128, "DICM", 4) == 0);
}

static const InkGdcm *
load_gdcm (void)
{
  g_autofree char *path =
      g_getenv (INK_MODULES) ? g_build_filename (g_getenv (INK_MODULES), INK_GDCM_MODULE, NULL) : NULL;
  GModule *module = path ? g_module_open (path, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL) : NULL;
  gpointer gdcm   = NULL;

  return module && g_module_symbol (module, INK_GDCM_SYMBOL, &gdcm) ? gdcm : NULL;
}

static InkVec3
vector_of (const double *numbers)
{
  return (InkVec3) { numbers[0], numbers[1], numbers[2] };
}

static InkVec3
normal_of (const InkDicomFrame *frame)
{
  return ink_vec3_unit (ink_vec3_cross (vector_of (frame->across), vector_of (frame->down)));
}

static Slice *
slice_at (const Work *work, guint index)
{
  return &g_array_index (work->slices, Slice, index);
}

/* A series may also hold a scout view, which lies another way. */
static gboolean
belong_together (const InkDicomFrame *a, const InkDicomFrame *b)
{
  const InkVec3 turn = ink_vec3_sub (normal_of (a), normal_of (b));

  return g_str_equal (a->series, b->series) && a->columns == b->columns && a->rows == b->rows &&
         ink_vec3_dot (turn, turn) < 1e-3;
}

static void
add_file (Work *work, InkApart *lister, const char *path)
{
  g_autoptr (GBytes)   answer = ink_apart_ask (lister, path, 0);
  g_autofree char     *name   = g_filename_display_name (path);
  gsize                size   = 0;
  const InkDicomFrame *frames = answer ? g_bytes_get_data (answer, &size) : NULL;

  ink_reads_add_file (work->reading->reads, path);
  if (! frames && ! g_str_has_suffix (path, "DICOMDIR"))
    g_ptr_array_add (work->reading->warnings,
                     g_strdup_printf (_ ("“%s” is damaged or holds no picture, and is left out."), name));
  for (gsize i = 0; frames && i < size / sizeof *frames; i++)
    g_array_append_val (work->slices, ((Slice) { frames[i], path, work->slices->len }));
}

static void
keep_series (Work *work, InkDicomFrame like)
{
  guint kept = 0;

  for (guint i = 0; i < work->slices->len; i++)
    if (belong_together (&slice_at (work, i)->frame, &like))
      *slice_at (work, kept++) = *slice_at (work, i);
  g_array_set_size (work->slices, kept);
}

/* Single pictures, such as scouts and reports, do not count. */
static gboolean
choose_only_series (Work *work, GError **error)
{
  g_autoptr (GString) list   = g_string_new (NULL);
  g_autofree guint8  *seen   = g_new0 (guint8, work->slices->len);
  int                 stacks = 0, chosen = 0;

  for (guint first = 0; first < work->slices->len; first++)
    {
      const Slice *slice = slice_at (work, first);
      int          count = 0;

      if (seen[first])
        continue;
      for (guint i = first; i < work->slices->len; i++)
        if (belong_together (&slice_at (work, i)->frame, &slice->frame))
          {
            seen[i] = TRUE;
            count++;
          }
      if (count > 1)
        {
          g_autofree char *name        = g_filename_display_basename (slice->path);
          g_autofree char *description = g_utf8_make_valid (slice->frame.description, -1);

          g_string_append_printf (list, "\n%s: %d × %d × %d %s", name, slice->frame.columns, slice->frame.rows, count,
                                  g_strstrip (description));
          chosen = first;
          stacks++;
        }
    }
  keep_series (work, slice_at (work, chosen)->frame);
  return stacks < 2 ||
         ink_fail (error, INK_ERROR_INPUT, _ ("“%s” holds %d DICOM series. Choose one by opening any of its files:%s"),
                   work->reading->name, stacks, list->str);
}

static gboolean
gather (Work *work, const GPtrArray *files, gboolean is_folder, GError **error)
{
  g_autoptr (InkApart) lister = ink_apart_new (work->gdcm->list_frames, NULL);

  if (! is_folder)
    add_file (work, lister, work->reading->path);

  const gboolean   alone = ! is_folder && work->slices->len != 1;
  g_autofree char *own   = g_path_get_basename (work->reading->path);

  for (guint i = 0; ! alone && i < files->len; i++)
    {
      g_autofree char *base = g_path_get_basename (files->pdata[i]);

      if ((is_folder || ! g_str_equal (base, own)) && ink_dicom_is_file (files->pdata[i]))
        add_file (work, lister, files->pdata[i]);
    }
  if (work->slices->len == 0)
    return ink_fail (error, INK_ERROR_INPUT,
                     _ ("“%s” holds no DICOM picture that can be read. Export or copy it again."), work->reading->name);
  if (! is_folder)
    keep_series (work, slice_at (work, 0)->frame);
  return ! is_folder || choose_only_series (work, error);
}

static int
in_order (gconstpointer first, gconstpointer second)
{
  const Slice *a = first, *b = second;

  return fabs (a->along - b->along) > SAME_PLACE  ? (a->along > b->along ? 1 : -1)
         : a->frame.instance != b->frame.instance ? (a->frame.instance > b->frame.instance ? 1 : -1)
                                                  : a->turn - b->turn;
}

static int
by_turn (gconstpointer a, gconstpointer b)
{
  return ((const Slice *) a)->turn - ((const Slice *) b)->turn;
}

static gboolean
are_placed (const Work *work)
{
  const InkVec3 normal = normal_of (&slice_at (work, 0)->frame);

  for (guint i = 0; i < work->slices->len; i++)
    if (! slice_at (work, i)->frame.placed)
      return FALSE;
  return ink_vec3_dot (normal, normal) > 0.5;
}

/* Sorts by place, and leaves one slice for each. Those that share a place are time points; if not all places have as
 * many, the surplus is dropped. Returns where each slice goes, in the order of the files. */
static GArray *
arrange (Work *work)
{
  const gboolean    placed = are_placed (work);
  const guint       count  = work->slices->len;
  g_autofree guint *starts = g_new0 (guint, count + 1);
  GArray           *all    = g_array_new (FALSE, FALSE, sizeof (Slice));
  guint             places = 0;

  for (guint i = 0; placed && i < count; i++)
    slice_at (work, i)->along =
        ink_vec3_dot (vector_of (slice_at (work, i)->frame.place), normal_of (&slice_at (work, 0)->frame));
  g_array_sort (work->slices, in_order);
  for (guint i = 0; i < count; i++)
    if (! placed || i == 0 || slice_at (work, i)->along - slice_at (work, i - 1)->along > SAME_PLACE)
      starts[places++] = i;
  starts[places] = work->times = count;
  for (guint place = 0; place < places; place++)
    work->times = MIN (work->times, (int) (starts[place + 1] - starts[place]));
  for (guint place = 0; place < places; place++)
    {
      for (int time = 0; time < work->times; time++)
        {
          slice_at (work, starts[place] + time)->index = (gsize) time * places + place;
          g_array_append_vals (all, slice_at (work, starts[place] + time), 1);
        }
      *slice_at (work, place) = *slice_at (work, starts[place]);
    }
  if (all->len < count)
    g_ptr_array_add (
        work->reading->warnings,
        g_strdup_printf (_ ("Some slices of “%s” come twice, and only the first is used."), work->reading->name));
  g_array_set_size (work->slices, places);
  g_array_sort (all, by_turn);
  return all;
}

static InkVoxelType
type_of (const InkDicomPixels *pixels)
{
  if (pixels->is_float)
    return pixels->bits == 32 ? INK_VOXEL_FLOAT32 : INK_VOXEL_FLOAT64;
  return (pixels->bits <= 8    ? INK_VOXEL_UINT8
          : pixels->bits <= 16 ? INK_VOXEL_UINT16
                               : INK_VOXEL_UINT32) +
         pixels->is_signed;
}

static void
rescale (float *to, const guint8 *from, gsize count, InkVoxelType type, double slope, double intercept)
{
  for (gsize i = 0; i < count; i++)
    to[i] = ink_voxel_value (type, from + i * ink_voxel_size (type)) * slope + intercept;
}

/* In PET and some MR, each slice has a scale of its own. From the first that differs, the voxels are floats. */
static gboolean
make_floats (InkVolume *volume, const char *name, GError **error)
{
  const gsize count = ink_volume_voxels (volume) * volume->frames;
  float      *floats =
      ink_limits_check_memory (name, count * sizeof (float), error) ? ink_alloc_large (count, sizeof (float)) : NULL;

  if (! floats)
    return FALSE;
  rescale (floats, g_bytes_get_data (volume->bytes, NULL), count, volume->type, volume->slope, volume->intercept);
  g_bytes_unref (volume->bytes);
  volume->bytes     = g_bytes_new_take (floats, count * sizeof (float));
  volume->type      = INK_VOXEL_FLOAT32;
  volume->slope     = 1;
  volume->intercept = 0;
  return TRUE;
}

/* @answer is what GDCM made of the slice's file, or NULL. */
static gboolean
store (InkVolume *volume, const Slice *slice, GBytes *answer, const char *name, GError **error)
{
  const InkDicomPixels *pixels = answer ? g_bytes_get_data (answer, NULL) : NULL;
  const gsize           count  = (gsize) volume->size[0] * volume->size[1],
              length           = pixels ? count * ink_voxel_size (type_of (pixels)) : 0;
  const guint8 *from =
      pixels ? g_bytes_get_region (answer, length, sizeof *pixels + length * slice->frame.frame, 1) : NULL;

  if (! from)
    return ink_fail (error, INK_ERROR_INPUT, _ ("The picture in “%s” is cut off or damaged. Copy the file again."),
                     name);
  if (! volume->bytes)
    {
      volume->type      = type_of (pixels);
      volume->slope     = pixels->slope;
      volume->intercept = pixels->intercept;
      for (int axis = 0; axis < 3; axis++)
        ink_volume_set_spacing (volume, axis, pixels->spacing[axis]);
      if (! ink_limits_check_memory (name, ink_volume_length (volume), error))
        return FALSE;
      volume->bytes = g_bytes_new_take (ink_alloc_large (ink_volume_length (volume), 1), ink_volume_length (volume));
    }
  if (volume->type == type_of (pixels) && volume->slope == pixels->slope && volume->intercept == pixels->intercept)
    memcpy ((guint8 *) g_bytes_get_data (volume->bytes, NULL) + slice->index * length, from, length);
  else if ((volume->type == INK_VOXEL_FLOAT32 && volume->slope == 1 && volume->intercept == 0) ||
           make_floats (volume, name, error))
    rescale ((float *) g_bytes_get_data (volume->bytes, NULL) + slice->index * count, from, count, type_of (pixels),
             pixels->slope, pixels->intercept);
  else
    return FALSE;
  return TRUE;
}

/* Of all the pictures in the frame's file. */
static guint64
unpacked_size (const InkDicomFrame *frame)
{
  return (guint64) frame->columns * frame->rows * frame->frames * ((frame->bits + 7) / 8);
}

static gboolean
read_voxels (const Work *work, const GArray *all, InkVolume *volume, GError **error)
{
  g_autoptr (InkApart) reader = ink_apart_new (work->gdcm->read_pixels, NULL);
  g_autoptr (GBytes)   answer = NULL;
  gboolean             sound  = TRUE;

  for (const Slice *slice = (Slice *) all->data; sound && slice < (Slice *) all->data + all->len; slice++)
    {
      g_autofree char *name = g_filename_display_name (slice->path);

      if (! answer || slice->path != slice[-1].path)
        {
          g_clear_pointer (&answer, g_bytes_unref);
          answer = ink_apart_ask (reader, slice->path, unpacked_size (&slice->frame));
        }
      sound = (answer || ink_file_check (slice->path, error)) && store (volume, slice, answer, name, error);
    }
  return sound;
}

static void
read_geometry (const Work *work, InkVolume *volume)
{
  const InkDicomFrame *first = &slice_at (work, 0)->frame;
  g_autoptr (GArray)   gaps  = ink_survey_new ();

  ink_volume_orient (volume, (InkVec3[]) { vector_of (first->across), vector_of (first->down), normal_of (first) });
  if (! are_placed (work))
    return;
  volume->places = g_new (InkVec3, work->slices->len);
  for (guint i = 0; i < work->slices->len; i++)
    {
      volume->places[i] = vector_of (slice_at (work, i)->frame.place);
      if (i > 0)
        ink_survey_add (gaps, slice_at (work, i)->along - slice_at (work, i - 1)->along);
    }

  const float least = ink_survey_quantile (gaps, 0, 1), most = ink_survey_quantile (gaps, 1, 1);

  ink_volume_set_spacing (volume, 2, ink_survey_quantile (gaps, 0.5f, 1));
  if (most > 1.2f * least)
    g_ptr_array_add (
        work->reading->warnings,
        g_strdup_printf (_ ("The gaps between the slices of “%s” range from %.3g to %.3g mm, so some may be missing. "
                            "Each is drawn in its true place, and the gaps are filled from the slices around them."),
                         work->reading->name, least, most));
}

InkVolume *
ink_dicom_read (const InkReading *reading, GError **error)
{
  const gboolean        is_folder = g_file_test (reading->path, G_FILE_TEST_IS_DIR);
  g_autofree char      *folder    = is_folder ? g_strdup (reading->path) : g_path_get_dirname (reading->path);
  g_autoptr (GPtrArray) files     = ink_file_list (folder);
  g_autoptr (GArray)    slices    = g_array_new (FALSE, FALSE, sizeof (Slice));
  Work                  work      = { reading, load_gdcm (), slices };

  if (! (work.gdcm || ink_fail_without (error, reading->path, "GDCM")) || ! gather (&work, files, is_folder, error))
    return NULL;

  g_autoptr (GArray)   all   = arrange (&work);
  const InkDicomFrame *first = &slice_at (&work, 0)->frame;

  if (first->samples > 1)
    return ink_refuse (error, _ ("“%s” holds color pictures, and not a scan. Choose a series of gray slices."),
                       reading->name);
  if (first->bits == 1)
    return ink_refuse (error,
                       _ ("“%s” is a mask of one bit for each pixel, and not a scan. Export it as NRRD or NIfTI."),
                       reading->name);

  g_autoptr (InkVolume) volume = ink_volume_new (reading->name, (gint64[]) { first->columns, first->rows, slices->len },
                                                 work.times, type_of (&(InkDicomPixels) { first->bits }), error);

  /* GDCM holds up to three copies of a file's pictures. */
  if (! volume ||
      ! ink_limits_check_memory (reading->name, ink_volume_length (volume) + 3 * unpacked_size (first), error) ||
      ! read_voxels (&work, all, volume, error))
    return NULL;
  read_geometry (&work, volume);
  return g_steal_pointer (&volume);
}
