#include "techniques/ink-draft.h"

static InkMarks *
lines_of (const GArray *exact)
{
  InkMarks *marks = ink_marks_new ();

  for (const InkExactPoint *point = (InkExactPoint *) exact->data + 1;
       point < (InkExactPoint *) exact->data + exact->len; point++)
    {
      const float width = point->flags & (INK_EXACT_LEFT | INK_EXACT_RIGHT) ? 1.4f : point->angle >= 40 ? 0.8f : 0;

      if (width > 0)
        ink_marks_add (marks, (InkStroke) { 0 }, (InkPoint[]) { { point[-1].at, width, 1 }, { point->at, width, 1 } },
                       2);
    }
  return marks;
}

static void
ink (const InkFrame *frame, G_GNUC_UNUSED gconstpointer placement, InkDrawing *drawing)
{
  g_autoptr (GArray)     seams   = g_array_new (FALSE, FALSE, sizeof (InkSeam));
  g_autoptr (InkShading) shading = ink_shading_new (frame->scene->color, seams);

  ink_drawing_add_shading (drawing, N_ ("Shading"), shading);
  ink_frame_add_inked (frame, drawing, N_ ("Outlines"), lines_of (frame->scene->exact));
}

const InkTechnique ink_technique_draft = { .ink = ink };
