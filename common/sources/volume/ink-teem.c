#include "sources/volume/ink-teem.h"

#ifdef HAVE_TEEM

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
  const double  *origin      = nrrd->spaceOrigin;

  for (int axis = 0; axis < 3; axis++)
    {
      const double *way = nrrd->axis[axis].spaceDirection;

      ink_volume_set_spacing (volume, axis, nrrd->axis[axis].spacing);
      if (nrrd->spaceDim >= 3)
        axes[axis] = (InkVec3) { right ? -way[0] : way[0], anterior || left_handed ? -way[1] : way[1], way[2] };
      ink_volume_set_spacing (volume, axis, ink_vec3_length (axes[axis]));
    }
  volume->anatomical = ink_volume_orient (volume, axes) && (anterior || nrrd->space == nrrdSpaceLeftPosteriorSuperior ||
                                                            nrrd->space == nrrdSpaceLeftPosteriorSuperiorTime);

  volume->placed = volume->oriented;
  volume->unit   = ink_volume_unit_called (nrrd->spaceDim ? nrrd->spaceUnits[0] : nrrd->axis[0].units);
  if (volume->placed && isfinite (origin[0] + origin[1] + origin[2]))
    volume->origin =
        (InkVec3) { right ? -origin[0] : origin[0], anterior || left_handed ? -origin[1] : origin[1], origin[2] };

  /* Slices that are stored from the top down are left-handed. */
  if (left_handed && ! volume->oriented)
    ink_volume_orient (volume, (InkVec3[]) { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, -1 } });
}

/* Takes over @data, which is from malloc(). */
static GBytes *
answer (void *data, gsize length, const InkTeemFacts *facts)
{
  char *whole = realloc (data, length + sizeof *facts);

  if (! whole)
    {
      free (data);
      return NULL;
    }
  memcpy (whole + length, facts, sizeof *facts);
  return g_bytes_new_with_free_func (whole, length + sizeof *facts, free, whole);
}

/* The last line of teem's report holds the cause, after the name of a function. */
static GBytes *
answer_failure (void)
{
  g_autofree char *report = biffGetDone (NRRD);
  const char      *line = strrchr (g_strchomp (report), '\n'), *cause = strstr (line ? line : report, ": ");
  InkTeemFacts     facts = { "?" };

  if (*report)
    g_strlcpy (facts.failure, cause ? cause + 2 : report, sizeof facts.failure);
  return answer (NULL, 0, &facts);
}

static GBytes *
answer_voxels (Nrrd *nrrd, const InkTeemFacts *facts)
{
  return answer (g_steal_pointer (&nrrd->data), nrrdElementNumber (nrrd) * nrrdElementSize (nrrd), facts);
}

static FILE *
open_bytes (GBytes *bytes)
{
  gsize size;
  void *data = (void *) g_bytes_get_data (bytes, &size);
#ifdef G_OS_WIN32
  FILE *file = tmpfile ();

  if (file)
    {
      fwrite (data, 1, size, file);
      rewind (file);
    }
  return file;
#else
  return fmemopen (data, size, "rb");
#endif
}

/* NULL if teem has something to report. */
static Nrrd *
parse (const char *path, GBytes *tidy, NrrdIoState *state)
{
  g_autoptr (Nrrd) nrrd    = nrrdNew ();
  g_autofree char *folder  = g_path_get_dirname (path);
  FILE            *file    = tidy ? open_bytes (tidy) : g_fopen (path, "rb");
  char             mark[3] = "";

  if (! file)
    {
      biffAdd (NRRD, strerror (errno));
      return NULL;
    }
  if (fread (mark, sizeof mark, 1, file) != 1 || memcmp (mark, "\xef\xbb\xbf", sizeof mark) != 0)
    fseek (file, 0, SEEK_SET);
  nrrdStateVerboseIO = 0;
  state->path        = airStrdup (folder);

  const int failed = nrrdRead (nrrd, file, state);

  fclose (file);
  return failed ? NULL : g_steal_pointer (&nrrd);
}

static void
list_data_file (const char *folder, const char *name, GString *list)
{
  g_autofree char *path = g_path_is_absolute (name) ? g_strdup (name) : g_build_filename (folder, name, NULL);

  g_string_append_len (list, path, (gssize) strlen (path) + 1);
}

/* A header lists them, or gives a pattern such as "slice.%03d" and a range. */
static GString *
list_data_files (const NrrdIoState *state)
{
  const char  *pattern = state->dataFNFormat, *mark = pattern ? strchr (pattern, '%') : NULL;
  const char  *rest  = mark ? mark + 1 + strspn (mark + 1, "0123456789") : "";
  const gint64 steps = state->dataFNStep ? ((gint64) state->dataFNMax - state->dataFNMin) / state->dataFNStep : 0;
  GString     *list  = g_string_new (NULL);

  for (guint i = 0; i < state->dataFNArr->len; i++)
    list_data_file (state->path, state->dataFN[i], list);
  for (int i = 0; *rest == 'd' && i <= MIN (steps, MOST_DATA_FILES); i++)
    {
      g_autofree char *name = g_strdup_printf (mark[1] == '0' ? "%.*s%0*d%s" : "%.*s%*d%s", (int) (mark - pattern),
                                               pattern, (int) MIN (g_ascii_strtoull (mark + 1, NULL, 10), 99),
                                               (int) (state->dataFNMin + (gint64) i * state->dataFNStep), rest + 1);

      list_data_file (state->path, name, list);
    }
  return list;
}

/* Time comes last. */
static void
order_axes (const Nrrd *nrrd, unsigned order[4])
{
  order[3] = time_axis_of (nrrd);
  for (unsigned axis = 0; axis < 3; axis++)
    order[axis] = axis + (order[3] <= axis);
}

GBytes *
ink_teem_read_header (const char *path, GBytes *tidy)
{
  g_autoptr (NrrdIoState) state = nrrdIoStateNew ();
  unsigned                order[4];

  state->skipData = TRUE;

  g_autoptr (Nrrd) nrrd = parse (path, tidy, state);

  if (! nrrd)
    return answer_failure ();

  InkTeemFacts facts = { .is_volume =
                             nrrd->dim >= 3 && nrrd->dim <= 4 && type_of (nrrd) && ! holds_components (&nrrd->axis[0]),
                         .size        = { 1, 1, 1, 1 },
                         .volume.type = type_of (nrrd) };

  order_axes (nrrd, order);
  for (unsigned axis = 0; facts.is_volume && axis < nrrd->dim; axis++)
    facts.size[axis] = (gint64) MIN (nrrd->axis[order[axis]].size, G_MAXINT64);
  return g_string_free_to_bytes (g_string_append_len (list_data_files (state), (char *) &facts, sizeof facts));
}

GBytes *
ink_teem_read_volume (const char *path, GBytes *tidy)
{
  g_autoptr (NrrdIoState) state  = nrrdIoStateNew ();
  g_autoptr (Nrrd)        nrrd   = parse (path, tidy, state);
  g_autoptr (Nrrd)        turned = nrrdNew ();
  InkTeemFacts            facts  = { .volume.spacing = { 1, 1, 1 } };
  unsigned                order[4];

  if (nrrd)
    order_axes (nrrd, order);
  if (! nrrd || (order[3] < 3 && nrrdAxesPermute (turned, nrrd, order)))
    return answer_failure ();
  read_geometry (&facts.volume, order[3] < 3 ? turned : nrrd);
  return answer_voxels (order[3] < 3 ? turned : nrrd, &facts);
}

GBytes *
ink_teem_read_picture (const char *path, GBytes *tidy)
{
  g_autoptr (NrrdIoState) state = nrrdIoStateNew ();
  g_autoptr (Nrrd)        nrrd  = parse (path, tidy, state);
  g_autoptr (Nrrd)        gray  = nrrdNew ();

  if (! nrrd || (nrrd->dim > 2 && nrrdSlice (gray, nrrd, 0, nrrd->axis[0].size >= 3)))
    return answer_failure ();

  Nrrd *slice = nrrd->dim > 2 ? gray : nrrd;

  return answer_voxels (slice,
                        &(InkTeemFacts) { .size = { (gint64) slice->axis[0].size, (gint64) slice->axis[1].size, 1, 1 },
                                          .volume.type = type_of (slice) });
}

#endif
