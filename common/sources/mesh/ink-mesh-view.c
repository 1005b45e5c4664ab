#include "sources/mesh/ink-mesh-view.h"

#include "base/ink-limits.h"
#include "base/ink-srgb.h"
#include "sources/mesh/ink-mesh-edges.h"
#include "sources/mesh/ink-mesh-leaves.h"

/* A draft's longer side. */
#define DRAFT_SIDE 960.0f

/* How far the ground reaches; a model measures 2. */
#define HORIZON 60
#define MOST_SHADOW_SIDE 3072

/* clang-format off */
#define CUT .stage = INK_STAGE_ANALYZE, .only_if = "section=left|right|front|back|bottom|top|near"

const InkParam ink_mesh_params[] = {
  { "cut-tint", INK_DOUBLE (InkMeshParams, cut_tint), .initial = "0.7", .legal = { 0, 1 }, CUT,
    .label = N_("Tint of cut faces"), .help = N_("How much of the cut’s color the faces on the section plane take") },
  { "cut-color", INK_COLOR (InkMeshParams, cut_color), .initial = "#e2543c", CUT, .beside = TRUE,
    .label = N_("Color of the cut"), .help = N_("The color of the faces on the section plane") },
  { "orthographic", INK_BOOLEAN (InkMeshParams, orthographic), .initial = "false", .stage = INK_STAGE_ANALYZE,
    .label = N_("Ortho_graphic"), .help = N_("Draw without perspective, so that parallel edges stay parallel") },
  { "lens", INK_DOUBLE (InkMeshParams, focal_length), .initial = "60", .legal = { 4, 2000 }, .slider = { 18, 200 },
    .stage = INK_STAGE_ANALYZE, .only_if = "orthographic=false",
    .label = N_("Lens (mm)"), .help = N_("The focal length for a 36 mm sensor. A short lens stands close, and exaggerates depth") },
  { "ground", INK_BOOLEAN (InkMeshParams, ground), .initial = "false", .stage = INK_STAGE_ANALYZE,
    .label = N_("Stand it on the grou_nd"), .help = N_("Add a floor that takes the model’s shadow") },
  { "light-angle", INK_DOUBLE (InkMeshParams, light_angle), .initial = "125", .legal = { -180, 180 }, .stage = INK_STAGE_ANALYZE,
    .section = N_("Light"), .label = N_("Light from"), .help = N_("Where the light comes from, in degrees: 0 is the right and 90 the top") },
  { "light-height", INK_DOUBLE (InkMeshParams, light_height), .initial = "35", .legal = { -90, 90 }, .slider = { 0, 90 },
    .stage = INK_STAGE_ANALYZE, .section = N_("Light"), .label = N_("Light height"),
    .help = N_("How far the light stands before the page, in degrees: 0 is beside the scene, and 90 at the eye") },
  { "eye", INK_TEXT (InkMeshParams, eye), .initial = "", .stage = INK_STAGE_ANALYZE, .per_picture = TRUE, .section = N_("View"),
    .label = N_("Camera at"), .help = N_("The camera’s place as x,y,z in the model’s units, with z up. Left empty, it frames the model") },
  { NULL },
};
/* clang-format on */

InkMatrix
ink_mesh_view_upright (const InkMesh *mesh, const InkMeshParams *params)
{
  return ink_orbit_upright (params->orbit.up ? params->orbit.up : mesh->up);
}

static gboolean
place_eye (InkEye *eye, const InkMesh *mesh, const InkMeshParams *params, GError **error)
{
  const InkMatrix upright = ink_mesh_view_upright (mesh, params);
  char           *rest    = params->eye;
  double          at[3];

  for (int axis = 0; axis < 3; axis++)
    {
      const char *start = rest + strspn (rest, ",; ");

      at[axis] = g_ascii_strtod (start, &rest);
      if (rest == start || ! (fabs (at[axis]) < 1e15) || (axis == 2 && rest[strspn (rest, " ")]))
        return ink_fail (error, INK_ERROR_SETTINGS,
                         _ ("“eye” is “%s”, but must be three numbers such as 8.6,-10.4,4.7."), params->eye);
    }
  eye->place = ink_vec3_scale (
      ink_vec3_sub (ink_matrix_undo (&upright, (InkVec3) { at[0], at[1], at[2] }), mesh->origin), 1 / mesh->size);
  return TRUE;
}

InkZBuffer *
ink_mesh_view_faces (const InkMesh *mesh, const InkMeshParams *params, float reduction, const InkJob *job,
                     GError **error)
{
  const InkMatrix upright = ink_mesh_view_upright (mesh, params);
  InkOrbitParams  orbit   = params->orbit;

  orbit.width  = MAX (1, lroundf (orbit.width / reduction));
  orbit.height = MAX (1, lroundf (orbit.height / reduction));

  const InkCloud    bounds  = ink_mesh_bounds (mesh);
  const InkSection  section = ink_section_of (&params->section, &orbit, &upright, bounds);
  g_autofree float *left    = params->section.side ? ink_section_flatten (&section, bounds) : NULL;
  InkEye            eye = ink_orbit_frame (&orbit, &upright, (InkCloud) { left ? left : bounds.points, bounds.count },
                                params->orthographic ? 0 : params->focal_length / 36 * MAX (orbit.width, orbit.height));

  if (! ink_limits_check ("width, height", params->orbit.width, params->orbit.height, 80, error) ||
      (*params->eye && ! place_eye (&eye, mesh, params, error)))
    return NULL;
  return ink_zbuffer_new (mesh, &eye, section, job);
}

typedef struct
{
  const InkZBuffer    *buffer;
  const InkMeshParams *params;
  InkZBuffer          *shadows; /* From the light, or NULL. */
  InkVec3              light, up;
  double               floor;
  const float         *curve;
  float                linear[256];
} Work;

/* What is seen along a ray. */
typedef struct
{
  guint32 id; /* 0 for nothing. */
  double  distance;
  InkVec3 point, normal;
  InkVec  uv;
  InkRgb  albedo;
} Sight;

static InkRgb
texel (const GdkPixbuf *texture, InkVec uv)
{
  const int width = gdk_pixbuf_get_width (texture), height = gdk_pixbuf_get_height (texture);
  const int x         = ink_clamp ((uv.x - floorf (uv.x)) * width, 0, width - 1),
            y         = ink_clamp ((ceilf (uv.y) - uv.y) * height, 0, height - 1);
  const guint8 *pixel = gdk_pixbuf_read_pixels (texture) + (gsize) y * gdk_pixbuf_get_rowstride (texture) +
                        x * gdk_pixbuf_get_n_channels (texture);

  return (InkRgb) { pixel[0] / 255.0f, pixel[1] / 255.0f, pixel[2] / 255.0f };
}

static InkRgb
tinted (InkRgb a, InkRgb b)
{
  return (InkRgb) { a.r * b.r, a.g * b.g, a.b * b.b };
}

static Sight
sight_of_ground (const Work *work, InkRay ray)
{
  const double  distance = (work->floor - ink_vec3_dot (ray.from, work->up)) / ink_vec3_dot (ray.way, work->up);
  const InkVec3 point    = ink_vec3_step (ray.from, ray.way, distance);

  if (! (ink_vec3_dot (ray.way, work->up) < 0 && distance > 0 && ink_vec3_dot (point, point) < HORIZON * HORIZON))
    return (Sight) { 0 };
  return (Sight) { work->buffer->mesh->n_parts + 1, distance, point, work->up, .albedo = { 0.95f, 0.94f, 0.92f } };
}

static Sight
sight_of (const Work *work, guint32 face, InkRay ray)
{
  if (! face)
    return work->params->ground ? sight_of_ground (work, ray) : (Sight) { 0 };

  const InkMesh     *mesh     = work->buffer->mesh;
  const guint32      triangle = ink_face_triangle (face);
  const InkMaterial *material = &g_array_index (mesh->materials, InkMaterial, mesh->faces[triangle].material);
  const InkHit       hit      = ink_zbuffer_hit (work->buffer, face, ray);
  const float weights[] = { ink_saturate (hit.weights.x), ink_saturate (hit.weights.y), ink_saturate (hit.weights.z) };
  Sight       sight = { mesh->faces[triangle].part + 1, hit.distance, ink_vec3_step (ray.from, ray.way, hit.distance),
                        ink_vec3_unit (hit.normal), .albedo = material->color };
  InkRgb      paint = { 0 };

  for (int k = 0; k < 3; k++)
    {
      const guint32 corner = 3 * triangle + k;

      if (! (face & INK_CAP))
        sight.normal = ink_vec3_step (sight.normal, ink_mesh_normal (mesh, corner), weights[k]);
      if (mesh->uvs && ! (face & INK_CAP))
        sight.uv = ink_vec_step (sight.uv, mesh->uvs[corner], weights[k]);
      if (mesh->colors)
        paint =
            (InkRgb) { paint.r + weights[k] * mesh->colors[corner][0], paint.g + weights[k] * mesh->colors[corner][1],
                       paint.b + weights[k] * mesh->colors[corner][2] };
    }
  sight.normal = ink_vec3_scale (ink_vec3_unit (sight.normal), ink_vec3_dot (hit.normal, ray.way) > 0 ? -1 : 1);
  if (mesh->colors)
    sight.albedo = tinted (sight.albedo, ink_rgb_scale (paint, 1 / 255.0f));
  if (material->texture && mesh->uvs)
    sight.albedo = tinted (sight.albedo, texel (material->texture, sight.uv));
  if (face & INK_CAP)
    sight.albedo = ink_rgb_mix (sight.albedo, work->params->cut_color, work->params->cut_tint);
  return sight;
}

/* The point is lifted off its surface, which would otherwise shade itself. */
static float
sunlight_at (const InkZBuffer *shadows, const Sight *sight)
{
  const InkVec3 at =
      ink_eye_project (&shadows->eye, ink_vec3_step (sight->point, sight->normal, 2.6 / shadows->eye.focal));
  const InkVec from = { ink_clamp (at.x, 1.5f, shadows->eye.width - 1.51f) - 1.0f,
                        ink_clamp (at.y, 1.5f, shadows->eye.height - 1.51f) - 1.0f };
  const int    left = (int) from.x, top = (int) from.y;
  const float  across[] = { left + 1 - from.x, 1, from.x - left }, down[] = { top + 1 - from.y, 1, from.y - top },
              level = 1 / shadows->eye.focal - at.z;
  float lit         = 0;

  for (int y = 0; y < 3; y++)
    for (int x = 0; x < 3; x++)
      {
        const gsize i = (gsize) (top + y) * shadows->eye.width + left + x;

        lit += across[x] * down[y] * (! shadows->faces[i] || shadows->levels[i] < level);
      }
  return lit / 4;
}

/* A sun, the sky, and a little light from the camera, so that forms still turn in the shade. Linear. */
static InkRgb
shade (const Work *work, const Sight *sight)
{
  const float facing = ink_vec3_dot (sight->normal, work->light);
  const float sun    = facing <= 0 ? 0 : work->shadows ? facing * sunlight_at (work->shadows, sight) : facing;
  const float light  = 0.13f + 0.06f * ink_vec3_dot (sight->normal, work->up) +
                      0.12f * ink_max (ink_vec3_dot (sight->normal, work->buffer->eye.to_view.row[2]), 0) + 0.9f * sun;

  return ink_rgb_scale ((InkRgb) { work->linear[ink_to_byte (sight->albedo.r)],
                                   work->linear[ink_to_byte (sight->albedo.g)],
                                   work->linear[ink_to_byte (sight->albedo.b)] },
                        light);
}

/* Which of the faces around a pixel is seen along a ray through it. */
static guint32
face_along (const InkZBuffer *buffer, const guint32 around[5], InkRay ray)
{
  guint32 best    = around[0];
  double  nearest = G_MAXDOUBLE;

  for (int k = 0; k < 5; k++)
    {
      const InkHit hit = around[k] ? ink_zbuffer_hit (buffer, around[k], ray) : (InkHit) { G_MAXFLOAT };

      if (ink_hit_is_inside (&hit) && hit.distance < nearest && (k == 0 || ! (around[k] & INK_CAP)))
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
put_color (const Work *work, const InkSource *source, int x, int y, InkRgb linear, float alpha)
{
  put (source, INK_ROLE_COLOR, x, y, ink_srgb_look_up (work->curve, linear.r), ink_srgb_look_up (work->curve, linear.g),
       ink_srgb_look_up (work->curve, linear.b), alpha);
}

static void
smooth_color (const Work *work, const InkSource *source, int x, int y)
{
  static const InkVec places[] = { { 0.375f, 0.125f }, { 0.875f, 0.375f }, { 0.625f, 0.875f }, { 0.125f, 0.625f } };
  const InkZBuffer   *buffer   = work->buffer;
  const guint32       around[] = { ink_zbuffer_face (buffer, x, y), ink_zbuffer_face (buffer, x - 1, y),
                                   ink_zbuffer_face (buffer, x + 1, y), ink_zbuffer_face (buffer, x, y - 1),
                                   ink_zbuffer_face (buffer, x, y + 1) };
  InkRgb              mean     = { 0 };
  int                 count    = 0;

  for (gsize k = 0; k < G_N_ELEMENTS (places); k++)
    {
      const InkRay ray   = ink_eye_ray (&buffer->eye, ink_vec_add ((InkVec) { x, y }, places[k]));
      const Sight  sight = sight_of (work, face_along (buffer, around, ray), ray);

      if (sight.id)
        mean = ink_rgb_mix (mean, shade (work, &sight), 1.0f / ++count);
    }
  put_color (work, source, x, y, mean, count / 4.0f);
}

static void
fill_pixel (const Work *work, const InkSource *source, int x, int y, guint32 face)
{
  const InkZBuffer *buffer = work->buffer;
  const Sight       sight  = sight_of (work, face, ink_eye_ray (&buffer->eye, (InkVec) { x + 0.5f, y + 0.5f }));
  const InkVec3     normal = ink_matrix_apply (&buffer->eye.to_view, sight.normal);

  if (! sight.id)
    return;

  put_color (work, source, x, y, shade (work, &sight), 1);
  /* The z-buffer's own depth stays in bounds where a ray grazes its face. */
  put (source, INK_ROLE_DEPTH, x, y, face ? ink_zbuffer_distance (buffer, x, y) : sight.distance, 0, 0, 0);
  put (source, INK_ROLE_NORMAL, x, y, normal.x, normal.y, normal.z, 0);
  put (source, INK_ROLE_UV, x, y, sight.uv.x, sight.uv.y, face && ! (face & INK_CAP), 0);
  put (source, INK_ROLE_ID, x, y, sight.id, 0, 0, 0);
  put (source, INK_ROLE_ALBEDO, x, y, sight.albedo.r, sight.albedo.g, sight.albedo.b, 1);
  put (source, INK_ROLE_POSITION, x, y, sight.point.x, sight.point.y, sight.point.z, 0);
}

static InkZBuffer *
cast_shadows (const Work *work, const InkJob *job)
{
  const InkZBuffer *buffer = work->buffer;
  const int side = CLAMP (1.2 * MIN (buffer->eye.width, buffer->eye.height) * MAX (work->params->orbit.zoom, 1), 64,
                          MOST_SHADOW_SIDE);
  const InkMatrix      as_is = ink_orbit_upright (INK_UP_Z);
  const InkOrbitParams orbit = { side, side, atan2 (work->light.x, -work->light.y) * 180 / G_PI,
                                 asin (CLAMP (work->light.z, -1, 1)) * 180 / G_PI, .zoom = 1 };
  const InkEye         eye   = ink_orbit_frame (&orbit, &as_is, ink_mesh_cloud (buffer->mesh), 0);

  return ink_zbuffer_new (buffer->mesh, &eye, buffer->section, job);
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
    if (roles & INK_ROLE_BIT (kinds[i].role) && (kinds[i].role != INK_ROLE_UV || buffer->mesh->uvs))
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
  Work   work = { buffer,
                  params,
                  NULL,
                  ink_matrix_undo (&buffer->eye.to_view, ink_light_direction (params->light_angle, params->light_height)),
                  ink_mesh_view_upright (buffer->mesh, params).row[2],
                  .curve = ink_srgb_table () };
  double top;

  for (int i = 0; i < 256; i++)
    work.linear[i] = ink_srgb_decode (i / 255.0f);
  if (params->ground)
    ink_cloud_span (ink_mesh_bounds (buffer->mesh), work.up, &work.floor, &top);

  g_autoptr (InkZBuffer) shadows = work.shadows = draft ? NULL : cast_shadows (&work, job);

  INK_PARALLEL_FOR (job, y, source->height)
    for (int x = 0; x < source->width; x++)
      if (params->ground || buffer->faces[(gsize) y * source->width + x])
        fill_pixel (&work, source, x, y, buffer->faces[(gsize) y * source->width + x]);
  INK_PARALLEL_FOR (job, y, draft ? 0 : source->height)
    for (int x = 0; x < source->width; x++)
      if ((params->ground || ink_zbuffer_face (buffer, x - 1, y) || ink_zbuffer_face (buffer, x + 1, y) ||
           ink_zbuffer_face (buffer, x, y - 1) || ink_zbuffer_face (buffer, x, y + 1)) &&
          is_at_edge (source, x, y))
        smooth_color (&work, source, x, y);
  source->objects = g_array_ref (buffer->mesh->objects);
  source->exact   = ink_mesh_edges_trace (buffer, ! draft, job);
  source->leaves  = draft ? NULL : ink_mesh_leaves (buffer);
  return source;
}

static InkScene *
look (G_GNUC_UNUSED gpointer prepared, const InkSource *source, gconstpointer data, const InkJob *job, GError **error)
{
  const InkMeshParams   *params = data;
  const float            zoom   = MAX (params->orbit.width, params->orbit.height) / DRAFT_SIDE;
  g_autoptr (InkZBuffer) faces  = ink_mesh_view_faces (source->model, params, zoom, job, error);
  g_autoptr (InkSource)  passes =
      faces ? ink_mesh_view_passes (faces, params, INK_ROLE_BIT (INK_ROLE_COLOR), TRUE, job) : NULL;

  if (! passes)
    return NULL;

  const InkScene scene = { passes->width, passes->height, zoom,
                           .color = ink_plane_ref (passes->passes[INK_ROLE_COLOR].plane),
                           .exact = g_array_ref (passes->exact) };

  for (gsize i = 0; i < 4 * ink_plane_pixels (scene.color); i++)
    scene.color->data[i] = scene.color->data[i | 3] > 0 ? scene.color->data[i] : 1;
  return g_memdup2 (&scene, sizeof scene);
}

const InkViewer ink_mesh_draft_viewer = { .look = look };
