#include "sources/volume/ink-dicom.h"

#include "base/ink-file.h"
#include "base/ink-limits.h"
#include "base/ink-memory.h"
#include "base/ink-module.h"
#include "base/ink-subprocess.h"
#include "sources/volume/ink-dicom-values.h"

/* Slices that are closer than this many millimeters are in one place. */
#define SAME_PLACE 1e-3

typedef InkDicomSlice Slice;

typedef struct
{
  const InkReading *reading;
  const InkGdcm    *gdcm;
  GArray           *slices;
  int               times;
} Work;

static Slice *
slice_at (const Work *work, guint index)
{
  return &g_array_index (work->slices, Slice, index);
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
  const InkVec3 normal = ink_dicom_normal (&slice_at (work, 0)->frame);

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
    slice_at (work, i)->along = ink_vec3_dot (ink_dicom_vector (slice_at (work, i)->frame.place),
                                              ink_dicom_normal (&slice_at (work, 0)->frame));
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

/* Of all the pictures in the frame's file. */
static guint64
unpacked_size (const InkDicomFrame *frame)
{
  return (guint64) frame->columns * frame->rows * frame->tiles * frame->tiles * frame->frames * ((frame->bits + 7) / 8);
}

/* In PET and some MR, each slice has a scale of its own. From the first that differs, the voxels are floats. */
static gboolean
make_floats (InkVolume *volume, const InkDicomFrame *padded, const char *name, GError **error)
{
  const gsize   rows = ink_volume_voxels (volume) * volume->frames / volume->size[0], width = volume->size[0];
  const guint8 *from   = g_bytes_get_data (volume->bytes, NULL);
  float        *floats = ink_limits_check_memory (name, rows * width * sizeof (float), error)
                             ? ink_alloc_large (rows * width, sizeof (float))
                             : NULL;

  if (! floats)
    return FALSE;
  for (gsize row = 0; row < rows; row++)
    ink_dicom_rescale (floats + row * width, from + row * width * ink_voxel_size (volume->type), volume->size[0],
                       volume->type, volume->slope, volume->intercept, padded);
  g_bytes_unref (volume->bytes);
  volume->bytes     = g_bytes_new_take (floats, rows * width * sizeof (float));
  volume->type      = INK_VOXEL_FLOAT32;
  volume->slope     = 1;
  volume->intercept = 0;
  return TRUE;
}

/* The frame's own facts come before those of its file. */
static InkDicomPixels
facts_of (const InkDicomFrame *frame, InkDicomPixels file)
{
  if (frame->slope != 0)
    {
      file.slope     = frame->slope;
      file.intercept = frame->intercept;
    }
  for (int axis = 0; axis < 2; axis++)
    file.spacing[axis] = frame->spacing[axis] > 0 ? frame->spacing[axis] : file.spacing[axis];
  return file;
}

static gboolean
begin_voxels (InkVolume *volume, const InkDicomPixels *pixels, const char *name, GError **error)
{
  volume->type      = type_of (pixels);
  volume->slope     = pixels->slope;
  volume->intercept = pixels->intercept;
  for (int axis = 0; axis < 3; axis++)
    ink_volume_set_spacing (volume, axis, pixels->spacing[axis]);
  if (! ink_limits_check_memory (name, ink_volume_length (volume), error))
    return FALSE;
  volume->bytes = g_bytes_new_take (ink_alloc_large (ink_volume_length (volume), 1), ink_volume_length (volume));
  return TRUE;
}

/* @answer is what GDCM made of the slice's file, or NULL. */
static gboolean
store (const Work *work, InkVolume *volume, const Slice *slice, GBytes *answer, GError **error)
{
  const InkDicomFrame *frame  = &slice->frame,
                      *padded = frame->padded && ! work->reading->layout->as_stored ? frame : NULL;
  const InkDicomPixels pixels =
      answer ? facts_of (frame, *(InkDicomPixels *) g_bytes_get_data (answer, NULL)) : (InkDicomPixels) { 0 };
  const InkVoxelType type  = type_of (&pixels);
  const gsize        width = frame->columns, run = width * ink_voxel_size (type), stride = run * frame->tiles;
  const gsize        length = stride * frame->rows * frame->tiles;
  const guint8    *from = answer ? g_bytes_get_region (answer, length, sizeof pixels + length * frame->frame, 1) : NULL;
  g_autofree char *name = g_filename_display_name (slice->path);

  if (! from)
    return ink_fail (error, INK_ERROR_INPUT, _ ("The picture in “%s” is cut off or damaged. Copy the file again."),
                     name);
  if (! volume->bytes && ! begin_voxels (volume, &pixels, name, error))
    return FALSE;

  const gboolean alike = volume->type == type && volume->slope == pixels.slope &&
                         volume->intercept == pixels.intercept && (! padded || ink_voxel_size (type) == 2);
  const gboolean has_floats = volume->type == INK_VOXEL_FLOAT32 && volume->slope == 1 && volume->intercept == 0;

  if (! alike && ! has_floats && ! make_floats (volume, padded, name, error))
    return FALSE;

  guint8 *voxels = (guint8 *) g_bytes_get_data (volume->bytes, NULL);

  from += frame->tile / frame->tiles * stride * frame->rows + frame->tile % frame->tiles * run;
  for (gsize row = slice->index * frame->rows; row < (slice->index + 1) * frame->rows; row++, from += stride)
    if (alike)
      memcpy (voxels + row * run, from, run);
    else
      ink_dicom_rescale ((float *) voxels + row * width, from, frame->columns, type, pixels.slope, pixels.intercept,
                         padded);
  return TRUE;
}

static gboolean
read_voxels (const Work *work, const GArray *all, InkVolume *volume, GError **error)
{
  g_autoptr (InkSubprocess) reader = ink_subprocess_new (work->gdcm->read_pixels, NULL);
  g_autoptr (GBytes)        answer = NULL;
  gboolean                  sound  = TRUE;

  for (const Slice *slice = (Slice *) all->data; sound && slice < (Slice *) all->data + all->len; slice++)
    {
      if (! answer || slice->path != slice[-1].path)
        {
          g_clear_pointer (&answer, g_bytes_unref);
          answer = ink_subprocess_ask (reader, slice->path, unpacked_size (&slice->frame));
        }
      sound = (answer || ink_file_check (slice->path, error)) && store (work, volume, slice, answer, error);
    }
  return sound;
}

static void
read_geometry (const Work *work, InkVolume *volume)
{
  const InkDicomFrame *first = &slice_at (work, 0)->frame;
  const gboolean       oriented =
      ink_volume_orient (volume, (InkVec3[]) { ink_dicom_vector (first->across), ink_dicom_vector (first->down),
                                               ink_dicom_normal (first) });

  volume->anatomical = oriented && are_placed (work);
  if (! volume->anatomical)
    {
      if (oriented)
        g_ptr_array_add (work->reading->warnings,
                         g_strdup_printf (_ ("“%s” does not say where its slices lie, so the drawing may be mirrored. "
                                             "Export it again with Image Position (Patient)."),
                                          work->reading->name));
      return;
    }
  volume->places = g_new (InkVec3, work->slices->len);
  for (guint i = 0; i < work->slices->len; i++)
    volume->places[i] = ink_dicom_vector (slice_at (work, i)->frame.place);
  volume->origin = volume->places[0];
  volume->placed = TRUE;
  volume->unit   = first->spacing[0] > 0 ? 1 : 0;
  ink_reading_measure_gaps (work->reading, volume);
}

InkVolume *
ink_dicom_read (const InkReading *reading, GError **error)
{
  const InkGdcm           *gdcm  = ink_module_find (INK_GDCM_MODULE, INK_GDCM_SYMBOL);
  g_autoptr (GStringChunk) paths = g_string_chunk_new (4096);
  g_autoptr (GArray)       slices =
      gdcm || ink_fail_without (error, reading->path, "GDCM") ? ink_dicom_gather (reading, gdcm, paths, error) : NULL;
  Work work = { reading, gdcm, slices };

  if (! slices)
    return NULL;

  g_autoptr (GArray)   all   = arrange (&work);
  const InkDicomFrame *first = &slice_at (&work, 0)->frame;

  if (first->samples > 1)
    return ink_refuse (error, _ ("“%s” holds color pictures, and not a scan. Choose a series of gray slices."),
                       reading->name);
  if (first->tiles == 0)
    return ink_refuse (error,
                       _ ("“%s” is a Siemens mosaic that has lost the count of its slices. Export it again with "
                          "its private tags, or convert it to NIfTI."),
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
  if (! reading->layout->as_stored)
    ink_dicom_mend_values (volume, first, reading->job);
  return g_steal_pointer (&volume);
}
