#include "features/ink-uv-directions.h"

#include "sources/passes/ink-levels.h"

/* UVs are sound on a surface if this share of its cells, and so many more, keep their direction this well under a blur
 * of so many units. */
#define SOUND 0.88f
#define FEWEST 12
#define MOSTLY 0.75f
#define AGREES 0.975f
#define CALM 14

/* For each cell: the change of u and v to the right, and then downward. */
static InkPlane *
find_slopes (const InkRelief *relief, const InkPlane *uv, const InkJob *job)
{
  const InkGrid       *grid   = relief->grid;
  g_autoptr (InkPlane) values = ink_grid_plane (grid, 2);
  InkPlane            *slopes = ink_grid_plane (grid, 4);

  INK_PARALLEL_FOR (job, row, grid->height)
    for (int column = 0; column < grid->width; column++)
      for (int c = 0; c < 2; c++)
        ink_plane_at (values, column, row)[c] =
            ink_clamp (ink_plane_under (uv, ink_grid_place (grid, column, row))[c], -1e6f, 1e6f);
  INK_PARALLEL_FOR (job, row, grid->height)
    for (int column = 0; column < grid->width; column++)
      for (int axis = 0; axis < 2; axis++)
        ink_grid_slope (grid, values, column, row, axis, ink_plane_at (slopes, column, row) + 2 * axis);
  return slopes;
}

static InkVec
gradient_of (const float *slopes, int coordinate)
{
  return (InkVec) { slopes[coordinate], slopes[2 + coordinate] };
}

static float
steepness_at (const InkPlane *slopes, int column, int row, int coordinate)
{
  const InkVec gradient = gradient_of (ink_plane_clamped (slopes, column, row), coordinate);

  return ink_vec_dot (gradient, gradient);
}

/* A seam is far steeper than what lies on both sides of it. @quantum is the file's own step. */
static gboolean
is_seam (const InkPlane *slopes, int column, int row, int coordinate, float quantum)
{
  const float beside = ink_min (
      ink_max (steepness_at (slopes, column - 3, row, coordinate), steepness_at (slopes, column + 3, row, coordinate)),
      ink_max (steepness_at (slopes, column, row - 3, coordinate), steepness_at (slopes, column, row + 3, coordinate)));

  return steepness_at (slopes, column, row, coordinate) > 4 * beside + 2 * quantum * quantum;
}

/* The pass is anti-aliased, so beside an edge it mixes two surfaces. */
static gboolean
is_pure (const InkGrid *grid, int column, int row)
{
  for (int k = 0; k < 5; k++)
    {
      const InkVec at =
          ink_grid_place (grid, MAX (column + (k == 1) - (k == 2), 0), MAX (row + (k == 3) - (k == 4), 0));
      const InkVec out = ink_edges_way_out (grid->fine, (int) at.x, (int) at.y);

      if (out.x != 0 || out.y != 0)
        return FALSE;
    }
  return ink_grid_is_inner (grid, column, row);
}

/* Wipes the slopes that cannot be trusted, and marks in @pure the cells that lie clear of edges. */
static InkPlane *
keep_trusted (const InkRelief *relief, const InkPlane *slopes, float quantum, guint8 *pure, const InkJob *job)
{
  InkPlane *trusted = ink_grid_plane (relief->grid, 4);

  INK_PARALLEL_FOR (job, row, slopes->height)
    for (int column = 0; column < slopes->width; column++)
      {
        pure[row * slopes->width + column] = is_pure (relief->grid, column, row);
        for (int c = 0; c < 2 && pure[row * slopes->width + column]; c++)
          if (! is_seam (slopes, column, row, c, quantum))
            for (int axis = 0; axis < 2; axis++)
              ink_plane_at (trusted, column, row)[2 * axis + c] = ink_plane_at (slopes, column, row)[2 * axis + c];
      }
  if (quantum > 1e-3f)
    ink_grid_blur (relief->grid, trusted, 9 * relief->unit, job);
  return trusted;
}

typedef struct
{
  const InkPlane *slopes, *raw, *smooth;
  const guint8   *pure;
  gboolean        choosy;
} Evidence;

/* Sound UVs cross each other, and their direction is the same before and after a blur. */
static gboolean
is_sound (const Evidence *evidence, const guint *cells, guint count)
{
  guint judged = 0, good = 0;

  for (guint i = 0; i < count; i++)
    if (evidence->pure[cells[i]])
      {
        const InkVec u = gradient_of (evidence->slopes->data + 4 * cells[i], 0),
                     v = gradient_of (evidence->slopes->data + 4 * cells[i], 1);
        const float agreement =
            ink_vec_dot (((InkVec *) evidence->raw->data)[cells[i]], ((InkVec *) evidence->smooth->data)[cells[i]]);

        judged++;
        good += evidence->choosy ? agreement > AGREES &&
                                       fabsf (ink_vec_cross (u, v)) > 0.01f * (ink_vec_dot (u, u) + ink_vec_dot (v, v))
                                 : agreement > 0;
      }
  return good > (evidence->choosy ? SOUND : 0.1f) * judged + evidence->choosy * FEWEST;
}

void
ink_directions_take_uv (const InkRelief *relief, InkPlane *directions, const InkPlane *uv, int axis, gboolean choosy,
                        const InkJob *job)
{
  g_autoptr (InkPatches) patches = ink_patches_of_surfaces (relief->grid, relief->patches);
  g_autoptr (InkPlane)   all = find_slopes (relief, uv, job), raw = ink_grid_plane (relief->grid, 2);
  g_autofree guint8     *pure   = g_new0 (guint8, ink_plane_pixels (all));
  g_autoptr (InkPlane)   slopes = keep_trusted (relief, all, ink_levels_measure (uv).step, pure, job);

  /* U runs where v stays the same. */
  for (gsize i = 0; i < ink_plane_pixels (raw); i++)
    ((InkVec *) raw->data)[i] = ink_direction_pack (ink_vec_right (gradient_of (slopes->data + 4 * i, ! axis)));

  g_autoptr (InkPlane) smooth   = ink_plane_copy (raw);
  const Evidence       evidence = { slopes, raw, smooth, pure, choosy };

  ink_directions_smooth (relief, smooth, choosy ? CALM : 5, job);

  /* What is seen through a veil has shreds amid sound UVs. */
  g_autoptr (InkPlane) agreed = ink_grid_plane (relief->grid, 2);

  for (gsize i = 0; i < ink_plane_pixels (raw); i++)
    ((InkVec *) agreed->data)[i] =
        (InkVec) { pure[i] * ink_vec_dot (((InkVec *) raw->data)[i], ((InkVec *) smooth->data)[i]), pure[i] };
  ink_grid_blur (relief->grid, agreed, CALM * relief->unit, job);
  for (guint i = 0; i < patches->count; i++)
    {
      const guint *cells = patches->cells + patches->starts[i], count = patches->starts[i + 1] - patches->starts[i];

      for (guint k = is_sound (&evidence, cells, count) ? 0 : count; k < count; k++)
        if (! choosy || agreed->data[2 * cells[k]] >= MOSTLY * agreed->data[2 * cells[k] + 1])
          ((InkVec *) directions->data)[cells[k]] = ((InkVec *) smooth->data)[cells[k]];
    }
}
