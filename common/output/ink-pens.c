#include "output/ink-pens.h"

#include "output/ink-path-data.h"
#include "settings/ink-param.h"

#define ALIKE 0.06f

/* What a width that is off by a factor of e counts beside a difference in color. */
#define WIDTH_WEIGHT 0.04f

static const InkParam color_param = { "pen-set", INK_PARAM_COLOR },
                      width_param = { "pen-set", INK_PARAM_DOUBLE, .legal = { 0.01, 20 } };

/* The eye tells red from green by a smaller difference than yellow from blue. */
#define RED_GREEN 1.6f

InkVec3
ink_pens_look (InkRgb color)
{
  return (InkVec3) { ink_rgb_luma (color), RED_GREEN * (color.r - color.g), (color.r + color.g) / 2 - color.b };
}

static float
misfit (const InkPens *pens, int pen, InkRgb color, float width)
{
  return ink_vec3_length (ink_vec3_sub (ink_pens_look (pens->colors[pen]), ink_pens_look (color))) +
         (width > 0 ? WIDTH_WEIGHT * fabsf (logf (pens->widths[pen] / width)) : 0);
}

int
ink_pens_nearest (const InkPens *pens, InkRgb color, float width)
{
  int best = 0;

  for (int i = 1; i < pens->count; i++)
    if (misfit (pens, i, color, width) < misfit (pens, best, color, width))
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
      const float  miss  = pens->count ? ink_rgb_distance (pens->colors[ink_pens_nearest (pens, color, 0)], color) : 1;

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
      const int        pen    = ink_pens_nearest (pens, stroke->color, 0);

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
ink_pens_choose (const InkMarks *marks, int most, float width)
{
  InkPens pens = { 0 };

  while (pens.count < most && add_pen (&pens, marks))
    settle (&pens, marks);
  for (int round = 0; round < 4; round++)
    settle (&pens, marks);
  qsort (pens.colors, pens.count, sizeof (InkRgb), lighter_first);
  for (int i = 0; i < pens.count; i++)
    pens.widths[i] = width;
  return pens;
}

gboolean
ink_pens_parse (const char *text, float width, InkPens *pens, GError **error)
{
  /* A comma between two digits, after a space, is that of a decimal. */
  g_autoptr (GRegex) pattern = g_regex_new (
      "([^\\s,;:]+)(?:[\\s:]+(\\d+(?:[.,]\\d+)?|\\.\\d+)(?:\\s*mm)?(?![^\\s,;]))?", G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  *pens = (InkPens) { 0 };
  for (g_regex_match (pattern, text, 0, &match); g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_autofree char *color = g_match_info_fetch (match, 1), *number = g_match_info_fetch (match, 2);
      double           own = width;

      if (pens->count == INK_MOST_PENS)
        return ink_fail (error, INK_ERROR_SETTINGS, _ ("“pen-set” has more than %d pens. Leave some out."),
                         INK_MOST_PENS);
      if (! ink_param_parse (&color_param, color, &pens->colors[pens->count], error) ||
          (number && *number && ! ink_param_parse (&width_param, g_strdelimit (number, ",", '.'), &own, error)))
        return FALSE;
      pens->widths[pens->count++] = (float) own;
    }
  return TRUE;
}

char *
ink_pens_spell (const InkPens *pens)
{
  GString *text = g_string_new (NULL);

  for (int i = 0; i < pens->count; i++)
    {
      g_string_append_printf (text, "%s#%06x ", i ? ", " : "", ink_rgb_pack (pens->colors[i]));
      ink_path_number (text, pens->widths[i]);
    }
  return g_string_free (text, FALSE);
}
