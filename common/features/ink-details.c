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

  if (scene->albedo && of_render < 0.01f)
    return *(const InkFour *) ink_plane_under (scene->albedo, at);

  const int      x = CLAMP ((int) at.x, 0, scene->width - 1), y = CLAMP ((int) at.y, 0, scene->height - 1);
  const InkFour *own    = (const InkFour *) ink_plane_at (scene->color, x, y);
  InkFour        render = (own[x + 1 < scene->width] + own[-(x > 0)] + own[y + 1 < scene->height ? scene->width : 0] +
                    own[y > 0 ? -scene->width : 0] + 2 * *own) *
                   (1.0f / 6);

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

typedef struct
{
  InkGrid         grid;
  const InkScene *scene;
  const guint8   *zones;
  InkPlane        colors, flat, casts;
  float           hue;
} Work;

static inline InkFour
with_detail (const Work *work, const InkGridMix *mix, int x, int y, InkFour paint)
{
  /* A pixel that touches an edge is a mixture of both sides. */
  const InkVec  at     = ink_vec_add ((InkVec) { x + 0.5f, y + 0.5f }, ink_edges_way_out (work->grid.fine, x, y));
  const InkFour around = ink_grid_mix_four (mix, &work->flat),
                detail = guide_at (work->scene, at, ink_grid_mix_four (mix, &work->casts)[3]) - around;
  const float most     = ink_max (ink_max (fabsf (detail[0]), fabsf (detail[1])), fabsf (detail[2]));

  if (MOST_GAIN * most > GRAIN)
    {
      const float gain = ink_clamp ((ink_rgb_luma (ink_paint_color (paint)) + 0.1f) /
                                        (ink_rgb_luma (ink_paint_color (around)) + 0.1f),
                                    0.7f, MOST_GAIN),
                  kept = gain * ink_smoothstep (GRAIN, STARK, gain * most),
                  gray = ink_rgb_luma (ink_paint_color (detail));

      paint += (InkFour) { kept, kept, kept, 0 } * (gray + (detail - gray) * work->hue);
    }
  return (InkFour) { ink_saturate (paint[0]), ink_saturate (paint[1]), ink_saturate (paint[2]), paint[3] };
}

/* The work is a copy, so that the compiler knows that no pixel changes it. */
#ifndef __clang__ /* It cannot do both. */
INK_HOT
#endif
static __attribute__ ((flatten)) void
enlarge_row (Work work, const InkGridSpan *columns, int y, InkFour *restrict pixels)
{
  const InkGridSpan row      = ink_grid_span (&work.grid, y + 0.5f, work.grid.height);
  const guint8     *zones    = work.zones + (gsize) (y / work.grid.step) * work.grid.width;
  const float      *nearness = ink_plane_at (work.scene->depth.nearness, 0, y);

  for (int x = 0, width = work.scene->width, cell = 0; x < width; cell++)
    for (const int end = MIN (x + work.grid.step, width); x < end; x++)
      {
        const InkGridMix mix   = ink_grid_mix_spans (&work.grid, (InkVec) { x + 0.5f, y + 0.5f }, columns[x], row);
        const InkFour    paint = ink_grid_mix_four (&mix, &work.colors);

        pixels[x] =
            zones[cell] == INK_ZONE_SUBJECT && nearness[x] != 0 ? with_detail (&work, &mix, x, y, paint) : paint;
      }
}

InkPlane *
ink_details_add (const InkPalette *palette, const InkPlane *colors, const InkScene *scene, float hue, float unit,
                 const InkJob *job)
{
  g_autoptr (InkPlane)    flat    = flatten_guide (palette, scene, unit, job);
  InkPlane               *large   = ink_plane_new (scene->width, scene->height, 4);
  g_autofree InkGridSpan *columns = g_new0 (InkGridSpan, scene->width);
  const Work              work    = { *palette->grid, scene, palette->zones, *colors, *flat, *palette->casts, hue };

  for (int x = 0; x < scene->width; x++)
    columns[x] = ink_grid_span (palette->grid, x + 0.5f, palette->grid->width);
  INK_PARALLEL_FOR (job, y, scene->height)
    enlarge_row (work, columns, y, (InkFour *) ink_plane_at (large, 0, y));
  return large;
}
