#include "techniques/fill/ink-scribble.h"

#include "base/ink-random.h"
#include "features/ink-anchors.h"
#include "features/ink-directions.h"
#include "features/ink-focus.h"
#include "features/lines/ink-thickets.h"

#define MOST_SAMPLES 64

/* Strokes lie side by side in patches. In a shot those are smaller, to follow a surface that turns. */
#define IN_PATCH 6
#define IN_MOVING_PATCH 1
#define MOVING_LENGTH 0.45f

/* A stroke ends where the color has changed by this much, and is not made where it presses less than this. */
#define OTHER_COLOR 0.17f
#define LEAST_PRESSURE 0.05f

/* In units: what differs from both sides at this distance is fine. The broad coats give up this share to it. */
#define FINE_REACH 4.5f
#define MAKING_ROOM 0.65f

/* In radians: how far a patch is turned at random. */
#define SWAY 0.09f

/* Where there is to be no detail, strokes are so many times as broad. */
#define BLUNT 1.7f

/* The side of the lead lays down this share of a color. */
#define BODY 0.8f

/* The fill catches on the paper's tooth this much as the lines do. */
#define SMOOTHER 0.6f

/* In pixels: closer strokes would run together into a tint. */
#define LEAST_SPACING 1.2f

typedef enum
{
  COAT_BODY,    /* The thing's own color, with the side of the lead. */
  COAT_TEXTURE, /* The same, deeper, with its point. */
  COAT_SHADE,   /* Where the form turns from the light. */
  COAT_DARKS,   /* Across the others, in deep shade. */
  COAT_DETAIL,  /* With a sharp point, on what is too small for the others. */
} CoatKind;

/* Its turn from the form is in degrees. Lengths are multiples of the spacing. */
typedef struct
{
  CoatKind kind;
  InkZone  zone;
  float    turn, gap, width, length;
} Coat;

static const Coat coats[] = {
  { COAT_BODY, INK_ZONE_BACKDROP, 0, 1.25f, 1.7f, 40 },   { COAT_TEXTURE, INK_ZONE_BACKDROP, 3, 2.6f, 0.6f, 36 },
  { COAT_SHADE, INK_ZONE_BACKDROP, -2, 1.1f, 0.62f, 24 }, { COAT_DARKS, INK_ZONE_BACKDROP, 14, 1.6f, 0.55f, 18 },
  { COAT_BODY, INK_ZONE_SUBJECT, 0, 1.05f, 1.45f, 15 },   { COAT_TEXTURE, INK_ZONE_SUBJECT, 3, 1.9f, 0.55f, 17 },
  { COAT_SHADE, INK_ZONE_SUBJECT, 9, 1.55f, 0.5f, 15 },   { COAT_DARKS, INK_ZONE_SUBJECT, 42, 1.7f, 0.48f, 12 },
  { COAT_DETAIL, INK_ZONE_SUBJECT, 0, 0.34f, 0.42f, 6 },
};

typedef struct
{
  const InkFrame      *frame;
  const InkPalette    *palette;
  const InkFillParams *params;
  const InkPlane      *colors, *fine, *directions, *focus; /* The first has the scene's size. See find_fine(). */
  const InkPlane      *thickets;                           /* There the pencil goes every way. */
  InkRgb               shade;
  float                spacing, shortening;
  int                  in_patch;
  GArray              *anchors; /* Those of all coats, with the coat as their number. */
} Work;

typedef struct
{
  InkPoint point;
  InkRgb   color;
} Sample;

enum
{
  FOR_TURN,
  FOR_BOW,
  FOR_FORCE,
  FOR_START,
  FOR_END,
  FOR_PLACE
};

/* White takes no color, and the light keeps most of the paper. */
static float
pressure_for (CoatKind kind, InkRgb color, float shade)
{
  const float tinted = ink_smoothstep (0.95f, 0.72f, ink_rgb_min (color)), depth = 1 - ink_paint_value (color),
              matte  = ink_smoothstep (1.3f * INK_SHADE_SHINES, 0.3f * INK_SHADE_SHINES, shade),
              turned = ink_smoothstep (-0.1f, 2 * INK_SHADE_TURNS, shade);

  switch (kind)
    {
    case COAT_BODY:
      return tinted * matte * (0.3f + 0.3f * depth + 0.3f * turned);
    case COAT_TEXTURE:
      return tinted * matte * (0.2f + 0.4f * depth + 0.45f * turned);
    case COAT_SHADE:
      return ink_smoothstep (0.2f * INK_SHADE_TURNS, 1.3f * INK_SHADE_TURNS, shade) * (0.4f + 0.3f * shade);
    default:
      return 0.72f * ink_max (ink_smoothstep (0.7f * INK_SHADE_DEEP, 1.3f * INK_SHADE_DEEP, shade),
                              matte * ink_smoothstep (0.6f, 0.9f, depth + 0.1f * shade));
    }
}

/* A pencil lets paper through, so its lead must be deeper than the color that it is to give. A strong hue is shaded
 * mostly with itself. */
static InkRgb
lead_for (const Work *work, CoatKind kind, InkRgb color)
{
  const float  top     = ink_max (ink_rgb_max (color), 1e-3f);
  const InkRgb hue     = ink_rgb_scale (color, 1 / top),
               deep    = ink_rgb_mix (hue, (InkRgb) { hue.r * hue.r, hue.g * hue.g, hue.b * hue.b },
                                      ink_rgb_min (hue) + 0.3f);
  const float grayness = ink_square (ink_rgb_min (deep));

  switch (kind)
    {
    case COAT_BODY:
      return ink_rgb_mix ((InkRgb) { 1, 1, 1 }, color, BODY);
    case COAT_DETAIL:
      return ink_rgb_scale (color, 0.9f);
    case COAT_TEXTURE:
      return ink_rgb_scale (deep, ink_mix (0.14f, 0.92f, top));
    case COAT_SHADE:
      return ink_rgb_mix (ink_rgb_scale (deep, ink_mix (0.2f, 0.68f, top)),
                          ink_rgb_scale (work->shade, ink_mix (0.35f, 0.75f, top)), 0.1f + 0.8f * grayness);
    default:
      return ink_rgb_mix (ink_rgb_scale (deep, ink_mix (0.04f, 0.55f, top)),
                          ink_rgb_scale (work->shade, ink_mix (0.15f, 0.55f, top)), 0.2f + 0.6f * grayness);
    }
}

static gboolean
is_in_zone (const Work *work, const Coat *coat, InkVec at)
{
  const InkGrid *grid = work->palette->grid;

  return at.x >= 0 && at.y >= 0 && at.x < grid->fine->width && at.y < grid->fine->height &&
         work->palette->zones[(gsize) (at.y / grid->step) * grid->width + (int) (at.x / grid->step)] == coat->zone;
}

/* The pressure is 0 where this coat has no business. */
static Sample
take_sample (const Work *work, const Coat *coat, InkVec at)
{
  const InkScene      *scene  = work->frame->scene;
  const InkFillParams *params = work->params;

  if (! is_in_zone (work, coat, at))
    return (Sample) { { at } };

  const InkFour paint = *(const InkFour *) ink_plane_under (work->colors, at);
  const float   fine  = *ink_plane_under (work->fine, ink_vec_scale (at, 1.0f / work->palette->grid->step));
  float         pressure =
      (coat->kind == COAT_DETAIL
           ? fine * ink_smoothstep (0.95f, 0.5f, ink_rgb_min (ink_paint_color (paint)))
           : pressure_for (coat->kind, ink_paint_color (paint), ink_min (paint[3] * params->shading, 1.3f)) *
                 (1 - MAKING_ROOM * fine)) *
      params->strength * ink_scene_mask (scene, at);

  if (coat->zone == INK_ZONE_BACKDROP && pressure > 0)
    {
      const float presence = ink_zones_presence (scene, at, params->margin, work->frame->seed);

      /* Shadows tie the subject to the ground, so they keep their weight when the rest is toned down. */
      pressure *= coat->kind >= COAT_SHADE ? ink_min (3 * params->backdrop, 1) * ink_min (2 * presence, 1)
                                           : 1.3f * params->backdrop * presence;
    }
  return (Sample) { { at, 0, pressure }, ink_paint_color (paint) };
}

/* Adds the part of a stroke that lies on one color. Its ends fall a little short of the border, or a little over it. */
static void
add_run (InkMarks *marks, const Work *work, const Coat *coat, const Sample *samples, int count, InkVec step,
         InkStroke stroke)
{
  InkPoint points[MOST_SAMPLES + 2];
  InkRgb   sum  = { 0 };
  int      kept = 0;

  points[0] = samples[0].point;
  for (int i = 0; i < count; i++)
    {
      sum = (InkRgb) { sum.r + samples[i].color.r, sum.g + samples[i].color.g, sum.b + samples[i].color.b };
      if (i == 0 || i + 1 == count || i % 3 == 0 ||
          fabsf (samples[i + 1].point.pressure - points[kept - 1].pressure) > 0.14f)
        points[kept++] = samples[i].point;
    }
  if (kept == 1)
    points[kept++] = points[0];
  points[0].at        = ink_vec_step (points[0].at, step, -ink_random_range (stroke.id, FOR_START, -0.3f, 0.5f));
  points[kept - 1].at = ink_vec_step (points[kept - 1].at, step, ink_random_range (stroke.id, FOR_END, -0.3f, 0.5f));
  stroke.color        = lead_for (work, coat->kind, ink_rgb_scale (sum, 1.0f / count));
  ink_marks_add (marks, stroke, points, kept);
}

/* One stroke's course: an arc. */
typedef struct
{
  InkVec middle, way;
  float  back, ahead, bend; /* Lengths; and the curvature, to the right. */
  float  force, width;
} Arc;

static void
add_stroke (InkMarks *marks, const Work *work, const InkAnchor *anchor, const Arc *arc, guint32 id)
{
  const Coat     *coat   = &coats[anchor->number];
  const InkScene *scene  = work->frame->scene;
  const float     length = arc->back + arc->ahead;
  const int count = (int) ink_clamp (length / ink_max (ink_min (0.7f, coat->gap) * work->spacing, 1), 3, MOST_SAMPLES);
  Sample    samples[MOST_SAMPLES];
  int       start = 0;

  for (int i = 0; i <= count; i++)
    {
      const float  t = (i + 0.5f) / count, along = t * length - arc->back;
      const InkVec at     = ink_vec_step (ink_vec_step (arc->middle, arc->way, along), ink_vec_right (arc->way),
                                          arc->bend * along * along / 2);
      Sample       sample = i < count ? take_sample (work, coat, at) : (Sample) { 0 };

      /* In a shot, it may not slide over what lies beside its own object. */
      const gboolean blank =
          sample.point.pressure < LEAST_PRESSURE || (scene->shot && ink_scene_object (scene, at) != anchor->object);

      if (i > start && (blank || ink_rgb_distance (sample.color, samples[start].color) > OTHER_COLOR))
        {
          add_run (marks, work, coat, samples + start, i - start, ink_vec_scale (arc->way, length / count),
                   scene->shot ? (InkStroke) { .id = id, .anchored = TRUE, .anchor = anchor->at }
                               : (InkStroke) { .id = ink_hash (id, start) });
          start = i;
        }
      if (blank)
        {
          start = i + 1;
          continue;
        }

      const float body = ink_min (6 * t * (1 - t), 1);

      sample.point.width = arc->width * ink_mix (0.35f, 1, body) * (0.8f + 0.35f * ink_min (sample.point.pressure, 1));
      sample.point.pressure =
          ink_saturate (sample.point.pressure * arc->force * ink_mix (0.45f, 1, body) * anchor->fade);
      samples[i] = sample;
    }
}

/* The ground is drawn with nearly level strokes, which lay it flat. */
static InkVec
hand_of (const Work *work, const Coat *coat)
{
  return ink_vec_turn ((InkVec) { 1, 0 }, -work->params->angle / (coat->zone == INK_ZONE_SUBJECT ? 1 : 9) * INK_DEGREE);
}

static InkVec
way_at (const Work *work, const Coat *coat, InkVec at, InkVec heading)
{
  InkVec packed;

  if (coat->zone != INK_ZONE_SUBJECT || ! work->directions)
    return heading;
  ink_grid_sample (work->palette->grid, work->directions, at, &packed.x);
  return ink_direction_unpack (packed, heading);
}

static gboolean
is_wanted_near (const Work *work, const Coat *coat, InkVec at, float reach)
{
  for (int k = 0; k < 9; k++)
    if (take_sample (work, coat, ink_vec_step (at, ink_vec_way (k % 4), reach * ((k > 0) + (k > 4)) / 2))
            .point.pressure >= LEAST_PRESSURE)
      return TRUE;
  return FALSE;
}

static void
add_patch (InkMarks *marks, guint index, gconstpointer data)
{
  const Work      *work   = data;
  const InkAnchor *anchor = &g_array_index (work->anchors, InkAnchor, index);
  const Coat      *coat   = &coats[anchor->number];
  const float      leafy =
      work->thickets ? ink_saturate (ink_thickets_at (work->thickets, work->frame->unit, anchor->at)) : 0;
  const float half = work->shortening * coat->length * work->spacing / 2, gap = coat->gap * work->spacing;

  if (! is_wanted_near (work, coat, anchor->at, half))
    return;

  const InkVec form   = way_at (work, coat, anchor->at, hand_of (work, coat));
  const InkVec before = ink_vec_step (anchor->at, form, -half / 2), after = ink_vec_step (anchor->at, form, half / 2);
  const float  turning = ink_edges_between (work->palette->grid->fine, before, after)
                             ? 0
                             : ink_vec_cross (way_at (work, coat, before, form), way_at (work, coat, after, form));
  const InkVec way     = ink_vec_turn (form, (SWAY * (coat->zone == INK_ZONE_SUBJECT ? 1 : 0.3f) + leafy) *
                                                     ink_random_signed (anchor->id, FOR_TURN) -
                                                 coat->turn * INK_DEGREE);
  const float  blunt =
      ink_mix (BLUNT, 1, ink_focus_unmasked (work->focus, work->frame->scene, work->frame->unit, anchor->at));

  /* Patches that are turned against their rows would leave a pattern of gaps. */
  const InkVec hand   = ink_vec_turn (hand_of (work, coat), -coat->turn * INK_DEGREE);
  const float  astray = work->frame->scene->shot ? 0 : ink_min (4 * fabsf (ink_vec_cross (hand, way)), 1);

  /* One stroke more than fits, where it meets the next patch at an angle. */
  for (int k = 0; k <= work->in_patch; k++)
    {
      const guint32 own   = ink_hash (anchor->id, 100 + k);
      const float   force = 1 + 0.28f * ink_random_signed (own, FOR_FORCE);
      const Arc     arc   = { ink_vec_step (
                            ink_vec_step (anchor->at, hand, astray * half * ink_random_signed (own, FOR_TURN)),
                            ink_vec_right (work->frame->scene->shot ? way : hand),
                            (k - work->in_patch / 2.0f + 0.25f * ink_random_signed (own, FOR_PLACE)) * gap),
                              ink_vec_turn (way, (k % 2 ? 0.25f : -0.25f) * gap / half),
                              half * ink_random_range (own, FOR_START, 1.1f, 1.7f),
                              half * ink_random_range (own, FOR_END, 1.1f, 1.7f),
                              (ink_clamp (turning, -0.5f, 0.5f) + ink_random_range (anchor->id, FOR_BOW, 0.02f, 0.1f)) / half,
                              force / blunt * (k % work->in_patch ? 1 : 0.8f),
                              coat->width * work->spacing * ink_mix (1, force, 0.6f) * blunt };

      add_stroke (marks, work, anchor, &arc, own);
    }
}

static float
given_spacing (G_GNUC_UNUSED InkVec at, gconstpointer spacing)
{
  return *(const float *) spacing;
}

/* In staggered rows along the strokes, over a square that is turned to hold the picture. */
static GArray *
sow_on_page (const Work *work, const Coat *coat, guint32 seed)
{
  const InkScene *scene   = work->frame->scene;
  GArray         *anchors = g_array_new (FALSE, FALSE, sizeof (InkAnchor));
  const InkVec    along   = ink_vec_turn (hand_of (work, coat), -coat->turn * INK_DEGREE),
               middle     = { scene->width / 2.0f, scene->height / 2.0f };
  const float length = coat->length * work->spacing, breadth = IN_PATCH * coat->gap * work->spacing;
  const int   columns = (int) (ink_vec_length (middle) / length) + 2,
            rows      = (int) (ink_vec_length (middle) / breadth) + 1;

  for (int row = -rows; row <= rows; row++)
    for (int column = -columns; column <= columns; column++)
      {
        const InkVec at = ink_vec_step (ink_vec_step (middle, along, (column + ink_random (seed, row)) * length),
                                        ink_vec_right (along), row * breadth);

        if (fabsf (at.x - middle.x) < middle.x + length && fabsf (at.y - middle.y) < middle.y + length)
          g_array_append_val (anchors, ((InkAnchor) { at, ink_hash_cell (seed, column, row), 1 }));
      }
  return anchors;
}

static GArray *
sow (const Work *work)
{
  const InkFrame       *frame  = work->frame;
  g_autoptr (InkCharts) charts = frame->scene->shot ? ink_anchors_charts (frame->scene, frame->unit, frame->job) : NULL;
  GArray               *all = g_array_new (FALSE, FALSE, sizeof (InkAnchor)), *lists[G_N_ELEMENTS (coats)] = { NULL };

  INK_PARALLEL_FOR (frame->job, i, G_N_ELEMENTS (coats))
    {
      const float spacing = work->spacing * sqrtf (work->in_patch * coats[i].gap * work->shortening * coats[i].length);
      const guint32 seed  = ink_hash (frame->seed, 1000 + i);

      lists[i] = frame->scene->shot
                     ? ink_anchors_sow (frame->scene, charts,
                                        &(InkSowing) { INK_FOR_SCRIBBLE + i, spacing, seed, given_spacing, &spacing })
                     : sow_on_page (work, &coats[i], seed);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (coats); i++)
    {
      for (guint k = 0; lists[i] && k < lists[i]->len; k++)
        {
          InkAnchor anchor = g_array_index (lists[i], InkAnchor, k);

          anchor.number = i;
          g_array_append_val (all, anchor);
        }
      g_clear_pointer (&lists[i], g_array_unref);
    }
  return all;
}

/* On the grid: 1 where the @colors change faster than a broad stroke can follow. */
static InkPlane *
find_fine (const InkFrame *frame, const InkGrid *grid, const InkPlane *colors)
{
  InkPlane   *fine  = ink_grid_plane (grid, 1);
  const float reach = ink_max (FINE_REACH * frame->unit, 1);

  INK_PARALLEL_FOR (frame->job, row, grid->height)
    for (int column = 0; column < grid->width; column++)
      {
        const InkVec at  = ink_grid_place (grid, column, row);
        const InkRgb own = ink_rgb_at (ink_plane_under (colors, at));

        for (int axis = 0; axis < 2; axis++)
          *ink_plane_at (fine, column, row) = ink_max (
              *ink_plane_at (fine, column, row),
              ink_min (
                  ink_rgb_distance (
                      own, ink_rgb_at (ink_plane_under (colors, ink_vec_step (at, ink_vec_way (2 * axis), reach)))),
                  ink_rgb_distance (own, ink_rgb_at (ink_plane_under (colors, ink_vec_step (at, ink_vec_way (2 * axis),
                                                                                            -reach))))) > OTHER_COLOR);
      }
  ink_plane_blur (fine, FINE_REACH * frame->unit / grid->step, frame->job);
  for (gsize i = 0; i < ink_plane_pixels (fine); i++)
    fine->data[i] = ink_smoothstep (0.12f, 0.4f, fine->data[i]);
  return fine;
}

static gpointer
place (const InkFrame *frame, G_GNUC_UNUSED gconstpointer analysis)
{
  const InkFillParams *params  = frame->params;
  const InkPalette    *palette = ink_features_palette (frame->features, frame->job);
  const gboolean       moves   = frame->scene->shot != NULL;
  g_autoptr (InkPlane) coarse  = ink_fill_colors (frame, palette, params),
                       colors  = ink_fill_enlarge (frame, palette, coarse, params),
                       fine    = find_fine (frame, palette->grid, colors);

  /* In a shot, a stroke that followed the form would swing about as its surface turns. */
  g_autoptr (InkPlane) directions =
      moves ? NULL
            : ink_directions_of_sections (ink_features_relief (frame->features, frame->job),
                                          ink_vec_turn ((InkVec) { 1, 0 }, -params->angle * INK_DEGREE), frame->job);
  Work               work    = { frame,
                                 palette,
                                 params,
                                 colors,
                                 fine,
                                 directions,
                                 ink_features_focus (frame->features, frame->job),
                                 ink_features_lines (frame->features, frame->job)->thickets,
                                 ink_fill_mix (params, params->shade),
                                 ink_max (params->spacing * frame->unit * ink_features_lines (frame->features, frame->job)->fineness,
                                          LEAST_SPACING),
                moves ? MOVING_LENGTH : 1,
                moves ? IN_MOVING_PATCH : IN_PATCH };
  g_autoptr (GArray) anchors = work.anchors = sow (&work);

  return ink_marks_build (anchors->len, add_patch, &work, frame->job);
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
ink (const InkFrame *frame, gconstpointer scribble, InkDrawing *drawing)
{
  const gboolean       monochrome = ((const InkFillParams *) frame->params)->coloring == INK_COLORING_MONOCHROME;
  g_autoptr (InkMarks) fill       = monochrome ? in_one_color (scribble, frame->common->ink) : ink_marks_ref (scribble);

  ink_drawing_add_marks (drawing, N_ ("Fill"), fill, (InkMedium) { SMOOTHER * frame->common->pen.grain, ! monochrome });
}

static gboolean
is_stateless (G_GNUC_UNUSED gconstpointer params, const InkSource *source)
{
  return ink_source_has_charts (source);
}

const InkTechnique ink_technique_scribble = {
  .place = place, .free_placement = (GDestroyNotify) ink_marks_unref, .ink = ink, .is_stateless = is_stateless
};
