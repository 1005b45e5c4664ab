#include "drawing/ink-brush.h"

#include "base/ink-noise.h"

/* One stroke's footprint, gathered from its segments before any of it is laid down. */
typedef struct
{
  InkTileChannel coverage, pressure;
  int            left[INK_TILE], right[INK_TILE];
  int            top, bottom;
} Footprint;

/* A segment is a capsule whose radius changes along it. A pixel's coverage is the part of a one-pixel span, laid across
 * the stroke, that lies within it; so thin lines get pale and do not break. */
INK_HOT static void
stamp (Footprint *restrict print, const InkTile *tile, InkPoint from, InkPoint to, float softness, float gain)
{
  const InkVec a = ink_vec_scale (from.at, tile->zoom), b = ink_vec_scale (to.at, tile->zoom),
               span    = ink_vec_sub (b, a);
  const float   radius = 0.5f * from.width * tile->zoom, growth = 0.5f * to.width * tile->zoom - radius;
  const float   reach   = radius + ink_max (growth, 0) + 0.5f;
  const InkRect rect    = tile->rect;
  const int     left    = (int) ink_clamp (ink_min (a.x, b.x) - reach - rect.x, 0, rect.width);
  const int     right   = (int) ink_clamp (ink_max (a.x, b.x) + reach + 1 - rect.x, 0, rect.width);
  const int     top     = (int) ink_clamp (ink_min (a.y, b.y) - reach - rect.y, 0, rect.height);
  const int     bottom  = (int) ink_clamp (ink_max (a.y, b.y) + reach + 1 - rect.y, 0, rect.height);
  const float   inverse = 1 / ink_max (ink_vec_dot (span, span), 1e-12f), falloff = softness / ink_square (reach);

  if (left >= right || top >= bottom)
    return;
  print->top    = MIN (print->top, top);
  print->bottom = MAX (print->bottom, bottom);
  for (int y = top; y < bottom; y++)
    {
      const float dy = (rect.y + y) + 0.5f - a.y;

      print->left[y]  = MIN (print->left[y], left);
      print->right[y] = MAX (print->right[y], right);
      for (int group = left; group < right; group += INK_LANES)
#pragma omp simd
        for (int k = 0; k < INK_LANES; k++)
          {
            const int   x         = group + k;
            const float dx        = (rect.x + x) + 0.5f - a.x;
            const float t         = ink_saturate ((dx * span.x + dy * span.y) * inverse);
            const float distance2 = ink_square (dx - t * span.x) + ink_square (dy - t * span.y),
                        distance  = sqrtf (distance2);
            const float r         = radius + t * growth;
            const float coverage  = gain * (ink_min (distance + 0.5f, r) - ink_max (distance - 0.5f, -r));
            const float pressure  = ink_mix (from.pressure, to.pressure, t) * (1 - falloff * distance2);

            print->coverage[y][x] = ink_max (coverage, print->coverage[y][x]);
            print->pressure[y][x] = ink_max (coverage > 0 ? pressure : 0, print->pressure[y][x]);
          }
    }
}

/* Light pressure reaches only the tops of the paper's tooth. */
static inline float
amount_at (InkMedium medium, float pressure, float tooth)
{
  const float caught = ink_saturate ((1.15f * pressure - tooth) * 1.25f + 0.45f) * ink_min (5 * pressure, 1);

  return ink_mix (pressure, caught, 0.85f * medium.grain);
}

float
ink_brush_mean_amount (InkMedium medium, float pressure)
{
  const float across = pressure * (1 - 0.1f * medium.grain);

  return (amount_at (medium, across, 0.2f) + amount_at (medium, across, 0.5f) + amount_at (medium, across, 0.8f)) / 3;
}

/* A tooth of the stroke's own, under its footprint. */
INK_HOT static void
carry_tooth (const Footprint *restrict print, const InkTile *tile, const InkStroke *stroke, float unit,
             InkTileChannel tooth)
{
  const float  scale = 1 / ink_max (1.7f * unit, 1.3f / tile->zoom), left = tile->rect.x + 0.5f, pixel = 1 / tile->zoom;
  const InkVec anchor = stroke->anchor;
  const guint32 seed  = stroke->id;

  for (int y = print->top; y < print->bottom; y++)
    for (int group = print->left[y] / INK_LANES * INK_LANES; group < print->right[y]; group += INK_LANES)
      for (int k = 0; k < INK_LANES; k++)
        tooth[y][group + k] =
            ink_saturate (0.5f + 0.7f * ink_noise_slanted (seed, ((left + group + k) * pixel - anchor.x) * scale,
                                                           ((tile->rect.y + y + 0.5f) * pixel - anchor.y) * scale));
}

/* Lays the footprint down and wipes it. */
INK_HOT static void
lay (Footprint *restrict print, InkTile *restrict tile, InkRgb color, InkMedium medium, InkTileChannel tooth)
{
  const float translucency = medium.translucent;

  for (int y = print->top; y < print->bottom; y++)
    {
      for (int group = print->left[y] / INK_LANES * INK_LANES; group < print->right[y]; group += INK_LANES)
#pragma omp simd
        for (int k = 0; k < INK_LANES; k++)
          {
            const int   x      = group + k;
            const float amount = print->coverage[y][x] * amount_at (medium, print->pressure[y][x], tooth[y][x]);

            tile->r[y][x]         = ink_medium_deposit (tile->r[y][x], color.r, amount, translucency);
            tile->g[y][x]         = ink_medium_deposit (tile->g[y][x], color.g, amount, translucency);
            tile->b[y][x]         = ink_medium_deposit (tile->b[y][x], color.b, amount, translucency);
            tile->alpha[y][x]     = ink_mix (tile->alpha[y][x], 1, amount);
            print->coverage[y][x] = print->pressure[y][x] = 0;
          }
      print->left[y]  = INK_TILE;
      print->right[y] = 0;
    }
  print->top    = INK_TILE;
  print->bottom = 0;
}

void
ink_brush_render (const InkMarks *marks, const guint *indices, guint count, InkMedium medium, const InkPaper *paper,
                  InkTile *tile)
{
  Footprint      print = { .top = INK_TILE };
  InkTileChannel tooth = { 0 }, carried;

  for (int y = 0; y < INK_TILE; y++)
    print.left[y] = INK_TILE;
  if (medium.grain > 0)
    ink_paper_tooth (paper, tile, tooth);

  for (guint i = 0; i < count; i++)
    {
      const InkStroke *stroke = ink_marks_stroke (marks, indices[i]);
      const InkPoint  *points = ink_marks_points (marks, stroke);

      if (i > 0 && indices[i] == indices[i - 1])
        continue;
      /* A dot below a pixel across is short both ways. */
      if (stroke->count == 1)
        stamp (&print, tile, points[0], points[0], 0.4f * medium.grain,
               ink_min (0.8f * points[0].width * tile->zoom, 1));
      for (guint k = 1; k < stroke->count; k++)
        stamp (&print, tile, points[k - 1], points[k], 0.4f * medium.grain, 1);

      const gboolean carries = stroke->anchored && medium.grain > 0;

      if (carries)
        carry_tooth (&print, tile, stroke, paper->unit, carried);
      lay (&print, tile, stroke->color, medium, carries ? carried : tooth);
    }
}
