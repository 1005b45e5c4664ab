#include "sources/passes/ink-decode.h"

#include "base/ink-limits.h"
#include "base/ink-survey.h"
#include "scene/ink-centers.h"
#include "sources/passes/ink-depth-decode.h"
#include "sources/passes/ink-dither.h"
#include "sources/passes/ink-ids.h"
#include "sources/passes/ink-mask.h"
#include "sources/passes/ink-normals.h"
#include "sources/passes/ink-unmix.h"

#define MIN_SIDE 4

/* clang-format off */
const InkParam ink_scene_params[] = {
  { "depth-near", INK_CHOICE (InkSceneParams, depth_near, ink_near_choices), .initial = "auto",
    .stage = INK_STAGE_SCENE, .per_picture = TRUE, .section = N_("Passes"), .label = N_("Near is"),
    .help = N_("Which end of the depth pass is near. Set it if outlines take the color of what lies behind them") },
  { "depth-encoding", INK_CHOICE (InkSceneParams, depth_encoding, ink_depth_encoding_choices), .initial = "auto",
    .stage = INK_STAGE_SCENE, .per_picture = TRUE, .section = N_("Passes"), .label = N_("Depth holds"),
    .help = N_("What the numbers in the depth pass stand for. With none, a photograph is drawn from its color alone") },
  { "mask-neutral", INK_DOUBLE (InkSceneParams, mask_neutral), .initial = "1", .legal = { 0.25, 1 },
    .stage = INK_STAGE_SCENE, .per_picture = TRUE, .section = N_("Passes"), .label = N_("Mask’s neutral gray"),
    .help = N_("The gray of the mask that changes nothing. Darker paint draws less, and lighter paint more") },
  { NULL },
};
/* clang-format on */

static InkRect
place_in_scene (const InkScene *scene, const InkPass *pass)
{
  const InkRect place = pass->place;

  return (InkRect) { lroundf (place.x / scene->zoom), lroundf (place.y / scene->zoom),
                     MAX (1, lroundf (place.width / scene->zoom)), MAX (1, lroundf (place.height / scene->zoom)) };
}

static InkPlane *
fit_pass (const InkScene *scene, const InkPass *pass, const InkJob *job)
{
  return pass->plane ? ink_plane_fit (pass->plane, place_in_scene (scene, pass), scene->width, scene->height, job)
                     : NULL;
}

/* Outside its layer the picture is transparent. */
static InkPlane *
fit_color (const InkScene *scene, const InkPass *pass, const InkJob *job)
{
  InkPlane     *color = fit_pass (scene, pass, job);
  const InkRect place = place_in_scene (scene, pass);

  for (int y = 0; color != pass->plane && y < scene->height; y++)
    for (int x = 0; x < scene->width; x++)
      ink_plane_at (color, x, y)[3] *= ink_rect_holds (place, x, y);
  return color;
}

static gboolean
set_frame (InkScene *scene, const InkSource *source, const InkPass *shape, GError **error)
{
  scene->zoom   = ink_source_zoom (source, shape);
  scene->width  = MAX (1, lroundf (source->width / scene->zoom));
  scene->height = MAX (1, lroundf (source->height / scene->zoom));
  scene->known  = ink_rect_intersect (place_in_scene (scene, shape), (InkRect) { 0, 0, scene->width, scene->height });

  if (MIN (scene->width, scene->height) < MIN_SIDE || MIN (shape->plane->width, shape->plane->height) < MIN_SIDE)
    return ink_fail (error, INK_ERROR_INPUT,
                     _ ("The picture is too small to draw from. It and “%s” must be at least %d × %d pixels."),
                     shape->name, MIN_SIDE, MIN_SIDE);
  if (MIN (scene->known.width, scene->known.height) < MIN_SIDE)
    return ink_fail (error, INK_ERROR_INPUT,
                     _ ("The layer “%s” lies outside the picture. Move it back over the render."), shape->name);
  return ink_limits_check (shape->name, scene->width, scene->height, 64, error);
}

static InkPlane *
decode_mask (const InkScene *scene, const InkPass *pass, float neutral, const InkJob *job)
{
  g_autoptr (InkPlane) fitted = fit_pass (scene, pass, job);

  return fitted ? ink_mask_decode (fitted, place_in_scene (scene, pass), neutral, job) : NULL;
}

static InkDepth
flat_depth (const InkScene *scene)
{
  return (InkDepth) { ink_plane_new (scene->width, scene->height, 1), ink_plane_new (scene->width, scene->height, 1),
                      .focal = ink_usual_focal (scene->width, scene->height) };
}

static void
depth_from_coverage (InkScene *scene)
{
  const InkPlane *normals = scene->normals;

  scene->depth = flat_depth (scene);
  for (gsize i = 0; i < ink_plane_pixels (normals); i++)
    scene->depth.nearness->data[i] =
        normals->data[3 * i] != 0 || normals->data[3 * i + 1] != 0 || normals->data[3 * i + 2] != 0;
}

/* Objects beyond the range of a normalized depth pass look like background in it, but have an ID. */
static void
restore_clipped (InkScene *scene)
{
  float *nearness = scene->depth.nearness->data;
  gsize  unnamed  = 0;

  for (gsize i = 0; i < ink_plane_pixels (scene->ids); i++)
    unnamed += nearness[i] == 0 && scene->ids->data[i] == 0;
  for (gsize i = 0; unnamed > 0 && i < ink_plane_pixels (scene->ids); i++)
    if (nearness[i] == 0 && scene->ids->data[i] != 0)
      {
        nearness[i]                 = ink_depth_clip (&scene->depth, i);
        scene->depth.doubt->data[i] = 0.01f * scene->depth.clip;
      }
}

static void
decode_ids (InkScene *scene, const InkPlane *ids, InkIdEncoding encoding, gboolean mixed, const InkJob *job)
{
  g_autoptr (InkPlane) unmixed =
      mixed && (ids->channels == 1 || encoding == INK_ID_CRYPTOMATTE) ? ink_unmix_ids (ids) : NULL;

  scene->has_ids = TRUE;
  scene->ids     = ink_ids_decode (unmixed ? unmixed : ids, encoding, job);
  if (scene->depth.clip > 0)
    restore_clipped (scene);
}

/* Once they have been mixed, their borders are better found in the albedo. */
static void
decode_materials (InkScene *scene, const InkSource *source, const InkJob *job)
{
  const InkPass       *pass   = &source->passes[INK_ROLE_MATERIAL];
  g_autoptr (InkPlane) fitted = pass->tag.resampled || scene->depth.resampled ? NULL : fit_pass (scene, pass, job);

  scene->materials      = fitted ? ink_ids_decode (fitted, pass->tag.encoding, job) : NULL;
  scene->material_table = fitted && source->materials ? g_array_ref (source->materials) : NULL;
}

static gboolean
decode_depth (InkScene *scene, const InkPass *pass, const InkSceneParams *params, gboolean mixed, const InkJob *job,
              GError **error)
{
  g_autoptr (InkPlane) fitted = fit_pass (scene, pass, job);
  InkTag               tag    = pass->tag;

  tag.resampled |= mixed;
  if (params->depth_encoding)
    tag.encoding = params->depth_encoding;
  tag.lens = scene->lens;
  tag.shot = scene->shot;
  if (params->depth_near)
    tag.near = params->depth_near;
  return ink_depth_decode (&scene->depth, fitted, pass->name, tag, scene->color, job, error);
}

/* The ground would outvote the things on it, so only places beside a step count. */
static float
typical_nearness (const InkPlane *nearness)
{
  g_autoptr (GArray) beside_steps = ink_survey_new (), all = ink_survey_new ();
  const int          step = ink_survey_step (nearness->width, nearness->height, 20000);

  for (int y = 0; y < nearness->height; y += step)
    for (int x = step; x < nearness->width; x += step)
      {
        const float a = *ink_plane_at (nearness, x - step, y), b = *ink_plane_at (nearness, x, y);

        if (ink_max (a, b) > 0)
          ink_survey_add (fabsf (a - b) > 0.04f * ink_max (a, b) ? beside_steps : all, ink_max (a, b));
      }
  return ink_survey_quantile (beside_steps, 0.55f, ink_survey_quantile (all, 0.5f, 1));
}

static InkPlane *
fit_vectors (const InkScene *scene, const InkPass *pass, const InkJob *job)
{
  return pass->plane && pass->plane->channels == 3 ? fit_pass (scene, pass, job) : NULL;
}

static void
join_shot (InkScene *scene)
{
  scene->centers     = scene->ids ? ink_centers_find (scene->ids) : NULL;
  scene->depth.focal = ink_shot_settle (scene->shot, "focal length", 0, scene->depth.focal);
}

/* A flat cutout, which has only its markings. */
static InkScene *
decode_photograph (const InkSource *source, const InkSceneParams *params, const InkJob *job, GError **error)
{
  const InkPass       *color = &source->passes[INK_ROLE_COLOR];
  g_autoptr (InkScene) scene = g_memdup2 (&(InkScene) { .typical = 1, .shot = source->shot }, sizeof (InkScene));

  if (! color->plane)
    ink_fail (
        error, INK_ERROR_INPUT,
        _ ("There is no color layer to draw from. Select the picture’s layer, or set “depth-encoding” back to auto."));
  if (! color->plane || ! set_frame (scene, source, color, error))
    return NULL;
  scene->color = fit_color (scene, color, job);
  scene->mask  = decode_mask (scene, &source->passes[INK_ROLE_MASK], params->mask_neutral, job);
  scene->depth = flat_depth (scene);
  for (gsize i = 0; i < ink_plane_pixels (scene->color); i++)
    scene->depth.nearness->data[i] = scene->color->data[4 * i + 3] > 0.5f;
  scene->normals = ink_normals_from_depth (&scene->depth, job);
  return g_steal_pointer (&scene);
}

typedef struct
{
  InkScene             *scene;
  const InkSource      *source;
  const InkSceneParams *params;
  const InkJob         *job;
  GError               *error;
} Decoding;

/* All that needs none of the late passes. */
static gpointer
decode_shapes (gpointer data)
{
  Decoding        *decoding = data;
  InkScene        *scene    = decoding->scene;
  const InkSource *source   = decoding->source;
  const InkJob    *job      = decoding->job;
  const InkPass   *depth = &source->passes[INK_ROLE_DEPTH], *normal = &source->passes[INK_ROLE_NORMAL],
                *id  = &source->passes[INK_ROLE_ID];
  const InkLens lens = decoding->params->lens;

  g_autoptr (InkPlane) normals = scene->has_normals ? fit_pass (scene, normal, job) : NULL;
  g_autoptr (InkPlane) ids     = id->plane && ! ink_ids_are_blank (id->plane) ? fit_pass (scene, id, job) : NULL;
  const gboolean       mixed   = ids && (id->tag.resampled || (ids->channels == 1 && ink_ids_are_mixed (ids)));

  scene->color           = fit_color (scene, &source->passes[INK_ROLE_COLOR], job);
  scene->mask            = decode_mask (scene, &source->passes[INK_ROLE_MASK], decoding->params->mask_neutral, job);
  scene->occlusion       = fit_pass (scene, &source->passes[INK_ROLE_OCCLUSION], job);
  scene->normals         = normals ? ink_normals_decode (normals, job) : NULL;
  scene->normal_encoding = normal->tag.encoding;
  scene->lens            = lens.projection || lens.focal_length > 0 ? lens : depth->tag.lens;
  scene->objects         = source->objects && ids ? g_array_ref (source->objects) : NULL;
  if (! scene->has_depth)
    depth_from_coverage (scene);
  else if (! decode_depth (scene, depth, decoding->params, mixed, job, &decoding->error))
    return NULL;
  if (ids)
    decode_ids (scene, ids, id->tag.encoding, mixed || scene->depth.resampled, job);
  return NULL;
}

/* The late passes are fetched meanwhile. */
static gboolean
decode_passes (InkScene *scene, const InkSource *source, const InkSceneParams *params, const InkJob *job,
               GError **error)
{
  Decoding       decoding = { scene, source, params, job };
  InkErrand     *errand   = ink_errand_start (source->complete ? job->threads : 1, decode_shapes, &decoding);
  const gboolean is_whole = ! source->complete || source->complete ((InkSource *) source, source->complete_data, error);

  ink_errand_finish (errand);
  if (decoding.error)
    g_propagate_error (is_whole ? error : NULL, decoding.error);
  if (decoding.error || ! is_whole)
    return FALSE;
  scene->albedo = fit_pass (scene, &source->passes[INK_ROLE_ALBEDO], job);
  scene->uv     = fit_vectors (scene, &source->passes[INK_ROLE_UV], job);
  decode_materials (scene, source, job);
  if (source->shot)
    {
      scene->position = fit_vectors (scene, &source->passes[INK_ROLE_POSITION], job);
      scene->motion   = fit_vectors (scene, &source->passes[INK_ROLE_MOTION], job);
    }
  return TRUE;
}

/* @spent is the source if it may lose its planes, or else NULL. */
static InkScene *
decode (const InkSource *source, InkSource *spent, const InkSceneParams *params, const InkJob *job, GError **error)
{
  if (params->depth_encoding == INK_DEPTH_NONE)
    return decode_photograph (source, params, job, error);

  const InkPass       *depth = &source->passes[INK_ROLE_DEPTH], *normal = &source->passes[INK_ROLE_NORMAL];
  g_autoptr (InkScene) scene = g_new0 (InkScene, 1);

  scene->shot        = source->shot;
  scene->has_depth   = depth->plane != NULL;
  scene->has_normals = normal->plane != NULL;
  if (! scene->has_depth && ! scene->has_normals)
    {
      ink_fail (error, INK_ERROR_INPUT,
                _ ("There is no depth layer. Add the render’s depth map with File > Open as Layers, or choose its "
                   "layer as depth."));
      return NULL;
    }
  /* With nothing in view, normals are gray too, and the depth pass tells why. */
  if (scene->has_normals && ! scene->has_depth && ink_depth_is_even (normal->plane))
    {
      ink_fail (error, INK_ERROR_INPUT,
                _ ("Nothing is in view: the normal layer “%s” is the same everywhere. Point the camera at the subject "
                   "and render again."),
                normal->name);
      return NULL;
    }
  scene->has_normals = scene->has_normals && ! (normal->plane->channels < 3 && ink_depth_is_even (normal->plane));
  if (scene->has_normals && normal->plane->channels < 3)
    {
      ink_fail (error, INK_ERROR_INPUT,
                _ ("The normal layer “%s” is gray, so two of its three channels are lost. Set Image > Mode to RGB and "
                   "add it again, or do without it."),
                normal->name);
      return NULL;
    }
  if (! set_frame (scene, source, scene->has_depth ? depth : normal, error) ||
      ! decode_passes (scene, source, params, job, error))
    return NULL;
  for (int role = 0; spent && role < INK_N_ROLES; role++)
    g_clear_pointer (&spent->passes[role].plane, ink_plane_unref);
  if (scene->has_depth && ! source->exact)
    ink_dither_mend (scene, params->keep_specks, job);
  if (scene->color)
    ink_mask_hide_unseen (&scene->mask, scene->color, scene->depth.nearness, job);
  if (! scene->has_normals)
    scene->normals = ink_normals_from_depth (&scene->depth, job);
  scene->exact   = source->exact && scene->has_depth ? g_array_ref (source->exact) : NULL;
  scene->leaves  = source->leaves && scene->exact && scene->has_ids ? g_array_ref (source->leaves) : NULL;
  scene->notes   = source->notes && scene->exact ? g_array_ref (source->notes) : NULL;
  scene->typical = ink_shot_settle (source->shot, "typical nearness", 0, typical_nearness (scene->depth.nearness));
  if (source->shot)
    join_shot (scene);
  return g_steal_pointer (&scene);
}

InkScene *
ink_scene_decode (const InkSource *source, const InkSceneParams *params, const InkJob *job, GError **error)
{
  return decode (source, NULL, params, job, error);
}

InkScene *
ink_scene_decode_last (InkSource *source, const InkSceneParams *params, const InkJob *job, GError **error)
{
  return decode (source, source, params, job, error);
}
