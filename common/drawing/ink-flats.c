/* Paint is summed along rows in whole numbers, so a pixel does not depend on where its tile begins. */
#include "drawing/ink-flats.h"

/* The height of a band, in the borders' coordinates. */
#define BAND 16

/* A pixel is sampled in 4 rows, and each of those in 16 columns. */
#define ROW_BITS 2
#define COLUMN_BITS 4

/* In pixels: a screen is shown from the second pitch on, and gives way to an even gray at the first. */
#define FINEST_SCREEN 2
#define CLEAR_SCREEN 2.8f

/* In the picture's pixels: how far dots lie off the grid, so that they grow by one pixel at a time. */
#define OFF_GRID ((InkVec) { 0.11f, 0.23f })

/* Red, green and blue times the cover, and the cover; under a screen, the shape's own coverage comes first. */
typedef gint32 Sum __attribute__ ((vector_size (16)));

InkScreen
ink_screen_new (InkScreenKind kind, float pitch, float angle, float shift)
{
  const InkVec step = ink_vec_turn ((InkVec) { ink_max (pitch, CLEAR_SCREEN), 0 }, -angle);

  return (InkScreen) { kind, { roundf (step.x + 1e-3f), roundf (step.y - 1e-3f) }, shift };
}

float
ink_screen_reach (InkScreenKind kind, float share)
{
  return kind == INK_SCREEN_DOTS ? sqrtf (share / INK_PI) : share / 2;
}

static int
band_of (const InkFlats *flats, float y)
{
  return (int) ink_clamp (y / BAND, 0, flats->bands - 1);
}

/* Counts the pieces into the starts, or if there is room for them already, lists them. */
static void
sort_into_bands (InkFlats *flats)
{
  for (guint i = 0; i < flats->borders->strokes->len; i++)
    {
      const InkStroke *border = ink_marks_stroke (flats->borders, i);
      const InkPoint  *points = ink_marks_points (flats->borders, border);

      for (guint n = 0; n + 1 < border->count; n++)
        for (int band = band_of (flats, ink_min (points[n].at.y, points[n + 1].at.y));
             points[n].at.y != points[n + 1].at.y &&
             band <= band_of (flats, ink_max (points[n].at.y, points[n + 1].at.y));
             band++)
          if (flats->pieces)
            {
              guint *piece = flats->pieces + 2 * (gsize) flats->starts[band + 1]++;

              piece[0] = border->first + n;
              piece[1] = border->sort;
            }
          else
            flats->starts[band + 2]++;
    }
}

InkFlats *
ink_flats_new (const InkFlats *like)
{
  InkFlats *flats = g_atomic_rc_box_new (InkFlats);

  *flats       = *like;
  flats->bands = 1;
  for (guint i = 0; i < flats->borders->points->len; i++)
    flats->bands = MAX (flats->bands, (int) (g_array_index (flats->borders->points, InkPoint, i).at.y / BAND) + 1);
  flats->starts = g_new0 (guint, flats->bands + 2);
  flats->pieces = NULL;
  sort_into_bands (flats);
  for (int band = 0; band < flats->bands; band++)
    flats->starts[band + 2] += flats->starts[band + 1];
  flats->pieces = g_new0 (guint, 2 * (gsize) flats->starts[flats->bands + 1] + 2);
  sort_into_bands (flats);
  return flats;
}

static void
clear (gpointer data)
{
  InkFlats *flats = data;

  ink_marks_unref (flats->borders);
  g_free (flats->starts);
  g_free (flats->pieces);
}

void
ink_flats_unref (InkFlats *flats)
{
  if (flats)
    g_atomic_rc_box_release_full (flats, clear);
}

static Sum
sum_of (const InkFlats *flats, InkPaint paint)
{
  const InkRgb color = ink_rgb_scale (paint.color, paint.cover);

  return (Sum) { flats->screen.kind == INK_SCREEN_NONE ? ink_to_byte (color.r) : 255, ink_to_byte (color.g),
                 ink_to_byte (color.b), ink_to_byte (paint.cover) };
}

/* Adds what changes at each pixel where the piece from @top down to @bottom crosses the sampled rows of @band. */
static inline void
cross (const InkFlats *flats, const InkTile *tile, int band, InkVec top, InkVec bottom, Sum paint,
       Sum changes[INK_TILE][INK_TILE + 2])
{
  const int row_bits = flats->hard ? 0 : ROW_BITS, column_bits = flats->hard ? 0 : COLUMN_BITS, rows = 1 << row_bits,
            columns = 1 << column_bits;
  const float scale = tile->zoom * rows;
  const int   first = MAX ((int) ceilf (ink_max (top.y, band * BAND) * scale - 0.5f), tile->rect.y * rows),
            end     = MIN ((int) ceilf (ink_min (bottom.y, (band + 1) * BAND) * scale - 0.5f),
                           (tile->rect.y + tile->rect.height) * rows);

  for (int row = first; row < end; row++)
    {
      const float x   = ink_mix (top.x, bottom.x, ink_saturate (((row + 0.5f) / scale - top.y) / (bottom.y - top.y)));
      const int place = CLAMP ((int) (x * tile->zoom * columns + 0.5f) - tile->rect.x * columns, 0, INK_TILE * columns);
      Sum      *pixel = &changes[(row >> row_bits) - tile->rect.y][place >> column_bits];

      pixel[0] += paint * (columns - (place & (columns - 1)));
      pixel[1] += paint * (place & (columns - 1));
    }
}

/* Returns whether any border lies in or left of the tile. */
static gboolean
find_changes (const InkFlats *flats, const InkTile *tile, Sum changes[INK_TILE][INK_TILE + 2])
{
  const InkPoint *points = (const InkPoint *) flats->borders->points->data;
  const float     right  = (tile->rect.x + INK_TILE + 1) / tile->zoom;
  Sum             paints[INK_MOST_PAINTS];
  gboolean        any = FALSE;

  for (int k = 0; k < INK_MOST_PAINTS; k++)
    paints[k] = sum_of (flats, flats->paints[k]);
  for (int band = band_of (flats, tile->rect.y / tile->zoom);
       band <= band_of (flats, (tile->rect.y + tile->rect.height) / tile->zoom); band++)
    for (const guint *piece = flats->pieces + 2 * (gsize) flats->starts[band];
         piece < flats->pieces + 2 * (gsize) flats->starts[band + 1]; piece += 2)
      {
        const InkVec from = points[*piece].at, to = points[*piece + 1].at;

        any |= ink_min (from.x, to.x) < right;
        if (ink_min (from.x, to.x) < right)
          cross (flats, tile, band, from.y < to.y ? from : to, from.y < to.y ? to : from,
                 paints[piece[1]] * (from.y < to.y ? -1 : 1), changes);
      }
  return any;
}

/* @at is in the picture's pixels. */
static inline float
screened (const InkScreen *screen, InkVec at, float share, float pitch)
{
  const InkVec off   = ink_vec_sub (at, OFF_GRID);
  const float  scale = 1 / ink_vec_dot (screen->step, screen->step);
  const float  u     = ink_vec_dot (screen->step, off) * scale - screen->shift,
              v      = ink_vec_cross (screen->step, off) * scale - screen->shift;
  const float across = v - 0.5f - ink_floor (v), along = screen->kind == INK_SCREEN_DOTS ? u - 0.5f - ink_floor (u) : 0;
  const float reach    = ink_screen_reach (screen->kind, share) * pitch,
              distance = sqrtf (across * across + along * along) * pitch;

  return ink_mix (share, ink_saturate (ink_min (distance + 0.5f, reach) - ink_max (distance - 0.5f, -reach)),
                  ink_smoothstep (FINEST_SCREEN, CLEAR_SCREEN, pitch));
}

gboolean
ink_flats_render (const InkFlats *flats, float pixel, InkTile *tile)
{
  const float scale                        = 1.0f / (255 * (flats->hard ? 1 : 1 << (ROW_BITS + COLUMN_BITS))),
              pitch                        = ink_vec_length (flats->screen.step) * pixel;
  Sum      changes[INK_TILE][INK_TILE + 2] = { 0 };
  gboolean painted                         = FALSE;

  if (! find_changes (flats, tile, changes))
    return FALSE;
  for (int y = 0; y < tile->rect.height; y++)
    {
      Sum sum = { 0 };

      for (int x = 0; x < tile->rect.width; x++)
        {
          sum += changes[y][x];
          if (sum[3] <= 0)
            continue;

          InkRgb color = flats->paints[1].color;
          float  cover = ink_min (sum[3] * scale, 1);

          if (flats->screen.kind == INK_SCREEN_NONE)
            color = ink_rgb_scale ((InkRgb) { sum[0], sum[1], sum[2] }, 1.0f / sum[3]);
          else
            cover = ink_saturate (sum[0] * scale) *
                    screened (&flats->screen,
                              (InkVec) { (tile->rect.x + x + 0.5f) / pixel, (tile->rect.y + y + 0.5f) / pixel },
                              sum[3] / ink_max (sum[0], 1), pitch);
          tile->r[y][x]     = ink_mix (1, color.r, cover);
          tile->g[y][x]     = ink_mix (1, color.g, cover);
          tile->b[y][x]     = ink_mix (1, color.b, cover);
          tile->alpha[y][x] = cover;
          painted           = TRUE;
        }
    }
  return painted;
}
