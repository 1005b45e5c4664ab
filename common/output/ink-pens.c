#include "output/ink-pens.h"

#define ALIKE 0.06f

int
ink_pens_nearest (const InkPens *pens, InkRgb color)
{
  int best = 0;

  for (int i = 1; i < pens->count; i++)
    if (ink_rgb_distance (pens->colors[i], color) < ink_rgb_distance (pens->colors[best], color))
      best = i;
  return best;
}

/* Adds the color that is served worst, unless all are served well. */
static gboolean
add_pen (InkPens *pens, const InkMarks *marks)
{
  float  worst = ALIKE;
  InkRgb found = { 0 };

  for (guint i = 0; i < marks->strokes->len; i++)
    {
      const InkRgb color = ink_marks_stroke (marks, i)->color;
      const float  miss  = pens->count ? ink_rgb_distance (pens->colors[ink_pens_nearest (pens, color)], color) : 1;

      if (miss > worst)
        {
          worst = miss;
          found = color;
        }
    }
  if (worst > ALIKE)
    pens->colors[pens->count++] = found;
  return worst > ALIKE;
}

/* One round of Lloyd's k-means. */
static void
settle (InkPens *pens, const InkMarks *marks)
{
  InkPens means                  = *pens;
  float   weights[INK_MOST_PENS] = { 0 };

  for (guint i = 0; i < marks->strokes->len; i++)
    {
      const InkStroke *stroke = ink_marks_stroke (marks, i);
      const int        pen    = ink_pens_nearest (pens, stroke->color);

      weights[pen] += stroke->count;
      means.colors[pen] = ink_rgb_mix (means.colors[pen], stroke->color, stroke->count / weights[pen]);
    }
  *pens = means;
}

static int
lighter_first (const void *a, const void *b)
{
  const float first = ink_rgb_luma (*(const InkRgb *) a), second = ink_rgb_luma (*(const InkRgb *) b);

  return (first < second) - (first > second);
}

InkPens
ink_pens_choose (const InkMarks *marks, int most)
{
  InkPens pens = { 0 };

  while (pens.count < most && add_pen (&pens, marks))
    settle (&pens, marks);
  for (int round = 0; round < 4; round++)
    settle (&pens, marks);
  qsort (pens.colors, pens.count, sizeof (InkRgb), lighter_first);
  return pens;
}
