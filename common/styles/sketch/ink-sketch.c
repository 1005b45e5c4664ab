#include "styles/sketch/ink-sketch.h"

#include "base/ink-random.h"
#include "styles/paint/ink-scribble.h"
#include "styles/paint/ink-watercolor.h"
#include "styles/sketch/ink-particles.h"

typedef enum
{
  FILL_NONE,
  FILL_SCRIBBLE,
  FILL_WASH
} Fill;

typedef enum
{
  COLORING_OBJECTS,
  COLORING_INK,
  COLORING_MONOCHROME
} Coloring;

typedef struct
{
  InkCommonParams   common;
  InkParticleParams particles;
  InkFillParams     paint;
  double            threshold, details, searching, fill_angle, fill_spacing;
  int               fill, coloring;
  InkRgb            ink, sky;
} Params;

static const InkChoice fill_choices[] = {
  { "none", N_ ("None") },
  { "scribble", N_ ("Pencil") },
  { "wash", N_ ("Watercolor") },
  { NULL },
};

static const InkChoice coloring_choices[] = {
  { "objects", N_ ("The objects’ colors") },
  { "ink", N_ ("Lines in ink") },
  { "monochrome", N_ ("Lines and pencil in ink") },
  { NULL },
};

#define STROKES .stage = INK_STAGE_PLACE, .section = N_ ("Strokes")
#define EDGES .stage = INK_STAGE_ANALYZE, .section = N_ ("Edges")
#define FILL .stage = INK_STAGE_PLACE, .section = N_ ("Fill")

/* clang-format off */
static const InkParam params_table[] = {
  { "fill", INK_CHOICE (Params, fill, fill_choices), .initial = "scribble", .stage = INK_STAGE_ANALYZE,
    .label = N_("_Fill"), .help = N_("What the drawing is colored in with") },
  { "density", INK_DOUBLE (Params, particles.density), .initial = "22", .legal = { 0, 100 }, .stage = INK_STAGE_PLACE,
    .label = N_("_Density"), .help = N_("The percentage of edge pixels at which a stroke starts") },
  { "jitter", INK_DOUBLE (Params, particles.jitter), .initial = "0.05", .legal = { 0, 3.2 }, .slider = { 0, 0.6 },
    .stage = INK_STAGE_PLACE, .label = N_("_Jitter"), .help = N_("How far a stroke veers off its course, in radians") },

  { "diffusions", INK_INT (Params, particles.diffusions), .initial = "1", .legal = { 0, 100 }, .slider = { 0, 16 },
    STROKES, .label = N_("Diffusions"),
    .help = N_("How often the edge map is blurred. The more, the farther from its edge a stroke may start") },
  { "segments", INK_INT (Params, particles.segments), .initial = "13", .legal = { 1, INK_MOST_SEGMENTS },
    .slider = { 1, 40 }, STROKES, .label = N_("Segments"), .help = N_("The usual number of steps in a stroke") },
  { "force", INK_DOUBLE (Params, particles.force), .initial = "5", .legal = { 0.01, 100 }, .slider = { 0.1, 20 },
    STROKES, .label = N_("Force"), .help = N_("The length of a step, in pixels times the scale") },
  { "forgiveness", INK_INT (Params, particles.forgiveness), .initial = "2", .legal = { 0, INK_MOST_SEGMENTS },
    .slider = { 0, 10 }, STROKES, .label = N_("Forgiveness"),
    .help = N_("For how many steps a stroke may leave its edge and still go on, if it comes back") },
  { "pull", INK_DOUBLE (Params, particles.pull), .initial = "0.35", .legal = { 0, 1 }, STROKES,
    .label = N_("Pull"), .help = N_("How strongly a stroke is drawn back to its edge") },
  { "slant", INK_DOUBLE (Params, particles.slant), .initial = "0", .legal = { -90, 90 }, STROKES, .label = N_("Slant"),
    .help = N_("Makes strokes cross their edge at this angle, in degrees, instead of following it") },
  { "searching", INK_DOUBLE (Params, searching), .initial = "0.6", .legal = { 0, 1 }, STROKES,
    .label = N_("Searching lines"), .help = N_("How many faint, loose lines lie under the firm ones") },

  { "threshold", INK_DOUBLE (Params, threshold), .initial = "0.002", .legal = { 0, 1000 }, .slider = { 0.0002, 0.05 },
    EDGES, .label = N_("Threshold"), .help = N_("The least step in depth that is an edge, as a share of its distance") },
  { "details", INK_DOUBLE (Params, details), .initial = "0.8", .legal = { 0, 1 }, EDGES, .label = N_("Details"),
    .help = N_("How firmly folds and changes of color are drawn. At 0, only steps in depth are") },

  { "fill-strength", INK_DOUBLE (Params, paint.strength), .initial = "1", .legal = { 0, 2 }, FILL,
    .only_if = "fill=scribble|wash", .label = N_("Strength"), .help = N_("How much color the fill lays down") },
  { "shading", INK_DOUBLE (Params, paint.shading), .initial = "1", .legal = { 0, 2 }, FILL,
    .only_if = "fill=scribble|wash", .label = N_("Shading"), .help = N_("How deep the fill’s shadows are") },
  { "backdrop", INK_DOUBLE (Params, paint.backdrop), .initial = "0.7", .legal = { 0, 1 }, FILL,
    .only_if = "fill=scribble|wash", .label = N_("Backdrop"), .help = N_("How strongly sky, ground and walls are filled") },
  { "margin", INK_DOUBLE (Params, paint.margin), .initial = "0.06", .legal = { 0, 0.3 }, FILL,
    .only_if = "fill=scribble|wash", .label = N_("Margin"),
    .help = N_("The bare paper around the backdrop, as a share of the picture’s shorter side") },
  { "fill-angle", INK_DOUBLE (Params, fill_angle), .initial = "48", .legal = { -90, 90 }, FILL,
    .only_if = "fill=scribble", .label = N_("Angle"), .help = N_("The direction of the pencil, in degrees from level") },
  { "fill-spacing", INK_DOUBLE (Params, fill_spacing), .initial = "3.6", .legal = { 2, 100 }, .slider = { 2, 12 }, FILL,
    .only_if = "fill=scribble", .label = N_("Spacing"),
    .help = N_("The distance between the pencil’s strokes, in pixels times the scale") },
  { "sky", INK_COLOR (Params, sky), .initial = "#a6d4ee", FILL, .only_if = "fill=wash", .label = N_("Sky"),
    .help = N_("The wash for a transparent or colorless background. White leaves it bare") },

  { "coloring", INK_CHOICE (Params, coloring, coloring_choices), .initial = "objects", .stage = INK_STAGE_PEN,
    .section = N_("Pen"), .label = N_("Coloring"), .help = N_("Whether strokes take their object’s color, or one ink") },
  { "ink", INK_COLOR (Params, ink), .initial = "#2b2a30", .stage = INK_STAGE_PEN, .only_if = "coloring=ink|monochrome",
    .section = N_("Pen"), .label = N_("Ink"), .help = N_("The color of strokes that do not take their object’s") },
  { NULL },
};

static const InkPreset presets[] = {
  { "default", N_("Default"), "" },
  { "pencil", N_("Pencil"),
    "paper=sketchbook density=20 jitter=0.07 pull=0.25 searching=1 overshoot=9 grain=0.8 fill-spacing=4 "
    "fill-strength=0.9 shading=1.1 backdrop=0.62" },
  { "watercolor", N_("Watercolor"),
    "fill=wash paper=watercolor density=12 line-width=1.9 searching=0.4 grain=0.55 details=0.7" },
  { "graphite", N_("Graphite"),
    "coloring=monochrome paper=sketchbook line-width=2.5 searching=0.9 overshoot=8 grain=0.6 fill-strength=0.85" },
  { "ballpoint", N_("Ballpoint"),
    "fill=none coloring=ink ink=#1c2f94 density=20 diffusions=2 segments=24 jitter=0.11 pull=0.18 searching=0 "
    "line-width=1.2 taper=0.35 grain=0.2 opacity=0.85 overshoot=4" },
  { "lines", N_("Lines"),
    "fill=none density=26 diffusions=2 segments=9 force=11 jitter=0.05 pull=0.12 searching=0.7 line-width=1.9 "
    "overshoot=18 grain=0.35 details=1" },
  { "hatch", N_("Hatch"),
    "fill=none density=100 diffusions=1 segments=2 force=5.5 jitter=0.08 slant=40 searching=0 line-width=2.3 "
    "overshoot=0 grain=0.25 details=1" },
  { "points", N_("Points"),
    "fill=none density=100 diffusions=1 segments=1 force=0.2 jitter=0 searching=1 line-width=3.8 variation=0.5 "
    "overshoot=0 wobble=0 grain=0.1 details=1" },
  { "brush", N_("Brush"),
    "fill=none paper=watercolor density=14 diffusions=3 segments=11 force=6 jitter=0.09 searching=0.6 line-width=11 "
    "opacity=0.36 variation=0.45 taper=0.9 grain=0.2" },
  { NULL },
};
/* clang-format on */

typedef struct
{
  InkEdgeMap *map;
  InkPalette *palette; /* Only for a fill. */
} Analysis;

typedef struct
{
  InkMarks *lines, *searching, *scribble;
  InkWash  *wash;
} Placement;

static gpointer
analyze (const InkFrame *frame, G_GNUC_UNUSED GError **error)
{
  const Params        *params   = frame->params;
  const gboolean       details  = params->details > 0;
  const InkEdgeOptions options  = { ink_max (params->threshold, 1e-5f), details ? 30 * INK_DEGREE : 0,
                                   details ? 0.085f : 0,
                                    CLAMP (MIN (frame->scene->width, frame->scene->height) / 540, 1, 4) };
  g_autoptr (InkEdges) edges    = ink_edges_find (frame->scene, &options, frame->job);
  Analysis            *analysis = g_new0 (Analysis, 1);

  analysis->map = ink_edge_map_new (frame, edges, params->details);
  if (params->fill != FILL_NONE)
    analysis->palette = ink_palette_new (frame->scene, edges, frame->unit, frame->job);
  return analysis;
}

static void
free_analysis (gpointer data)
{
  Analysis *analysis = data;

  ink_edge_map_free (analysis->map);
  ink_palette_free (analysis->palette);
  g_free (analysis);
}

static gboolean
touches_subject (const InkScene *scene, const InkPalette *palette, InkVec at, float reach)
{
  for (int way = 0; way < 4; way++)
    {
      const int x = (int) ink_clamp (at.x + (way & 1 ? reach : -reach), 0, scene->width - 1);
      const int y = (int) ink_clamp (at.y + (way & 2 ? reach : -reach), 0, scene->height - 1);

      if (palette->zones[(gsize) y * scene->width + x] == INK_ZONE_SUBJECT)
        return TRUE;
    }
  return FALSE;
}

/* The backdrop's own lines are lighter than the subject's, and fade toward the margin with its fill. */
static void
soften_backdrop (InkMarks *lines, const InkFrame *frame, const InkPalette *palette)
{
  const Params *params = frame->params;

  for (guint i = 0; i < lines->strokes->len; i++)
    {
      const InkStroke *stroke   = ink_marks_stroke (lines, i);
      InkPoint        *points   = &g_array_index (lines->points, InkPoint, stroke->first);
      guint            touching = 0;

      for (guint k = 0; k < stroke->count; k++)
        touching += touches_subject (frame->scene, palette, points[k].at, 1 + 4 * frame->unit);
      for (guint k = 0; touching * 3 < stroke->count && k < stroke->count; k++)
        {
          points[k].width *= 0.8f;
          points[k].pressure *= 0.1f + 0.65f * ink_palette_presence (frame, &params->paint, points[k].at);
        }
    }
}

static gpointer
place (const InkFrame *frame, gconstpointer data)
{
  const Params     *params    = frame->params;
  const Analysis   *analysis  = data;
  Placement        *placement = g_new0 (Placement, 1);
  InkParticleParams loose     = params->particles;

  loose.density *= 0.4 * params->searching;
  loose.diffusions += 2;
  loose.force *= 1.6;
  loose.pull *= 0.4;
  placement->lines     = ink_particles_run (frame, analysis->map, &params->particles, frame->seed);
  placement->searching = ink_particles_run (frame, analysis->map, &loose, ink_hash (frame->seed, 1));
  if (analysis->palette)
    {
      soften_backdrop (placement->lines, frame, analysis->palette);
      soften_backdrop (placement->searching, frame, analysis->palette);
    }
  if (params->fill == FILL_SCRIBBLE)
    placement->scribble =
        ink_scribble (frame, analysis->palette, &params->paint, params->fill_angle, params->fill_spacing);
  if (params->fill == FILL_WASH)
    placement->wash = ink_watercolor (frame, analysis->palette, &params->paint, params->sky);
  return placement;
}

static void
free_placement (gpointer data)
{
  Placement *placement = data;

  ink_marks_unref (placement->lines);
  ink_marks_unref (placement->searching);
  ink_marks_unref (placement->scribble);
  ink_wash_unref (placement->wash);
  g_free (placement);
}

static void
add_lines (InkDrawing *drawing, const char *label, const InkFrame *frame, const InkPen *pen, const InkMarks *lines)
{
  const Params        *params = frame->params;
  g_autoptr (InkMarks) marks  = ink_pen_draw (pen, lines, frame->job);

  for (guint i = 0; i < marks->strokes->len; i++)
    {
      InkStroke *stroke = &g_array_index (marks->strokes, InkStroke, i);

      stroke->color = params->coloring == COLORING_OBJECTS ? ink_palette_deepen (stroke->color) : params->ink;
    }
  ink_drawing_add_marks (drawing, label, marks,
                         (InkMedium) { pen->params.grain, params->coloring == COLORING_OBJECTS });
}

/* With one pencil, a pale color is a light touch. */
static InkMarks *
in_one_color (const InkMarks *colored, InkRgb ink)
{
  InkMarks *marks = ink_marks_new ();

  for (guint i = 0; i < colored->strokes->len; i++)
    {
      InkStroke   stroke = *ink_marks_stroke (colored, i);
      const float touch  = 0.8f * (1 - ink_rgb_luma (stroke.color));

      stroke.color = ink;
      ink_marks_add (marks, stroke, ink_marks_points (colored, &stroke), stroke.count);
      for (guint k = marks->points->len - stroke.count; k < marks->points->len; k++)
        g_array_index (marks->points, InkPoint, k).pressure *= touch;
    }
  return marks;
}

static void
ink (const InkFrame *frame, gconstpointer data, InkDrawing *drawing)
{
  const Params    *params    = frame->params;
  const Placement *placement = data;
  const InkPen     pen       = ink_frame_pen (frame);
  InkPen           faint     = pen;

  if (placement->wash)
    ink_drawing_add_wash (drawing, N_ ("Wash"), placement->wash);
  if (placement->scribble)
    {
      const gboolean       monochrome = params->coloring == COLORING_MONOCHROME;
      g_autoptr (InkMarks) fill =
          monochrome ? in_one_color (placement->scribble, params->ink) : ink_marks_ref (placement->scribble);

      ink_drawing_add_marks (drawing, N_ ("Fill"), fill, (InkMedium) { pen.params.grain, ! monochrome });
    }
  faint.params.width *= 0.6;
  faint.params.opacity *= 0.6;
  faint.params.overshoot *= 2.2;
  if (params->searching > 0)
    add_lines (drawing, N_ ("Searching lines"), frame, &faint, placement->searching);
  add_lines (drawing, N_ ("Lines"), frame, &pen, placement->lines);
}

static gboolean
is_stateless (gconstpointer params, const InkSource *source)
{
  return ((const Params *) params)->fill != FILL_SCRIBBLE || ink_source_has_charts (source);
}

static const InkParamTable tables[] = { { params_table, 0 }, INK_COMMON_TABLES, { NULL } };

const InkStyle ink_style_sketch = {
  .schema         = { "sketch", sizeof (Params), tables, "line-width=2.8 overshoot=6 grain=0.7", presets },
  .title          = N_ ("Sketch"),
  .blurb          = N_ ("Draw a render as a sketch in colored pencil or watercolor"),
  .roles          = INK_SHAPE_ROLES,
  .needs          = INK_ROLE_BIT (INK_ROLE_COLOR) | INK_ROLE_BIT (INK_ROLE_DEPTH),
  .spare          = INK_ROLE_BIT (INK_ROLE_NORMAL) | INK_ROLE_BIT (INK_ROLE_ID),
  .is_stateless   = is_stateless,
  .analyze        = analyze,
  .free_analysis  = free_analysis,
  .place          = place,
  .free_placement = free_placement,
  .ink            = ink,
};
