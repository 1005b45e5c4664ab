#include "features/ink-details.h"

#include "features/ink-blur.h"

/* In units: the size below which a thing is a detail. Steps of this much hold that blur back, as they do the palette's.
 */
#define SMALL 7
#define STEP 0.06f

/* A difference that is no more than the first is grain or noise, and from the second on it is kept whole. */
#define GRAIN 0.06f
#define STARK 0.17f

/* A detail is strengthened as its color has been, up to so many times. */
#define MOST_GAIN 2.2f

/* The render is noisy, and is averaged with its neighbors. */
static inline InkFour
guide_at (const InkScene *scene, InkVec at, float of_render)
{
  InkFour render = { 0 };

  if (scene->albedo && of_render < 0.01f)
    return *(const InkFour *) ink_plane_under (scene->albedo, at);
  for (int k = 0; k < 6; k++)
    render += *(const InkFour *) ink_plane_under (scene->color, ink_vec_step (at, ink_vec_way (k % 4), k < 4)) / 6;
  if (scene->albedo)
    render += (*(const InkFour *) ink_plane_under (scene->albedo, at) - render) * (1 - of_render);
  return render;
}

static InkPlane *
flatten_guide (const InkPalette *palette, const InkScene *scene, float unit, const InkJob *job)
{
  InkPlane *flat = ink_grid_plane (palette->grid, 4);

  INK_PARALLEL_FOR (job, row, flat->height)
    for (int column = 0; column < flat->width; column++)
      *(InkFour *) ink_plane_at (flat, column, row) = guide_at (
          scene, ink_grid_clean_place (palette->grid, column, row), ink_plane_at (palette->casts, column, row)[3]);
  ink_blur_within (flat, palette->grid->edges, SMALL * unit / palette->grid->step, STEP, job);
  return flat;
}

InkPlane *
ink_details_add (const InkPalette *palette, const InkPlane *colors, const InkScene *scene, float hue, float unit,
                 const InkJob *job)
{
  const InkGrid       *grid  = palette->grid;
  g_autoptr (InkPlane) flat  = flatten_guide (palette, scene, unit, job);
  InkPlane            *large = ink_plane_new (scene->width, scene->height, 4);

  INK_PARALLEL_FOR (job, y, scene->height)
    for (int x = 0; x < scene->width; x++)
      {
        const InkVec     at    = { x + 0.5f, y + 0.5f };
        const InkGridMix mix   = ink_grid_mix (grid, at);
        InkFour         *paint = (InkFour *) ink_plane_at (large, x, y);

        *paint = ink_grid_mix_four (&mix, colors);
        if (palette->zones[(gsize) (y / grid->step) * grid->width + x / grid->step] != INK_ZONE_SUBJECT ||
            *ink_plane_at (scene->depth.nearness, x, y) == 0)
          continue;

        /* A pixel that touches an edge is a mixture of both sides. */
        const InkFour around = ink_grid_mix_four (&mix, flat),
                      detail = guide_at (scene, ink_vec_add (at, ink_edges_way_out (grid->fine, x, y)),
                                         ink_grid_mix_value (&mix, palette->casts, 3)) -
                               around;
        const float gain = ink_clamp ((ink_rgb_luma (ink_paint_color (*paint)) + 0.1f) /
                                          (ink_rgb_luma (ink_paint_color (around)) + 0.1f),
                                      0.7f, MOST_GAIN),
                    kept = gain * ink_smoothstep (GRAIN, STARK,
                                                  gain * ink_max (ink_max (fabsf (detail[0]), fabsf (detail[1])),
                                                                  fabsf (detail[2])));

        for (int c = 0; c < 3; c++)
          (*paint)[c] =
              ink_saturate ((*paint)[c] + kept * ink_mix (ink_rgb_luma (ink_paint_color (detail)), detail[c], hue));
      }
  return large;
}
