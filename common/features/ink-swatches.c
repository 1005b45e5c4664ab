#include "features/ink-swatches.h"

#define LEVELS 12
#define BINS (LEVELS * LEVELS * LEVELS)
#define ROUNDS 3

/* Two swatches lie at least this far apart, and each stands for this share of the colored cells. */
#define APART 0.13f
#define LEAST_SHARE 0.0004f

/* Two that lie less than this far apart are shades of one, if the cells where they meet mostly differ by less than the
 * next. */
#define KINDRED 0.2f
#define GRADUAL 0.035f

typedef struct
{
  InkRgb color;
  float  weight;
} Bin;

/* Hue counts for more than lightness does, which a texture varies most. */
static float
difference (InkRgb a, InkRgb b)
{
  const InkRgb d = { a.r - b.r, a.g - b.g, a.b - b.b };

  return 0.5f * ink_square (ink_rgb_luma (d)) + 1.4f * ink_square (d.r - d.g) +
         0.7f * ink_square ((d.r + d.g) / 2 - d.b);
}

static int
closest (const InkSwatches *swatches, InkRgb color)
{
  int   best  = 0;
  float least = G_MAXFLOAT;

  for (int k = 0; k < swatches->count; k++)
    {
      const float own = difference (swatches->colors[k], color);

      best  = own < least ? k : best;
      least = ink_min (own, least);
    }
  return best;
}

int
ink_swatches_nearest (const InkSwatches *swatches, InkRgb color)
{
  return swatches->shown[closest (swatches, color)];
}

static void
add (Bin *bin, InkRgb color, float weight)
{
  bin->weight += weight;
  bin->color = ink_rgb_mix (bin->color, color, weight / bin->weight);
}

static int
heavier_first (gconstpointer a, gconstpointer b)
{
  return (((const Bin *) a)->weight < ((const Bin *) b)->weight) -
         (((const Bin *) a)->weight > ((const Bin *) b)->weight);
}

/* One round of k-means. */
static void
center (InkSwatches *swatches, const Bin *bins)
{
  Bin means[INK_MOST_SWATCHES] = { 0 };

  for (const Bin *bin = bins; bin < bins + BINS && bin->weight > 0; bin++)
    add (&means[closest (swatches, bin->color)], bin->color, bin->weight);
  for (int k = 1; k < swatches->count; k++)
    swatches->colors[k] = means[k].weight > 0 ? means[k].color : swatches->colors[k];
}

/* A border that the eye cannot find in the render would be a blotch. The earlier swatch is the commoner. */
static void
merge_shades (InkSwatches *swatches, const InkPalette *palette)
{
  const InkGrid *grid                                        = palette->grid;
  int            votes[INK_MOST_SWATCHES][INK_MOST_SWATCHES] = { 0 };

  for (int row = 0; row < grid->height; row += 3)
    for (int column = 1, last = -1; column < grid->width; column++)
      {
        const InkRgb own = ink_rgb_at (ink_plane_at (palette->colors, column, row));
        const int    index =
            palette->zones[(gsize) row * grid->width + column] == INK_ZONE_SUBJECT ? closest (swatches, own) : -1;

        if (MIN (index, last) >= 0 && index != last && ink_grid_is_open (grid, column, row, 0, -1))
          votes[MAX (index, last)][MIN (index, last)] +=
              difference (own, ink_rgb_at (ink_plane_at (palette->colors, column - 1, row))) < GRADUAL * GRADUAL ? 1
                                                                                                                 : -1;
        last = index;
      }
  for (int k = 0; k < swatches->count; k++)
    {
      swatches->shown[k] = k;
      for (int other = 0, most = 2; other < k; other++)
        if (votes[k][other] > most &&
            difference (swatches->colors[k], swatches->colors[swatches->shown[other]]) < KINDRED * KINDRED)
          {
            most               = votes[k][other];
            swatches->shown[k] = swatches->shown[other];
          }
    }
}

InkSwatches
ink_swatches_find (const InkPalette *palette, InkShot *shot)
{
  g_autoptr (GArray) sorted   = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Bin)), BINS);
  Bin               *bins     = (Bin *) sorted->data;
  InkSwatches        swatches = { 1, { { 1, 1, 1 } } };
  float              total    = 0;

  for (gsize i = 0; i < ink_plane_pixels (palette->colors); i++)
    {
      const InkRgb color = ink_rgb_at (palette->colors->data + 4 * i);

      total += palette->zones[i] == INK_ZONE_SUBJECT;
      if (palette->zones[i] != INK_ZONE_BLANK)
        add (&bins[(ink_to_byte (color.r) * LEVELS / 256 * LEVELS + ink_to_byte (color.g) * LEVELS / 256) * LEVELS +
                   ink_to_byte (color.b) * LEVELS / 256],
             color, 1);
    }
  g_array_sort (sorted, heavier_first);
  for (const Bin *bin = bins;
       bin < bins + BINS && bin->weight > LEAST_SHARE * total && swatches.count < INK_MOST_SWATCHES; bin++)
    if (difference (swatches.colors[closest (&swatches, bin->color)], bin->color) > APART * APART)
      swatches.colors[swatches.count++] = bin->color;
  for (int round = 0; round < ROUNDS; round++)
    center (&swatches, bins);
  merge_shades (&swatches, palette);
  swatches.count = (int) ink_shot_settle (shot, "swatches", 0, swatches.count);
  for (int k = 0; k < swatches.count; k++)
    swatches.shown[k] = (int) ink_shot_settle (shot, "shown swatch", k, swatches.shown[k]);
  for (int k = 0; k < 3 * swatches.count; k++)
    ((float *) swatches.colors)[k] = ink_shot_settle (shot, "swatch", k, ((float *) swatches.colors)[k]);
  return swatches;
}
