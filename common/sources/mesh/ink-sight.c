#include "sources/mesh/ink-sight.h"

#include "base/ink-srgb.h"

/* How far the ground reaches; a model measures 2. */
#define HORIZON 60

/* Linear. */
#define GROUND_COLOR { 0.89f, 0.869f, 0.828f }
#define PLAIN_COLOR { 0.554f, 0.57f, 0.587f }

InkSet
ink_set_of (const InkZBuffer *buffer, InkVec3 up, gboolean ground, InkRgb cut_color, float cut_tint)
{
  InkSet set = { buffer, up, ground, 0, cut_color, cut_tint };
  double top;

  for (int i = 0; i < 256; i++)
    set.linear[i] = ink_srgb_decode (i / 255.0f);
  if (ground)
    ink_cloud_span (ink_mesh_bounds (buffer->mesh), up, &set.floor, &top);
  return set;
}

static InkSight
sight_of_ground (const InkSet *set, InkRay ray)
{
  const double  distance = (set->floor - ink_vec3_dot (ray.from, set->up)) / ink_vec3_dot (ray.way, set->up);
  const InkVec3 point    = ink_vec3_step (ray.from, ray.way, distance);

  if (! (ink_vec3_dot (ray.way, set->up) < 0 && distance > 0 && ink_vec3_dot (point, point) < HORIZON * HORIZON))
    return (InkSight) { 0 };
  return (InkSight) { 0, set->buffer->mesh->n_parts + 1, distance, point, .normal = set->up };
}

InkSight
ink_sight_along (const InkSet *set, guint32 face, InkRay ray)
{
  if (! face)
    return set->ground ? sight_of_ground (set, ray) : (InkSight) { 0 };

  const InkMesh *mesh     = set->buffer->mesh;
  const guint32  triangle = ink_face_triangle (face), id = mesh->faces[triangle].part + 1;
  const InkHit   hit    = ink_zbuffer_hit (set->buffer, face, ray);
  const float weights[] = { ink_saturate (hit.weights.x), ink_saturate (hit.weights.y), ink_saturate (hit.weights.z) };
  InkVec3     normal    = ink_vec3_unit (hit.normal);

  for (int k = 0; k < 3 && ! (face & INK_CAP); k++)
    normal = ink_vec3_step (normal, ink_mesh_normal (mesh, 3 * triangle + k), weights[k]);
  return (InkSight) { face,
                      face & INK_CAP ? ink_mesh_cut_id (mesh, id, (face & INK_SECOND_CAP) != 0) : id,
                      hit.distance,
                      ink_vec3_step (ray.from, ray.way, hit.distance),
                      ink_vec3_scale (ink_vec3_at (weights), 1 / (weights[0] + weights[1] + weights[2] + 1e-30)),
                      ink_vec3_scale (ink_vec3_unit (normal), ink_vec3_dot (hit.normal, ray.way) > 0 ? -1 : 1) };
}

/* The z-buffer's own depth stays in bounds where a ray grazes its face. */
InkSight
ink_sight_at (const InkSet *set, int x, int y)
{
  const InkRay ray   = ink_eye_ray (&set->buffer->eye, (InkVec) { x + 0.5f, y + 0.5f });
  InkSight     sight = ink_sight_along (set, ink_zbuffer_face (set->buffer, x, y), ray);

  if (sight.face)
    {
      sight.distance = ink_zbuffer_distance (set->buffer, x, y);
      sight.point    = ink_vec3_step (ray.from, ray.way, sight.distance);
    }
  return sight;
}

/* @bytes are sRGB from 0 to 255. */
static InkRgb
tinted (const InkSet *set, InkRgb color, const float *bytes)
{
  return (InkRgb) { color.r * set->linear[ink_to_byte (bytes[0] / 255)],
                    color.g * set->linear[ink_to_byte (bytes[1] / 255)],
                    color.b * set->linear[ink_to_byte (bytes[2] / 255)] };
}

static InkTexel
texel_at (const InkSet *set, const InkSight *sight, InkMapKind kind)
{
  return ink_mesh_texel (set->buffer->mesh, ink_face_triangle (sight->face), kind, sight->weights,
                         1 / ink_eye_scale (&set->buffer->eye, sight->distance));
}

/* A normal map's red runs along u, and its green along v. */
static InkVec3
with_relief (const InkSet *set, const InkSight *sight, const InkMaterial *material)
{
  const InkMesh *mesh  = set->buffer->mesh;
  const guint32  first = 3 * ink_face_triangle (sight->face);
  const InkVec  *uvs   = ink_mesh_uvs (mesh, first / 3, &material->maps[INK_MAP_NORMAL]);

  if (! uvs)
    return sight->normal;

  const InkTexel texel = texel_at (set, sight, INK_MAP_NORMAL);
  const InkVec   a = ink_vec_sub (uvs[1], uvs[0]), b = ink_vec_sub (uvs[2], uvs[0]);
  const InkVec3  one   = ink_vec3_sub (ink_mesh_corner (mesh, first + 1), ink_mesh_corner (mesh, first)),
                other  = ink_vec3_sub (ink_mesh_corner (mesh, first + 2), ink_mesh_corner (mesh, first));
  const InkVec3 ways[] = { ink_vec3_step (ink_vec3_scale (one, b.y), other, -a.y),
                           ink_vec3_step (ink_vec3_scale (other, a.x), one, -b.x) };
  const float   relief = copysignf (1, a.x * b.y - a.y * b.x) * material->relief;
  InkVec3       normal = ink_vec3_scale (sight->normal, ink_max (texel.values[2] / 127.5f - 1, 0.1f));

  for (int k = 0; k < 2; k++)
    normal = ink_vec3_step (
        normal, ink_vec3_unit (ink_vec3_step (ways[k], sight->normal, -ink_vec3_dot (ways[k], sight->normal))),
        relief * (texel.values[k] / 127.5f - 1));
  return ink_vec3_unit (normal);
}

static InkRgb
albedo_of (const InkSet *set, const InkSight *sight, const InkMaterial *material)
{
  const InkMesh *mesh = set->buffer->mesh;
  const InkMap  *map  = &material->maps[INK_MAP_COLOR];
  InkRgb albedo = (map->image && map->replaces_color) || (material->is_plain && mesh->colors) ? (InkRgb) { 1, 1, 1 }
                  : material->is_plain                                                        ? (InkRgb) PLAIN_COLOR
                                       : ink_rgb_at (material->color);
  float  bytes[3];

  for (int c = 0; mesh->colors && c < 3; c++)
    {
      guint8 (*own)[3] = mesh->colors + 3 * (gsize) ink_face_triangle (sight->face);

      bytes[c] = ink_vec3_dot (sight->weights, (InkVec3) { own[0][c], own[1][c], own[2][c] });
    }
  albedo = mesh->colors ? tinted (set, albedo, bytes) : albedo;
  return map->image ? tinted (set, albedo, texel_at (set, sight, INK_MAP_COLOR).values) : albedo;
}

static float
cut_face (float linear, float encoded, float tint)
{
  return ink_srgb_decode (ink_mix (ink_srgb_encode (ink_saturate (linear)), encoded, tint));
}

InkPaint
ink_sight_paint (const InkSet *set, const InkSight *sight)
{
  if (! sight->face)
    return (InkPaint) { GROUND_COLOR, .normal = sight->normal };

  const InkMaterial *material = ink_mesh_material (set->buffer->mesh, ink_face_triangle (sight->face));
  const InkRgb       albedo = albedo_of (set, sight, material), emission = ink_rgb_at (material->emission);

  if (sight->face & INK_CAP)
    return (InkPaint) { { cut_face (albedo.r, set->cut_color.r, set->cut_tint),
                          cut_face (albedo.g, set->cut_color.g, set->cut_tint),
                          cut_face (albedo.b, set->cut_color.b, set->cut_tint) },
                        .normal = sight->normal };
  return (InkPaint) { albedo,
                      material->maps[INK_MAP_EMISSION].image
                          ? tinted (set, emission, texel_at (set, sight, INK_MAP_EMISSION).values)
                          : emission,
                      material->maps[INK_MAP_NORMAL].image ? with_relief (set, sight, material) : sight->normal,
                      material->unlit };
}
