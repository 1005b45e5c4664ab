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
