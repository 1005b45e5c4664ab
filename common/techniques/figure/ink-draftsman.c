#include "techniques/figure/ink-draftsman.h"

#define CIRCLE_STEPS 48

/* The least difference in lightness between the ink and the paper. With less, a figure is lettered in white or black.
 */
#define LEGIBLE 0.35f

InkDraftsman
ink_draftsman_begin (const InkFrame *frame)
{
  const InkCommonParams *common = frame->common;
  const InkRgb           white = { 1, 1, 1 }, paper = common->paper > INK_PAPER_WHITE && ! common->bilevel
                                                          ? ink_paper_color (&(InkPaper) { common->paper, common->paper_color })
                                                          : white;
  const gboolean         legible =
      common->paper == INK_PAPER_NONE || fabsf (ink_rgb_luma (paper) - ink_rgb_luma (common->ink)) > LEGIBLE;

  return (InkDraftsman) { frame,
                          legible                       ? common->ink
                          : ink_rgb_luma (paper) < 0.5f ? white
                                                        : (InkRgb) { 0 },
                          common->paper != INK_PAPER_NONE && ink_rgb_min (paper) > 0.97f,
                          ink_marks_new (),
                          ink_marks_new (),
                          ink_words_new (),
                          g_array_new (FALSE, FALSE, sizeof (InkArea)) };
}

void
ink_draftsman_end (InkDraftsman *draftsman, InkDrawing *drawing, const char *label)
{
  ink_marks_append (draftsman->cleared, draftsman->lines);
  if (draftsman->lines->strokes->len)
    ink_drawing_add_marks (drawing, label, draftsman->cleared, (InkMedium) { 0 });
  if (draftsman->words->len)
    ink_drawing_add_layer (drawing, &(InkLayer) { INK_WORDS_LABEL, .spills = TRUE, .words = draftsman->words });
  ink_marks_unref (draftsman->cleared);
  ink_marks_unref (draftsman->lines);
  g_array_unref (draftsman->words);
  g_array_unref (draftsman->taken);
}

static void
add_straight (InkMarks *marks, InkRgb color, InkVec from, InkVec to, float width)
{
  ink_marks_add (marks, (InkStroke) { .color = color }, (InkPoint[]) { { from, width, 1 }, { to, width, 1 } },
                 1 + (ink_vec_distance (from, to) > 0));
}

/* A line of less than a pixel would break up in a bilevel picture. */
static float
pixels_of (const InkDraftsman *draftsman, float width)
{
  return ink_max (width * draftsman->frame->unit, draftsman->frame->common->bilevel / draftsman->frame->scene->zoom);
}

void
ink_draftsman_rule (const InkDraftsman *draftsman, InkVec from, InkVec to, float width)
{
  add_straight (draftsman->lines, draftsman->ink, from, to, pixels_of (draftsman, width));
}

void
ink_draftsman_circle (const InkDraftsman *draftsman, InkVec middle, float radius, float width)
{
  InkPoint points[CIRCLE_STEPS + 1];

  for (int k = 0; k <= CIRCLE_STEPS; k++)
    points[k] = (InkPoint) { ink_vec_add (middle, ink_vec_turn ((InkVec) { radius, 0 },
                                                                2 * INK_PI * (k % CIRCLE_STEPS) / CIRCLE_STEPS)),
                             pixels_of (draftsman, width), 1 };
  ink_marks_add (draftsman->lines, (InkStroke) { .color = draftsman->ink, .closed = TRUE }, points, CIRCLE_STEPS + 1);
}

void
ink_draftsman_clear (const InkDraftsman *draftsman, InkVec from, InkVec to, float width)
{
  if (draftsman->can_erase)
    add_straight (draftsman->cleared, (InkRgb) { 1, 1, 1 }, from, to, width);
}

void
ink_draftsman_write (const InkDraftsman *draftsman, const char *key, const char *text, float size, InkVec at,
                     InkVec anchor)
{
  const float  zoom   = draftsman->frame->scene->zoom;
  const InkVec extent = ink_vec_scale (ink_words_measure (text), size);

  /* GIMP's text layers lie on whole pixels. */
  ink_words_add (draftsman->words, (InkWord) { (char *) key,
                                               (char *) text,
                                               { roundf (zoom * (at.x - anchor.x * extent.x)),
                                                 roundf (zoom * (at.y - anchor.y * extent.y)) },
                                               ink_max (zoom * size, 1),
                                               draftsman->ink });
}
