#include "sources/mesh/ink-mesh-passes.h"

#include "base/ink-srgb.h"
#include "sources/mesh/ink-lighting.h"
#include "sources/mesh/ink-mesh-edges.h"
#include "sources/mesh/ink-mesh-leaves.h"

/* Which of the faces around a pixel is seen along a ray through it. */
static guint32
face_along (const InkZBuffer *buffer, const guint32 around[5], InkRay ray)
{
  guint32 best    = around[0];
  double  nearest = G_MAXDOUBLE;

  for (int k = 0; k < 5; k++)
    {
      const InkHit hit = around[k] ? ink_zbuffer_hit (buffer, around[k], ray) : (InkHit) { G_MAXFLOAT };

      if (ink_hit_is_inside (&hit) && hit.distance < nearest &&
          (k == 0 || ! around[k] ||
           (! (around[k] & INK_CAP) && ! ink_material_has_holes (ink_mesh_material (buffer->mesh, around[k] - 1)))))
        {
          best    = around[k];
          nearest = hit.distance;
        }
    }
  return best;
}

static void
put (const InkSource *source, InkRole role, int x, int y, float a, float b, float c, float d)
{
  const InkPlane *plane    = source->passes[role].plane;
  const float     values[] = { a, b, c, d };

  for (int k = 0; plane && k < plane->channels; k++)
    ink_plane_at (plane, x, y)[k] = values[k];
}

static gboolean
is_at_edge (const InkSource *source, int x, int y)
{
  const InkPlane *normals = source->passes[INK_ROLE_NORMAL].plane, *ids = source->passes[INK_ROLE_ID].plane;

  for (int axis = 0; axis < 2; axis++)
    for (int way = -1; way < 2; way += 2)
      {
        const int    column = x + way * ! axis, row = y + way * axis;
        const float *own = ink_plane_at (normals, x, y), *other = ink_plane_clamped (normals, column, row);

        if (*ink_plane_clamped (ids, column, row) != *ink_plane_at (ids, x, y) ||
            ink_rgb_distance (ink_rgb_at (own), ink_rgb_at (other)) > 0.3f)
          return TRUE;
      }
  return FALSE;
}

static void
put_color (const InkSource *source, InkRole role, int x, int y, InkRgb linear, float alpha)
{
  const float *curve = ink_srgb_table ();

  put (source, role, x, y, ink_srgb_look_up (curve, linear.r), ink_srgb_look_up (curve, linear.g),
       ink_srgb_look_up (curve, linear.b), alpha);
}

static void
smooth_color (const InkLighting *lighting, const InkSource *source, int x, int y)
{
  static const InkVec places[] = { { 0.375f, 0.125f }, { 0.875f, 0.375f }, { 0.625f, 0.875f }, { 0.125f, 0.625f } };
  const InkZBuffer   *buffer   = lighting->set->buffer;
  const guint32       around[] = { ink_zbuffer_face (buffer, x, y), ink_zbuffer_face (buffer, x - 1, y),
                                   ink_zbuffer_face (buffer, x + 1, y), ink_zbuffer_face (buffer, x, y - 1),
                                   ink_zbuffer_face (buffer, x, y + 1) };
  InkRgb              mean     = { 0 };
  int                 count    = 0;

  for (gsize k = 0; k < G_N_ELEMENTS (places); k++)
    {
      const InkVec   at    = ink_vec_add ((InkVec) { x, y }, places[k]);
      const InkRay   ray   = ink_eye_ray (&buffer->eye, at);
      const InkSight sight = ink_sight_along (lighting->set, face_along (buffer, around, ray), ray);
      const InkPaint paint = ink_sight_paint (lighting->set, &sight);

      if (sight.id)
        mean = ink_rgb_mix (mean, ink_lighting_shade (lighting, &sight, &paint, at), 1.0f / ++count);
    }

  /* A wire that all of them miss keeps its color. */
  if (count || ! around[0])
    put_color (source, INK_ROLE_COLOR, x, y, mean, count / 4.0f);
}

/* Glass lies as deep as its far side, behind what it holds, but has the form of its near side. */
static InkVec3
outer_normal (const InkSet *set, const InkSight *sight, int x, int y)
{
  const InkZBuffer *buffer = set->buffer;

  if (! ink_zbuffer_is_clear (buffer, sight->face))
    return sight->normal;
  return ink_sight_along (set, buffer->panes[(gsize) y * buffer->eye.width + x],
                          ink_eye_ray (&buffer->eye, (InkVec) { x + 0.5f, y + 0.5f }))
      .normal;
}

static void
fill_pixel (const InkLighting *lighting, const InkSource *source, int x, int y)
{
  const InkZBuffer *buffer = lighting->set->buffer;
  const InkSight    sight  = ink_sight_at (lighting->set, x, y);

  if (! sight.id)
    return;

  const InkPaint paint  = ink_sight_paint (lighting->set, &sight);
  const InkRgb   color  = ink_lighting_shade (lighting, &sight, &paint, (InkVec) { x + 0.5f, y + 0.5f });
  const InkVec3  normal = ink_matrix_apply (&buffer->eye.to_view, outer_normal (lighting->set, &sight, x, y));
  const InkVec  *uvs    = buffer->mesh->uvs[0] && sight.face && ! (sight.face & INK_CAP)
                              ? buffer->mesh->uvs[0] + 3 * (gsize) (sight.face - 1)
                              : NULL;

  put_color (source, INK_ROLE_COLOR, x, y, color, 1);
  put_color (source, INK_ROLE_ALBEDO, x, y, ink_zbuffer_is_clear (buffer, sight.face) ? color : paint.albedo, 1);
  put (source, INK_ROLE_DEPTH, x, y, sight.distance, 0, 0, 0);
  put (source, INK_ROLE_NORMAL, x, y, normal.x, normal.y, normal.z, 0);
  put (source, INK_ROLE_ID, x, y, sight.id, 0, 0, 0);
  put (source, INK_ROLE_POSITION, x, y, sight.point.x, sight.point.y, sight.point.z, 0);
  if (uvs)
    put (source, INK_ROLE_UV, x, y, ink_vec3_dot (sight.weights, (InkVec3) { uvs[0].x, uvs[1].x, uvs[2].x }),
         ink_vec3_dot (sight.weights, (InkVec3) { uvs[0].y, uvs[1].y, uvs[2].y }), 1, 0);
}

static InkSource *
empty_passes (const InkZBuffer *buffer, guint roles)
{
  static const struct
  {
    InkRole role;
    int     channels, encoding;
  } kinds[]          = { { INK_ROLE_COLOR, 4 },
                         { INK_ROLE_ALBEDO, 4 },
                         { INK_ROLE_DEPTH, 1, INK_DEPTH_PLANAR },
                         { INK_ROLE_NORMAL, 3, INK_NORMAL_CAMERA },
                         { INK_ROLE_UV, 3 },
                         { INK_ROLE_ID, 1 },
                         { INK_ROLE_POSITION, 3 } };
  const InkEye *eye  = &buffer->eye;
  const InkLens lens = { eye->orthographic ? INK_PROJECTION_ORTHOGRAPHIC : INK_PROJECTION_PERSPECTIVE,
                         eye->orthographic
                             ? 0
                             : MIN (ink_lens_millimeters (eye->focal, eye->width, eye->height), INK_LONGEST_LENS) };
  InkSource *source = ink_source_new (eye->width, eye->height);

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (roles & INK_ROLE_BIT (kinds[i].role) && (kinds[i].role != INK_ROLE_UV || buffer->mesh->uvs[0]))
      {
        g_autoptr (InkPlane) plane = ink_plane_new (eye->width, eye->height, kinds[i].channels);

        ink_source_set (source, (InkTag) { kinds[i].role, kinds[i].encoding, INK_NEAR_BLACK, lens },
                        _ (ink_role_choices[kinds[i].role].label), plane, 0, 0);
      }
  return source;
}

InkSource *
ink_mesh_view_passes (const InkZBuffer *buffer, const InkMeshParams *params, guint roles, gboolean draft,
                      const InkJob *job)
{
  InkSource *source =
      empty_passes (buffer, roles | (draft ? 0 : INK_ROLE_BIT (INK_ROLE_NORMAL) | INK_ROLE_BIT (INK_ROLE_ID)));
  const InkSet  set = ink_set_of (buffer, ink_mesh_view_upright (buffer->mesh, params).row[2], params->ground,
                                  params->cut_color, params->cut_tint);
  const InkVec3 sun =
      ink_matrix_undo (&buffer->eye.to_view, ink_light_direction (params->light_angle, params->light_height));
  g_auto (InkLighting) lighting =
      ink_lighting_of (&set, sun, draft ? 0 : MAX (params->orbit.zoom, 1 + params->walk), job);

  INK_PARALLEL_FOR (job, y, source->height)
    for (int x = 0; x < source->width; x++)
      if (params->ground || buffer->faces[(gsize) y * source->width + x])
        fill_pixel (&lighting, source, x, y);
  INK_PARALLEL_FOR (job, y, draft ? 0 : source->height)
    for (int x = 0; x < source->width; x++)
      if ((params->ground || ink_zbuffer_face (buffer, x - 1, y) || ink_zbuffer_face (buffer, x + 1, y) ||
           ink_zbuffer_face (buffer, x, y - 1) || ink_zbuffer_face (buffer, x, y + 1)) &&
          is_at_edge (source, x, y))
        smooth_color (&lighting, source, x, y);
  source->objects = g_array_ref (buffer->mesh->objects);
  source->exact   = ink_mesh_edges_trace (buffer, ! draft, job);
  source->leaves  = draft ? NULL : ink_mesh_leaves (buffer);
  return source;
}
