/* What every style makes and every output is made from: named layers, from the paper up. Shared by reference, and not
 * changed once shared, so any thread may render it. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "drawing/ink-brush.h"
#include "drawing/ink-dabs.h"
#include "drawing/ink-flats.h"
#include "drawing/ink-shading.h"
#include "drawing/ink-wash.h"
#include "drawing/ink-words.h"

/* That of the one layer of words that a style may make. */
#define INK_WORDS_LABEL N_ ("Labels")

typedef struct _InkDrawing InkDrawing;

/* Holds marks, a wash, shading, flats, words, a picture or a whole drawing; with none, it is the paper. */
typedef struct
{
  const char *label; /* Static or interned, and not yet translated. */
  InkMarks   *marks;
  InkMedium   medium;
  InkWash    *wash;
  InkShading *shading;
  InkFlats   *flats;
  InkDabs    *dabs;   /* What a MyPaint brush has made of its marks, and is seen in their place; or NULL. */
  gboolean    spills; /* Its marks are lines, which may reach beyond the drawing's cover. */
  GArray     *words;

  InkDrawing *group;   /* Of the same size. A stack is a drawing of such layers. */
  GdkPixbuf  *picture; /* With alpha. */
  int         x, y;    /* Where that lies, in the picture's pixels. */

  /* What the user has done to it. */
  InkPlane *veil;  /* How much of each of the picture's pixels shows, or NULL. */
  float     faded; /* 1 less its opacity. */
} InkLayer;

static inline gboolean
ink_layer_is_paper (const InkLayer *layer)
{
  return ! layer->marks && ! layer->wash && ! layer->shading && ! layer->flats && ! layer->words && ! layer->group &&
         ! layer->picture;
}

struct _InkDrawing
{
  int       width, height; /* In the picture's pixels. */
  float     zoom;          /* The picture's pixels for each unit of the marks' coordinates. */
  InkPaper  paper;
  InkPlane *selection;    /* In the picture's pixels, or NULL. Nothing is drawn outside it. */
  GArray   *layers;       /* InkLayer */
  float     pixel_aspect; /* Width over height; 1 unless its source says otherwise. */
  gboolean  bilevel;      /* Each pixel is black, white or clear. */

  /* For a drawing of some objects, in the marks' coordinates: it covers where this is 0.5 or more, within these closed
   * borders. Else both are NULL. */
  InkPlane *cover;
  InkMarks *borders;
};

/* Starts with the paper's layer, if it has paper. */
InkDrawing *ink_drawing_new (int width, int height, float zoom, InkPaper paper, const InkPlane *selection);

/* One like @drawing, without layers, that is limited to @selection. */
InkDrawing *ink_drawing_new_like (const InkDrawing *drawing, const InkPlane *selection);

/* The same with all its layers. */
InkDrawing *ink_drawing_within (const InkDrawing *drawing, const InkPlane *selection);

/* The same without its words, which it sets @words to, or to NULL. They last as long as @drawing. */
InkDrawing *ink_drawing_without_words (const InkDrawing *drawing, const GArray **words);

/* One without paper, to hold others. */
InkDrawing *ink_drawing_new_stack (int width, int height);
InkDrawing *ink_drawing_ref (const InkDrawing *drawing);
void        ink_drawing_unref (InkDrawing *drawing);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkDrawing, ink_drawing_unref)

/* These add a layer on top, and keep a reference. */
void ink_drawing_add_layer (InkDrawing *drawing, const InkLayer *layer);
void ink_drawing_add_marks (InkDrawing *drawing, const char *label, const InkMarks *marks, InkMedium medium);
void ink_drawing_add_wash (InkDrawing *drawing, const char *label, const InkWash *wash);
void ink_drawing_add_shading (InkDrawing *drawing, const char *label, const InkShading *shading);
void ink_drawing_add_flats (InkDrawing *drawing, const char *label, const InkFlats *flats);

/* That of the layer called @label, or -1. Accepts NULL for @drawing. */
int ink_drawing_find (const InkDrawing *drawing, const char *label);

static inline const InkLayer *
ink_drawing_layer (const InkDrawing *drawing, guint index)
{
  return &g_array_index (drawing->layers, InkLayer, index);
}
