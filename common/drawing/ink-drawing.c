#include "drawing/ink-drawing.h"

static void
clear_layer (gpointer data)
{
  InkLayer *layer = data;

  ink_marks_unref (layer->marks);
  ink_wash_unref (layer->wash);
  ink_shading_unref (layer->shading);
  ink_flats_unref (layer->flats);
  ink_dabs_unref (layer->dabs);
}

static void
add_layer (InkDrawing *drawing, InkLayer layer)
{
  g_array_append_val (drawing->layers, layer);
}

InkDrawing *
ink_drawing_new (int width, int height, float zoom, InkPaper paper, const InkPlane *selection)
{
  InkDrawing *drawing = g_atomic_rc_box_new (InkDrawing);

  *drawing = (InkDrawing) {
    width, height, zoom, paper, ink_plane_ref (selection), g_array_new (FALSE, FALSE, sizeof (InkLayer)), 1
  };
  g_array_set_clear_func (drawing->layers, clear_layer);
  if (paper.kind != INK_PAPER_NONE)
    add_layer (drawing, (InkLayer) { N_ ("Paper") });
  return drawing;
}

InkDrawing *
ink_drawing_ref (const InkDrawing *drawing)
{
  return g_atomic_rc_box_acquire ((InkDrawing *) drawing);
}

static void
clear (gpointer data)
{
  InkDrawing *drawing = data;

  ink_plane_unref (drawing->selection);
  g_array_unref (drawing->layers);
}

void
ink_drawing_unref (InkDrawing *drawing)
{
  if (drawing)
    g_atomic_rc_box_release_full (drawing, clear);
}

void
ink_drawing_add_marks (InkDrawing *drawing, const char *label, const InkMarks *marks, InkMedium medium)
{
  add_layer (drawing, (InkLayer) { label, ink_marks_ref (marks), medium });
}

void
ink_drawing_add_wash (InkDrawing *drawing, const char *label, const InkWash *wash)
{
  add_layer (drawing, (InkLayer) { label, .wash = ink_wash_ref (wash) });
}

void
ink_drawing_add_shading (InkDrawing *drawing, const char *label, const InkShading *shading)
{
  add_layer (drawing, (InkLayer) { label, .shading = ink_shading_ref (shading) });
}

void
ink_drawing_add_flats (InkDrawing *drawing, const char *label, const InkFlats *flats)
{
  add_layer (drawing, (InkLayer) { label, .flats = ink_flats_ref (flats) });
}
