#include "sources/volume/ink-volume-glance.h"

/* Its longer side. */
#define SIDE 440.0f

/* From the upper left, on a page whose y points down. */
#define LIGHT ((InkVec3) { -0.4, -0.5, 0.77 })

/* The grays of what faces away from that, and toward it. */
#define DARKEST 0.2f
#define LIGHTEST 0.93f

static float
shade_at (const InkPlane *nears, int x, int y, float scale)
{
  const InkVec3 normal = { scale * (*ink_plane_clamped (nears, x - 1, y) - *ink_plane_clamped (nears, x + 1, y)),
                           scale * (*ink_plane_clamped (nears, x, y - 1) - *ink_plane_clamped (nears, x, y + 1)), 2 };
  const InkVec3 facing = ink_vec3_unit (normal);

  return ink_mix (DARKEST, LIGHTEST, ink_saturate ((float) (ink_vec3_dot (facing, LIGHT) + facing.z) / 2));
}

InkScene *
ink_volume_glance (InkVolumeView *view, InkCloud cloud, const InkJob *job)
{
  const float          fineness = ink_min (SIDE / MAX (view->eye.width, view->eye.height), 1);
  g_autoptr (InkPlane) nears    = ink_volume_view_nears (view, cloud, fineness, job);
  const InkScene       scene    = { nears->width, nears->height, 1 / fineness,
                                    .color = ink_plane_new (nears->width, nears->height, 4), .exact = ink_exact_new () };

  INK_PARALLEL_FOR (job, y, nears->height)
    for (int x = 0; x < nears->width; x++)
      {
        const gboolean seen = *ink_plane_at (nears, x, y) > 0;
        const float    gray = seen ? shade_at (nears, x, y, (float) view->eye.focal * fineness) : 1;

        *(InkFour *) ink_plane_at (scene.color, x, y) = (InkFour) { gray, gray, gray, seen };
      }
  return g_memdup2 (&scene, sizeof scene);
}
