#include "techniques/ink-draft.h"

/* The longer side of the draft for which the widths below hold. */
#define USUAL_SIDE 960.0f

static InkMarks *
lines_of (const GArray *exact, float scale)
{
  InkMarks *marks = ink_marks_new ();

  for (guint i = 1; i < exact->len; i++)
    {
      const InkExactPoint *point = &g_array_index (exact, InkExactPoint, i);
      const float          width = scale * (point->flags & (INK_EXACT_LEFT | INK_EXACT_RIGHT) ? 1.4f
                                            : point->angle >= 40                              ? 0.8f
                                                                                              : 0);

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
  ink_frame_add_inked (frame, drawing, N_ ("Outlines"),
                       lines_of (frame->scene->exact, MAX (frame->scene->width, frame->scene->height) / USUAL_SIDE));
}

const InkTechnique ink_technique_draft = { .ink = ink };
