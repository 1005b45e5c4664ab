#include "drawing/ink-raster-cache.h"

#include "base/ink-memory.h"

struct _InkRasterCache
{
  InkDrawing *drawing; /* Keeps its marks and planes alive, so that no others can get their addresses. */
  InkView     view;
  GPtrArray  *layers; /* The pixels of each. */
};

InkRasterCache *
ink_raster_cache_new (void)
{
  return g_new0 (InkRasterCache, 1);
}

static void
forget (InkRasterCache *cache)
{
  g_clear_pointer (&cache->drawing, ink_drawing_unref);
  g_clear_pointer (&cache->layers, g_ptr_array_unref);
}

void
ink_raster_cache_free (InkRasterCache *cache)
{
  if (cache)
    forget (cache);
  g_free (cache);
}

static gboolean
is_same_sheet (const InkDrawing *a, const InkDrawing *b)
{
  return a->zoom == b->zoom && a->bilevel == b->bilevel && a->selection == b->selection &&
         a->paper.kind == b->paper.kind && a->paper.unit == b->paper.unit && a->paper.faint == b->paper.faint;
}

static gboolean
is_same_layer (const InkLayer *a, const InkLayer *b)
{
  return a->marks == b->marks && a->wash == b->wash && a->shading == b->shading && a->flats == b->flats &&
         a->dabs == b->dabs && a->medium.kind == b->medium.kind && a->medium.grain == b->medium.grain &&
         a->medium.translucent == b->medium.translucent;
}

/* Takes the pixels of a layer out of the cache, if it has them. */
static guint8 *
take_layer (InkRasterCache *cache, const InkDrawing *drawing, const InkLayer *layer, InkView view)
{
  if (! cache->drawing || ! ink_view_equal (view, cache->view) || ! is_same_sheet (drawing, cache->drawing) ||
      (ink_layer_is_paper (layer) && ink_rgb_distance (drawing->paper.color, cache->drawing->paper.color) > 0))
    return NULL;
  for (guint i = 0; i < cache->layers->len; i++)
    if (is_same_layer (layer, ink_drawing_layer (cache->drawing, i)))
      return g_steal_pointer (&cache->layers->pdata[i]);
  return NULL;
}

guint8 *
ink_raster_cache_render (InkRasterCache *cache, const InkDrawing *drawing, InkView view, const InkJob *job)
{
  const gsize bytes  = 4 * (gsize) view.rect.width * view.rect.height;
  GPtrArray  *layers = g_ptr_array_new_with_free_func (g_free);
  guint8     *whole  = NULL;

  for (guint i = 0; i < drawing->layers->len; i++)
    {
      guint8 *kept   = take_layer (cache, drawing, ink_drawing_layer (drawing, i), view);
      guint8 *pixels = kept ? kept : ink_raster_layer (drawing, i, view, job);

      if (whole)
        ink_raster_lay_over (whole, pixels, view.rect, job);
      else
        whole = ink_copy_large (pixels, bytes);
      if (! kept && ink_job_canceled (job))
        g_clear_pointer (&pixels, g_free);
      g_ptr_array_add (layers, pixels);
    }

  const InkRasterCache next = { ink_drawing_ref (drawing), view, layers };

  forget (cache);
  *cache = next;
  return whole ? whole : g_malloc0 (bytes);
}
