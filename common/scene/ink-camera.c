#include "scene/ink-camera.h"

InkVec3
ink_camera_view_normal (const InkCamera *camera, const InkPlane *normals, int x, int y)
{
  const InkVec3 normal = ink_matrix_apply (&camera->to_view, ink_vec3_at (ink_plane_clamped (normals, x, y)));

  if (camera->encoding != INK_NORMAL_PER_RAY)
    return normal;

  const InkVec3 back =
      ink_vec3_unit ((InkVec3) { normals->width / 2.0 - x - 0.5, y + 0.5 - normals->height / 2.0, camera->focal });
  const InkVec3 right = ink_vec3_unit (ink_vec3_cross ((InkVec3) { 0, 1, 0 }, back));

  const InkVec3 turned = ink_vec3_step (ink_vec3_step (ink_vec3_scale (back, normal.z), right, normal.x),
                                        ink_vec3_cross (back, right), normal.y);

  /* Its background points straight away. Faces that are seen from behind keep their own normals in it. */
  return ink_vec3_scale (turned, normal.z <= -1 ? 0 : normal.z < 0 ? -1 : 1);
}

InkPlane *
ink_camera_view_normals (const InkCamera *camera, const InkPlane *normals, const InkJob *job)
{
  InkPlane *result = ink_plane_new (normals->width, normals->height, 3);

  INK_PARALLEL_FOR (job, y, normals->height)
    for (int x = 0; x < normals->width; x++)
      ink_vec3_put (ink_plane_at (result, x, y), ink_camera_view_normal (camera, normals, x, y));
  return result;
}
