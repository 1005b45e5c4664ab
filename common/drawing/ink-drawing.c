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
  g_clear_pointer (&layer->words, g_array_unref);
  ink_drawing_unref (layer->group);
  g_clear_object (&layer->picture);
  ink_plane_unref (layer->veil);
}

void
ink_drawing_add_layer (InkDrawing *drawing, const InkLayer *layer)
{
  gpointer const boxes[] = { layer->marks, layer->wash, layer->shading, layer->flats, layer->dabs, layer->group };

  for (gsize i = 0; i < G_N_ELEMENTS (boxes); i++)
    if (boxes[i])
      g_atomic_rc_box_acquire (boxes[i]);
  if (layer->words)
    g_array_ref (layer->words);
  if (layer->picture)

    g_object_ref (layer->picture);
  ink_plane_ref (layer->veil);
  g_array_append_vals (drawing->layers, layer, 1);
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
    ink_drawing_add_layer (drawing, &(InkLayer) { N_ ("Paper") });
  return drawing;
}

InkDrawing *
ink_drawing_new_stack (int width, int height)
{
  return ink_drawing_new (width, height, 1, (InkPaper) { INK_PAPER_NONE, .unit = 1 }, NULL);
}

InkDrawing *
ink_drawing_new_like (const InkDrawing *drawing, const InkPlane *selection)
{
  InkDrawing *like   = ink_drawing_new_stack (drawing->width, drawing->height);
  GArray     *layers = like->layers;

  *like           = *drawing;
  like->layers    = layers;
  like->selection = ink_plane_ref (selection);
  like->cover     = ink_plane_ref (drawing->cover);
  like->borders   = drawing->borders ? ink_marks_ref (drawing->borders) : NULL;
  return like;
}

InkDrawing *
ink_drawing_within (const InkDrawing *drawing, const InkPlane *selection)
{
  InkDrawing *part = ink_drawing_new_like (drawing, selection);

  for (guint i = 0; i < drawing->layers->len; i++)
    ink_drawing_add_layer (part, ink_drawing_layer (drawing, i));
  return part;
}

InkDrawing *
ink_drawing_without_words (const InkDrawing *drawing, const GArray **words)
{
  InkDrawing *rest = ink_drawing_new_like (drawing, drawing->selection);

  *words = NULL;
  for (guint i = 0; i < drawing->layers->len; i++)
    if (ink_drawing_layer (drawing, i)->words)
      *words = ink_drawing_layer (drawing, i)->words;
    else
      ink_drawing_add_layer (rest, ink_drawing_layer (drawing, i));
  return rest;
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
  ink_plane_unref (drawing->cover);
  ink_marks_unref (drawing->borders);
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
  ink_drawing_add_layer (drawing, &(InkLayer) { label, (InkMarks *) marks, medium });
}

void
ink_drawing_add_wash (InkDrawing *drawing, const char *label, const InkWash *wash)
{
  ink_drawing_add_layer (drawing, &(InkLayer) { label, .wash = (InkWash *) wash });
}

void
ink_drawing_add_shading (InkDrawing *drawing, const char *label, const InkShading *shading)
{
  ink_drawing_add_layer (drawing, &(InkLayer) { label, .shading = (InkShading *) shading });
}

void
ink_drawing_add_flats (InkDrawing *drawing, const char *label, const InkFlats *flats)
{
  ink_drawing_add_layer (drawing, &(InkLayer) { label, .flats = (InkFlats *) flats });
}

int
ink_drawing_find (const InkDrawing *drawing, const char *label)
{
  for (guint i = 0; drawing && i < drawing->layers->len; i++)
    if (g_str_equal (ink_drawing_layer (drawing, i)->label, label))
      return (int) i;
  return -1;
}
