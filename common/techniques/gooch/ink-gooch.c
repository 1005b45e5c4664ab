#include "techniques/gooch/ink-gooch.h"

#include "base/ink-random.h"
#include "base/ink-srgb.h"
#include "features/ink-directions.h"
#include "features/ink-finishes.h"

#define STRIPES 20

/* The floor's deepest shadow. */
#define SHADOW ((InkRgb) { 0.42f, 0.44f, 0.51f })

/* Metal's bands run from this share of its color to so far toward the highlight's; and glass's streaks so far. */
#define DARK_BAND 0.72f
#define LIGHT_BAND 0.42f
#define STREAK 0.4f

typedef struct
{
  const InkSurfaces    *surfaces;
  const InkGoochParams *params;
  const InkPlane       *normals; /* The pass's, or NULL. */
  const InkCamera      *camera;
  InkVec3               light;
  guint32               seed;
  float                 light_in_pass[3];
  const InkScene       *scene;
} Work;

/* A point of a surface that bends enough to shine. */
typedef struct
{
  InkVec3 normal, eye, half;
  InkFour bend;
} Spot;

#define LEAST_BEND 1.2f

InkPlane *
ink_gooch_bends (const InkRelief *relief, const InkJob *job)
{
  InkPlane   *bends = ink_grid_plane (relief->grid, 4);
  const float lines = MIN (bends->width, bends->height);

  INK_PARALLEL_FOR (job, i, relief->patches->starts[relief->patches->count])
    {
      const guint   cell = relief->patches->cells[i];
      const InkBend bend = ink_relief_bend (relief, cell % bends->width, cell / bends->width);
      const float   most = ink_min (fabsf (bend.most) * lines, 120);
      const InkVec  way  = ink_vec_scale (ink_direction_pack (bend.way), ink_min (bend.excess * lines, most));

      *(InkRgb *) (bends->data + 4 * cell) = (InkRgb) { way.x, way.y, most };
    }
  ink_grid_blur (relief->grid, bends, 10 * relief->unit, job);
  return bends;
}

/* How a spot bends: across which axis in space, how surely across one alone, and whether enough to shine. */
typedef struct
{
  InkVec3 axis;
  float   single, curved;
} Curl;

static Curl
curl_at (const Spot *spot)
{
  const InkFour bend = spot->bend;

  const InkVec  packed = { bend[0], bend[1] };
  const InkVec3 way    = ink_relief_lift (ink_direction_unpack (packed, (InkVec) { 0 }), spot->normal, spot->eye);

  return (Curl) { ink_vec3_unit (ink_vec3_cross (spot->normal, way)),
                  ink_smoothstep (0.55f, 0.92f, ink_vec_length (packed) / (bend[2] + 1e-6f)),
                  ink_smoothstep (LEAST_BEND, 4, bend[2]) };
}

/* A plain highlight would whiten whole flat faces and miss most shafts. This one is a stripe along a shaft, a spot on
 * a ball, and nothing on a flat. */
static float
highlight_at (const Spot *spot)
{
  const float facing = ink_vec3_dot (spot->normal, spot->half);

  if (facing < 0.6f)
    return 0;

  const Curl    curl = curl_at (spot);
  const InkVec3 miss = ink_vec3_step (spot->half, spot->normal, -facing);
  const float   off =
      sqrtf (ink_max (ink_vec3_dot (miss, miss) - curl.single * ink_square (ink_vec3_dot (miss, curl.axis)), 0));

  return curl.curved * ink_smoothstep (0.6f, 0.75f, facing) *
         (0.72f * ink_smoothstep (0.125f, 0.06f, off) + 0.28f * ink_smoothstep (0.45f, 0, off));
}

static float
stripe_gray (const Work *work, int stripe)
{
  return stripe ? 0.5f * ink_random (work->seed, stripe) : 1;
}

/* Stripes of random gray run along a shaft, and the one toward the light is white. */
static InkRgb
metal_at (const Work *work, const Spot *spot, InkRgb matte)
{
  const Curl    curl      = curl_at (spot);
  const InkVec3 aside     = ink_vec3_unit (ink_vec3_cross (curl.axis, spot->eye));
  const float   toward    = ink_vec3_dot (aside, work->light),
              along_shaft = (toward < 0 ? -1 : 1) * ink_vec3_dot (ink_vec3_sub (spot->normal, spot->half), aside);
  const float  place      = STRIPES / 2.6f * along_shaft;
  const int    stripe     = ink_floor (place);
  const float  gray       = ink_mix (stripe_gray (work, stripe), stripe_gray (work, stripe + 1), place - stripe);
  const InkRgb striped    = gray < 0.5f
                                ? ink_rgb_scale (matte, 0.38f + 1.4f * gray)
                                : ink_rgb_mix (ink_rgb_scale (matte, 1.08f), work->params->highlight, 2 * gray - 1);

  return ink_rgb_mix (matte, striped, curl.curved * curl.single);
}

static inline InkRgb
occluded (const InkGoochParams *params, InkRgb color, float open)
{
  const float light = 1 - (float) params->occlusion * ink_smoothstep (0.9f, 0.1f, open);

  return (InkRgb) { ink_saturate (light * color.r), ink_saturate (light * color.g), ink_saturate (light * color.b) };
}

static inline InkRgb
cool_to_warm (const InkGoochParams *params, InkRgb own, float facing)
{
  const float t     = ink_mix ((1 + facing) / 2, ink_smoothstep (-0.7f, 1.05f, facing), params->contrast),
              blend = ink_mix (params->alpha, params->beta, t);
  const InkRgb tint = ink_rgb_mix (params->cool, params->warm, t);

  return (InkRgb) { tint.r + blend * own.r, tint.g + blend * own.g, tint.b + blend * own.b };
}

static inline InkRgb
own_color (const Work *work, InkVec at, const InkGridMix *mix)
{
  const InkSurfaces *surfaces = work->surfaces;
  const InkFour      part     = surfaces->parts ? ink_grid_mix_four (mix, surfaces->parts) : (InkFour) { 0 };

  if (part[3] > 0.5f)
    return ink_rgb_scale ((InkRgb) { part[0], part[1], part[2] }, 1 / part[3]);
  return surfaces->colors ? ink_rgb_at (ink_plane_under (surfaces->colors, at)) : work->params->material;
}

static InkVec3
normal_at (const Work *work, InkVec at, const InkGridMix *mix)
{
  if (work->normals)
    return ink_camera_view_normal (work->camera, work->normals, (int) at.x, (int) at.y);

  const InkFour smooth = ink_grid_mix_four (mix, work->surfaces->relief->normals);

  return ink_vec3_unit ((InkVec3) { smooth[0], smooth[1], smooth[2] });
}

/* Most pixels need no more of their normal, and the light can be turned into the pass's space instead. */
static inline float
facing_at (const Work *work, InkVec at, const InkGridMix *mix)
{
  if (! work->normals || work->camera->encoding == INK_NORMAL_PER_RAY)
    return ink_vec3_dot (normal_at (work, at, mix), work->light);

  const float *normal = ink_plane_under (work->normals, at);

  return normal[0] * work->light_in_pass[0] + normal[1] * work->light_in_pass[1] + normal[2] * work->light_in_pass[2];
}

static Spot
spot_at (const Work *work, InkVec at, const InkGridMix *mix)
{
  const InkVec3 eye = ink_relief_eye_at (work->surfaces->relief, at);

  return (Spot) { normal_at (work, at, mix), eye,
                  ink_vec3_unit (ink_vec3_step (work->light, eye, 1 / ink_vec3_length (eye))),
                  ink_grid_mix_four (mix, work->surfaces->bends) };
}

static inline InkObjectKind
finish_of (const Work *work, gsize cell)
{
  return work->surfaces->finishes ? work->surfaces->finishes[cell] : INK_OBJECT_GLOSSY;
}

/* That of the cell with the greatest share. */
static inline InkObjectKind
finish_at (const Work *work, const InkGridMix *mix)
{
  int most = 0;

  for (int k = 1; k < 4; k++)
    most = mix->weights[k] > mix->weights[most] ? k : most;
  return finish_of (work, mix->cells[most]);
}

/* Glass and metal mirror more than they shade. */
static InkRgb
mirror_at (const Work *work, InkVec at, const InkGridMix *mix, InkObjectKind finish, InkRgb matte)
{
  const float band = ink_finishes_band (normal_at (work, at, mix));

  if (finish == INK_OBJECT_METAL)
    return ink_rgb_mix (ink_rgb_scale (matte, DARK_BAND),
                        ink_rgb_mix (matte, work->params->highlight, LIGHT_BAND * band * band), band);
  return ink_rgb_mix (matte, work->params->highlight,
                      STREAK * ink_mix (band * band,
                                        ink_finishes_streak (work->scene, at, work->surfaces->relief->unit),
                                        ink_grid_mix_value (mix, work->surfaces->panes, 0)));
}

static InkRgb
shade (const Work *work, InkVec at, const InkGridMix *place)
{
  const InkGoochParams *params   = work->params;
  const InkSurfaces    *surfaces = work->surfaces;
  const InkGridMix      mix      = *place;
  const InkObjectKind   finish   = finish_at (work, &mix);
  const gboolean        shines =
      (finish || params->kind == INK_SHADING_METAL) && ink_grid_mix_value (&mix, surfaces->bends, 2) > LEAST_BEND;
  const float  facing = facing_at (work, at, &mix);
  const InkRgb own    = own_color (work, at, &mix);
  InkRgb       color  = params->kind == INK_SHADING_STANDARD
                            ? ink_rgb_scale (own, ink_srgb_look_up (ink_srgb_table (), 0.02f + ink_max (facing, 0)))
                            : cool_to_warm (params, own, facing);
  Spot         spot;

  if (shines)
    spot = spot_at (work, at, &mix);
  if (shines && params->kind == INK_SHADING_METAL)
    color = metal_at (work, &spot, color);
  else if (params->kind != INK_SHADING_STANDARD && (finish == INK_OBJECT_GLASS || finish == INK_OBJECT_METAL))
    color = mirror_at (work, at, &mix, finish, color);
  color = occluded (params, color, surfaces->open ? ink_grid_mix_value (&mix, surfaces->open, 0) : 1);
  return shines && params->gloss > 0 ? ink_rgb_mix (color, params->highlight, params->gloss * highlight_at (&spot))
                                     : color;
}

/* A pixel that touches an edge is a mixture in the anti-aliased passes, and is shaded as its inner neighbor. */
static InkVec
clean_place (const Work *work, int x, int y)
{
  const InkEdges *edges = work->surfaces->relief->grid->fine;
  const InkVec    own = { x + 0.5f, y + 0.5f }, inner = ink_vec_add (own, ink_edges_way_out (edges, x, y));

  return (inner.x != own.x || inner.y != own.y) && ink_edges_between (edges, own, inner) ? own : inner;
}

#define RUN 64

/* Most pixels lie on a matte surface and far from any edge. Runs of them are shaded at once. */
typedef struct
{
  float own[3][RUN], facing[RUN], open[RUN];
  int   first, count;
} Run;

INK_HOT static void
finish_run (const Work *work, Run *restrict run, InkFour *restrict pixels)
{
  const InkGoochParams params = *work->params;
  float *restrict out         = (float *) (pixels + run->first);

  for (int i = 0, count = run->count; i < count; i++)
    {
      const InkRgb color = occluded (
          &params, cool_to_warm (&params, (InkRgb) { run->own[0][i], run->own[1][i], run->own[2][i] }, run->facing[i]),
          run->open[i]);

      out[4 * i]     = color.r;
      out[4 * i + 1] = color.g;
      out[4 * i + 2] = color.b;
      out[4 * i + 3] = 1;
    }
  run->count = 0;
}

/* Adds the pixels from @x to before @end, which lie between the same four cells as @mix. */
static inline void
extend_run (const Work *work, Run *restrict run, const InkGridMix *mix, int x, int end, int y)
{
  const InkSurfaces *surfaces = work->surfaces;
  const float       *normal = ink_plane_at (work->normals, x, y), *light = work->light_in_pass;
  const InkFour      part   = surfaces->parts ? ink_grid_mix_four (mix, surfaces->parts) : (InkFour) { 0 };
  const float       *own    = part[3] > 0.5f     ? (float[]) { part[0] / part[3], part[1] / part[3], part[2] / part[3] }
                              : surfaces->colors ? ink_plane_at (surfaces->colors, x, y)
                                                 : &work->params->material.r;
  const int          stride = part[3] <= 0.5f && surfaces->colors ? surfaces->colors->channels : 0;
  const float       *open = surfaces->open ? surfaces->open->data : NULL, v = mix->weights[2];
  const float        left = open ? ink_mix (open[mix->cells[0]], open[mix->cells[2]], v) : 1,
              right       = open ? ink_mix (open[mix->cells[1]], open[mix->cells[3]], v) : 1;
  const float slope       = (right - left) / (end - x);

  run->first = run->count ? run->first : x;
  for (int i = 0; i < end - x; i++, run->count++, normal += work->normals->channels, own += stride)
    {
      for (int c = 0; c < 3; c++)
        run->own[c][run->count] = own[c];
      run->facing[run->count] = normal[0] * light[0] + normal[1] * light[1] + normal[2] * light[2];
      run->open[run->count]   = left + slope * i;
    }
}

/* Whether the pixels from @x to the next cell may join a run. Sets @mix to that of the first. */
static inline gboolean
is_matte (const Work *work, const InkScene *scene, int x, int y, InkGridMix *mix)
{
  const InkGrid *grid  = work->surfaces->relief->grid;
  const float   *bends = work->surfaces->bends->data + 2;

  if (x + grid->step >= scene->width)
    return FALSE;
  for (int i = x; i < x + grid->step; i++)
    {
      const InkVec out = ink_edges_way_out (grid->fine, i, y);

      if (out.x != 0 || out.y != 0 || *ink_plane_at (scene->depth.nearness, i, y) == 0)
        return FALSE;
    }
  *mix = ink_grid_mix (grid, (InkVec) { x + 0.5f, y + 0.5f });
  if (mix->weights[1] != 0 || (work->surfaces->floor && ink_grid_mix_value (mix, work->surfaces->floor, 0) > 0))
    return FALSE;
  for (int k = 0; k < 4; k++)
    {
      const InkObjectKind finish = finish_of (work, mix->cells[k]);

      if (finish == INK_OBJECT_GLASS || finish == INK_OBJECT_METAL ||
          ((finish || work->params->kind == INK_SHADING_METAL) && bends[4 * mix->cells[k]] > LEAST_BEND))
        return FALSE;
    }
  return TRUE;
}

/* The floor's shadow is a glaze. */
static InkFour
shade_pixel (const Work *work, int x, int y)
{
  const float      opacity = ink_min (ink_scene_mask (work->scene, (InkVec) { x, y }), 1);
  const InkVec     at      = clean_place (work, x, y);
  const InkGridMix mix     = ink_grid_mix (work->surfaces->relief->grid, at);
  const InkPlane  *floor   = work->surfaces->floor;
  const gboolean   is_bare = floor && ink_grid_mix_value (&mix, floor, 0) > 0.5f;
  const InkRgb     color   = ink_rgb_mix ((InkRgb) { 1, 1, 1 }, is_bare ? SHADOW : shade (work, at, &mix),
                                          opacity * (is_bare ? ink_grid_mix_value (&mix, floor, 1) : 1));

  return (InkFour) { color.r, color.g, color.b, is_bare ? 0 : opacity };
}

static __attribute__ ((flatten)) void
shade_row (const Work *work, const InkScene *scene, int y, InkFour *restrict pixels)
{
  const float   *nearness = ink_plane_at (scene->depth.nearness, 0, y);
  const int      step     = work->surfaces->relief->grid->step;
  const gboolean in_runs  = work->normals && work->camera->encoding != INK_NORMAL_PER_RAY && ! scene->mask &&
                           work->params->kind != INK_SHADING_STANDARD && step <= RUN;
  Run        run = { .count = 0 };
  InkGridMix mix;

  for (int x = 0, cell = step / 2; x < scene->width; x++)
    {
      const gboolean matte = x == cell && in_runs && is_matte (work, scene, x, y, &mix);

      cell += x == cell ? step : 0;
      if (run.count > (matte ? RUN - step : 0))
        finish_run (work, &run, pixels);
      if (matte)
        {
          extend_run (work, &run, &mix, x, cell, y);
          x = cell - 1;
          continue;
        }

      pixels[x] = nearness[x] == 0 ? (InkFour) { 1, 1, 1, 0 } : shade_pixel (work, x, y);
    }
}

InkPlane *
ink_gooch_shade (const InkFrame *frame, const InkSurfaces *surfaces, const InkGoochParams *params)
{
  const InkScene  *scene   = frame->scene;
  InkPlane        *colors  = ink_plane_new (scene->width, scene->height, 4);
  const InkCamera *camera  = ink_features_camera (frame->features, frame->job);
  const InkVec3    light   = ink_light_direction (frame->common->light_angle, params->light_height);
  const InkVec3    in_pass = ink_matrix_undo (&camera->to_view, light);
  const Work       work    = { surfaces, params,      scene->has_normals ? scene->normals : NULL, camera,
                               light,    frame->seed, { in_pass.x, in_pass.y, in_pass.z },        scene };

  INK_PARALLEL_FOR (frame->job, y, scene->height)
    shade_row (&work, scene, y, (InkFour *) ink_plane_at (colors, 0, y));
  return colors;
}
