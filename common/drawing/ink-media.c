/* Each pixel near a stroke learns where on it it lies, and how hard and fast the hand was there. A medium is the amount
 * of pigment for that, on the paper's tooth. Lengths are in units. */
#include "drawing/ink-media.h"

#include "base/ink-noise.h"

/* The hand has its full speed this far from a stroke's ends, and slows by so much for each radian that it turns. */
#define RUN_UP 11
#define BRAKING 1.6f

/* A brush is dipped again after about this length. */
#define LOAD 230

/* The size of the tooth that charcoal's crumbs catch on, as a share of the paper's. */
#define CRUMB 0.95f

/* The same for a pencil's sharp point. */
#define POINT 0.65f

typedef struct
{
  float beyond; /* The edge of the stroke, in the tile's pixels. */
  float along, across, radius, pressure, speed;
} Touch;

typedef struct
{
  InkTileChannel beyond, along, across, radius, pressure, speed; /* A radius of 0 where it has not been touched. */
  int            left[INK_TILE], right[INK_TILE];
  int            top, bottom;
  float          spread, unit; /* The second is in the tile's pixels. */
} Footprint;

static InkRect
box_of (const Footprint *print, const InkTile *tile, InkPoint from, InkPoint to)
{
  const InkVec  a = ink_vec_scale (from.at, tile->zoom), b = ink_vec_scale (to.at, tile->zoom);
  const float   reach = 0.5f * print->spread * ink_max (from.width, to.width) * tile->zoom + 0.5f;
  const InkRect rect  = tile->rect;
  const int     left  = (int) ink_clamp (ink_min (a.x, b.x) - reach - rect.x, 0, rect.width),
            top       = (int) ink_clamp (ink_min (a.y, b.y) - reach - rect.y, 0, rect.height);

  return (InkRect) { left, top, (int) ink_clamp (ink_max (a.x, b.x) + reach + 1 - rect.x, 0, rect.width) - left,
                     (int) ink_clamp (ink_max (a.y, b.y) + reach + 1 - rect.y, 0, rect.height) - top };
}

/* A pixel belongs to the segment that it lies deepest in. @along and @speeds are for both its ends. */
INK_HOT static void
stamp (Footprint *restrict print, const InkTile *tile, InkRect box, InkPoint from, InkPoint to, InkVec along,
       InkVec speeds)
{
  const InkVec  a = ink_vec_scale (from.at, tile->zoom), span = ink_vec_sub (ink_vec_scale (to.at, tile->zoom), a);
  const InkVec  side   = ink_vec_scale (ink_vec_right (ink_vec_unit (span)), 1 / print->unit);
  const float   radius = 0.5f * from.width * tile->zoom + 1e-4f, growth = 0.5f * (to.width - from.width) * tile->zoom;
  const float   inverse = 1 / ink_max (ink_vec_dot (span, span), 1e-12f), spread = print->spread;
  const InkRect rect = tile->rect;

  print->top    = MIN (print->top, box.y);
  print->bottom = MAX (print->bottom, box.y + box.height);
  for (int y = box.y; y < box.y + box.height; y++)
    {
      const float dy = (rect.y + y) + 0.5f - a.y;

      print->left[y]  = MIN (print->left[y], box.x);
      print->right[y] = MAX (print->right[y], box.x + box.width);
      for (int group = box.x; group < box.x + box.width; group += INK_LANES)
#pragma omp simd
        for (int k = 0; k < INK_LANES; k++)
          {
            const int   x  = group + k;
            const float dx = (rect.x + x) + 0.5f - a.x, t = ink_saturate ((dx * span.x + dy * span.y) * inverse);
            const float distance = sqrtf (ink_square (dx - t * span.x) + ink_square (dy - t * span.y)),
                        r        = radius + t * growth;
            const int nearer     = (distance < spread * r + 0.5f) & (x < box.x + box.width) &
                               ((print->radius[y][x] == 0) | (distance - r < print->beyond[y][x]));

            print->beyond[y][x]   = nearer ? distance - r : print->beyond[y][x];
            print->along[y][x]    = nearer ? ink_mix (along.x, along.y, t) : print->along[y][x];
            print->across[y][x]   = nearer ? dx * side.x + dy * side.y : print->across[y][x];
            print->radius[y][x]   = nearer ? r : print->radius[y][x];
            print->pressure[y][x] = nearer ? ink_mix (from.pressure, to.pressure, t) : print->pressure[y][x];
            print->speed[y][x]    = nearer ? ink_mix (speeds.x, speeds.y, t) : print->speed[y][x];
          }
    }
}

/* The part of a pixel within the stroke, once its edge has moved out by @more of its radius. */
static inline float
inside (Touch touch, float more)
{
  return ink_saturate (ink_min (0.5f - touch.beyond + more * touch.radius, 2 * (1 + more) * touch.radius));
}

/* From 0 at the middle of the stroke to 1 at its edge. */
static inline float
outward (Touch touch)
{
  return (touch.beyond + touch.radius) / (touch.radius + 0.35f);
}

/* Graphite never gets black. The facets of its point leave fine streaks. */
static inline float
pencil (Touch touch, float tooth, guint32 id)
{
  const float force = touch.pressure * (1 - 0.2f * touch.speed) * (1 - 0.4f * ink_square (outward (touch))) *
                      (1 + 0.3f * ink_noise (id, touch.along / 34, 1.1f * touch.across));

  return inside (touch, 0.15f) * 0.8f * ink_min (4 * force, 1) *
         ink_mix (force, ink_saturate (1.5f * (1.2f * force - tooth) + 0.45f), 0.55f);
}

/* It skips where the hand is fast, and the hand that follows smears it. */
static inline float
charcoal (Touch touch, float tooth, guint32 id)
{
  const float sway = ink_noise (id, touch.along / 26, 0.22f * touch.across);
  const float force =
      touch.pressure * (1.12f - 0.3f * touch.speed + 0.62f * sway) * (1 - 0.42f * ink_square (outward (touch)));
  const float body  = inside (touch, 0.3f) * ink_saturate (1.7f * (force - tooth) + 0.5f) * ink_min (4 * force, 0.97f);
  const float smear = 0.46f * touch.pressure * (1.25f - 0.8f * tooth) * ink_min (touch.radius, 1) *
                      ink_square (ink_saturate (1 - outward (touch) / 3)) *
                      (1 + ink_noise (id + 1, touch.along / 60, 0.09f * touch.across));

  return 1 - (1 - ink_max (body, 0)) * (1 - smear);
}

/* Its felt leaves streaks when it is fast. Where it rests, dye pools and bleeds into the paper. */
static inline float
marker (Touch touch, float tooth, guint32 id)
{
  const float pool   = ink_square (1 - touch.speed);
  const float streak = ink_noise (id, touch.along / 150, 0.85f * touch.across) + 0.5f * ink_noise_corner (id, 0, 7);
  const float dye =
      0.62f + 0.2f * streak * touch.speed + 0.06f * ink_smoothstep (0.5f, 1, outward (touch)) + 0.04f * (0.5f - tooth);

  return inside (touch, (0.1f + 0.25f * pool) * tooth) * touch.pressure * ink_mix (dye, 0.85f, pool);
}

/* As it runs dry its hairs part, the outer ones first, and touch only the tops of the tooth. */
static inline float
brush (Touch touch, float tooth, guint32 id)
{
  const float spent = touch.along / LOAD + 0.25f * fabsf (ink_noise_corner (id, 0, 7)),
              used = spent - ink_floor (spent), dry = used * ink_smoothstep (1, 0.82f, used) * 1.15f;
  const float hairs = ink_noise (id, touch.along / 55, 0.95f * touch.across);
  const float wet = 1.12f - (0.25f + 0.85f * dry) * (0.35f + 0.65f * touch.speed) - 0.3f * ink_square (outward (touch));

  return inside (touch, 0.2f * hairs) * touch.pressure *
         ink_saturate (5 * (wet + 0.55f * hairs + 0.4f * (0.5f - tooth)) - 0.3f);
}

static inline Touch
touch_at (const Footprint *print, int x, int y)
{
  return (Touch) { print->beyond[y][x], print->along[y][x],    print->across[y][x],
                   print->radius[y][x], print->pressure[y][x], print->speed[y][x] };
}

/* Lays the footprint down and wipes it. */
INK_HOT static void
lay (Footprint *restrict print, InkTile *restrict tile, const InkStroke *stroke, InkMedium medium, InkTileChannel tooth)
{
  const float   translucency = medium.translucent;
  const InkRgb  color        = stroke->color;
  const guint32 id           = stroke->id;

  for (int y = print->top; y < print->bottom; y++)
    {
      for (int group = print->left[y] / INK_LANES * INK_LANES; group < print->right[y]; group += INK_LANES)
        {
          float amounts[INK_LANES] = { 0 };

          for (int k = 0; medium.kind == INK_MEDIUM_PENCIL && k < INK_LANES; k++)
            amounts[k] = pencil (touch_at (print, group + k, y), tooth[y][group + k], id);
          for (int k = 0; medium.kind == INK_MEDIUM_CHARCOAL && k < INK_LANES; k++)
            amounts[k] = charcoal (touch_at (print, group + k, y), tooth[y][group + k], id);
          for (int k = 0; medium.kind == INK_MEDIUM_MARKER && k < INK_LANES; k++)
            amounts[k] = marker (touch_at (print, group + k, y), tooth[y][group + k], id);
          for (int k = 0; medium.kind == INK_MEDIUM_BRUSH && k < INK_LANES; k++)
            amounts[k] = brush (touch_at (print, group + k, y), tooth[y][group + k], id);
#pragma omp simd
          for (int x = group; x < group + INK_LANES; x++)
            {
              const float amount = print->radius[y][x] > 0 ? ink_saturate (amounts[x - group]) : 0;

              tile->r[y][x]       = ink_medium_deposit (tile->r[y][x], color.r, amount, translucency);
              tile->g[y][x]       = ink_medium_deposit (tile->g[y][x], color.g, amount, translucency);
              tile->b[y][x]       = ink_medium_deposit (tile->b[y][x], color.b, amount, translucency);
              tile->alpha[y][x]   = ink_mix (tile->alpha[y][x], 1, amount);
              print->radius[y][x] = 0;
            }
        }
      print->left[y]  = INK_TILE;
      print->right[y] = 0;
    }
  print->top    = INK_TILE;
  print->bottom = 0;
}

/* At point @n, which is @along a line of @length. */
static float
speed_at (const InkStroke *stroke, const InkPoint *points, guint n, float along, float length)
{
  const InkVec in  = ink_vec_unit (ink_vec_sub (points[n].at, points[n - MIN (n, 3)].at)),
               out = ink_vec_unit (ink_vec_sub (points[MIN (n + 3, stroke->count - 1)].at, points[n].at));

  return ink_saturate (ink_min (along, length - along) / RUN_UP) *
         ink_saturate (1 - BRAKING * ink_square (ink_vec_cross (in, out)) / 2);
}

static void
trace (Footprint *print, const InkTile *tile, const InkStroke *stroke, const InkPoint *points, float unit)
{
  const float length = (stroke->before + ink_points_length (points, stroke->count) + stroke->after) / unit;
  InkVec      along  = { 0, stroke->before / unit };

  for (guint n = stroke->count > 1; n < stroke->count; n++)
    {
      const guint   last = n - (n > 0);
      const InkRect box  = box_of (print, tile, points[last], points[n]);

      along = (InkVec) { along.y, along.y + ink_vec_distance (points[last].at, points[n].at) / unit };
      if (box.width > 0 && box.height > 0)
        stamp (print, tile, box, points[last], points[n], along,
               (InkVec) { speed_at (stroke, points, last, along.x, length),
                          speed_at (stroke, points, n, along.y, length) });
    }
}

void
ink_media_render (const InkMarks *marks, const guint *indices, guint count, InkMedium medium, const InkPaper *paper,
                  InkTile *tile)
{
  g_autofree Footprint *print = g_new0 (Footprint, 1);
  InkPaper              felt  = *paper;
  InkTileChannel        tooth;

  print->top    = INK_TILE;
  print->spread = ink_medium_spread (medium);
  print->unit   = paper->unit * tile->zoom;
  for (int y = 0; y < INK_TILE; y++)
    print->left[y] = INK_TILE;
  felt.unit *= medium.kind == INK_MEDIUM_CHARCOAL ? CRUMB : medium.kind == INK_MEDIUM_PENCIL ? POINT : 1;
  ink_paper_tooth (&felt, tile, tooth);
  for (guint i = 0; i < count; i++)
    if (i == 0 || indices[i] != indices[i - 1])
      {
        const InkStroke *stroke = ink_marks_stroke (marks, indices[i]);

        trace (print, tile, stroke, ink_marks_points (marks, stroke), paper->unit);
        lay (print, tile, stroke, medium, tooth);
      }
}
