#include "techniques/foliage/ink-canopy.h"

#include "base/ink-memory.h"

#define BAND 40
#define MOST_PIXELS 4e6f

/* Heights become distances as under this lens, in units, so that a threshold means the same under any. */
#define USUAL_FOCAL 1760

/* In radii: a bough that the render shows stays in sight, unless the primitive is well before it. */
#define BOUGH_LEAD 2.5f

static int
compare_floats (gconstpointer a, gconstpointer b)
{
  return (*(const float *) a > *(const float *) b) - (*(const float *) a < *(const float *) b);
}

static void
splat_row (const InkCanopy *canopy, const InkShape *shape, guint32 index, int y)
{
  const InkPrimitive *primitive = ink_canopy_primitive (canopy, index);
  const float         level     = (y + 0.5f) / canopy->fineness;
  InkSplat           *row       = canopy->splats + (gsize) y * canopy->width;
  float               crossings[INK_PRIMITIVE_POINTS];
  int                 count = 0;

  for (int i = 0; i < INK_PRIMITIVE_POINTS; i++)
    {
      const InkVec a = shape->outline[i], b = shape->outline[(i + 1) % INK_PRIMITIVE_POINTS];

      if ((a.y < level) != (b.y < level))
        crossings[count++] =
            ink_clamp (ink_mix (a.x, b.x, (level - a.y) / (b.y - a.y)) * canopy->fineness + 0.5f, 0, canopy->width);
    }
  qsort (crossings, count, sizeof (float), compare_floats);
  for (int i = 0; i + 1 < count; i += 2)
    for (int x = (int) crossings[i]; x < (int) crossings[i + 1]; x++)
      if (primitive->height > row[x].height + (row[x].index ? 0 : BOUGH_LEAD * primitive->radius))
        row[x] = (InkSplat) { primitive->height, index };
}

static void
fill_band (const InkCanopy *canopy, const InkFrame *frame, int top, int bottom)
{
  for (int y = top; y < bottom; y++)
    {
      const InkVec start    = { 0, (y + 0.5f) / canopy->fineness };
      const float *room     = ink_plane_under (canopy->crowns->room, start),
                  *nearness = ink_plane_under (frame->scene->depth.nearness, start);

      for (int x = 0; x < canopy->width; x++)
        {
          const int column = MIN ((int) ((x + 0.5f) / canopy->fineness), frame->scene->width - 1);

          canopy->splats[(gsize) y * canopy->width + x].height =
              room[column] > 0 ? -G_MAXFLOAT : ink_crowns_height (canopy->crowns, nearness[column]);
        }
    }
  for (guint32 index = 1; index <= canopy->primitives->len; index++)
    {
      const InkPrimitive *primitive = ink_canopy_primitive (canopy, index);
      const int           from = (int) ink_max ((primitive->at.y - 2.1f * primitive->radius) * canopy->fineness, top);
      const int to = (int) ink_min ((primitive->at.y + 2.1f * primitive->radius) * canopy->fineness + 1, bottom);

      if (from >= to)
        continue;

      const InkShape shape = ink_primitive_shape (primitive, frame->params);

      for (int y = from; y < to; y++)
        splat_row (canopy, &shape, index, y);
    }
}

InkCanopy *
ink_canopy_new (const InkFrame *frame, const InkCrowns *crowns, GArray *primitives)
{
  const InkScene *scene = frame->scene;
  const float     fineness =
      ink_clamp (ink_min (1 / frame->unit, sqrtf (MOST_PIXELS / scene->width / scene->height)), 1, 3);
  InkCanopy *canopy = g_new (InkCanopy, 1);

  *canopy =
      (InkCanopy) { crowns, primitives, fineness, (int) (scene->width * fineness), (int) (scene->height * fineness) };
  canopy->splats = ink_alloc_large ((gsize) canopy->width * canopy->height, sizeof (InkSplat));
  INK_PARALLEL_FOR (frame->job, band, canopy->height / BAND + 1)
    fill_band (canopy, frame, band * BAND, MIN ((band + 1) * BAND, canopy->height));
  return canopy;
}

void
ink_canopy_free (InkCanopy *canopy)
{
  g_array_unref (canopy->primitives);
  g_free (canopy->splats);
  g_free (canopy);
}

/* The nearest leaves are at 1, and what is eleven times as far is at the ratio. */
static float
buffer_value_of (const InkFrame *frame, float height)
{
  const float ratio = ((const InkFoliageParams *) frame->params)->depth_ratio;
  const float reach =
      expf (ink_clamp (-height / (USUAL_FOCAL * MIN (frame->scene->width, frame->scene->height) / 1080.0f), -1, 30));

  return ink_depth_buffer_value (reach < 1 ? reach : 1 + (ratio - 1) * (reach - 1) / 10, ratio);
}

gboolean
ink_canopy_stands_out (const InkCanopy *canopy, const InkFrame *frame, const InkPrimitive *own, InkSplat behind,
                       float strictness)
{
  const InkFoliageParams *params = frame->params;

  if (! behind.index || ink_canopy_primitive (canopy, behind.index)->crown != own->crown)
    return behind.height < own->height;
  if (params->in_percent)
    return own->height - behind.height > strictness * params->percent / 100 * own->span;
  return buffer_value_of (frame, behind.height) - buffer_value_of (frame, own->height) > strictness * params->threshold;
}

typedef struct
{
  const InkCanopy *canopy;
  const InkMarks  *marks;
  float            margin;
} Clipping;

/* Along a crown's border, only the outline of what stands before the leaves is real. */
static gboolean
is_hidden (const Clipping *clipping, InkVec at)
{
  const InkCrowns *crowns = clipping->canopy->crowns;
  const InkSplat   splat  = ink_canopy_at (clipping->canopy, at);
  float            solid = 0, leaf = 0;

  if (! splat.index && *ink_plane_under (crowns->room, at) <= -clipping->margin)
    return FALSE;
  for (int k = 0; k < 8; k++)
    {
      const InkVec near     = ink_vec_step (at, ink_vec_way (k % 4), clipping->margin * (k < 4 ? 1 : 2.5f));
      const float  nearness = *ink_plane_under (crowns->nearness, near);

      solid = k < 4 && *ink_plane_under (crowns->room, near) <= 0 ? ink_max (solid, nearness) : solid;
      leaf  = *ink_plane_under (crowns->leafy, near) > 0 ? ink_max (leaf, nearness) : leaf;
    }
  return solid <= 1.01f * leaf || (splat.index && splat.height > ink_crowns_height (crowns, solid)) ||
         (leaf == 0 && ! splat.index && ! ink_crowns_lie_behind (crowns, at, solid));
}

static void
clip_stroke (InkMarks *marks, guint index, gconstpointer data)
{
  const Clipping    *clipping = data;
  InkStroke          stroke   = *ink_marks_stroke (clipping->marks, index);
  const InkPoint    *points   = ink_marks_points (clipping->marks, &stroke);
  g_autoptr (GArray) piece    = ink_points_new ();

  for (guint i = 0; i < stroke.count; i++)
    {
      const int steps = i ? 1 + (int) ink_min (ink_vec_distance (points[i - 1].at, points[i].at), 100) : 1;

      for (int k = 1; k <= steps; k++)
        {
          const InkPoint point  = ink_point_mix (points[i - (i > 0)], points[i], (float) k / steps);
          const gboolean hidden = is_hidden (clipping, point.at);

          if (hidden ? piece->len > 0 : k == steps || piece->len == 0)
            g_array_append_val (piece, point);
          if (hidden && ink_points_length ((InkPoint *) piece->data, piece->len) > 3 * clipping->margin + 2)
            ink_marks_add (marks, (InkStroke) { .id = stroke.id, stroke.color }, (InkPoint *) piece->data, piece->len);
          if (hidden)
            {
              g_array_set_size (piece, 0);
              stroke.closed = FALSE;
            }
        }
    }
  if (piece->len > MIN (stroke.count - 1, 2))
    ink_marks_add (marks, stroke, (InkPoint *) piece->data, piece->len);
}

InkMarks *
ink_canopy_clip (const InkCanopy *canopy, const InkMarks *marks, float margin, const InkJob *job)
{
  return ink_marks_build (marks->strokes->len, clip_stroke, &(Clipping) { canopy, marks, margin }, job);
}
