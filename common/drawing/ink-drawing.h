/* What every style makes and every output is made from: named layers, from the paper up. Shared by reference, and not
 * changed once shared, so any thread may render it. */
#pragma once

#include "drawing/ink-brush.h"
#include "drawing/ink-dabs.h"
#include "drawing/ink-flats.h"
#include "drawing/ink-shading.h"
#include "drawing/ink-wash.h"

/* Holds marks, a wash, shading or flats; with none, it is the paper. */
typedef struct
{
  const char *label; /* Static, and not yet translated. */
  InkMarks   *marks;
  InkMedium   medium;
  InkWash    *wash;
  InkShading *shading;
  InkFlats   *flats;
  InkDabs    *dabs; /* What a MyPaint brush has made of its marks, and is seen in their place; or NULL. */
} InkLayer;

static inline gboolean
ink_layer_is_paper (const InkLayer *layer)
{
  return ! layer->marks && ! layer->wash && ! layer->shading && ! layer->flats;
}

typedef struct
{
  int       width, height; /* In the picture's pixels. */
  float     zoom;          /* The picture's pixels for each unit of the marks' coordinates. */
  InkPaper  paper;
  InkPlane *selection;    /* In the picture's pixels, or NULL. Nothing is drawn outside it. */
  GArray   *layers;       /* InkLayer */
  float     pixel_aspect; /* Width over height; 1 unless its source says otherwise. */
  gboolean  bilevel;      /* Each pixel is black, white or clear. */
} InkDrawing;

/* Starts with the paper's layer, if it has paper. */
InkDrawing *ink_drawing_new (int width, int height, float zoom, InkPaper paper, const InkPlane *selection);
InkDrawing *ink_drawing_ref (const InkDrawing *drawing);
void        ink_drawing_unref (InkDrawing *drawing);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkDrawing, ink_drawing_unref)

/* These add a layer on top, and keep a reference. */
void ink_drawing_add_marks (InkDrawing *drawing, const char *label, const InkMarks *marks, InkMedium medium);
void ink_drawing_add_wash (InkDrawing *drawing, const char *label, const InkWash *wash);
void ink_drawing_add_shading (InkDrawing *drawing, const char *label, const InkShading *shading);
void ink_drawing_add_flats (InkDrawing *drawing, const char *label, const InkFlats *flats);

static inline const InkLayer *
ink_drawing_layer (const InkDrawing *drawing, guint index)
{
  return &g_array_index (drawing->layers, InkLayer, index);
}
