#include "features/ink-relief.h"

#include "base/ink-survey.h"

/* The steepest slope of a surface that counts in a blur. */
#define STEEPEST 8

static void
take_from_pass (InkRelief *relief, const InkPlane *normals, const InkCamera *camera, const InkJob *job)
{
  INK_PARALLEL_FOR (job, row, relief->grid->height)
    for (int column = 0; column < relief->grid->width; column++)
      {
        const InkVec at = ink_grid_clean_place (relief->grid, column, row);

        ink_vec3_put (ink_plane_at (relief->normals, column, row),
                      ink_camera_view_normal (camera, normals, (int) at.x, (int) at.y));
      }
  ink_grid_blur (relief->grid, relief->normals, 2 * relief->unit, job);
}

/* Slopes are blurred, and not normals: only those average out the steps of a coarse file and the facets of a mesh. */
static void
take_from_depth (InkRelief *relief, const InkDepth *depth, const InkJob *job)
{
  const InkGrid       *grid     = relief->grid;
  g_autoptr (InkPlane) nearness = ink_grid_pick (grid, depth->nearness), doubt = ink_grid_pick (grid, depth->doubt),
                       slopes = ink_grid_plane (grid, 2);
  double coarseness = 0, count = 1e-9;

  for (gsize i = 0; i < ink_plane_pixels (nearness); i++)
    if (nearness->data[i] > 0)
      {
        coarseness += ink_min (depth->focal * doubt->data[i] / nearness->data[i], 4);
        count++;
      }
  INK_PARALLEL_FOR (job, row, grid->height)
    for (int column = 0; column < grid->width; column++)
      for (int axis = 0; axis < 2 && *ink_plane_at (nearness, column, row) > 0; axis++)
        {
          float slope;

          ink_grid_slope (grid, nearness, column, row, axis, &slope);
          ink_plane_at (slopes, column, row)[axis] = ink_clamp (
              depth->focal * slope / (grid->step * *ink_plane_at (nearness, column, row)), -STEEPEST, STEEPEST);
        }
  ink_grid_blur (grid, slopes, 3 * relief->unit + 2 * coarseness / count, job);
  INK_PARALLEL_FOR (job, row, grid->height)
    for (int column = 0; column < grid->width; column++)
      if (*ink_plane_at (nearness, column, row) > 0)
        {
          const float  *slope = ink_plane_at (slopes, column, row);
          const InkVec3 eye   = ink_relief_eye (relief, column, row);

          ink_vec3_put (ink_plane_at (relief->normals, column, row),
                        ink_vec3_unit ((InkVec3) { -slope[0], slope[1], 1 + eye.x * slope[0] - eye.y * slope[1] }));
        }
}

/* Of world normals, whichever of y and z points higher. Else the normal of the ground, if there is much of that. */
static InkVec3
find_up (const InkRelief *relief, const InkCamera *camera)
{
  const InkVec3 *view = camera->to_view.row;
  const int      step = ink_survey_step (relief->grid->width, relief->grid->height, 5000);
  InkVec3        sum  = ink_vec3_scale ((InkVec3) { 0, 0.94, 0.34 }, 60);

  if (camera->encoding == INK_NORMAL_WORLD)
    return view[1].y > 0.7 && fabs (view[0].y) < fabs (view[0].z) ? (InkVec3) { view[0].y, view[1].y, view[2].y }
                                                                  : (InkVec3) { view[0].z, view[1].z, view[2].z };
  for (int row = 0; row < relief->grid->height; row += step)
    for (int column = 0; column < relief->grid->width; column += step)
      {
        const InkVec3 normal = ink_vec3_at (ink_plane_at (relief->normals, column, row));

        sum = ink_vec3_step (sum, (InkVec3) { 0, normal.y, normal.z }, normal.y > 0.7 && fabs (normal.x) < 0.08);
      }
  return ink_vec3_unit (sum);
}

void
ink_relief_take_normals (InkRelief *relief, const InkScene *scene, const InkCamera *camera, const InkJob *job)
{
  relief->normals = ink_grid_plane (relief->grid, 4);
  relief->spread  = camera->orthographic ? 0 : 1 / camera->focal;
  if (scene->has_normals)
    take_from_pass (relief, scene->normals, camera, job);
  else
    take_from_depth (relief, &scene->depth, job);
}

InkRelief *
ink_relief_new (const InkScene *scene, const InkCamera *camera, const InkEdges *edges, float unit, const InkJob *job)
{
  InkRelief *relief = g_new0 (InkRelief, 1);

  relief->grid    = ink_grid_new (edges, unit, job);
  relief->patches = ink_patches_find (scene, relief->grid, job);
  relief->unit    = unit;
  ink_relief_take_normals (relief, scene, camera, job);
  relief->up = find_up (relief, camera);
  return relief;
}

void
ink_relief_free (InkRelief *relief)
{
  if (! relief)
    return;
  ink_grid_free (relief->grid);
  ink_patches_free (relief->patches);
  ink_plane_unref (relief->normals);
  g_free (relief);
}

/* The eigenvalues and an eigenvector of the shape operator, from the two fundamental forms over the page's axes. */
InkBend
ink_relief_bend (const InkRelief *relief, int column, int row)
{
  const InkVec3 normal = ink_vec3_at (ink_plane_at (relief->normals, column, row)),
                eye    = ink_relief_eye (relief, column, row);
  float slopes[2][4];

  for (int axis = 0; axis < 2; axis++)
    ink_grid_slope (relief->grid, relief->normals, column, row, axis, slopes[axis]);

  const InkVec3 across = ink_relief_lift ((InkVec) { 1, 0 }, normal, eye),
                down   = ink_relief_lift ((InkVec) { 0, 1 }, normal, eye);
  const float  e = ink_vec3_dot (across, across), f = ink_vec3_dot (across, down), g = ink_vec3_dot (down, down);
  const float  l = ink_vec3_dot (ink_vec3_at (slopes[0]), across), n = ink_vec3_dot (ink_vec3_at (slopes[1]), down);
  const float  m = (ink_vec3_dot (ink_vec3_at (slopes[0]), down) + ink_vec3_dot (ink_vec3_at (slopes[1]), across)) / 2;
  const float  area = ink_max (e * g - f * f, 1e-6f), mean = (l * g - 2 * m * f + n * e) / (2 * area);
  const float  half = sqrtf (ink_max (mean * mean - (l * n - m * m) / area, 0)), most = mean + copysignf (half, mean);
  const InkVec first = { m - most * f, most * e - l }, second = { n - most * g, most * f - m };

  return (InkBend) { most, 2 * half,
                     ink_vec_unit (ink_vec_dot (first, first) > ink_vec_dot (second, second) ? first : second) };
}
