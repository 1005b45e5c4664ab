#include "techniques/stipple/ink-stippling.h"

#include "base/ink-random.h"
#include "techniques/stipple/ink-volume-dots.h"

/* In units. */
#define TAPER 12

/* The share of the pen's variation that shows in the size of dots. */
#define DOT_VARIATION 0.6f

/* The dots of each surface, if there are any. */
static gpointer
place (const InkFrame *frame, G_GNUC_UNUSED gconstpointer analysis)
{
  GPtrArray *dots = g_ptr_array_new_with_free_func ((GDestroyNotify) ink_marks_unref);

  for (int coat = 0; ((const InkStipplingParams *) frame->params)->dots && coat < frame->scene->volume->count; coat++)
    g_ptr_array_add (dots, ink_stipple_dots (frame, frame->scene->volume, coat));
  return dots;
}

static InkMarks *
vary_dots (const InkMarks *placed, const InkPenParams *pen)
{
  InkMarks *dots = ink_marks_new ();

  g_array_append_vals (dots->strokes, placed->strokes->data, placed->strokes->len);
  g_array_append_vals (dots->points, placed->points->data, placed->points->len);
  for (guint i = 0; i < dots->points->len; i++)
    {
      InkPoint *dot = &g_array_index (dots->points, InkPoint, i);

      dot->width *= 1 + DOT_VARIATION * pen->variation * ink_random_signed (ink_marks_stroke (dots, i)->id, 7);
      dot->pressure = pen->opacity;
    }
  return dots;
}

static InkMarks *
draw_curves (const InkFrame *frame, int coat)
{
  const InkChains     *chains = ink_features_lines (frame->features, frame->job)->chains;
  g_autoptr (InkMarks) lines  = ink_marks_new ();
  g_autoptr (GArray)   points = ink_points_new ();
  InkPen               pen    = ink_frame_pen (frame);

  for (guint i = 0; i < chains->chains->len; i++)
    {
      const InkChain *chain  = ink_chains_get (chains, i);
      const InkVec    start  = ink_chain_link (chains, chain, 0)->at;
      const InkStroke stroke = { .id     = ink_hash_cell (frame->seed, (int) start.x, (int) start.y),
                                 .closed = chain->closed,
                                 .ends =
                                     chain->whole ? INK_NO_ENDS : chain->meets[0] * (INK_START_MEETS | INK_END_MEETS) };

      g_array_set_size (points, 0);
      for (guint n = 0; chain->coat == coat && n < chain->count + chain->closed; n++)
        g_array_append_val (points, ((InkPoint) { ink_chain_link (chains, chain, n)->at,
                                                  ink_chain_link (chains, chain, n)->weight, 1 }));
      ink_marks_add (lines, stroke, (InkPoint *) points->data, points->len);
    }
  ink_frame_steady (frame, &pen);
  pen.taper_length = TAPER;
  return ink_pen_draw (&pen, lines, frame->job);
}

/* Takes over @marks. */
static void
add_layer (InkDrawing *drawing, const char *label, InkMarks *marks, InkRgb color, float grain)
{
  ink_marks_paint (marks, color);
  ink_drawing_add_marks (drawing, label, marks, (InkMedium) { grain });
  ink_marks_unref (marks);
}

static void
ink (const InkFrame *frame, gconstpointer placement, InkDrawing *drawing)
{
  const InkStipplingParams *params = frame->params;
  const InkPenParams       *pen    = &frame->common->pen;
  const GPtrArray          *dots   = placement;

  for (int coat = 0; coat < frame->scene->volume->count; coat++)
    {
      if (params->dots)
        add_layer (drawing, coat ? N_ ("Inner dots") : N_ ("Dots"), vary_dots (dots->pdata[coat], pen),
                   params->inks[coat], pen->grain);
      if (params->curves)
        add_layer (drawing, coat ? N_ ("Inner curves") : N_ ("Curves"), draw_curves (frame, coat), params->inks[coat],
                   pen->grain);
    }
}

const InkTechnique ink_technique_stippling = { .place          = place,
                                               .free_placement = (GDestroyNotify) g_ptr_array_unref,
                                               .ink            = ink };
