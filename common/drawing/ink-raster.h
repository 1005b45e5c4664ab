/* Renders any rectangle of a drawing at any zoom. A pixel's value depends on neither the rectangle nor the threads. */
#pragma once

#include "drawing/ink-drawing.h"

typedef struct
{
  float   zoom; /* Output pixels for each of the picture's. */
  InkRect rect; /* In output pixels. */
} InkView;

static inline InkView
ink_view_whole (const InkDrawing *drawing, float zoom)
{
  return (InkView) { zoom,
                     { 0, 0, MAX (1, lroundf (drawing->width * zoom)), MAX (1, lroundf (drawing->height * zoom)) } };
}

static inline gboolean
ink_view_equal (InkView a, InkView b)
{
  return a.zoom == b.zoom && memcmp (&a.rect, &b.rect, sizeof a.rect) == 0;
}

/* Composites two layers' pixels of @size, into the lower one. */
void ink_raster_lay_over (guint8 *under, const guint8 *over, InkRect size, const InkJob *job);

/* Both return rows of sRGB bytes with straight alpha, to be composited in sRGB. Free them with g_free(). */
guint8 *ink_raster_layer (const InkDrawing *drawing, guint index, InkView view, const InkJob *job);
guint8 *ink_raster_all (const InkDrawing *drawing, InkView view, const InkJob *job);

/* The same for an image of more than eight bits. For a wash or shading, @rest is set to what rounding took off each
 * byte, as a signed number of 256ths; for any other layer, to NULL. */
guint8 *ink_raster_layer_deep (const InkDrawing *drawing, guint index, InkView view, guint8 **rest, const InkJob *job);

/* Takes over such pixels. */
GdkPixbuf *ink_raster_wrap (guint8 *pixels, InkRect size);
