/* A view of a drawing that changes a little at a time, as in a preview. Layers that have stayed are not rendered again.
 */
#pragma once

#include "drawing/ink-raster.h"

typedef struct _InkRasterCache InkRasterCache;

InkRasterCache *ink_raster_cache_new (void);
void            ink_raster_cache_free (InkRasterCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkRasterCache, ink_raster_cache_free)

/* Gives what ink_raster_all() does. One thread at a time may use a cache. */
guint8 *ink_raster_cache_render (InkRasterCache *cache, const InkDrawing *drawing, InkView view, const InkJob *job);
