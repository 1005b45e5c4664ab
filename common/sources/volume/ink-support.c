#include "sources/volume/ink-support.h"

#include "base/ink-plane.h"

#define SLICES 24

/* As a share of the scan's side. */
#define THICKEST 0.13f

typedef struct
{
  InkField *field;
  int       axis, u, v;
  InkPlane *shares; /* For each line of voxels along the axis, how much of it reaches the level. */
  InkPlane *found;  /* 1 on a support. */
} Work;

static guint16 *
voxel_at (const Work *work, int along, int u, int v)
{
  int at[3];

  at[work->axis] = along;
  at[work->u]    = u;
  at[work->v]    = v;
  return (guint16 *) ink_field_row (work->field, at[1], at[2]) + at[0];
}

/* Gathers the full lines that hang together with the first, and marks them in @found as -1. */
static void
flood (const Work *work, GArray *lines)
{
  const int width = work->shares->width, height = work->shares->height;

  for (guint i = 0; i < lines->len; i++)
    for (int k = 0; k < 5; k++)
      {
        const int from = g_array_index (lines, int, i);
        const int x    = CLAMP (from % width + (k == 1) - (k == 2), 0, width - 1),
                  y = CLAMP (from / width + (k == 3) - (k == 4), 0, height - 1), line = y * width + x;

        if (work->found->data[line] == 0 && work->shares->data[line] > 0.9f)
          {
            work->found->data[line] = -1;
            if (k > 0)
              g_array_append_val (lines, line);
          }
      }
}

/* The core of a head is full from end to end too, but it is thick, and ends in lines that are nearly full. */
static gboolean
is_support (const Work *work, const GArray *lines)
{
  const InkPlane *shares = work->shares;
  const float     side   = MAX (shares->width, shares->height);
  int             border = 0, sharp = 0;

  for (guint i = 0; i < lines->len; i++)
    {
      const int x = g_array_index (lines, int, i) % shares->width, y = g_array_index (lines, int, i) / shares->width;

      if (hypotf ((x + 0.5f) / shares->width - 0.5f, (y + 0.5f) / shares->height - 0.5f) < 0.15f)
        return FALSE;
      for (int k = 0; k < 4; k++)
        {
          const int across = (k == 0) - (k == 1), down = (k == 2) - (k == 3), reach = 2 + (int) (side / 70);

          if (*ink_plane_clamped (shares, x + across, y + down) <= 0.9f)
            {
              border++;
              sharp += *ink_plane_clamped (shares, x + reach * across, y + reach * down) < 0.4f;
            }
        }
    }
  return border > 0.15f * side && sharp > 0.5f * border && lines->len < THICKEST * side * border / 1.3f;
}

static gboolean
find (const Work *work)
{
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (int));
  double             all = 0, support = 0;

  for (int line = 0; line < (int) ink_plane_pixels (work->shares); line++)
    {
      all += work->shares->data[line];
      if (work->found->data[line] != 0 || work->shares->data[line] <= 0.9f)
        continue;
      flood (work, g_array_append_val (g_array_set_size (lines, 0), line));
      for (guint i = is_support (work, lines) ? 0 : lines->len; i < lines->len; i++, support++)
        work->found->data[g_array_index (lines, int, i)] = 1;
    }
  return support > 0 && support < 0.6 * all;
}

static gboolean
remove_along (InkField *field, int axis, float level, const InkJob *job)
{
  const int            u = axis == 0, v = axis == 2 ? 1 : 2, length = (int) field->end[axis];
  g_autoptr (InkPlane) shares = ink_plane_new (field->size[u], field->size[v], 1);
  g_autoptr (InkPlane) found  = ink_plane_new (field->size[u], field->size[v], 1);
  const Work           work   = { field, axis, u, v, shares, found };

  /* In a slab of a few slices, everything runs through. */
  if (length < 0.3 * MAX (shares->width, shares->height))
    return FALSE;
  INK_PARALLEL_FOR (job, y, shares->height)
    for (int slice = 0; slice < SLICES; slice++)
      for (int x = 0, along = 1 + (length - 1) * (2 * slice + 1) / (2 * SLICES); x < shares->width; x++)
        *ink_plane_at (shares, x, y) += *voxel_at (&work, along, x, y) >= level ? 1.0f / SLICES : 0;
  if (! find (&work))
    return FALSE;
  ink_plane_distance (found, job);
  INK_PARALLEL_FOR (job, y, found->height)
    for (int x = 0; x < found->width; x++)
      {
        const float kept = ink_smoothstep (0.5f, 3.5f, *ink_plane_at (found, x, y));

        for (int along = 0; kept < 1 && along < field->size[axis]; along++)
          *voxel_at (&work, along, x, y) = (guint16) (*voxel_at (&work, along, x, y) * kept);
      }
  return TRUE;
}

void
ink_support_remove (InkField *field, float level, const InkJob *job)
{
  for (int axis = 2; axis >= 0 && ! remove_along (field, axis, level, job); axis--)
    ;
}
