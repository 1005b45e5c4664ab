#include "support/ink-figures.h"

#include "support/ink-studio.h"

const InkWord *
figure_word (const InkDrawing *drawing, const char *key)
{
  const int     index = ink_drawing_find (drawing, INK_WORDS_LABEL);
  const GArray *words = index < 0 ? NULL : ink_drawing_layer (drawing, index)->words;

  for (guint i = 0; words && i < words->len; i++)
    if (g_str_equal (ink_word (words, i)->key, key))
      return ink_word (words, i);
  return NULL;
}

GArray *
figure_leaders (const InkDrawing *drawing)
{
  const InkMarks *marks   = test_marks (drawing, "Leaders");
  GArray         *leaders = g_array_new (FALSE, FALSE, sizeof (Leader));

  for (guint i = 0; i + 1 < marks->strokes->len; i++)
    {
      const InkStroke *line   = ink_marks_stroke (marks, i);
      const InkPoint  *points = ink_marks_points (marks, line);

      if (line->count == 2 && line[1].count == 1 && line->color.r < 0.5f &&
          ink_vec_distance (points[0].at, points[2].at) == 0)
        g_array_append_val (leaders, ((Leader) { points[0].at, points[1].at }));
    }
  return leaders;
}

static gboolean
parts (const Leader *line, const Leader *ends)
{
  const InkVec way = ink_vec_sub (line->end, line->point);

  return ink_vec_cross (way, ink_vec_sub (ends->point, line->point)) *
             ink_vec_cross (way, ink_vec_sub (ends->end, line->point)) <
         0;
}

gboolean
figure_leaders_cross (const Leader *a, const Leader *b)
{
  return parts (a, b) && parts (b, a);
}
