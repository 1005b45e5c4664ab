#include "techniques/foliage/ink-arcs.h"

#include "base/ink-random.h"

#define MOST_STEPS 12
#define MOST_SAMPLES (MOST_STEPS * INK_PRIMITIVE_POINTS)

/* In units: a primitive of a smaller radius is drawn with a finer pen. */
#define SMALL 7

/* In full shade the threshold is this share of its own. */
#define SHADE_SHARE 0.03f

/* Where the plant chooses its mark, each has a threshold of its own, as a multiple of the user's. */
static const float strictnesses[INK_PRIMITIVE_AUTO] = { [INK_PRIMITIVE_LEAF]    = 1.8f,
                                                        [INK_PRIMITIVE_NEEDLES] = 0.13f,
                                                        [INK_PRIMITIVE_FROND]   = 0.2f,
                                                        [INK_PRIMITIVE_BLOSSOM] = 0.12f };

typedef struct
{
  const InkCanopy        *canopy;
  const InkFrame         *frame;
  const InkFoliageParams *params;
} Work;

typedef enum
{
  HIDDEN,
  BLANK, /* In sight, but not standing out. */
  INNER,
  RIM,
} State;

typedef struct
{
  InkVec   at;
  float    down; /* The y of its outward normal. */
  gboolean is_vertex;
  State    state;
} Sample;

static float
shade_of (const Work *work, const InkPrimitive *primitive)
{
  return work->params->shadow * primitive->shade;
}

static State
state_of (const Work *work, guint32 index, InkVec at, InkVec outward, State before)
{
  const InkCanopy    *canopy = work->canopy;
  const InkPrimitive *own    = ink_canopy_primitive (canopy, index);
  const float         pixel  = 1 / canopy->fineness;
  const InkSplat      here   = ink_canopy_at (canopy, ink_vec_step (at, outward, -0.4f * pixel)),
                 behind      = ink_canopy_at (canopy, ink_vec_step (at, outward, 1.1f * pixel));

  if (here.index != index && (here.index ? here.height > own->height : here.height + 2.5f * own->radius > own->height))
    return HIDDEN;
  if (behind.index == index || behind.height > own->height)
    return behind.index == index ? before : BLANK;

  /* A chink is no rim. */
  const InkSplat beyond =
      behind.index ? behind : ink_canopy_at (canopy, ink_vec_step (at, outward, 0.2f * own->radius + 2 * pixel));
  const gboolean is_rim          = ! beyond.index || ink_canopy_primitive (canopy, beyond.index)->crown != own->crown;
  const gboolean is_within_clump = ! is_rim && ink_canopy_primitive (canopy, beyond.index)->clump == own->clump;
  const float    by_shade        = powf (SHADE_SHARE, shade_of (work, own) * sqrtf (shade_of (work, own))) *
                         (is_within_clump ? 1.5f : 0.85f) *
                         (work->params->primitive == INK_PRIMITIVE_AUTO ? strictnesses[own->kind] : 1);

  /* Closed discs look like grapes, so a top is drawn only where it is that of a whole clump. */
  const float on_top =
      own->kind == INK_PRIMITIVE_DISC ? ink_max (2 * by_shade, 0.8f * sqrtf (sqrtf (by_shade))) * 1.3f : 2 * by_shade;
  const float strictness = outward.y < 0 ? ink_mix (by_shade, on_top, ink_smoothstep (0.1f, -0.6f, outward.y))
                                         : by_shade * (1 - 0.5f * outward.y);

  if (! is_rim && work->params->lower_only && outward.y < 0)
    return BLANK;
  return ! ink_canopy_stands_out (canopy, work->frame, own, beyond, strictness) ? BLANK : is_rim ? RIM : INNER;
}

static int
walk (const Work *work, guint32 index, const InkShape *shape, Sample samples[MOST_SAMPLES])
{
  int count = 0;

  for (int i = 0; i < INK_PRIMITIVE_POINTS; i++)
    {
      const InkVec from = shape->outline[i], to = shape->outline[(i + 1) % INK_PRIMITIVE_POINTS],
                   outward = ink_vec_right (ink_vec_unit (ink_vec_sub (from, to)));
      const int steps      = (int) ink_clamp (ink_vec_distance (from, to) * work->canopy->fineness, 1, MOST_STEPS);

      for (int k = 0; k < steps; k++, count++)
        {
          const InkVec at = ink_vec_mix (from, to, (float) k / steps);

          samples[count] = (Sample) { at, outward.y, k == 0,
                                      state_of (work, index, at, outward, count ? samples[count - 1].state : BLANK) };
        }
    }

  /* A break of a pixel or two is only the buffer's coarseness. */
  for (int i = 0; i < count; i++)
    if (samples[i].state == BLANK && samples[(i + count - 1) % count].state >= INNER &&
        MAX (samples[(i + 1) % count].state, samples[(i + 2) % count].state) >= INNER)
      samples[i].state = INNER;
  return count;
}

/* Each primitive is drawn a little off its place. */
static InkVec
loosen (const Work *work, const InkPrimitive *own, InkVec at)
{
  const float  amount = work->params->looseness;
  const InkVec shift  = { ink_random_signed (own->id, 10), ink_random_signed (own->id, 11) };

  return ink_vec_add (ink_vec_step (own->at, shift, 0.2f * amount * own->radius),
                      ink_vec_turn (ink_vec_sub (at, own->at), 0.3f * amount * ink_random_signed (own->id, 12)));
}

static float
width_of (const Work *work, const InkPrimitive *own, float down, gboolean is_rim)
{
  const float shade = shade_of (work, own),
              lower = work->params->underline * ink_max (down, 0) * sqrtf (ink_max (down, 0));

  return (0.55f + 0.12f * is_rim + 0.3f * shade + (0.42f + 0.5f * shade) * lower) * powf (own->reach, -0.3f) *
         ink_clamp (own->radius / (SMALL * work->frame->unit), 0.5f, 1);
}

/* Returns the number of samples drawn. Short arcs are dirt, unless they are part of the rim. */
static int
add_arc (InkMarks *marks, const Work *work, const InkPrimitive *own, const Sample *samples, int count, int first,
         int length)
{
  InkPoint points[MOST_SAMPLES + 1];
  int      used = 0, rims = 0;

  for (int i = 0; i < length; i++)
    rims += samples[(first + i) % MAX (count, 1)].state == RIM;

  const float least = ink_mix (0.22f, 0.1f, shade_of (work, own)) * count;

  if (length < (rims > 1 ? ink_max (0.3f * least, 3) : ink_max (least, 3)))
    return 0;
  for (int i = 0; i <= length; i++)
    {
      const Sample *sample = &samples[(first + i) % MAX (count, 1)];

      if (sample->is_vertex || i == 0 || i == length)
        points[used++] = (InkPoint) { loosen (work, own, sample->at), width_of (work, own, sample->down, rims > 1), 1 };
    }
  ink_marks_add (marks,
                 (InkStroke) { .id   = ink_hash (own->id, work->frame->scene->shot ? 0 : first),
                               .ends = rims > 1 ? INK_START_MEETS | INK_END_MEETS : 0 },
                 points, used);
  return length;
}

static void
add_rib (InkMarks *marks, const Work *work, guint32 index, const InkShape *shape)
{
  const InkPrimitive *own = ink_canopy_primitive (work->canopy, index);
  InkPoint            points[9];
  int                 count = 0;

  for (int i = 0; i < 9; i++)
    {
      const float  t    = i / 8.0f;
      const InkVec pull = ink_vec_mix (ink_vec_mix (shape->rib[0], shape->rib[2], 0.5f), shape->rib[1], 2);
      const InkVec at   = ink_vec_mix (ink_vec_mix (shape->rib[0], pull, t), ink_vec_mix (pull, shape->rib[2], t), t);

      if (ink_canopy_at (work->canopy, at).index == index)
        points[count++] = (InkPoint) { loosen (work, own, at), 0.7f * width_of (work, own, 0, FALSE), 1 };
      else if (count)
        break;
    }
  if (count > 3)
    ink_marks_add (marks, (InkStroke) { .id = own->id }, points, count);
}

/* A needle is one stroke, from where it comes into sight to its tip, if that stands out. */
static void
add_needles (InkMarks *marks, const Work *work, guint32 index, const InkShape *shape)
{
  const InkPrimitive *own = ink_canopy_primitive (work->canopy, index);

  for (int tip = 2; tip < INK_PRIMITIVE_POINTS; tip += 3)
    {
      const InkVec root = shape->outline[0], end = shape->outline[tip], way = ink_vec_unit (ink_vec_sub (end, root));
      const InkVec aside = ink_vec_scale (ink_vec_right (way), tip == 2 ? -1 : 1),
                   flank = ink_vec_step (ink_vec_mix (root, end, 0.7f), aside, 0.2f * own->radius);

      /* The outermost two also mark the crown's top. */
      const gboolean is_flank =
          (tip == 2 || tip + 3 >= INK_PRIMITIVE_POINTS) && state_of (work, index, flank, aside, BLANK) == RIM;
      const State state =
          is_flank ? RIM : state_of (work, index, ink_vec_step (end, way, 0.5f / work->canopy->fineness), way, INNER);
      const float first = is_flank ? 0.1f : ink_mix (0.5f, 0.3f, shade_of (work, own));
      float       from  = 1;

      while (from > first && ink_canopy_at (work->canopy, ink_vec_mix (root, end, from - 0.05f)).height <= own->height)
        from -= 0.05f;

      const float    width = 1.1f * width_of (work, own, 0.5f * way.y, state == RIM);
      const InkPoint inner = { loosen (work, own, ink_vec_mix (root, end, from)), width, 1 },
                     outer = { loosen (work, own, end), 0.45f * width, 1 };

      if (state >= INNER && from < 0.8f)
        ink_marks_add (marks, (InkStroke) { .id = ink_hash (own->id, tip), .ends = INK_START_MEETS },
                       (InkPoint[]) { inner, ink_point_mix (inner, outer, 0.4f), outer }, 3);
    }
}

/* A rib, and leaflets that slant from it toward the tip. */
static void
add_frond (InkMarks *marks, const Work *work, guint32 index, const InkShape *shape)
{
  const InkPrimitive *own   = ink_canopy_primitive (work->canopy, index);
  const float         width = width_of (work, own, 0.3f, TRUE);
  int                 drawn = 0;

  for (int i = 3; i + 2 < INK_PRIMITIVE_POINTS; i++)
    {
      const int    back    = MAX (MIN (i, INK_PRIMITIVE_POINTS - i) - 2, 1);
      const InkVec root    = ink_vec_mix (shape->outline[back], shape->outline[INK_PRIMITIVE_POINTS - back], 0.5f),
                   tip     = shape->outline[i];
      const InkPoint inner = { loosen (work, own, root), 1.2f * width, 1 },
                     outer = { loosen (work, own, tip), 0.4f * width, 1 };

      if (ink_canopy_at (work->canopy, root).index != index ||
          state_of (work, index, tip, ink_vec_unit (ink_vec_sub (tip, root)), INNER) < INNER)
        continue;
      ink_marks_add (marks, (InkStroke) { .id = ink_hash (own->id, i), .ends = INK_START_MEETS },
                     (InkPoint[]) { inner, ink_point_mix (inner, outer, 0.4f), outer }, 3);
      drawn++;
    }
  if (drawn > INK_PRIMITIVE_POINTS / 5)
    add_rib (marks, work, index, shape);
}

static void
draw_primitive (InkMarks *marks, guint item, gconstpointer data)
{
  const Work         *work = data;
  const InkPrimitive *own  = ink_canopy_primitive (work->canopy, item + 1);

  if (! work->params->by_mask && ink_scene_mask (work->frame->scene, own->at) <= ink_random (own->id, 13))
    return;

  const InkShape shape = ink_primitive_shape (own, work->params);

  if (own->kind == INK_PRIMITIVE_NEEDLES || own->kind == INK_PRIMITIVE_FROND)
    {
      if (! own->backing)
        (own->kind == INK_PRIMITIVE_FROND ? add_frond : add_needles) (marks, work, item + 1, &shape);
      return;
    }

  Sample    samples[MOST_SAMPLES];
  const int count = walk (work, item + 1, &shape, samples);
  int       start = 0, drawn = 0;

  for (int i = 0; own->backing && i < count; i++)
    samples[i].state = samples[i].state == RIM ? RIM : BLANK;
  while (start < count && samples[start].state >= INNER)
    start++;
  for (int i = 0, length = 0; i <= count; i++)
    if (i < count && samples[(start + i) % count].state >= INNER)
      length++;
    else
      {
        drawn += add_arc (marks, work, own, samples, count, start + i - length, length);
        length = 0;
      }
  if (own->backing || drawn < 0.55f * count)
    return;
  if (own->kind == INK_PRIMITIVE_LEAF)
    add_rib (marks, work, item + 1, &shape);
  if (own->kind == INK_PRIMITIVE_BLOSSOM && ink_canopy_at (work->canopy, own->at).index == item + 1)
    ink_marks_add (marks, (InkStroke) { .id = own->id },
                   &(InkPoint) { loosen (work, own, own->at), 1.3f * width_of (work, own, 0, TRUE), 1 }, 1);
}

static InkMarks *
draw_with_pen (const Work *work, InkMarksFunc func, float taper)
{
  g_autoptr (InkMarks) lines = ink_marks_build (work->canopy->primitives->len, func, work, work->frame->job);
  InkPen               pen   = ink_frame_pen (work->frame);

  pen.nearness     = NULL;
  pen.taper_length = 9;
  pen.params.taper *= taper;
  pen.params.overshoot *= 0.2;
  pen.params.wobble *= 0.5;
  return ink_pen_draw (&pen, lines, work->frame->job);
}

InkMarks *
ink_arcs_draw (const InkCanopy *canopy, const InkFrame *frame)
{
  return draw_with_pen (&(Work) { canopy, frame, frame->params }, draw_primitive, 1);
}

/* The share of the ring around it where something stands before it. */
static float
hidden_share (const InkCanopy *canopy, const InkPrimitive *own)
{
  int hidden = 0;

  for (int k = 0; k < 16; k++)
    hidden += ink_canopy_at (canopy, ink_vec_step (own->at, ink_vec_turn ((InkVec) { 1, 0 }, 2.4f * k),
                                                   own->radius * (0.5f + k / 18.0f)))
                  .height > own->height;
  return hidden / 16.0f;
}

/* All lines lie on one ruling, so that those of neighbors run on; but in a shot they move with their primitive. */
static void
hatch_primitive (InkMarks *marks, guint item, gconstpointer data)
{
  const Work         *work = data;
  const InkPrimitive *own  = ink_canopy_primitive (work->canopy, item + 1);
  const float         dark = 0.85f * shade_of (work, own) + 0.41f * hidden_share (work->canopy, own) -
                     0.05f * logf (own->reach) + 0.4f * (work->params->darks - 1);
  const float unit = work->frame->unit * powf (own->reach, -0.3f), gap = ink_max (3.9f * work->frame->unit, 1),
              step   = 1 / work->canopy->fineness;
  const InkVec along = ink_vec_turn ((InkVec) { 1, 0 }, -55 * INK_DEGREE), across = ink_vec_right (along);
  const float  middle = work->frame->scene->shot ? 0 : ink_vec_dot (own->at, across), reach = 2 * own->radius;

  if (dark < 0.8f || (own->kind == INK_PRIMITIVE_NEEDLES && work->params->primitive == INK_PRIMITIVE_AUTO) ||
      work->params->darks == 0 || (! work->params->by_mask && ink_scene_mask (work->frame->scene, own->at) < 0.5f))
    return;

  const float width = ink_mix (1.05f, 4.1f, ink_square (ink_saturate ((dark - 0.8f) / 0.27f))) * unit /
                      work->frame->unit / work->frame->common->pen.width;

  for (int line = (int) ceilf ((middle - reach) / gap); line * gap < middle + reach; line++)
    {
      const InkVec base = ink_vec_step (own->at, across, line * gap - middle);

      for (int k = (int) (-reach / step), length = 0; (k - 1) * step < reach; k++)
        if (k * step < reach && ink_canopy_at (work->canopy, ink_vec_step (base, along, k * step)).index == item + 1)
          length++;
        else
          {
            const InkPoint from = { ink_vec_step (base, along, (k - length) * step), width, 1 },
                           to   = { ink_vec_step (base, along, (k - 1) * step), width, 1 };

            if (length * step > 2 * unit + step)
              ink_marks_add (marks,
                             (InkStroke) { .id = ink_hash (own->id, line), .ends = INK_START_MEETS | INK_END_MEETS },
                             (InkPoint[]) { from, ink_point_mix (from, to, 0.5f), to }, 3);
            length = 0;
          }
    }
}

InkMarks *
ink_arcs_hatch (const InkCanopy *canopy, const InkFrame *frame)
{
  return draw_with_pen (&(Work) { canopy, frame, frame->params }, hatch_primitive, 0.5f);
}

InkShading *
ink_arcs_as_pixels (const InkCanopy *canopy, const InkFrame *frame)
{
  const InkFoliageParams *params = frame->params;
  const float             reach  = ink_max (0.6f * frame->common->pen.width * frame->unit, 1);
  g_autoptr (InkPlane)    colors = ink_plane_new (frame->scene->width, frame->scene->height, 4);
  g_autoptr (GArray)      seams  = g_array_new (FALSE, FALSE, sizeof (InkSeam));

  INK_PARALLEL_FOR (frame->job, y, colors->height)
    for (int x = 0; x < colors->width; x++)
      {
        const InkVec  at    = { x + 0.5f, y + 0.5f };
        const guint32 index = ink_canopy_at (canopy, at).index;
        gboolean      inked = FALSE;

        for (int way = 0; index && way < 4 - params->lower_only; way++)
          {
            const InkSplat behind = ink_canopy_at (
                canopy,
                ink_vec_step (
                    at, (InkVec) { (way == 0) - (way == 1), (way == 2) * (1 + 0.6f * params->underline) - (way == 3) },
                    reach));

            inked |= behind.index != index &&
                     ink_canopy_stands_out (canopy, frame, ink_canopy_primitive (canopy, index), behind, 1);
          }
        inked &= params->by_mask || ink_scene_mask (frame->scene, at) > 0.5f;
        *(InkRgb *) ink_plane_at (colors, x, y) = inked ? frame->common->ink : (InkRgb) { 1, 1, 1 };
        ink_plane_at (colors, x, y)[3]          = inked;
      }
  return ink_shading_new (colors, seams);
}
