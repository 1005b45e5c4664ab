#include "drawing/ink-pen.h"

#include "base/ink-noise.h"
#include "drawing/ink-medium.h"

#define PEN .stage = INK_STAGE_PEN, .section = N_ ("Pen")

/* clang-format off */
const InkParam ink_pen_params[] = {
  { "line-width", INK_DOUBLE (InkPenParams, width), .initial = "2.4", .legal = { 0.05, 200 }, .slider = { 0.3, 12 },
    .stage = INK_STAGE_PEN, .label = N_("Line _width"), .help = N_("The width of a line, in pixels times the scale") },
  { "medium", INK_CHOICE (InkPenParams, medium, ink_medium_choices), .initial = "pen", PEN,
    .label = N_("Medium"), .help = N_("What the strokes are drawn with") },
  { "brush", INK_TEXT (InkPenParams, brush), .holds = INK_HOLDS_BRUSH, .initial = "", PEN,
    .label = N_("MyPaint brush"), .help = N_("A brush to draw with in place of the medium: its name in GIMP’s brush folders, or a .myb file") },
  { "wobble", INK_DOUBLE (InkPenParams, wobble), .initial = "0.6", .legal = { 0, 100 }, .slider = { 0, 6 }, PEN,
    .label = N_("Wobble"), .help = N_("How far the hand strays from its line, in pixels times the scale") },
  { "taper", INK_DOUBLE (InkPenParams, taper), .initial = "0.8", .legal = { 0, 1 }, PEN,
    .label = N_("Taper"), .help = N_("How much a stroke thins toward its ends") },
  { "variation", INK_DOUBLE (InkPenParams, variation), .initial = "0.25", .legal = { 0, 1 }, PEN,
    .label = N_("Pressure variation"), .help = N_("How much the pressure changes between strokes and along them") },
  { "width-by-distance", INK_DOUBLE (InkPenParams, by_distance), .initial = "0", .legal = { 0, 1 }, PEN,
    .label = N_("Width by distance"), .help = N_("How much thinner far lines are than near ones") },
  { "width-by-light", INK_DOUBLE (InkPenParams, by_light), .initial = "0", .legal = { 0, 1 }, PEN,
    .label = N_("Width by light"), .help = N_("How much heavier an outline is on the side that faces away from the light") },
  { "overshoot", INK_DOUBLE (InkPenParams, overshoot), .initial = "0", .legal = { 0, 200 }, .slider = { 0, 30 }, PEN,
    .label = N_("Overshoot"), .help = N_("How far a stroke may run on past its end, in pixels times the scale") },
  { "opacity", INK_DOUBLE (InkPenParams, opacity), .initial = "1", .legal = { 0, 1 }, PEN,
    .label = N_("Opacity"), .help = N_("How much pigment one stroke lays down") },
  { "grain", INK_DOUBLE (InkPenParams, grain), .initial = "0", .legal = { 0, 1 }, PEN,
    .label = N_("Grain"), .help = N_("How much the paper’s tooth breaks up a stroke: 0 for ink, 1 for a soft pencil") },
  { "passes", INK_INT (InkPenParams, passes), .initial = "1", .legal = { 1, 6 }, PEN,
    .label = N_("Repeats"), .help = N_("How many times each line is drawn, each time a little differently") },
  { "dash", INK_DOUBLE (InkPenParams, dash), .initial = "0", .legal = { 0, 500 }, .slider = { 0, 40 }, PEN,
    .label = N_("Dash"), .help = N_("The length of a dash, in pixels times the scale, or 0 for unbroken lines") },
  { "dash-gap", INK_DOUBLE (InkPenParams, dash_gap), .initial = "6", .legal = { 1, 500 }, .slider = { 1, 40 }, PEN,
    .label = N_("Dash gap"), .help = N_("The gap between dashes, in pixels times the scale") },
  { "nib", INK_DOUBLE (InkPenParams, nib), .initial = "0", .legal = { 0, 1 }, PEN,
    .label = N_("Flat nib"), .help = N_("How flat the nib is: 0 is round, and 1 a calligrapher’s chisel") },
  { "nib-angle", INK_DOUBLE (InkPenParams, nib_angle), .initial = "40", .legal = { -90, 90 }, PEN,
    .label = N_("Nib angle"), .help = N_("The direction in which a flat nib draws its thinnest line, in degrees") },
  { NULL },
};
/* clang-format on */

/* The longest wave of the wobble, and of the changes in pressure, in units. */
#define WOBBLE_CELL 150
#define PRESSURE_CELL 45

enum
{
  FOR_OVERSHOOT,
  FOR_PRESSURE = 2,
  FOR_WOBBLE,
  FOR_SWELL,
  FOR_PASS
};

typedef struct
{
  const InkPen   *pen;
  const InkMarks *lines;
} Work;

static gboolean
is_loop (const InkStroke *line)
{
  return line->closed || line->ends & INK_NO_ENDS;
}

/* Adds points that run straight on from @end, away from @inner. They come outward, or if @reversed, inward. */
static void
run_on (GArray *out, InkPoint end, InkVec inner, float length, float step, gboolean reversed)
{
  const InkVec direction = ink_vec_unit (ink_vec_sub (end.at, inner));
  const int    steps     = (int) ink_min (ceilf (length / step), 12);

  for (int k = 1; k <= steps; k++)
    {
      InkPoint point = end;

      point.at = ink_vec_step (end.at, direction, length * (reversed ? steps + 1 - k : k) / steps);
      g_array_append_val (out, point);
    }
}

/* Returns how far it has run on before the start. */
static float
extend (GArray *out, const InkPen *pen, const InkStroke *line, const InkPoint *points)
{
  const guint last = line->count - 1, inner = MIN (last, 2);
  const float whole = line->before + ink_points_length (points, line->count) + line->after;
  const float most  = is_loop (line) ? 0 : ink_min (pen->params.overshoot * pen->unit, whole);
  const float head  = line->before > 0 ? 0 : most * ink_random_range (line->id, FOR_OVERSHOOT, 0.1f, 1);
  const float tail  = line->after > 0 ? 0 : most * ink_random_range (line->id, FOR_OVERSHOOT + 1, 0.1f, 1);

  run_on (out, points[0], points[inner].at, head, 4 * pen->unit, TRUE);
  g_array_append_vals (out, points, line->count);
  run_on (out, points[last], points[last - inner].at, tail, 4 * pen->unit, FALSE);
  return head;
}

/* 0 at the ends of a stroke and 1 in its body. A hand lands faster than it lifts. */
static float
swell (const InkPen *pen, const InkStroke *line, float along, float length)
{
  if (pen->taper_length <= 0)
    return sqrtf (ink_max (sinf (INK_PI * sqrtf (along / length * sqrtf (along / length))), 0));

  const float reach = ink_min (pen->taper_length * pen->unit, 0.45f * length);
  const float lead  = pen->params.overshoot > 0 ? 0 : 0.5f;
  const float t     = ink_saturate (ink_min (along / (0.7f * reach) + (line->ends & INK_START_MEETS ? lead : 0),
                                             (length - along) / reach + (line->ends & INK_END_MEETS ? lead : 0)));

  return t * (2 - t);
}

static float
wobble_at (const InkPen *pen, const InkStroke *line, float along, float length)
{
  const guint32 seed = ink_hash (line->id, FOR_WOBBLE);
  const float   cell = WOBBLE_CELL * pen->unit, wave = ink_noise_wiggle (seed, along / cell, pen->time);

  /* A loop must come back to where it started. */
  return is_loop (line) ? ink_mix (wave, ink_noise_wiggle (seed, (along - length) / cell, pen->time), along / length)
                        : wave;
}

static float
weight_at (const InkPen *pen, InkVec at, InkVec right)
{
  const float on_right    = *ink_plane_under (pen->nearness, ink_vec_step (at, right, pen->reach));
  const float on_left     = *ink_plane_under (pen->nearness, ink_vec_step (at, right, -pen->reach));
  const float nearer      = ink_max (on_right, on_left);
  const float outward     = ink_clamp (60 * (on_left - on_right) / (nearer + 1e-30f), -1, 1);
  const float by_distance = nearer > 0 ? ink_clamp (powf (nearer / pen->typical, 0.8f), 0.2f, 1.7f) : 1;

  return ink_mix (1, by_distance, pen->params.by_distance) *
         (1 - 0.75f * pen->params.by_light * outward * ink_vec_dot (right, pen->light));
}

void
ink_pen_weigh (const InkPen *pen, InkPoint *points, guint count, gboolean closed)
{
  if (! pen->nearness || (pen->params.by_distance == 0 && pen->params.by_light == 0))
    return;

  g_autofree float *weights = g_new0 (float, count);

  for (guint i = 0; i < count; i++)
    weights[i] = weight_at (
        pen, points[i].at,
        ink_vec_right (ink_vec_unit (ink_vec_sub (points[MIN (i + 1, count - 1)].at, points[i - (i > 0)].at))));
  ink_points_smooth (points, weights, count, closed, 7 * pen->unit);
  for (guint i = 0; i < count; i++)
    points[i].width *= weights[i];
}

static float
field_at (const InkPen *pen, guint32 purpose, InkVec place, float cell)
{
  const guint32 seed   = ink_hash (pen->seed, purpose);
  const InkVec  turned = ink_vec_scale ((InkVec) { 0.8f * place.x + 0.6f * place.y, 0.8f * place.y - 0.6f * place.x },
                                        1 / (cell * pen->unit));

  return 0.7f * (ink_noise_wiggle (seed, turned.x, pen->time) + ink_noise_wiggle (seed + 9, turned.y, pen->time));
}

/* Gives the points of one pass their final place, width and pressure. */
static void
shape (const InkPen *pen, const InkStroke *line, int pass, float head, InkPoint *points, guint count)
{
  const InkPenParams *params   = &pen->params;
  const float         length   = ink_max (line->before + ink_points_length (points, count) + line->after, 1e-6f);
  const float         wobble   = (params->wobble + (pass > 0) * (0.5f + 0.6f * params->width)) * pen->unit;
  const float         own      = ink_random_signed (line->id, FOR_PRESSURE);
  const InkVec        nib      = ink_vec_turn ((InkVec) { 1, 0 }, -params->nib_angle * INK_DEGREE);
  InkVec              previous = line->closed ? points[count - 2].at : points[0].at;
  const InkVec        beyond   = line->closed ? points[1].at : points[count - 1].at;
  float               along    = line->before;

  for (guint i = 0; i < count; i++)
    {
      InkPoint    *point   = &points[i];
      const InkVec tangent = ink_vec_unit (ink_vec_sub (i + 1 < count ? points[i + 1].at : beyond, previous));

      along += i ? ink_vec_distance (previous, point->at) : 0;
      previous = point->at;

      const float body  = is_loop (line) || count == 1 || params->taper == 0
                              ? 1
                              : ink_mix (1, swell (pen, line, ink_min (along, length), length), params->taper);
      const float drift = ink_noise (
          ink_hash (line->id, FOR_SWELL),
          (is_loop (line) ? ink_min (along, length - along) : along - head) / (PRESSURE_CELL * pen->unit), pen->time);
      const InkVec place = pen->place_in_field ? pen->place_in_field (pen->data, point->at) : point->at;
      const float  swing =
          pen->place_in_field ? 1.3f * field_at (pen, 3 * pass, place, 4 * PRESSURE_CELL) : 0.7f * own + drift;
      const float force = ink_max (1 + params->variation * swing, 0.1f) * (pass > 0 ? 0.6f : 1);

      point->width *= params->width * pen->unit * force * ink_mix (0.1f, 1, body) *
                      ink_mix (1, 0.15f + 1.3f * fabsf (ink_vec_cross (tangent, nib)), params->nib);
      /* Ink is as dark in a thin line as in a thick one; a pencil is not. */
      point->pressure = ink_saturate (point->pressure * params->opacity *
                                      ink_mix (1, force * ink_mix (0.3f, 1, body), ink_saturate (2 * params->grain)));
      if (wobble > 0 && pen->place_in_field)
        point->at = ink_vec_step (point->at,
                                  (InkVec) { field_at (pen, 3 * pass + 1, place, WOBBLE_CELL),
                                             field_at (pen, 3 * pass + 2, place, WOBBLE_CELL) },
                                  wobble);
      else if (wobble > 0)
        point->at =
            ink_vec_step (point->at, ink_vec_right (tangent), wobble * wobble_at (pen, line, along - head, length));
    }
}

/* The pattern is stretched a little, so that a line starts and ends with a dash. */
static void
add_dashed (InkMarks *marks, const InkPen *pen, InkStroke stroke, const InkPoint *points, guint count)
{
  const float        length = ink_points_length (points, count);
  const float        dash = pen->params.dash * pen->unit, gap = ink_max (pen->params.dash_gap * pen->unit, 1);
  const float        spare   = stroke.closed ? 0 : gap;
  const int          dashes  = MAX (1, (int) lroundf ((length + spare) / (dash + gap)));
  const float        stretch = length / (dashes * (dash + gap) - spare);
  g_autoptr (GArray) piece   = ink_points_new ();
  float              passed  = 0;
  guint              i       = 0;

  stroke.closed = FALSE;
  for (int turn = 0; turn < 2 * dashes; turn++)
    {
      const int   whole  = turn / 2;
      const float target = stretch * (whole * (dash + gap) + turn % 2 * dash);

      for (; i + 2 < count && passed + ink_vec_distance (points[i].at, points[i + 1].at) < target; i++)
        {
          passed += ink_vec_distance (points[i].at, points[i + 1].at);
          if (turn % 2)
            g_array_append_val (piece, points[i + 1]);
        }

      const InkPoint cut =
          ink_point_mix (points[i], points[i + 1],
                         ink_saturate ((target - passed) / ink_vec_distance (points[i].at, points[i + 1].at)));

      g_array_append_val (piece, cut);
      if (turn % 2)
        {
          ink_marks_add (marks, stroke, (InkPoint *) piece->data, piece->len);
          g_array_set_size (piece, 0);
        }
    }
}

static void
draw_line (InkMarks *marks, guint index, gconstpointer data)
{
  const Work        *work   = data;
  const InkPen      *pen    = work->pen;
  InkStroke          line   = *ink_marks_stroke (work->lines, index);
  g_autoptr (GArray) points = ink_points_new ();

  line.id = pen->place_in_field ? pen->seed : line.id;

  for (int pass = 0; pass < pen->params.passes; pass++, line.id = ink_hash (line.id, FOR_PASS))
    {
      g_array_set_size (points, 0);

      const float head = extend (points, pen, &line, ink_marks_points (work->lines, &line));

      ink_pen_weigh (pen, (InkPoint *) points->data, points->len, line.closed);
      shape (pen, &line, pass, head, (InkPoint *) points->data, points->len);
      if (pen->params.dash > 0 && points->len > 1)
        add_dashed (marks, pen, line, (InkPoint *) points->data, points->len);
      else
        ink_marks_add (marks, line, (InkPoint *) points->data, points->len);
    }
}

InkMarks *
ink_pen_draw (const InkPen *pen, const InkMarks *lines, const InkJob *job)
{
  return ink_marks_build (lines->strokes->len, draw_line, &(Work) { pen, lines }, job);
}
