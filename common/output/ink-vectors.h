/* A drawing as shapes and pictures, for every vector format. Strokes and flats become shapes. Washes, shading, textured
 * paper and a MyPaint brush's dabs, which have none, become pictures. All is in the picture's pixels. */
#pragma once

#include "drawing/ink-drawing.h"
#include "output/ink-path-data.h"

typedef struct
{
  const char *label; /* Translated. */
  float       opacity;
  float       grain, tooth; /* How much the paper's tooth breaks up its ink, and how fine that is, in waves a pixel. */
  const GArray *clip;       /* A path, or NULL. */
} InkVectorLayer;

/* Filled by the nonzero rule, and stroked with round caps and joins. */
typedef struct
{
  InkRgb           color;
  float            opacity;
  gboolean         filled;
  float            width;  /* Of its stroke, or 0 for none. */
  const InkScreen *screen; /* That it is filled with, which then covers the share @opacity; or NULL. */
} InkVectorPaint;

typedef struct
{
  /* Layers may lie in layers. */
  void (*begin) (gpointer data, const InkVectorLayer *layer);
  void (*end) (gpointer data);
  void (*shape) (gpointer data, const GArray *path, const InkVectorPaint *paint);

  void (*word) (gpointer data, const InkWord *word);

  /* @place is in the pixels of @picture, of which there are @zoom to each of the drawing's. */
  void (*picture) (gpointer data, GdkPixbuf *picture, InkRect place, float zoom);
} InkVectorFuncs;

gboolean ink_vectors_have_shapes (const InkDrawing *drawing, const InkLayer *layer);

/* Pictures are rendered at @zoom. */
void ink_vectors_write (const InkDrawing *drawing, float zoom, const InkVectorFuncs *funcs, gpointer data,
                        const InkJob *job);

/* The matrix, as SVG and cairo order its numbers, from a cell of a screen to the page. A cell is as wide as a step. */
void ink_vectors_screen_matrix (const InkScreen *screen, double matrix[6]);
