#include "drawing/ink-raster-cache.h"

#include "base/ink-memory.h"

/* A layer, also of a group, and its pixels. */
typedef struct
{
  const InkDrawing *sheet;
  guint             index;
  guint8           *pixels;
} Leaf;

struct _InkRasterCache
{
  InkDrawing *drawing; /* Keeps its marks and planes alive, so that no others can get their addresses. */
  InkView     view;
  GArray     *leaves;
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
  g_clear_pointer (&cache->leaves, g_array_unref);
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
  return a->zoom == b->zoom && a->bilevel == b->bilevel && a->selection == b->selection && a->cover == b->cover &&
         a->paper.kind == b->paper.kind && a->paper.unit == b->paper.unit && a->paper.faint == b->paper.faint;
}

static gboolean
is_same_layer (const InkLayer *a, const InkLayer *b)
{
  return a->marks == b->marks && a->wash == b->wash && a->shading == b->shading && a->flats == b->flats &&
         a->words == b->words && a->dabs == b->dabs && a->picture == b->picture && a->group == b->group &&
         a->veil == b->veil && a->faded == b->faded && a->medium.kind == b->medium.kind &&
         a->medium.grain == b->medium.grain && a->medium.translucent == b->medium.translucent;
}

/* Takes the pixels of a layer out of the cache, if it has them. */
static guint8 *
take_pixels (InkRasterCache *cache, const Leaf *wanted, InkView view)
{
  const InkLayer *layer = ink_drawing_layer (wanted->sheet, wanted->index);

  for (guint i = 0; cache->drawing && ink_view_equal (view, cache->view) && i < cache->leaves->len; i++)
    {
      Leaf *leaf = &g_array_index (cache->leaves, Leaf, i);

      if (leaf->pixels && is_same_sheet (wanted->sheet, leaf->sheet) &&
          is_same_layer (layer, ink_drawing_layer (leaf->sheet, leaf->index)) &&
          ! (ink_layer_is_paper (layer) && ink_rgb_distance (wanted->sheet->paper.color, leaf->sheet->paper.color) > 0))
        return g_steal_pointer (&leaf->pixels);
    }
  return NULL;
}

static void
list_leaves (GArray *leaves, const InkDrawing *drawing)
{
  for (guint i = 0; i < drawing->layers->len; i++)
    {
      const InkLayer *layer = ink_drawing_layer (drawing, i);

      if (layer->group && ! layer->veil && layer->faded == 0)
        list_leaves (leaves, layer->group);
      else
        g_array_append_val (leaves, ((Leaf) { drawing, i }));
    }
}

static void
clear_leaf (gpointer leaf)
{
  g_free (((Leaf *) leaf)->pixels);
}

guint8 *
ink_raster_cache_render (InkRasterCache *cache, const InkDrawing *drawing, InkView view, const InkJob *job)
{
  const gsize bytes  = 4 * (gsize) view.rect.width * view.rect.height;
  GArray     *leaves = g_array_new (FALSE, FALSE, sizeof (Leaf));
  guint8     *whole  = NULL;

  g_array_set_clear_func (leaves, clear_leaf);
  list_leaves (leaves, drawing);
  for (guint i = 0; i < leaves->len; i++)
    {
      Leaf   *leaf = &g_array_index (leaves, Leaf, i);
      guint8 *kept = take_pixels (cache, leaf, view);

      leaf->pixels = kept ? kept : ink_raster_layer (leaf->sheet, leaf->index, view, job);
      if (whole)
        ink_raster_lay_over (whole, leaf->pixels, view.rect, job);
      else
        whole = ink_copy_large (leaf->pixels, bytes);
      if (! kept && ink_job_canceled (job))
        g_clear_pointer (&leaf->pixels, g_free);
    }

  const InkRasterCache next = { ink_drawing_ref (drawing), view, leaves };

  forget (cache);
  *cache = next;
  return whole ? whole : g_malloc0 (bytes);
}
