#include "techniques/fill/ink-scribble.h"

#include "base/ink-random.h"
#include "features/ink-anchors.h"

#define STROKES_IN_PATCH 13
#define MOST_SAMPLES 128

typedef enum
{
  COAT_BODY,    /* The thing's own color, with the side of the lead. */
  COAT_TEXTURE, /* The same, deeper, with its point. */
  COAT_SHADE,   /* Cooler, where there is shade. */
  COAT_DARKS,   /* Across the others, in deep shade. */
} CoatKind;

/* Lengths are multiples of the spacing. */
typedef struct
{
  CoatKind kind;
  InkZone  zone;
  float    turn, gap, width, length;
} Coat;

static const Coat coats[] = {
  { COAT_BODY, INK_ZONE_BACKDROP, 0, 1.25f, 1.7f, 44 },   { COAT_TEXTURE, INK_ZONE_BACKDROP, 3, 2.3f, 0.6f, 40 },
  { COAT_SHADE, INK_ZONE_BACKDROP, -3, 1.1f, 0.75f, 26 }, { COAT_DARKS, INK_ZONE_BACKDROP, 16, 1.4f, 0.6f, 20 },
  { COAT_BODY, INK_ZONE_SUBJECT, 0, 1, 1.3f, 19 },        { COAT_TEXTURE, INK_ZONE_SUBJECT, 8, 1.5f, 0.62f, 17 },
  { COAT_SHADE, INK_ZONE_SUBJECT, 18, 1.25f, 0.68f, 14 }, { COAT_DARKS, INK_ZONE_SUBJECT, -72, 1.5f, 0.6f, 13 },
};

/* One coat's patches lie in rows along its strokes, over a rectangle turned to hold the picture. */
typedef struct
{
  const Coat *coat;
  guint32     id;
  InkVec      along;
  float       gap, length;
  int         columns, rows;
  guint       first;
} Layout;

typedef struct
{
  const InkFrame      *frame;
  const InkPalette    *palette;
  const InkFillParams *params;
  float                spacing;
  GArray              *anchors; /* In a shot, those of all coats, with the coat as their number. */
  Layout               layouts[G_N_ELEMENTS (coats)];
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

static float
pressure_for (CoatKind kind, InkRgb color, float shade)
{
  const float depth = 1 - ink_rgb_luma (color);

  switch (kind)
    {
    case COAT_BODY:
      return 0.2f + 0.22f * depth + 0.42f * ink_smoothstep (0, 0.3f, shade);
    case COAT_TEXTURE:
      return 0.27f + 0.24f * depth + 0.5f * ink_smoothstep (0, 0.32f, shade);
    case COAT_SHADE:
      return ink_smoothstep (0.06f, 0.18f, shade) * (0.18f + 0.95f * shade);
    default:
      return ink_smoothstep (0.24f, 0.4f, shade) * (1.2f * shade);
    }
}

/* A pencil lets paper through, so its lead must be deeper than the color that it is to give. */
static InkRgb
lead_for (CoatKind kind, InkRgb color)
{
  const float  top = ink_max (ink_rgb_max (color), 1e-3f);
  const InkRgb hue = ink_rgb_scale (color, 1 / top), deep = { hue.r * hue.r, hue.g * hue.g, hue.b * hue.b };
  const InkRgb rich = ink_rgb_mix (hue, deep, 0.6f);

  switch (kind)
    {
    case COAT_BODY:
      return ink_rgb_scale (rich, top * (0.75f + 0.25f * top));
    case COAT_TEXTURE:
      return ink_rgb_scale (deep, top * (0.6f + 0.3f * top));
    case COAT_SHADE:
      return ink_rgb_mix (ink_rgb_scale (deep, 0.62f * top), (InkRgb) { 0.33f, 0.3f, 0.5f },
                          0.2f + 0.45f * ink_rgb_min (deep));
    default:
      return ink_rgb_mix (ink_rgb_scale (deep, 0.36f * top), (InkRgb) { 0.13f, 0.12f, 0.24f }, 0.45f);
    }
}

/* The pressure is 0 where this coat has no business. */
static Sample
take_sample (const Work *work, const Coat *coat, InkVec at)
{
  const InkScene      *scene  = work->frame->scene;
  const InkFillParams *params = work->params;

  if (at.x < 0 || at.y < 0 || at.x >= scene->width || at.y >= scene->height ||
      work->palette->zones[(gsize) at.y * scene->width + (int) at.x] != coat->zone)
    return (Sample) { { at } };

  const float *paint    = ink_plane_under (work->palette->colors, at);
  float        pressure = pressure_for (coat->kind, ink_rgb_at (paint), ink_min (paint[3] * params->shading, 0.7f)) *
                   params->strength * ink_scene_mask (scene, at);

  if (coat->zone == INK_ZONE_BACKDROP && pressure > 0)
    {
      const float presence = ink_zones_presence (work->frame->scene, at, params->margin, work->frame->seed);

      /* Shadows tie the subject to the ground, so they keep their weight when the rest is toned down. */
      pressure *= coat->kind >= COAT_SHADE ? ink_min (3 * params->backdrop, 1) * ink_min (4 * presence, 1)
                                           : 1.3f * params->backdrop * presence;
    }
  return (Sample) { { at, 0, pressure }, ink_rgb_at (paint) };
}

/* Adds the part of a stroke that lies on one color. Its ends fall a little short of the border, or a little over it. */
static void
add_run (InkMarks *marks, const Coat *coat, const Sample *samples, int count, InkVec step, InkStroke stroke)
{
  const guint32 id = stroke.id;
  InkPoint      points[MOST_SAMPLES + 2];
  InkRgb        sum  = { 0 };
  int           kept = 0;

  points[0] = samples[0].point;

  for (int i = 0; i < count; i++)
    {
      sum = (InkRgb) { sum.r + samples[i].color.r, sum.g + samples[i].color.g, sum.b + samples[i].color.b };
      if (i == 0 || i + 1 == count || i % 4 == 0 ||
          fabsf (samples[i + 1].point.pressure - points[kept - 1].pressure) > 0.14f)
        points[kept++] = samples[i].point;
    }
  if (kept == 1)
    points[kept++] = points[0];
  points[0].at        = ink_vec_step (points[0].at, step, -ink_random_range (id, FOR_START, -0.5f, 0.7f));
  points[kept - 1].at = ink_vec_step (points[kept - 1].at, step, ink_random_range (id, FOR_END, -0.5f, 0.7f));
  stroke.color        = lead_for (coat->kind, ink_rgb_scale (sum, 1.0f / count));
  ink_marks_add (marks, stroke, points, kept);
}

static void
add_stroke (InkMarks *marks, const Work *work, const Coat *coat, InkVec from, InkVec to, float bow, float force,
            guint32 id, const InkAnchor *anchor)
{
  const InkVec span  = ink_vec_sub (to, from);
  const int    count = (int) ink_clamp (ink_vec_length (span) / ink_max (0.6f * work->spacing, 1), 3, MOST_SAMPLES);
  Sample       samples[MOST_SAMPLES];
  int          start = 0;

  for (int i = 0; i <= count; i++)
    {
      const float t = (i + 0.5f) / count, arch = 4 * t * (1 - t);
      Sample      sample = { 0 };

      if (i < count)
        sample =
            take_sample (work, coat, ink_vec_step (ink_vec_step (from, span, t), ink_vec_right (span), bow * arch));

      /* It may not slide over what lies beside its own object. */
      const gboolean blank = sample.point.pressure < 0.03f ||
                             (anchor && ink_scene_object (work->frame->scene, sample.point.at) != anchor->object);

      if (i > start && (blank || ink_rgb_distance (sample.color, samples[start].color) > 0.17f))
        {
          add_run (marks, coat, samples + start, i - start, ink_vec_scale (span, 1.0f / count),
                   anchor ? (InkStroke) { .id = id, .anchored = TRUE, .anchor = anchor->at }
                          : (InkStroke) { .id = ink_hash (id, start) });
          start = i;
        }
      if (blank)
        {
          start = i + 1;
          continue;
        }

      const float body = ink_min (1.7f * arch, 1);

      sample.point.width = coat->width * work->spacing * ink_mix (0.35f, 1, body) * ink_mix (1, force, 0.6f) *
                           (0.8f + 0.35f * ink_min (sample.point.pressure, 1));
      sample.point.pressure =
          ink_saturate (sample.point.pressure * force * ink_mix (0.45f, 1, body) * (anchor ? anchor->fade : 1));
      samples[i] = sample;
    }
}

static void
add_patch (InkMarks *marks, guint index, gconstpointer data)
{
  const Work     *work   = data;
  const InkScene *scene  = work->frame->scene;
  const Layout   *layout = work->layouts + G_N_ELEMENTS (coats) - 1;

  while (layout->first > index)
    layout--;

  const int column      = (int) (index - layout->first) % layout->columns - layout->columns / 2,
            row         = (int) (index - layout->first) / layout->columns - layout->rows / 2;
  const guint32 id      = ink_hash_cell (layout->id, column, row);
  const float   breadth = STROKES_IN_PATCH * layout->gap, reach = layout->length + breadth;
  const InkVec  middle =
      ink_vec_step (ink_vec_step ((InkVec) { scene->width / 2.0f, scene->height / 2.0f }, layout->along,
                                  (column + ink_random (layout->id, row)) * layout->length),
                    ink_vec_right (layout->along), row * breadth);

  if (middle.x < -reach || middle.y < -reach || middle.x > scene->width + reach || middle.y > scene->height + reach)
    return;

  const InkVec along = ink_vec_turn (layout->along, ink_random_signed (id, FOR_TURN) *
                                                        ink_min (0.12f, 1.8f * layout->gap / layout->length));
  const float  bow   = -ink_random_range (id, FOR_BOW, 0.01f, 0.045f),
              force  = 1 + 0.1f * ink_random_signed (id, FOR_FORCE);

  /* One stroke more than fits, where it meets the next patch at an angle. */
  for (int k = 0; k <= STROKES_IN_PATCH; k++)
    {
      const guint32 own    = ink_hash (id, 100 + k);
      const float   across = (k - STROKES_IN_PATCH / 2.0f + 0.3f * ink_random_signed (own, FOR_PLACE)) * layout->gap,
                  zig      = (k % 2 ? 0.3f : -0.3f) * layout->gap;
      const InkVec center  = ink_vec_step (middle, ink_vec_right (along), across);
      const InkVec from =
          ink_vec_step (ink_vec_step (center, along, -layout->length * ink_random_range (own, FOR_START, 0.5f, 0.78f)),
                        ink_vec_right (along), zig);
      const InkVec to =
          ink_vec_step (ink_vec_step (center, along, layout->length * ink_random_range (own, FOR_END, 0.5f, 0.78f)),
                        ink_vec_right (along), -zig);

      add_stroke (marks, work, layout->coat, from, to, bow,
                  force * (k % STROKES_IN_PATCH ? 1 : 0.75f) * (1 + 0.2f * ink_random_signed (own, FOR_FORCE)), own,
                  NULL);
    }
}

/* In a shot, patches are small enough to follow a surface that turns. */
#define STROKES_ON_ANCHOR 3
#define LENGTH_ON_ANCHOR 0.42f

static void
add_anchored_patch (InkMarks *marks, guint index, gconstpointer data)
{
  const Work      *work   = data;
  const InkAnchor *anchor = &g_array_index (work->anchors, InkAnchor, index);
  const Layout    *layout = &work->layouts[anchor->number];
  const InkVec     along  = ink_vec_turn (layout->along, 0.07f * ink_random_signed (anchor->id, FOR_TURN));

  for (int k = 0; k < STROKES_ON_ANCHOR; k++)
    {
      const guint32 own    = ink_hash (anchor->id, 100 + k);
      const InkVec  center = ink_vec_step (
          anchor->at, ink_vec_right (along),
          (k - (STROKES_ON_ANCHOR - 1) / 2.0f + 0.3f * ink_random_signed (own, FOR_PLACE)) * 1.3f * layout->gap);

      add_stroke (marks, work, layout->coat,
                  ink_vec_step (center, along,
                                -LENGTH_ON_ANCHOR * layout->length * ink_random_range (own, FOR_START, 0.55f, 0.9f)),
                  ink_vec_step (center, along,
                                LENGTH_ON_ANCHOR * layout->length * ink_random_range (own, FOR_END, 0.55f, 0.9f)),
                  -0.02f, 1 + 0.2f * ink_random_signed (own, FOR_FORCE), own, anchor);
    }
}

static float
spacing_of (G_GNUC_UNUSED InkVec at, gconstpointer data)
{
  const Layout *layout = data;

  return sqrtf (STROKES_ON_ANCHOR * layout->gap * LENGTH_ON_ANCHOR * layout->length);
}

static InkMarks *
scribble_in_shot (Work *work)
{
  const InkFrame       *frame  = work->frame;
  g_autoptr (InkCharts) charts = ink_anchors_charts (frame->scene, frame->unit, frame->job);
  g_autoptr (GArray)    all = work->anchors         = g_array_new (FALSE, FALSE, sizeof (InkAnchor));
  GArray               *lists[G_N_ELEMENTS (coats)] = { NULL };

  INK_PARALLEL_FOR (frame->job, i, G_N_ELEMENTS (coats))
    lists[i] = ink_anchors_sow (frame->scene, charts,
                                &(InkSowing) { INK_FOR_SCRIBBLE + i, spacing_of ((InkVec) { 0 }, &work->layouts[i]),
                                               work->layouts[i].id, spacing_of, &work->layouts[i] });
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
  return ink_marks_build (all->len, add_anchored_patch, work, frame->job);
}

static gpointer
place (const InkFrame *frame, G_GNUC_UNUSED gconstpointer analysis)
{
  const InkFillParams *params  = frame->params;
  const InkPalette    *palette = ink_features_palette (frame->features, frame->job);
  const float          angle = params->angle, spacing = params->spacing;
  Work                 work  = { frame, palette, params, ink_max (spacing * frame->unit, 1.2f) };
  const float          width = frame->scene->width, height = frame->scene->height;
  guint                count = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (coats); i++)
    {
      const Coat *coat = &coats[i];
      /* The ground is drawn with nearly level strokes, which lay it flat. */
      const InkVec along = ink_vec_turn (
          (InkVec) { 1, 0 }, -(coat->turn + (coat->zone == INK_ZONE_SUBJECT ? angle : angle / 9)) * INK_DEGREE);
      Layout *layout = &work.layouts[i];

      *layout = (Layout) {
        coat,          ink_hash (frame->seed, 1000 + i), along, coat->gap * work.spacing, coat->length * work.spacing,
        .first = count
      };
      layout->columns = (int) ((width * fabsf (along.x) + height * fabsf (along.y)) / layout->length) + 5;
      layout->rows =
          (int) ((width * fabsf (along.y) + height * fabsf (along.x)) / (STROKES_IN_PATCH * layout->gap)) + 3;
      count += layout->columns * layout->rows;
    }
  return frame->scene->shot ? scribble_in_shot (&work) : ink_marks_build (count, add_patch, &work, frame->job);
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

  ink_drawing_add_marks (drawing, N_ ("Fill"), fill, (InkMedium) { frame->common->pen.grain, ! monochrome });
}

static gboolean
is_stateless (G_GNUC_UNUSED gconstpointer params, const InkSource *source)
{
  return ink_source_has_charts (source);
}

const InkTechnique ink_technique_scribble = {
  .place = place, .free_placement = (GDestroyNotify) ink_marks_unref, .ink = ink, .is_stateless = is_stateless
};
