#include "sources/passes/ink-unmix.h"

#include "base/ink-survey.h"

/* Resampling leaves an even area even only to within this share of its value. */
#define EVEN 1e-4f

/* What it costs an ID to spread by a pixel, beside up to 1 for a value that is unlike its own. */
#define STEP_COST 0.15f

static gboolean
are_even (float a, float b)
{
  return fabsf (a - b) <= EVEN * ink_max (fabsf (a), fabsf (b)) || ink_max (fabsf (a), fabsf (b)) < G_MINFLOAT;
}

static gboolean
is_whole (float value)
{
  return fabsf (value) < 1 << 24 && are_even (value, rintf (value));
}

gboolean
ink_ids_are_mixed (const InkPlane *plane)
{
  const int reach   = 3;
  guint     borders = 0, fractions = 0;

  for (int y = 0; y < plane->height; y += 1 + plane->height / 100)
    for (int x = reach; x + reach < plane->width; x++)
      {
        const float left = *ink_plane_at (plane, x - reach, y), right = *ink_plane_at (plane, x + reach, y);

        if (! (fabsf (left - right) > 0.5f))
          continue;
        borders++;
        fractions += is_whole (left) && is_whole (right) && ! is_whole (*ink_plane_at (plane, x, y));
      }
  return fractions * 50 > borders;
}

static gboolean
is_in_even_square (const InkPlane *values, int x, int y)
{
  const float own = *ink_plane_at (values, x, y);

  for (int corner = 0; corner < 4; corner++)
    {
      const int across = x + (corner & 1 ? 1 : -1), down = y + (corner & 2 ? 1 : -1);

      if (ink_rect_holds ((InkRect) { 0, 0, values->width, values->height }, across, down) &&
          are_even (own, *ink_plane_at (values, across, y)) && are_even (own, *ink_plane_at (values, x, down)) &&
          are_even (own, *ink_plane_at (values, across, down)))
        return TRUE;
    }
  return FALSE;
}

/* One value for all that are even with it: a whole number if it can be, or else the first that was met. @known is in
 * rising order. */
static float
settle (GArray *known, float value)
{
  guint low = 0;

  if (is_whole (value))
    return rintf (value);
  for (guint high = known->len; low < high;)
    if (g_array_index (known, float, (low + high) / 2) < value)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  for (guint i = low ? low - 1 : 0; i <= low && i < known->len; i++)
    if (are_even (value, g_array_index (known, float, i)))
      return g_array_index (known, float, i);
  g_array_insert_val (known, low, value);
  return value;
}

/* Offers a pixel the IDs of its neighbors. */
static void
spread_to (InkPlane *ids, InkPlane *costs, const InkPlane *values, int x, int y)
{
  const float own  = *ink_plane_at (values, x, y);
  float      *cost = ink_plane_at (costs, x, y), range = G_MINFLOAT;

  for (int k = 0; k < 9; k++)
    range = ink_max (fabsf (*ink_plane_clamped (values, x + k % 3 - 1, y + k / 3 - 1) - own), range);
  for (int k = 1; k < 9; k += 2)
    {
      const float id = *ink_plane_clamped (ids, x + k % 3 - 1, y + k / 3 - 1);
      const float offered =
          *ink_plane_clamped (costs, x + k % 3 - 1, y + k / 3 - 1) + STEP_COST + ink_min (fabsf (id - own) / range, 4);

      if (offered < *cost)
        {
          *cost                     = offered;
          *ink_plane_at (ids, x, y) = id;
        }
    }
}

/* IDs are sure where they are even, and spread from there over the pixels that are most like them. */
InkPlane *
ink_unmix_ids (const InkPlane *plane)
{
  g_autoptr (InkPlane) values = ink_plane_channel (plane, 0);
  g_autoptr (InkPlane) costs  = ink_plane_new (plane->width, plane->height, 1);
  g_autoptr (GArray)   known  = ink_survey_new ();
  InkPlane            *ids    = ink_plane_new (plane->width, plane->height, 1);
  const gsize          count  = ink_plane_pixels (ids);

  for (gsize i = 0; i < count; i++)
    if (is_in_even_square (values, (int) (i % ids->width), (int) (i / ids->width)))
      ids->data[i] =
          i > 0 && are_even (values->data[i], ids->data[i - 1]) ? ids->data[i - 1] : settle (known, values->data[i]);
    else
      costs->data[i] = G_MAXFLOAT;
  for (int sweep = 0; sweep < 4; sweep++)
    for (gsize turn = 0; turn < count; turn++)
      {
        const gsize i = sweep % 2 ? count - 1 - turn : turn;

        if (costs->data[i] > 0)
          spread_to (ids, costs, values, (int) (i % ids->width), (int) (i / ids->width));
      }
  return ids;
}
