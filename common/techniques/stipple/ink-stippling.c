#include "techniques/stipple/ink-stippling.h"

#include "base/ink-random.h"
#include "features/lines/ink-volume-curves.h"
#include "techniques/stipple/ink-volume-dots.h"

/* In units. */
#define TAPER 12

/* The share of the pen's variation that shows in the size of dots. */
#define DOT_VARIATION 0.6f

/* A structure's curves are this much darker than its dots, and those of the scan around it this much thinner. */
#define STRUCTURE_CURVES 0.62f
#define FAINT_CURVES 0.62f

typedef struct
{
  InkMarks  *dots;   /* Or NULL. */
  InkChains *curves; /* Those of a structure; or NULL. */
} Surface;

static void
clear_surface (gpointer data)
{
  Surface *surface = data;

  ink_marks_unref (surface->dots);
  g_clear_pointer (&surface->curves, ink_chains_free);
}

/* For each of the scan's coats, and then for each structure. */
static gpointer
place (const InkFrame *frame, G_GNUC_UNUSED gconstpointer analysis)
{
  const InkStipplingParams *params   = frame->params;
  const InkVolumeView      *view     = frame->scene->volume;
  GArray                   *surfaces = g_array_new (FALSE, FALSE, sizeof (Surface));

  g_array_set_clear_func (surfaces, clear_surface);
  for (int coat = 0; coat < view->count; coat++)
    g_array_append_val (
        surfaces, ((Surface) { params->dots && view->labeling != INK_LABELS_ALONE ? ink_stipple_dots (frame, view, coat)
                                                                                  : NULL }));
  for (guint i = 0; i < view->inner->len; i++)
    {
      const InkVolumeView *inner = ink_volume_view_inner (view, i);

      g_array_append_val (surfaces,
                          ((Surface) { params->dots ? ink_stipple_dots (frame, inner, 0) : NULL,
                                       params->curves ? ink_volume_curves_find (inner, &frame->common->lines.curves,
                                                                                frame->unit, frame->job)
                                                      : NULL }));
    }
  return surfaces;
}

static InkMarks *
vary_dots (const InkMarks *placed, const InkPenParams *pen)
{
  InkMarks *dots = ink_marks_copy (placed);

  for (guint i = 0; i < dots->points->len; i++)
    {
      InkPoint *dot = &g_array_index (dots->points, InkPoint, i);

      dot->width *= 1 + DOT_VARIATION * pen->variation * ink_random_signed (ink_marks_stroke (dots, i)->id, 7);
      dot->pressure = pen->opacity;
    }
  return dots;
}

static InkMarks *
draw_curves (const InkFrame *frame, const InkChains *chains, int coat, float weight)
{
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
  pen.params.width *= weight;
  return ink_pen_draw (&pen, lines, frame->job);
}

/* Takes over @marks. */
static void
add_in_ink (InkMarks *all, InkMarks *marks, InkRgb color)
{
  ink_marks_paint (marks, color);
  ink_marks_append (all, marks);
  ink_marks_unref (marks);
}

/* The same. */
static void
add_layer (InkDrawing *drawing, const char *label, InkMarks *marks, InkRgb color, float grain)
{
  ink_marks_paint (marks, color);
  ink_drawing_add_marks (drawing, label, marks, (InkMedium) { grain });
  ink_marks_unref (marks);
}

static void
add_structures (const InkFrame *frame, const Surface *surfaces, InkDrawing *drawing)
{
  const InkVolumeView *view = frame->scene->volume;
  g_autoptr (InkMarks) dots = ink_marks_new (), curves = ink_marks_new ();

  for (guint i = 0; i < view->inner->len; i++)
    {
      const InkRgb color = ink_structure_ink (ink_volume_view_inner (view, i)->structure, i);

      if (surfaces[i].dots)
        add_in_ink (dots, vary_dots (surfaces[i].dots, &frame->common->pen), color);
      if (surfaces[i].curves)
        add_in_ink (curves, draw_curves (frame, surfaces[i].curves, 0, 1), ink_rgb_scale (color, STRUCTURE_CURVES));
    }
  if (dots->strokes->len)
    ink_drawing_add_marks (drawing, N_ ("Dots of structures"), dots, (InkMedium) { frame->common->pen.grain });
  if (curves->strokes->len)
    ink_drawing_add_marks (drawing, N_ ("Curves of structures"), curves, (InkMedium) { frame->common->pen.grain });
}

static void
ink (const InkFrame *frame, gconstpointer placement, InkDrawing *drawing)
{
  const InkStipplingParams *params   = frame->params;
  const InkPenParams       *pen      = &frame->common->pen;
  const InkVolumeView      *view     = frame->scene->volume;
  const Surface            *surfaces = (const Surface *) ((const GArray *) placement)->data;

  for (int coat = 0; view->labeling != INK_LABELS_ALONE && coat < view->count; coat++)
    {
      if (params->dots)
        add_layer (drawing, coat ? N_ ("Inner dots") : N_ ("Dots"), vary_dots (surfaces[coat].dots, pen),
                   params->inks[coat], pen->grain);
      if (params->curves)
        add_layer (drawing, coat ? N_ ("Inner curves") : N_ ("Curves"),
                   draw_curves (frame, ink_features_lines (frame->features, frame->job)->chains, coat,
                                view->labeling ? FAINT_CURVES : 1),
                   params->inks[coat], pen->grain);
    }
  add_structures (frame, surfaces + view->count, drawing);
}

const InkTechnique ink_technique_stippling = { .place          = place,
                                               .free_placement = (GDestroyNotify) g_array_unref,
                                               .ink            = ink };
