/* The widget in which a picture is zoomed, panned and compared. It draws nothing itself: when "view-changed" is
 * emitted, its owner makes pictures for ink_canvas_get_view(), and until they come the last ones are stretched. */
#pragma once

#include <gtk/gtk.h>

#include "drawing/ink-raster.h"

G_DECLARE_FINAL_TYPE (InkCanvas, ink_canvas, INK, CANVAS, GtkDrawingArea)

typedef enum
{
  INK_SHOW_AFTER,
  INK_SHOW_SPLIT,
  INK_SHOW_BEFORE,
} InkShow;

/* For a picture of this size. The signals "picked" and "pointed" (x, y) tell of a click and of the pointer on one of
 * its pixels; beside it, both are -1. */
GtkWidget *ink_canvas_new (int width, int height);

/* A change of size shows the whole picture again. */
void ink_canvas_set_size (InkCanvas *canvas, int width, int height);

/* A step of the pointer, in shares of the picture as it is shown, or of the wheel. */
typedef struct
{
  InkVec turn, shift;
  double zoom, walk;
} InkSteer;

/* While the whole picture shows, drags, the wheel and the arrow keys go to @steer, and do not pan and zoom. */
void ink_canvas_set_steering (InkCanvas *canvas, void (*steer) (const InkSteer *steer, gpointer data), gpointer data);

/* The part that shows, in the screen's own pixels. Empty until the widget has a size. */
InkView ink_canvas_get_view (InkCanvas *canvas);

/* Either may be NULL. Without @after, @before shows in its place. */
void ink_canvas_set_pictures (InkCanvas *canvas, InkView view, GdkPixbuf *before, GdkPixbuf *after);

void ink_canvas_set_show (InkCanvas *canvas, InkShow show);

/* @zoom is in screen pixels for each of the picture's; 0 fits the picture and keeps it fitted. */
void ink_canvas_set_zoom (InkCanvas *canvas, double zoom);

/* Tints the picture by @shares, each of whose pixels spans @zoom of its own; or for NULL, not at all. */
void ink_canvas_set_highlight (InkCanvas *canvas, const InkPlane *shares, float zoom);

/* While @boxing, a drag with the first button does not pan, but ends in the signal "boxed" with an InkRect. */
void ink_canvas_set_boxing (InkCanvas *canvas, gboolean boxing);
