#include "features/ink-directions.h"

/* In units: bumps that are smaller than the first are no form, and a form's direction spreads over the second. */
#define BUMPS 7
#define SPREAD 30
#define SHADE_SPREAD 10

/* The tangent of the angle by which sections lean; and how far a surface is turned toward the eye for them. */
#define LEAN 0.62f
#define FLATTENED 0.45f

static InkVec *
cell_of (const InkPlane *directions, int column, int row)
{
  return (InkVec *) ink_plane_at (directions, column, row);
}

void
ink_directions_smooth (const InkRelief *relief, InkPlane *directions, float sigma, const InkJob *job)
{
  ink_grid_blur (relief->grid, directions, sigma * relief->unit, job);
  INK_PARALLEL_FOR (job, row, directions->height)
    for (int column = 0; column < directions->width; column++)
      *cell_of (directions, column, row) = ink_vec_unit (*cell_of (directions, column, row));
}

/* What lies flat has no level line of its own, and takes the page's. */
static InkVec
level_at (const InkRelief *relief, int column, int row)
{
  const InkVec3 level = ink_vec3_cross (ink_vec3_at (ink_plane_at (relief->normals, column, row)), relief->up);

  return ink_vec_mix ((InkVec) { 1, 0 },
                      ink_direction_pack (ink_relief_project (level, ink_relief_eye (relief, column, row))),
                      ink_smoothstep (0.02f, 0.2f, ink_vec3_dot (level, level)));
}

/* Where parallel planes would cut the surface, as an engraver lays his lines: they bow with the form, and never whirl.
 * The planes hold the @hand's direction, and lean toward the eye. */
static InkVec
section_at (const InkRelief *relief, InkVec hand, int column, int row)
{
  const InkVec3 eye = ink_relief_eye (relief, column, row), axis = { -hand.y, -hand.x, LEAN };
  const InkVec3 normal = ink_vec3_step (ink_vec3_at (ink_plane_at (relief->normals, column, row)), eye, FLATTENED);

  return ink_direction_pack (ink_relief_project (ink_vec3_cross (normal, axis), eye));
}

/* Raw directions are fur wherever they are in doubt. So what is sure spreads, and level lines fill the rest. */
static InkPlane *
settle (const InkRelief *relief, InkPlane *weighted, float spread, const InkJob *job)
{
  ink_grid_blur (relief->grid, weighted, spread * relief->unit, job);
  INK_PARALLEL_FOR (job, row, weighted->height)
    for (int column = 0; column < weighted->width; column++)
      {
        InkVec     *cell = cell_of (weighted, column, row);
        const float sure = ink_smoothstep (0.2f, 0.6f, ink_vec_length (*cell));

        *cell = ink_vec_step (ink_vec_scale (*cell, sure), level_at (relief, column, row), 0.25f * (1 - 0.7f * sure));
      }
  ink_directions_smooth (relief, weighted, spread / 2, job);
  return weighted;
}

static gboolean
is_surface (const InkRelief *relief, int column, int row)
{
  const float *normal = ink_plane_at (relief->normals, column, row);

  return normal[0] != 0 || normal[1] != 0 || normal[2] != 0;
}

/* A copy of @relief without its bumps, whose normals are the caller's. */
static InkRelief
smoothed (const InkRelief *relief, const InkJob *job)
{
  InkRelief smooth = *relief;

  smooth.normals = ink_plane_copy (relief->normals);
  ink_grid_blur (relief->grid, smooth.normals, BUMPS * relief->unit, job);
  return smooth;
}

InkPlane *
ink_directions_of_sections (const InkRelief *relief, InkVec hand, const InkJob *job)
{
  const InkRelief      smooth     = smoothed (relief, job);
  g_autoptr (InkPlane) normals    = smooth.normals;
  InkPlane            *directions = ink_grid_plane (relief->grid, 2);

  INK_PARALLEL_FOR (job, row, directions->height)
    for (int column = 0; column < directions->width; column++)
      *cell_of (directions, column, row) = section_at (&smooth, hand, column, row);
  ink_directions_smooth (relief, directions, SPREAD / 2.0f, job);
  return directions;
}

InkPlane *
ink_directions_of_curvature (const InkRelief *relief, const InkJob *job)
{
  const InkRelief      smooth     = smoothed (relief, job);
  g_autoptr (InkPlane) normals    = smooth.normals;
  InkPlane            *directions = ink_grid_plane (relief->grid, 2);
  const float          lines      = MIN (directions->width, directions->height);

  INK_PARALLEL_FOR (job, row, directions->height)
    for (int column = 0; column < directions->width; column++)
      if (is_surface (relief, column, row))
        {
          const InkBend bend = ink_relief_bend (&smooth, column, row);

          *cell_of (directions, column, row) = ink_vec_scale (
              ink_direction_pack (bend.way), ink_smoothstep (0.3f, 0.75f, bend.excess / fabsf (bend.most)) *
                                                 ink_smoothstep (0.5f, 2, bend.excess * lines));
        }
  return settle (&smooth, directions, SPREAD, job);
}

InkPlane *
ink_directions_of_shade (const InkRelief *relief, const InkPlane *shade, const InkJob *job)
{
  InkPlane            *directions = ink_grid_plane (relief->grid, 2);
  g_autoptr (InkPlane) smooth     = ink_plane_copy (shade);

  ink_grid_blur (relief->grid, smooth, 6 * relief->unit, job);
  INK_PARALLEL_FOR (job, row, directions->height)
    for (int column = 0; column < directions->width; column++)
      {
        InkVec slope;

        ink_grid_slope (relief->grid, smooth, column, row, 0, &slope.x);
        ink_grid_slope (relief->grid, smooth, column, row, 1, &slope.y);
        *cell_of (directions, column, row) = ink_vec_scale (
            ink_direction_pack (ink_vec_right (slope)),
            3 * ink_smoothstep (0.1f, 0.8f, ink_vec_length (slope) * MIN (smooth->width, smooth->height)));
      }
  return settle (relief, directions, SHADE_SPREAD, job);
}

InkPlane *
ink_directions_at_angle (const InkRelief *relief, float angle)
{
  InkPlane    *directions = ink_grid_plane (relief->grid, 2);
  const InkVec packed     = ink_vec_turn ((InkVec) { 1, 0 }, -2 * angle);

  for (gsize i = 0; i < ink_plane_pixels (directions); i++)
    ((InkVec *) directions->data)[i] = packed;
  return directions;
}

InkPlane *
ink_directions_turn (const InkRelief *relief, const InkPlane *directions, float angle, gboolean on_surface,
                     const InkJob *job)
{
  InkPlane   *turned = ink_grid_plane (relief->grid, 2);
  const float cosine = cosf (angle), sine = sinf (angle);

  INK_PARALLEL_FOR (job, row, turned->height)
    for (int column = 0; column < turned->width; column++)
      {
        /* Tilted toward the eye, or the two families would fall together wherever the surface turns away. */
        const InkVec3 eye    = on_surface ? ink_relief_eye (relief, column, row) : (InkVec3) { 0, 0, 1 };
        const InkVec3 normal = ink_vec3_unit (ink_vec3_step (
            ink_vec3_scale (eye, 0.7), ink_vec3_at (ink_plane_at (relief->normals, column, row)), on_surface));
        const InkVec3 along =
            ink_relief_lift (ink_direction_unpack (*cell_of (directions, column, row), (InkVec) { 0 }), normal, eye);

        *cell_of (turned, column, row) = ink_direction_pack (ink_relief_project (
            ink_vec3_step (ink_vec3_scale (along, cosine), ink_vec3_cross (normal, along), sine), eye));
      }
  ink_directions_smooth (relief, turned, 12, job);
  return turned;
}
