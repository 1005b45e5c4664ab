/* Inking the hatching. Tone is judged on the clean lines; the pen's wobble comes last. */
#include "base/ink-noise.h"
#include "base/ink-random.h"
#include "features/ink-nesting.h"
#include "techniques/hatching/ink-hatching-layout.h"

/* Once the next family has started, a family still takes this share of any further darkness. */
#define OWN_SHARE 0.4f

/* In units. */
#define TAPER 18
#define LIFT 7

/* In spacings: a shorter stroke from one outline to another is a barb on a wire. */
#define LEAST_RUNG 1.5f

enum
{
  FOR_RANK = 20,
  FOR_DRIFT,
  FOR_LIFT
};

typedef struct
{
  const InkStreamlines    *streamlines;
  const InkHatchingParams *params;
  const InkMargins        *margins;
  int                      family;
  float                    unit, spacing, thinnest, widest; /* In the scene's pixels. */
  float                    crossing, fullest;               /* Densities. */
  float                    looseness;
  const InkPen            *pen;
} Work;

/* The share of the paper that this family is to cover, of @coverage in all. */
static float
share_of (const Work *work, float coverage)
{
  float rest = ink_density_of (coverage), own = 0;

  for (int family = 0; family <= work->family; family++)
    {
      own = ink_min (family + 1 == work->params->families ? rest
                                                          : ink_mix (ink_min (rest, work->crossing), rest, OWN_SHARE),
                     work->fullest);
      rest = ink_max (rest - ink_max (own, work->crossing), 0);
    }
  return 1 - expf (-own);
}

/* The order in which lines appear as the tone darkens, 0..1: every eighth, then those halfway between, and so on. */
static float
rank_of (int number)
{
  return ((number & 1) * 4 + (number & 2) + (number & 4) / 4.0f + 0.5f) / 8;
}

/* Noise with a wave of about @cell pixels that is fixed to the surface. Where that is stretched, one octave gives way
 * to the next. */
static float
noise_at (const InkFlowNote *note, guint32 seed, float cell, float time)
{
  const float level  = ink_clamp (note->octave - log2f (cell), -60, 60);
  const int   octave = ink_floor (level);
  float       waves[2];

  for (int k = 0; k < 2; k++)
    waves[k] =
        ink_noise_wiggle (ink_hash (seed, octave + k), ink_clamp (ldexpf (note->along, octave + k), -1e7f, 1e7f), time);
  return ink_mix (waves[0], waves[1], level - octave);
}

/* As a nested line fades, its neighbors widen, so that the tone stays. */
static InkPoint
judge_nested (const Work *work, InkVec at, const InkFlowNote *note)
{
  const float share  = share_of (work, note->need),
              wanted = ink_max (work->thinnest / ink_max (share, 1e-3f), work->spacing);
  const float own = ink_clamp (note->gap / wanted, 1e-3f, 1e6f), finest = ldexpf (own, -ilogbf (own / INK_LEAST_PITCH));
  const float fade = ink_nesting_fade (own) * ink_smoothstep (0.01f, 0.035f, share);
  const float width =
      ink_clamp (2 * finest * wanted * share / (1 + ink_nesting_fade (finest)), work->thinnest, work->widest);

  return (InkPoint) { at, width * ink_mix (1, fade, ink_saturate (3 * work->params->swell)),
                      fade - ink_mix (0.5f, 0.2f, ink_saturate (3 * work->params->swell)) };
}

/* In a shot the hand's unsteadiness is added here, since the pen would measure it from ends that move. */
static void
unsteady (const Work *work, const InkStroke *line, InkPoint *points)
{
  const InkPoint    *traced = ink_marks_points (work->streamlines->lines, line);
  const InkFlowNote *notes  = &g_array_index (work->streamlines->notes, InkFlowNote, line->first);

  for (guint n = 0; n < line->count; n++)
    if (points[n].pressure > -0.2f)
      {
        const InkVec right = ink_vec_right (
            ink_vec_unit (ink_vec_sub (traced[MIN (n + 2, line->count - 1)].at, traced[n - MIN (n, 2)].at)));

        points[n].at = ink_vec_step (points[n].at, right,
                                     work->pen->params.wobble * work->unit *
                                         noise_at (&notes[n], line->id, 150 * work->unit, work->pen->time));
        points[n].width *=
            notes[n].fade * ink_max (1 + 0.6f * work->pen->params.variation *
                                             (0.7f * ink_random_signed (line->id, FOR_LIFT) +
                                              noise_at (&notes[n], line->id + 1, 200 * work->unit, work->pen->time)),
                                     0.1f);
      }
}

/* Gives each point its width; and for its pressure, a number that is positive where the line shows. */
static void
judge (const Work *work, guint index, InkPoint *points)
{
  const InkStreamlines *streamlines = work->streamlines;
  const InkStroke      *line        = ink_marks_stroke (streamlines->lines, index);
  const InkPoint       *traced      = ink_marks_points (streamlines->lines, line);
  const float           rank        = streamlines->nested ? 0
                                                          : rank_of (g_array_index (streamlines->numbers, int, index)) +
                                               0.06f * ink_random_signed (line->id, FOR_RANK);
  const guint32         seed        = ink_hash (line->id, FOR_DRIFT);
  const InkFlowNote    *notes       = &g_array_index (streamlines->notes, InkFlowNote, line->first);
  float                 along       = streamlines->nested ? 0 : notes->along;

  for (guint n = 0; n < line->count; n++)
    {
      const float share = share_of (work, notes[n].need);
      const float drift = work->looseness * ink_noise (seed, along / (70 * work->unit), 0);

      points[n] = streamlines->nested
                      ? judge_nested (work, traced[n].at, &notes[n])
                      : (InkPoint) { traced[n].at, ink_clamp (share * notes[n].gap, work->thinnest, work->widest),
                                     share * work->spacing / work->thinnest - ink_max (rank + drift, 0.05f) };

      const float width = points[n].width;

      if (points[n].pressure > -0.2f)
        {
          const float room =
              ink_margins_room (work->margins, traced[n].at, width / 2 + work->spacing / 2, notes[n].need);

          points[n].width    = ink_clamp (2 * room, work->thinnest, width);
          points[n].pressure = ink_min (points[n].pressure, (room - work->thinnest / 2) / work->unit);
        }
      along += n + 1 < line->count ? ink_vec_distance (traced[n].at, traced[n + 1].at) : 0;
    }
}

/* A long line is drawn in several strokes, each of which the pen then shapes by itself. */
static void
add_strokes (InkMarks *marks, const Work *work, InkStroke stroke, InkPoint *points, guint count)
{
  const guint8 ends  = stroke.ends;
  const float  usual = ink_max (work->params->length, 4 * LIFT) * work->unit;
  float left = ink_points_length (points, count), wanted = usual * ink_random_range (stroke.id, FOR_LIFT, 0.3f, 1.2f);

  for (guint from = 0, to = 1; to < count; to++)
    {
      const float step = ink_vec_distance (points[to - 1].at, points[to].at);

      left -= step;
      wanted -= step;
      if (to + 1 < count &&
          (work->params->length == 0 || work->streamlines->in_shot || wanted > 0 || left < 0.25f * usual))
        continue;
      if (to + 1 < count)
        points[to].width = ink_mix (points[to].width, 0.6f * points[to].width, work->params->swell);
      stroke.ends =
          (from ? INK_START_MEETS : ends & INK_START_MEETS) | (to + 1 < count ? INK_END_MEETS : ends & INK_END_MEETS);
      ink_marks_add (marks, stroke, points + from, to + 1 - from);
      stroke.id = ink_hash (stroke.id, FOR_LIFT);
      wanted    = usual * ink_random_range (stroke.id, FOR_LIFT, 0.7f, 1.3f);
      from      = to;
    }
}

/* Short pieces read as dirt, and so do faint ones that are not much longer. */
static void
add_piece (InkMarks *marks, const Work *work, InkStroke stroke, GArray *piece)
{
  InkPoint   *points  = (InkPoint *) piece->data;
  const float length  = ink_points_length (points, piece->len);
  float       firmest = 0;

  for (guint n = 0; n < piece->len; n++)
    {
      firmest = ink_max (firmest, points[n].pressure);
      points[n].width /= work->unit;
      points[n].pressure = 1;
    }

  const float least = stroke.ends == (INK_START_MEETS | INK_END_MEETS) ? LEAST_RUNG : work->family ? 2.2f : 0.9f;

  if (length > (firmest > 0.6f ? least : firmest > 0.18f ? least + 1 : 6) * work->spacing)
    add_strokes (marks, work, stroke, points, piece->len);
  g_array_set_size (piece, 0);
}

static void
reveal (InkMarks *marks, guint index, gconstpointer data)
{
  const Work          *work   = data;
  const InkStroke     *line   = ink_marks_stroke (work->streamlines->lines, index);
  g_autofree InkPoint *points = g_new0 (InkPoint, line->count);
  g_autoptr (GArray)   piece  = ink_points_new ();
  InkStroke            stroke = { .id = line->id, .ends = line->ends & INK_START_MEETS };

  judge (work, index, points);
  if (work->streamlines->in_shot)
    unsteady (work, line, points);
  for (guint n = 0; n < line->count; n++)
    {
      const gboolean shows = points[n].pressure > 0;

      if (n > 0 && shows != (points[n - 1].pressure > 0))
        {
          const InkPoint cut = ink_point_mix (points[n - 1], points[n],
                                              points[n - 1].pressure / (points[n - 1].pressure - points[n].pressure));

          /* Close to the line's end it has met the margin of an outline. */
          const gboolean meets =
              shows ? n < 4 && line->ends & INK_START_MEETS : n + 4 > line->count && line->ends & INK_END_MEETS;

          g_array_append_val (piece, cut);
          if (shows)
            stroke = (InkStroke) { .id = ink_hash (line->id, n), .ends = meets ? INK_START_MEETS : 0 };
          else
            {
              stroke.ends |= meets ? INK_END_MEETS : 0;
              add_piece (marks, work, stroke, piece);
            }
        }
      if (shows)
        g_array_append_val (piece, points[n]);
    }
  stroke.ends |= line->ends & INK_END_MEETS;
  add_piece (marks, work, stroke, piece);
}

InkMarks *
ink_hatching_draw (const InkHatching *hatching, int family, const InkFrame *frame, const InkHatchingParams *params,
                   const InkMargins *margins)
{
  InkPen pen = ink_frame_pen (frame);
  /* Crossing lines start finer, and so come in close together; a few firm ones would make a plaid. */
  const float thinnest = params->width * pen.params.width * frame->unit * (family ? 1 - 0.4f * params->swell : 1) *
                         ink_mix (1, ink_square (hatching->fineness), params->swell);
  const float widest = ink_max (
      ink_mix (params->width * pen.params.width * frame->unit, 1.3f * hatching->spacing, params->swell), thinnest);
  const Work work = { &hatching->families[family],
                      params,
                      margins,
                      family,
                      frame->unit,
                      hatching->spacing,
                      thinnest,
                      widest,
                      ink_density_of (params->crossing),
                      ink_density_of (widest / hatching->spacing),
                      ink_min (pen.params.variation, 0.25f),
                      &pen };

  if (! work.streamlines->lines)
    return ink_marks_new ();

  g_autoptr (InkMarks) lines = ink_marks_build (work.streamlines->lines->strokes->len, reveal, &work, frame->job);

  pen.params.width = 1;
  pen.params.variation *= 0.6;
  pen.params.overshoot *= 0.3;
  pen.params.passes = 1;
  if (work.streamlines->in_shot)
    pen.params.wobble = pen.params.variation = pen.params.overshoot = 0;
  pen.taper_length = TAPER;
  pen.nearness     = NULL;
  return ink_pen_draw (&pen, lines, frame->job);
}

InkMargins *
ink_hatching_margins (const InkFrame *frame, const InkHatchingParams *params)
{
  return ink_margins_new (ink_features_lines (frame->features, frame->job)->chains, frame->scene,
                          frame->common->outlines.drawn * frame->common->pen.width * frame->unit,
                          params->halo * frame->unit);
}
