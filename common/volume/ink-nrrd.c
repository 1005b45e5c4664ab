#include "volume/ink-nrrd.h"

#ifdef HAVE_TEEM

#include "base/ink-file.h"
#include "volume/ink-apart.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <teem/nrrd.h>

/* Bounds the time spent on a header whose range is absurd. */
#define MOST_DATA_FILES 1000000

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Nrrd, nrrdNuke)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (NrrdIoState, nrrdIoStateNix)

static InkVoxelType
type_of (const Nrrd *nrrd)
{
  static const InkVoxelType types[nrrdTypeLast] = {
    [nrrdTypeChar] = INK_VOXEL_INT8,      [nrrdTypeUChar] = INK_VOXEL_UINT8,   [nrrdTypeShort] = INK_VOXEL_INT16,
    [nrrdTypeUShort] = INK_VOXEL_UINT16,  [nrrdTypeInt] = INK_VOXEL_INT32,     [nrrdTypeUInt] = INK_VOXEL_UINT32,
    [nrrdTypeLLong] = INK_VOXEL_INT64,    [nrrdTypeULLong] = INK_VOXEL_UINT64, [nrrdTypeFloat] = INK_VOXEL_FLOAT32,
    [nrrdTypeDouble] = INK_VOXEL_FLOAT64,
  };

  return types[nrrd->type];
}

/* The last line of teem's report holds the cause, after the name of a function. */
static gpointer
refuse_as_teem_does (const InkReading *reading, GError **error)
{
  g_autofree char *report = biffGetDone (NRRD);
  const char      *line = strrchr (g_strchomp (report), '\n'), *cause = strstr (line ? line : report, ": ");
  g_autofree char *shown = g_utf8_make_valid (cause ? cause + 2 : report, -1);

  return ink_refuse (error, _ ("“%s” cannot be read: %s. Check its header and its data file, or copy them again."),
                     reading->name, shown);
}

/* From the header's folder where that is possible, since teem takes a folder such as "My%20data" for a pattern. */
static char *
path_for_teem (const char *header, const char *data)
{
  g_autofree char  *above    = g_path_get_dirname (header);
  g_autoptr (GFile) folder   = g_file_new_for_path (above);
  g_autoptr (GFile) file     = g_file_new_for_path (data);
  g_autofree char  *relative = g_file_get_relative_path (folder, file);

  return relative ? g_build_filename (".", relative, NULL) : g_file_get_path (file);
}

/* People type detached headers, and teem forgives no stray space or missing line end. */
static GString *
tidy_header (const char *path, GBytes *bytes, InkReads *reads)
{
  g_autofree char *text  = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  g_auto (GStrv)   lines = g_strsplit_set (text, "\r\n", -1);
  GString         *tidy  = g_string_new (NULL);

  for (char **line = lines; *line; line++)
    {
      const gboolean names_data =
          g_regex_match_simple ("^data ?file: ", g_strstrip (*line), G_REGEX_CASELESS | G_REGEX_RAW, 0);
      g_autofree char *found =
          names_data ? ink_file_find_companion (path, g_strchug (strchr (*line, ':') + 1), reads) : NULL;
      g_autofree char *whole = found ? path_for_teem (path, found) : NULL;

      if (names_data)
        g_string_append_printf (tidy, "data file: %s\n", whole ? whole : strchr (*line, ':') + 1);
      else if (**line)
        g_string_append_printf (tidy, "%s\n", *line);
    }
  return tidy;
}

/* A file, made ready for teem. */
typedef struct
{
  char    *folder;
  GString *tidy;   /* What is read in its place, or NULL. */
  long     length; /* Without a byte-order mark. */
  gboolean header_only;
} Input;

static void
clear_input (Input *input)
{
  g_free (input->folder);
  if (input->tidy)
    g_string_free (input->tidy, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Input, clear_input)

static gboolean
prepare (Input *input, const InkReading *reading, GError **error)
{
  g_autoptr (GBytes) bytes = ink_file_read_text (reading->path, error);

  if (bytes)
    *input =
        (Input) { g_path_get_dirname (reading->path),
                  ink_file_has_extension (reading->path, "nhdr") ? tidy_header (reading->path, bytes, reading->reads)
                                                                 : NULL,
                  (long) g_bytes_get_size (bytes) };
  return bytes != NULL;
}

static void
note_data_file (const char *folder, const char *name, InkReads *reads)
{
  g_autofree char *path = g_path_is_absolute (name) ? g_strdup (name) : g_build_filename (folder, name, NULL);

  ink_reads_add_file (reads, path);
}

/* teem opens these itself. A header lists them, or gives a pattern such as "slice.%03d" and a range. */
static void
note_data_files (const NrrdIoState *state, const char *folder, InkReads *reads)
{
  g_auto (GStrv) pattern = g_regex_split_simple ("^([^%]*)%(\\d{0,3})d(.*)$",
                                                 state->dataFNFormat ? state->dataFNFormat : "", G_REGEX_RAW, 0);
  const gint64   steps   = state->dataFNStep ? ((gint64) state->dataFNMax - state->dataFNMin) / state->dataFNStep : 0;

  for (guint i = 0; i < state->dataFNArr->len; i++)
    note_data_file (folder, state->dataFN[i], reads);
  for (int i = 0; g_strv_length (pattern) > 3 && i <= MIN (steps, MOST_DATA_FILES); i++)
    {
      g_autofree char *name =
          g_strdup_printf (*pattern[2] == '0' ? "%s%0*d%s" : "%s%*d%s", pattern[1], atoi (pattern[2]),
                           (int) (state->dataFNMin + (gint64) i * state->dataFNStep), pattern[3]);

      note_data_file (folder, name, reads);
    }
}

/* NULL if teem has something to report. Sets @is_text, unless it is NULL, if the voxels are written out as numbers. */
static Nrrd *
parse (const char *path, const Input *input, gboolean *is_text, InkReads *reads)
{
  g_autoptr (Nrrd)        nrrd  = nrrdNew ();
  g_autoptr (NrrdIoState) state = nrrdIoStateNew ();
  FILE *file = input->tidy ? fmemopen (input->tidy->str, MAX (input->tidy->len, 1), "rb") : g_fopen (path, "rb");

  if (! file)
    {
      biffAdd (NRRD, strerror (errno));
      return NULL;
    }
  if (! input->tidy)
    fseek (file, -input->length, SEEK_END);
  nrrdStateVerboseIO = 0;
  state->path        = airStrdup (input->folder);
  state->skipData    = input->header_only;

  const int failed = nrrdRead (nrrd, file, state);

  fclose (file);
  if (reads)
    note_data_files (state, input->folder, reads);
  if (is_text)
    *is_text = state->encoding == nrrdEncodingAscii;
  return failed ? NULL : g_steal_pointer (&nrrd);
}

static Nrrd *
load (const InkReading *reading, const Input *input, gboolean *is_text, GError **error)
{
  Nrrd *nrrd = parse (reading->path, input, is_text, reading->reads);

  return nrrd ? nrrd : refuse_as_teem_does (reading, error);
}

static GBytes *
try_parsing (const char *path, gconstpointer input)
{
  nrrdNuke (parse (path, input, NULL, NULL));
  return g_bytes_new (NULL, 0);
}

/* teem copies words of any length into fixed buffers, and hands a header's pattern to printf(). So text is first tried
 * where a crash does no harm. */
static gboolean
check_text (const InkReading *reading, const Input *input, guint64 voxels, GError **error)
{
  g_autoptr (InkApart) trial  = ink_apart_new (try_parsing, input);
  g_autoptr (GBytes)   answer = ink_apart_ask (trial, reading->path, voxels);

  return answer || ink_fail (error, INK_ERROR_INPUT,
                             _ ("“%s” has a line, a number or a pattern of file names that cannot be read. Correct it, "
                                "or export the volume again."),
                             reading->name);
}

static InkVolume *
fill (InkVolume *volume, Nrrd *nrrd)
{
  volume->bytes = g_bytes_new_with_free_func (nrrd->data, ink_volume_length (volume), free, nrrd->data);
  nrrd->data    = NULL;
  return volume;
}

static gboolean
holds_components (const NrrdAxisInfo *axis)
{
  return axis->kind != nrrdKindUnknown && ! nrrdKindIsDomain (axis->kind) && axis->kind != nrrdKindList;
}

/* Which of four axes is time: the one that has no direction in space, or else the last. */
static unsigned
time_axis_of (const Nrrd *nrrd)
{
  for (unsigned axis = 0; nrrd->dim == 4 && axis < 3; axis++)
    if (nrrd->axis[axis].kind == nrrdKindTime || nrrd->axis[axis].kind == nrrdKindList ||
        (nrrd->spaceDim && ! isfinite (nrrd->axis[axis].spaceDirection[0])))
      return axis;
  return 3;
}

static void
read_geometry (InkVolume *volume, const Nrrd *nrrd)
{
  const gboolean right =
      nrrd->space == nrrdSpaceRightAnteriorSuperior || nrrd->space == nrrdSpaceRightAnteriorSuperiorTime;
  const gboolean anterior =
      right || nrrd->space == nrrdSpaceLeftAnteriorSuperior || nrrd->space == nrrdSpaceLeftAnteriorSuperiorTime;
  const gboolean left_handed = nrrd->space == nrrdSpace3DLeftHanded || nrrd->space == nrrdSpace3DLeftHandedTime;
  InkVec3        axes[3]     = { { 0 } };

  for (int axis = 0; axis < 3; axis++)
    {
      const double *way = nrrd->axis[axis].spaceDirection;

      ink_volume_set_spacing (volume, axis, nrrd->axis[axis].spacing);
      if (nrrd->spaceDim >= 3)
        axes[axis] = (InkVec3) { right ? -way[0] : way[0], anterior || left_handed ? -way[1] : way[1], way[2] };
      ink_volume_set_spacing (volume, axis, ink_vec3_length (axes[axis]));
    }
  ink_volume_orient (volume, axes);

  /* Slices that are stored from the top down are left-handed. */
  if (left_handed && ! volume->oriented)
    ink_volume_orient (volume, (InkVec3[]) { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, -1 } });
}

InkVolume *
ink_nrrd_read (const InkReading *reading, GError **error)
{
  g_auto (Input) input   = { NULL };
  gboolean       is_text = FALSE;

  if (! prepare (&input, reading, error))
    return NULL;
  input.header_only = TRUE;

  g_autoptr (Nrrd) header = check_text (reading, &input, 0, error) ? load (reading, &input, &is_text, error) : NULL;

  if (! header)
    return NULL;
  if (header->dim < 3 || header->dim > 4 || ! type_of (header) || holds_components (&header->axis[0]))
    return ink_refuse (error,
                       _ ("“%s” is not a volume with one number in each voxel: it is a flat picture, or holds colors, "
                          "vectors or tensors. Save a single component in three dimensions."),
                       reading->name);

  const unsigned time = time_axis_of (header), order[] = { time < 1, 1 + (time < 2), 2 + (time < 3), time };
  gint64         size[4] = { 1, 1, 1, 1 };

  for (unsigned axis = 0; axis < header->dim; axis++)
    size[axis] = (gint64) MIN (header->axis[order[axis]].size, G_MAXINT64);
  input.header_only = FALSE;

  g_autoptr (InkVolume) volume = ink_volume_new (reading->name, size, size[3], type_of (header), error);
  g_autoptr (Nrrd)      nrrd = volume && (! is_text || check_text (reading, &input, nrrdElementNumber (header), error))
                                   ? load (reading, &input, NULL, error)
                                   : NULL;
  g_autoptr (Nrrd)      turned = nrrdNew ();

  if (! nrrd || (time < 3 && nrrdAxesPermute (turned, nrrd, order) && ! refuse_as_teem_does (reading, error)))
    return NULL;
  read_geometry (volume, time < 3 ? turned : nrrd);
  return fill (g_steal_pointer (&volume), time < 3 ? turned : nrrd);
}

InkVolume *
ink_nrrd_read_slice (const InkReading *reading, GError **error)
{
  g_auto (Input)   input = { NULL };
  g_autoptr (Nrrd) nrrd  = prepare (&input, reading, error) ? load (reading, &input, NULL, error) : NULL;
  g_autoptr (Nrrd) gray  = nrrdNew ();

  if (! nrrd ||
      (nrrd->dim > 2 && nrrdSlice (gray, nrrd, 0, nrrd->axis[0].size >= 3) && ! refuse_as_teem_does (reading, error)))
    return NULL;

  Nrrd      *slice  = nrrd->dim > 2 ? gray : nrrd;
  InkVolume *volume = ink_volume_new (reading->name, (gint64[]) { slice->axis[0].size, slice->axis[1].size, 1 }, 1,
                                      type_of (slice), error);

  return volume ? fill (volume, slice) : NULL;
}

#else

InkVolume *
ink_nrrd_read (const InkReading *reading, GError **error)
{
  ink_fail_without (error, reading->path, "teem");
  return NULL;
}

InkVolume *
ink_nrrd_read_slice (const InkReading *reading, GError **error)
{
  return ink_nrrd_read (reading, error);
}

#endif
