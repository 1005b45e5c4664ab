#include "drawing/ink-medium.h"

const InkChoice ink_medium_choices[] = {
  { "pen", N_ ("Pen") },       { "pencil", N_ ("Pencil") }, { "charcoal", N_ ("Charcoal") },
  { "marker", N_ ("Marker") }, { "brush", N_ ("Brush") },   { NULL },
};

/* In units: the width of a usual line. */
#define USUAL_WIDTH 3

static const struct
{
  float of_lines, of_tone; /* Times the pen's width. */
  float swell;             /* The power to which a line's width follows the pen's. */
  float by_pressure;       /* How far a line that the pen draws thin is pale instead. */
  float grain, opacity;    /* Of the pen that is most like it. */
} traits[] = {
  [INK_MEDIUM_PEN]      = { 1, 1, 1, 0, 0, 1 },
  [INK_MEDIUM_PENCIL]   = { 1.15f, 1.7f, 0.55f, 0.6f, 0.7f, 0.75f },
  [INK_MEDIUM_CHARCOAL] = { 1.9f, 1.7f, 0.85f, 0.5f, 1, 0.8f },
  [INK_MEDIUM_MARKER]   = { 2.1f, 1.9f, 0.55f, 0.3f, 0, 0.65f },
  [INK_MEDIUM_BRUSH]    = { 2.3f, 1.25f, 1.35f, 0, 0.25f, 1 },
};

InkMarks *
ink_medium_reshape (InkMediumKind kind, const InkMarks *marks, gboolean are_lines, float unit)
{
  InkMarks *shaped = ink_marks_copy (marks);

  for (guint i = 0; i < shaped->points->len; i++)
    {
      InkPoint   *point = &g_array_index (shaped->points, InkPoint, i);
      const float share = point->width / (USUAL_WIDTH * unit);

      point->pressure *= 1 - traits[kind].by_pressure * (are_lines ? ink_smoothstep (1, 0, share) : 0.6f);
      point->width *= are_lines ? traits[kind].of_lines * powf (ink_clamp (share, 0.1f, 1.4f), traits[kind].swell - 1)
                                : traits[kind].of_tone;
    }
  return shaped;
}

InkMedium
ink_medium_as_pen (InkMedium medium, float *opacity)
{
  *opacity = traits[medium.kind].opacity;
  return medium.kind == INK_MEDIUM_PEN ? medium : (InkMedium) { traits[medium.kind].grain, medium.translucent };
}
