/* Laying out the lines. ink-hatching-strokes.c inks them. */
#include "techniques/hatching/ink-hatching-layout.h"

#include "base/ink-random.h"
#include "features/ink-anchors.h"
#include "features/ink-finishes.h"
#include "features/ink-isolines.h"
#include "features/ink-uv-directions.h"

#define LEAST_COVERAGE 0.008f

/* The slant of a right hand's strokes. */
#define HAND (42 * INK_DEGREE)

static const InkChoice direction_choices[] = {
  { "auto", N_ ("Automatic") },
  { "u", N_ ("Along U") },
  { "v", N_ ("Along V") },
  { "curvature", N_ ("Around the form") },
  { "light", N_ ("Along equal shade") },
  { "angle", N_ ("At a fixed angle") },
  { NULL },
};

const char *const ink_hatching_labels[INK_MOST_FAMILIES] = { N_ ("Hatching"), N_ ("Cross-hatching"),
                                                             N_ ("Deep shade") };

#define HATCHING .section = N_ ("Hatching")

/* clang-format off */
const InkParam ink_hatching_params[] = {
  { "spacing", INK_DOUBLE (InkHatchingParams, spacing), .initial = "4.7", .legal = { 2, 200 }, .slider = { 2.5, 20 },
    .stage = INK_STAGE_PLACE,
    .label = N_("_Spacing"), .help = N_("The distance between the closest lines, in pixels times the scale") },
  { "direction", INK_CHOICE (InkHatchingParams, direction, direction_choices), .initial = "auto", .stage = INK_STAGE_PLACE,
    .label = N_("_Direction"), .help = N_("Where the lines run. Automatic is along U on surfaces with sound UVs, and else at a slant that bows with the form") },
  { "angle", INK_DOUBLE (InkHatchingParams, angle), .initial = "45", .legal = { -90, 90 }, .stage = INK_STAGE_PLACE,
    .only_if = "direction=angle", HATCHING,
    .label = N_("Angle"), .help = N_("The fixed direction, in degrees from level") },
  { "families", INK_INT (InkHatchingParams, families), .initial = "2", .legal = { 1, INK_MOST_FAMILIES },
    .stage = INK_STAGE_PLACE, HATCHING,
    .label = N_("Directions"), .help = N_("How many sets of lines cross in the darkest places") },
  { "cross-angle", INK_DOUBLE (InkHatchingParams, cross_angle), .initial = "52", .legal = { -90, 90 },
    .stage = INK_STAGE_PLACE, .only_if = "families=2|3", HATCHING,
    .label = N_("Cross angle"), .help = N_("The angle at which they cross, in degrees") },
  { "crossing", INK_DOUBLE (InkHatchingParams, crossing), .initial = "0.27", .legal = { 0, 0.9 },
    .stage = INK_STAGE_PLACE, .only_if = "families=2|3", HATCHING,
    .label = N_("Cross from"), .help = N_("The share of the paper that one set of lines covers before the next starts") },
  { "hatch-width", INK_DOUBLE (InkHatchingParams, width), .initial = "0.22", .legal = { 0.05, 10 }, .slider = { 0.1, 1.5 },
    .stage = INK_STAGE_PEN, HATCHING,
    .label = N_("Finest mark"), .help = N_("The width of the finest line or dot, as a multiple of the pen’s. Lighter tones get fewer marks") },
  { "swell", INK_DOUBLE (InkHatchingParams, swell), .initial = "1", .legal = { 0, 1 }, .stage = INK_STAGE_PEN, HATCHING,
    .label = N_("Swell"), .help = N_("How far marks may widen in the dark. At 0 all have one width, and tone comes from their number") },
  { "stroke-length", INK_DOUBLE (InkHatchingParams, length), .initial = "170", .legal = { 0, 5000 }, .slider = { 0, 400 },
    .stage = INK_STAGE_PEN, HATCHING,
    .label = N_("Stroke length"), .help = N_("How far the pen runs before it is lifted, in pixels times the scale; 0 for never") },
  { "halo", INK_DOUBLE (InkHatchingParams, halo), .initial = "1.8", .legal = { 0, 50 }, .slider = { 0, 10 },
    .stage = INK_STAGE_PEN, HATCHING,
    .label = N_("Halo"), .help = N_("The bare paper behind an edge that hides something, in pixels times the scale") },
  { NULL },
};
/* clang-format on */

/* The backdrop lies level, a pane has slanted streaks, and a vessel upright ones. */
static void
follow_conventions (const InkFrame *frame, const InkRelief *relief, InkPlane *directions)
{
  g_autofree guint8   *finishes = ink_finishes_find (frame->scene, relief->grid, frame->job);
  const guint8        *zones    = ink_features_zones (frame->features, frame->job);
  g_autoptr (InkPlane) panes    = ink_finishes_panes (relief, finishes, frame->job),
                       upright  = panes ? ink_directions_of_sections (relief, (InkVec) { 0, -1 }, frame->job) : NULL;

  for (guint cell = 0; cell < ink_plane_pixels (directions); cell++)
    {
      const InkVec at = ink_grid_place_of (relief->grid, cell);

      if (panes && upright && finishes[cell] == INK_OBJECT_GLASS)
        ((InkVec *) directions->data)[cell] =
            ink_vec_mix (((InkVec *) upright->data)[cell], ink_direction_pack (INK_STREAKS), panes->data[cell]);
      else if (ink_zone_at (zones, frame->scene, at) == INK_ZONE_BACKDROP)
        ((InkVec *) directions->data)[cell] = (InkVec) { 1, 0 };
    }
}

static InkPlane *
find_directions (const InkFrame *frame, const InkRelief *relief, const InkHatchingParams *params, const InkPlane *tone)
{
  if (params->direction == INK_DIRECTION_ANGLE)
    return ink_directions_at_angle (relief, params->angle * INK_DEGREE);
  if (params->direction == INK_DIRECTION_LIGHT)
    return ink_directions_of_shade (relief, tone, frame->job);
  if (params->direction == INK_DIRECTION_CURVATURE)
    return ink_directions_of_curvature (relief, frame->job);

  /* A hand's slant belongs to the page, so in a shot it would slide over a surface that turns. */
  const gboolean choosy     = params->direction == INK_DIRECTION_AUTO && ! frame->scene->shot;
  InkPlane      *directions = choosy
                                  ? ink_directions_of_sections (relief, ink_vec_turn ((InkVec) { 1, 0 }, -HAND), frame->job)
                                  : ink_directions_of_curvature (relief, frame->job);

  if (frame->scene->uv)
    ink_directions_take_uv (relief, directions, frame->scene->uv, params->direction == INK_DIRECTION_V, choosy,
                            frame->job);
  if (choosy)
    follow_conventions (frame, relief, directions);
  return directions;
}

InkStreamlines
ink_hatching_trace (InkFlow flow, const InkScene *scene, const InkCharts *charts, InkVec mix, const InkJob *job)
{
  flow.scene = scene->shot ? scene : NULL;
  return charts ? ink_isolines_trace (&flow, charts, mix, job) : ink_streamlines_trace (&flow, job);
}

typedef struct
{
  const InkFrame          *frame;
  const InkHatchingParams *params;
  const InkCharts         *charts;
  InkFlow                  flow; /* That of the first. */
  int                      index;
  InkStreamlines          *lines;
} Family;

static gpointer
trace_family (gpointer data)
{
  const Family            *family  = data;
  const InkHatchingParams *params  = family->params;
  const gboolean           along_v = params->direction == INK_DIRECTION_V;
  const int                index   = family->index;
  InkFlow                  flow    = family->flow;
  /* The third lies halfway between the other two, in the wider of their gaps. */
  const float          angle  = index == 1 ? params->cross_angle : 90 + params->cross_angle / 2;
  g_autoptr (InkPlane) turned = index && flow.directions
                                    ? ink_directions_turn (flow.relief, flow.directions, angle * INK_DEGREE,
                                                           params->direction != INK_DIRECTION_ANGLE, family->frame->job)
                                    : NULL;

  flow.directions = turned ? turned : flow.directions;
  flow.least      = ink_max (1 - powf (1 - params->crossing, index), LEAST_COVERAGE);
  flow.seed       = ink_hash (family->frame->seed, 50 + index);
  flow.purpose    = params->purpose + index;
  *family->lines =
      ink_hatching_trace (flow, family->frame->scene, family->charts,
                          index ? (InkVec) { 3 - 2 * index, 1 } : (InkVec) { along_v, ! along_v }, family->frame->job);
  return NULL;
}

InkHatching *
ink_hatching_place (const InkFrame *frame, const InkRelief *relief, const InkHatchingParams *params,
                    const InkPlane *tone, const InkPlane *coverage)
{
  g_autoptr (InkCharts) charts = frame->scene->shot ? ink_anchors_charts (frame->scene, frame->unit, frame->job) : NULL;
  g_autoptr (InkPlane)  first  = charts ? NULL : find_directions (frame, relief, params, tone);
  InkHatching          *hatching = g_new0 (InkHatching, 1);
  Family                families[INK_MOST_FAMILIES];
  InkErrand            *errands[INK_MOST_FAMILIES] = { NULL };

  hatching->fineness = ink_features_lines (frame->features, frame->job)->fineness;
  hatching->spacing  = ink_max (params->spacing * frame->unit * hatching->fineness, 1);
  for (int i = params->families - 1; i >= 0; i--)
    {
      families[i] = (Family) { frame,  params,
                               charts, { relief, first, coverage, .spacing = hatching->spacing },
                               i,      &hatching->families[i] };
      if (i > 0)
        errands[i] = ink_errand_start (frame->job->threads, trace_family, &families[i]);
      else
        trace_family (&families[i]);
    }
  for (int i = 1; i < params->families; i++)
    ink_errand_finish (errands[i]);
  return hatching;
}

void
ink_hatching_free (InkHatching *hatching)
{
  for (int family = 0; hatching && family < INK_MOST_FAMILIES; family++)
    ink_streamlines_clear (&hatching->families[family]);
  g_free (hatching);
}
