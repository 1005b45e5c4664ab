#include "techniques/sketching/ink-sketching.h"

#include "base/ink-random.h"

/* Searching lines, as multiples of the firm ones' settings: they are fewer, longer, looser, finer and fainter. */
#define SEARCHING_DENSITY 0.4
#define SEARCHING_FORCE 1.6
#define SEARCHING_PULL 0.4
#define SEARCHING_WEIGHT 0.6
#define SEARCHING_OVERSHOOT 2.2

#define BACKDROP_WIDTH 0.8f

/* The width setting of forms and markings at which their strokes are as wide as any. */
#define USUAL_WIDTH 0.6f

typedef struct
{
  InkMarks *lines, *searching;
} Placement;

static gpointer
analyze (const InkFrame *frame, G_GNUC_UNUSED GError **error)
{
  const InkSketchingParams *params = frame->params;

  /* A fill will need it, and the lines are found meanwhile. */
  if (params->fill.kind != INK_FILL_NONE)
    ink_features_palette (frame->features, frame->job);
  return ink_edge_map_new (frame, params->details);
}

static gboolean
touches_subject (const InkScene *scene, const guint8 *zones, InkVec at, float reach)
{
  for (int way = 0; way < 4; way++)
    {
      const int x = (int) ink_clamp (at.x + (way & 1 ? reach : -reach), 0, scene->width - 1);
      const int y = (int) ink_clamp (at.y + (way & 2 ? reach : -reach), 0, scene->height - 1);

      if (zones[(gsize) y * scene->width + x] == INK_ZONE_SUBJECT)
        return TRUE;
    }
  return FALSE;
}

/* The backdrop's own lines are lighter than the subject's, and fade toward the margin with its fill. */
static void
soften_backdrop (InkMarks *lines, const InkFrame *frame)
{
  const InkSketchingParams *params = frame->params;
  const guint8             *zones  = ink_features_zones (frame->features, frame->job);

  for (guint i = 0; i < lines->strokes->len; i++)
    {
      const InkStroke *stroke   = ink_marks_stroke (lines, i);
      InkPoint        *points   = &g_array_index (lines->points, InkPoint, stroke->first);
      guint            touching = 0;

      for (guint k = 0; k < stroke->count; k++)
        touching += touches_subject (frame->scene, zones, points[k].at, 1 + 4 * frame->unit);
      for (guint k = 0; touching * 3 < stroke->count && k < stroke->count; k++)
        {
          points[k].width *= BACKDROP_WIDTH;
          points[k].pressure *=
              0.1f + 0.65f * ink_zones_presence (frame->scene, points[k].at, params->fill.margin, frame->seed);
        }
    }
}

/* Loose strokes would make letters illegible, so each gets one exact stroke. */
static void
add_lettering (InkMarks *lines, const InkFrame *frame, const InkEdgeMap *map)
{
  g_autoptr (GArray) points = ink_points_new ();

  for (guint i = 0; i < map->chains->chains->len && ((const InkSketchingParams *) frame->params)->details > 0; i++)
    {
      const InkChain *chain = ink_chains_get (map->chains, i);

      g_array_set_size (points, 0);
      for (guint n = 0; chain->filled && n < chain->count; n++)
        {
          const InkLink *link = ink_chain_link (map->chains, chain, n);

          if (ink_frame_line_mask (frame, link->at) > 0.5f)
            g_array_append_val (points, ((InkPoint) { link->at, USUAL_WIDTH * link->weight, 1 }));
        }
      ink_marks_add (lines,
                     (InkStroke) { .id    = frame->seed,
                                   .color = map->notes[chain->first].color,
                                   .sort  = INK_EDGE_MARKING,
                                   .ends  = INK_NO_ENDS },
                     (InkPoint *) points->data, points->len);
    }
}

static gpointer
place (const InkFrame *frame, gconstpointer map)
{
  const InkSketchingParams *params    = frame->params;
  Placement                *placement = g_new0 (Placement, 1);
  InkParticleParams         loose     = params->particles;

  loose.density *= SEARCHING_DENSITY * params->searching;
  loose.diffusions += 2;
  loose.force *= SEARCHING_FORCE;
  loose.pull *= SEARCHING_PULL;
  placement->lines     = ink_particles_run (frame, map, &params->particles, frame->seed);
  placement->searching = ink_particles_run (frame, map, &loose, ink_hash (frame->seed, 1));
  add_lettering (placement->lines, frame, map);
  if (params->fill.kind != INK_FILL_NONE)
    {
      soften_backdrop (placement->lines, frame);
      soften_backdrop (placement->searching, frame);
    }
  return placement;
}

static void
free_placement (gpointer data)
{
  ink_marks_unref (((Placement *) data)->lines);
  ink_marks_unref (((Placement *) data)->searching);
  g_free (data);
}

/* The strokes of forms or of markings; or for a @kind of 0, the rest. */
static void
add_lines (InkDrawing *drawing, const char *label, const InkFrame *frame, InkPen pen, const InkMarks *lines,
           InkEdgeKind kind)
{
  const gboolean       colored = ((const InkSketchingParams *) frame->params)->fill.coloring == INK_COLORING_OBJECTS;
  const InkKindParams *own     = &frame->common->outlines.kinds[kind];
  g_autoptr (InkMarks) chosen  = ink_marks_new ();

  for (guint i = 0; i < lines->strokes->len; i++)
    {
      InkStroke stroke = *ink_marks_stroke (lines, i);

      stroke.color = ink_rgb_max (own->color) > 0 ? own->color
                     : colored                    ? ink_palette_deepen (stroke.color)
                                                  : frame->common->ink;
      if (kind == (stroke.sort == INK_EDGE_GLINT     ? INK_EDGE_MARKING
                   : stroke.sort >= INK_EDGE_MARKING ? stroke.sort
                                                     : 0))
        ink_marks_add (chosen, stroke, ink_marks_points (lines, &stroke), stroke.count);
    }
  pen.params.width *= kind ? own->width / USUAL_WIDTH : 1;

  g_autoptr (InkMarks) marks = ink_pen_draw (&pen, chosen, frame->job);

  if (! kind || (marks->strokes->len && own->width > 0))
    ink_drawing_add_marks (drawing, label, marks, (InkMedium) { pen.params.grain, colored });
}

static void
ink (const InkFrame *frame, gconstpointer data, InkDrawing *drawing)
{
  const Placement *placement = data;
  const InkPen     pen       = ink_frame_pen (frame);
  InkPen           faint     = pen;

  faint.params.width *= SEARCHING_WEIGHT;
  faint.params.opacity *= SEARCHING_WEIGHT;
  faint.params.overshoot *= SEARCHING_OVERSHOOT;
  if (((const InkSketchingParams *) frame->params)->searching > 0)
    add_lines (drawing, N_ ("Searching lines"), frame, faint, placement->searching, 0);
  add_lines (drawing, N_ ("Forms"), frame, pen, placement->lines, INK_EDGE_FORM);
  add_lines (drawing, N_ ("Markings"), frame, pen, placement->lines, INK_EDGE_MARKING);
  add_lines (drawing, N_ ("Lines"), frame, pen, placement->lines, 0);
}

const InkTechnique ink_technique_sketching = { analyze, (GDestroyNotify) ink_edge_map_free,
                                               place,   free_placement,
                                               ink,     .draws_lines = TRUE };
