/* Views of a drawing and of its render, for the screen. Callable from any thread. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "drawing/ink-raster-cache.h"
#include "drawing/ink-raster.h"
#include "sources/ink-source.h"

GdkPixbuf *ink_picture_of_cache (InkRasterCache *cache, const InkDrawing *drawing, InkView view, gboolean gray,
                                 const InkJob *job);
GdkPixbuf *ink_picture_of_drawing (const InkDrawing *drawing, InkView view, const InkJob *job);

/* Transparent if the source has no color. */
GdkPixbuf *ink_picture_of_render (const InkSource *source, InkView view, const InkJob *job);
