#include "base/ink-srgb.h"

static gpointer
make_table (G_GNUC_UNUSED gpointer unused)
{
  static float table[INK_SRGB_STEPS + 2];

  for (int i = 0; i < INK_SRGB_STEPS + 2; i++)
    table[i] = ink_min (ink_srgb_encode (ink_square ((float) i / INK_SRGB_STEPS)), 1);
  return table;
}

const float *
ink_srgb_table (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, make_table, NULL);
}

/* Each pixel's neighboring entries are fetched in pairs, which takes half the loads. */
INK_HOT static void
encode_pixels (InkFour *restrict pixels, int count, const float *restrict table)
{
  typedef float Pair __attribute__ ((vector_size (8), aligned (4), may_alias));
  typedef int   Indices __attribute__ ((vector_size (16)));

  for (int i = 0; i < count; i++)
    {
      InkFour held, place;

      for (int c = 0; c < 4; c++)
        place[c] = sqrtf (held[c] = ink_saturate (pixels[i][c])) * INK_SRGB_STEPS;

      const Indices index = __builtin_convertvector (place, Indices);
      const Pair    r = *(const Pair *) (table + index[0]), g = *(const Pair *) (table + index[1]),
                 b      = *(const Pair *) (table + index[2]);
      const InkFour low = { r[0], g[0], b[0], held[3] }, high = { r[1], g[1], b[1], held[3] };

      pixels[i] = low + (high - low) * (place - __builtin_convertvector (index, InkFour));
    }
}

void
ink_srgb_finish_pixels (float *rgba, int count, gboolean linear)
{
  if (linear)
    encode_pixels ((InkFour *) rgba, count, ink_srgb_table ());
  for (int i = 0; ! linear && i < 4 * count; i++)
    rgba[i] = ink_saturate (rgba[i]);
}
