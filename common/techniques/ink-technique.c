#include "techniques/ink-technique.h"

static InkVec
place_by_object (gconstpointer scene, InkVec at)
{
  ink_scene_owner (scene, at, &at);
  return at;
}

void
ink_frame_steady (const InkFrame *frame, InkPen *pen)
{
  pen->place_in_field = frame->scene->shot ? place_by_object : NULL;
  pen->data           = frame->scene;
  pen->seed           = frame->seed;
}

InkPen
ink_frame_pen (const InkFrame *frame)
{
  return (InkPen) { frame->common->pen,
                    frame->unit,
                    .time     = frame->time,
                    .nearness = frame->scene->depth.nearness,
                    .typical  = frame->scene->typical,
                    .reach    = 1.5f + frame->scene->depth.softness + 2 * frame->unit,
                    .light    = ink_vec_turn ((InkVec) { 1, 0 }, -frame->common->light_angle * INK_DEGREE) };
}

static void
add_in_color (const InkFrame *frame, InkDrawing *drawing, const char *label, InkMarks *marks, InkRgb color)
{
  ink_marks_paint (marks, color);
  if (marks->strokes->len)
    ink_drawing_add_marks (drawing, label, marks, (InkMedium) { frame->common->pen.grain });
  ink_marks_unref (marks);
}

void
ink_frame_add_inked (const InkFrame *frame, InkDrawing *drawing, const char *label, InkMarks *marks)
{
  add_in_color (frame, drawing, label, marks, frame->common->ink);
}

void
ink_frame_add_white (const InkFrame *frame, InkDrawing *drawing, const char *label, InkMarks *marks)
{
  add_in_color (frame, drawing, label, marks, (InkRgb) { 1, 1, 1 });
}
