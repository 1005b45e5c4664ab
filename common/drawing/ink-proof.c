#include "drawing/ink-proof.h"

#include "base/ink-memory.h"

struct _InkProof
{
  InkDrawing *drawing; /* Keeps its marks and planes alive, so that no others can get their addresses. */
  InkView     view;
  GPtrArray  *layers; /* The pixels of each. */
};

InkProof *
ink_proof_new (void)
{
  return g_new0 (InkProof, 1);
}

static void
forget (InkProof *proof)
{
  g_clear_pointer (&proof->drawing, ink_drawing_unref);
  g_clear_pointer (&proof->layers, g_ptr_array_unref);
}

void
ink_proof_free (InkProof *proof)
{
  if (proof)
    forget (proof);
  g_free (proof);
}

static gboolean
is_same_sheet (const InkDrawing *a, const InkDrawing *b)
{
  return a->zoom == b->zoom && a->selection == b->selection && a->paper.kind == b->paper.kind &&
         a->paper.unit == b->paper.unit;
}

static gboolean
is_same_layer (const InkLayer *a, const InkLayer *b)
{
  return a->marks == b->marks && a->wash == b->wash && a->shading == b->shading && a->medium.grain == b->medium.grain &&
         a->medium.translucent == b->medium.translucent;
}

/* Takes the pixels of a layer out of the proof, if it has them. */
static guint8 *
take_layer (InkProof *proof, const InkDrawing *drawing, const InkLayer *layer, InkView view)
{
  if (! proof->drawing || ! ink_view_equal (view, proof->view) || ! is_same_sheet (drawing, proof->drawing) ||
      (ink_layer_is_paper (layer) && ink_rgb_distance (drawing->paper.color, proof->drawing->paper.color) > 0))
    return NULL;
  for (guint i = 0; i < proof->layers->len; i++)
    if (is_same_layer (layer, ink_drawing_layer (proof->drawing, i)))
      return g_steal_pointer (&proof->layers->pdata[i]);
  return NULL;
}

guint8 *
ink_proof_render (InkProof *proof, const InkDrawing *drawing, InkView view, const InkJob *job)
{
  const gsize bytes  = 4 * (gsize) view.rect.width * view.rect.height;
  GPtrArray  *layers = g_ptr_array_new_with_free_func (g_free);
  guint8     *whole  = NULL;

  for (guint i = 0; i < drawing->layers->len; i++)
    {
      guint8 *kept   = take_layer (proof, drawing, ink_drawing_layer (drawing, i), view);
      guint8 *pixels = kept ? kept : ink_raster_layer (drawing, i, view, job);

      if (whole)
        ink_raster_lay_over (whole, pixels, view.rect, job);
      else
        whole = ink_copy_large (pixels, bytes);
      if (! kept && ink_job_canceled (job))
        g_clear_pointer (&pixels, g_free);
      g_ptr_array_add (layers, pixels);
    }

  const InkProof next = { ink_drawing_ref (drawing), view, layers };

  forget (proof);
  *proof = next;
  return whole ? whole : g_malloc0 (bytes);
}
