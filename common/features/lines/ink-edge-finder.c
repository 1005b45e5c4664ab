#include "features/lines/ink-edge-finder.h"

#include "base/ink-memory.h"
#include "features/lines/ink-lattice.h"

/* The weakest part of an edge, as a share of its threshold. */
#define WEAK_JUMP 0.4f
#define WEAK_CHANGE 0.55f

/* A crack, with the number of pixels that the depth pass has before and after it along its axis. */
typedef struct
{
  gsize  pixel;
  gssize stride;
  int    before, after;
} Site;

static inline Site
site_at (const InkScene *scene, int x, int y, int axis)
{
  const InkRect known = scene->known;

  return (Site) { (gsize) y * scene->width + x, axis ? scene->width : 1, axis ? y - known.y + 1 : x - known.x + 1,
                  axis ? known.y + known.height - y - 1 : known.x + known.width - x - 1 };
}

/* How much of the difference @own the slopes on either side fail to explain. Nearness is linear on a plane, so this is
 * zero on any, however close or steep. */
static inline float
unexplained (float before, float own, float after)
{
  const float excess = own - ink_clamp (own, ink_min (before, after), ink_max (before, after));

  return excess * own > 0 ? ink_min (fabsf (excess), fabsf (own)) - 0.5f * ink_min (fabsf (before), fabsf (after)) : 0;
}

/* A surface that runs out of the file's range has no outline there; but a horizon has. */
static gboolean
fades_out (const InkDepth *depth, gsize surface, gssize inward, int room)
{
  const float *w     = depth->nearness->data + surface;
  const int    span  = MIN (room - 1, 3);
  const float  slope = span > 0 ? fabsf (w[span * inward] - *w) / span : 0;
  const float  clip  = ink_depth_clip (depth, surface);

  return depth->clip > 0 && *w - 2 * slope - 2 * depth->doubt->data[surface] <= clip && *w > 12 * slope;
}

static inline InkCrack
find_sharp_jump (const InkDepth *depth, Site site, float threshold)
{
  const float *w   = depth->nearness->data + site.pixel;
  const gssize s   = site.stride;
  const float  own = w[s] - w[0], nearer = ink_max (w[0], w[s]);

  if (own == 0)
    return (InkCrack) { 0 };
  if (w[0] == 0 || w[s] == 0)
    {
      const gboolean faded =
          own < 0 ? fades_out (depth, site.pixel, -s, site.before) : fades_out (depth, site.pixel + s, s, site.after);

      return (InkCrack) { faded ? INK_EDGE_NONE : INK_EDGE_CONTOUR, 255 };
    }

  const float after    = site.after > 1 ? w[2 * s] - w[s] : w[0] - w[-s];
  const float before   = site.before > 1 ? w[0] - w[-s] : after;
  const float doubt    = ink_max (depth->doubt->data[site.pixel], depth->doubt->data[site.pixel + s]);
  const float strength = (unexplained (before, own, after) - 1.5f * doubt) / (threshold * nearer);

  /* At the picture's border a steepening slope has nothing beyond it to be compared with. */
  if (strength <= WEAK_JUMP || (MIN (site.before, site.after) == 1 && fabsf (own) < 4 * fabsf (before)))
    return (InkCrack) { 0 };
  return (InkCrack) { INK_EDGE_OCCLUSION, ink_edge_level (strength) };
}

/* The change of nearness along the crack, where the others measure it across. */
static float
step_beside (const InkDepth *depth, Site site, int reach)
{
  const int x = site.pixel % depth->nearness->width, y = site.pixel / depth->nearness->width;
  const int dx = site.stride == 1 ? 0 : reach, dy = reach - dx;

  return ink_max (*ink_plane_clamped (depth->nearness, x + dx, y + dy), depth->clip) -
         ink_max (*ink_plane_clamped (depth->nearness, x - dx, y - dy), depth->clip);
}

/* Beside a blurred jump, its tails and the ringing of a scaling filter make small steps of their own. */
static gboolean
is_overshadowed (const InkDepth *depth, gsize pixel, float step)
{
  const InkPlane *nearness = depth->nearness;
  const int       x = pixel % nearness->width, y = pixel / nearness->width;

  for (int way = 0; way < 8; way++)
    {
      const int dx = (way % 4 != 2) * (way < 4 ? 1 : -1) * (way % 4 == 3 ? -1 : 1),
                dy = (way % 4 != 0) * (way < 4 ? 1 : -1);
      float last   = ink_max (nearness->data[pixel], depth->clip);

      for (int i = 1; i <= 6 + depth->softness; i++)
        {
          const float next = ink_max (*ink_plane_clamped (nearness, x + i * dx, y + i * dy), depth->clip);

          if (fabsf (next - last) > (i > 1 ? 4 : 6) * step)
            return TRUE;
          last = next;
        }
    }
  return FALSE;
}

/* The same test with the differences taken over the whole width of a blurred jump, at its steepest crack. */
static InkCrack
find_soft_jump (const InkDepth *depth, Site site, float threshold)
{
  const int    reach = depth->softness, outer = 2 * reach + 1;
  const float *stored = depth->nearness->data + site.pixel;
  float        line[2 * (2 * INK_MOST_SOFTNESS + 1) + 2];
  float       *w = line + outer;

  if (MIN (site.before, site.after) <= outer)
    return (InkCrack) { 0 };
  for (int i = -outer; i <= outer + 1; i++)
    w[i] = stored[i * site.stride] > 0 ? stored[i * site.stride] : ink_depth_clip (depth, site.pixel + i * site.stride);
  for (int i = 1; i <= reach; i++)
    if (fabsf (w[1] - w[0]) < fabsf (w[1 - i] - w[-i]) || fabsf (w[1] - w[0]) <= fabsf (w[i + 1] - w[i]))
      return (InkCrack) { 0 };

  /* Crossed at a shallow angle, a blurred jump has no one steepest place; the other axis finds it. */
  if (reach > 1 && fabsf (step_beside (depth, site, reach)) > 1.5f * fabsf (w[reach] - w[-reach]))
    return (InkCrack) { 0 };

  const float widen = (float) outer / (reach + 1);
  const float doubt = ink_max (depth->doubt->data[site.pixel], depth->doubt->data[site.pixel + site.stride]);
  const float jump =
      unexplained (widen * (w[-reach] - w[-outer]), w[reach + 1] - w[-reach], widen * (w[outer + 1] - w[reach + 1]));
  const float    strength  = (jump - 2 * doubt) / ((reach + 1) * threshold * ink_max (w[-reach], w[reach + 1]));
  const gboolean outermost = stored[-outer * site.stride] == 0 || stored[(outer + 1) * site.stride] == 0;

  if (strength <= WEAK_JUMP || is_overshadowed (depth, site.pixel, fabsf (w[1] - w[0])))
    return (InkCrack) { 0 };
  return (InkCrack) { outermost ? INK_EDGE_CONTOUR : INK_EDGE_OCCLUSION, ink_edge_level (strength) };
}

/* Marks the @count pixels of a row at which the step to the next pixel, @stride on, differs by more than @share from
 * @trend times the step before it; or where only one of the two is background. Most do neither. */
INK_HOT static void
sift_steps (const float *restrict w, gssize stride, int count, float share, int trend, guint8 *restrict passed)
{
  for (int x = 0; x < count; x++)
    passed[x] = (fabsf (w[x + stride] - 2 * w[x] + w[x - trend * stride]) > share * ink_max (w[x], w[x + stride])) |
                ((w[x] == 0) != (w[x + stride] == 0));
}

static void
find_jumps (InkEdges *edges, const InkScene *scene, float jump, const InkJob *job)
{
  const InkDepth *depth     = &scene->depth;
  const float     threshold = jump * ink_usual_focal (scene->width, scene->height) / depth->focal;

  INK_PARALLEL_FOR (job, row, scene->known.height)
    for (int axis = 0; axis < 2 && row + axis < scene->known.height; axis++)
      {
        const int          y = scene->known.y + row, columns = scene->known.width - ! axis;
        const float       *first  = ink_plane_at (depth->nearness, scene->known.x, y);
        g_autofree guint8 *passed = g_new (guint8, columns);

        sift_steps (first, ink_edges_stride (edges, axis), columns, WEAK_JUMP * threshold / (1 + depth->softness),
                    row > 0 && ! depth->softness, passed);
        passed[0] = 1;
        for (const guint8 *hit = passed; (hit = memchr (hit, 1, passed + columns - hit)); hit++)
          {
            const Site site = site_at (scene, scene->known.x + (hit - passed), y, axis);

            edges->cracks[axis][site.pixel] =
                depth->softness ? find_soft_jump (depth, site, threshold) : find_sharp_jump (depth, site, threshold);
          }
      }
}

static inline float
distance2 (const float *a, const float *b)
{
  return ink_square (a[0] - b[0]) + ink_square (a[1] - b[1]) + ink_square (a[2] - b[2]);
}

static inline gboolean
is_unknown (const float *value)
{
  return value[0] == 0 && value[1] == 0 && value[2] == 0;
}

/* Whether any crack within @reach along the axis holds a kind that comes before @kind. */
static gboolean
is_taken (const InkCrack *crack, Site site, int reach, InkEdgeKind kind)
{
  for (int i = -MIN (reach, site.before - 1); i <= MIN (reach, site.after - 1); i++)
    if (crack[i * site.stride].kind != INK_EDGE_NONE && crack[i * site.stride].kind < kind)
      return TRUE;
  return FALSE;
}

static InkEdgeKind
kind_of_border (const InkPlane *normals, Site site)
{
  const float *before = normals->data + 3 * (site.pixel - (site.before > 1 ? site.stride : 0));
  const float *after  = normals->data + 3 * (site.pixel + (site.after > 1 ? 2 : 1) * site.stride);

  return is_unknown (before) || is_unknown (after) || distance2 (before, after) < ink_square (0.3f)
             ? INK_EDGE_BORDER
             : INK_EDGE_INTERSECTION;
}

/* The first of @count pixels from @x on whose ID is not that of the next, @stride on; or @count. */
static inline int
next_border (const float *ids, gssize stride, int x, int count)
{
  enum
  {
    RUN = 16
  };

  while (x + RUN <= count &&
         memcmp ((const char *) (ids + x), (const char *) (ids + x + stride), RUN * sizeof (float)) == 0)
    x += RUN;
  while (x < count && ids[x] == ids[x + stride])
    x++;
  return x;
}

static void
find_borders (InkEdges *edges, const InkScene *scene, const InkJob *job)
{
  const InkPlane *normals  = scene->normals;
  const float    *w        = scene->depth.nearness->data;
  const int       softness = scene->depth.softness;

  for (int axis = 0; axis < 2; axis++)
    {
      g_autofree InkCrack *jumps =
          softness ? g_memdup2 (edges->cracks[axis], ink_plane_pixels (normals) * sizeof (InkCrack)) : NULL;

      const int end = scene->known.x + scene->known.width - ! axis;

      INK_PARALLEL_FOR (job, row, scene->known.height - axis)
        for (int x = scene->known.x; (x = next_border (ink_plane_at (scene->ids, 0, scene->known.y + row),
                                                       ink_edges_stride (edges, axis), x, end)) < end;
             x++)
          {
            const Site site  = site_at (scene, x, scene->known.y + row, axis);
            InkCrack  *crack = &edges->cracks[axis][site.pixel];

            if (crack->kind)
              crack->level = MAX (crack->level, INK_EDGE_STRONG);
            else if (jumps && is_taken (jumps + site.pixel, site, softness + 1, INK_EDGE_BORDER))
              continue;
            else if ((w[site.pixel] == 0) != (w[site.pixel + site.stride] == 0))
              *crack = (InkCrack) { INK_EDGE_CONTOUR, 255 };
            else
              *crack = (InkCrack) { scene->has_depth ? kind_of_border (normals, site) : INK_EDGE_BORDER,
                                    INK_EDGE_STRONG + 16 };
          }
    }
}

/* How far a field of three channels changes across this crack beyond its steady drift, if it changes fastest here. */
static inline float
sudden_change (const InkPlane *field, Site site, int reach)
{
  const float *v = field->data + 3 * site.pixel;
  const gssize s = 3 * site.stride;

  if (MIN (site.before, site.after) < reach + 2)
    return 0;

  const float whole = distance2 (v - reach * s, v + (reach + 1) * s), own = distance2 (v, v + s);

  for (int i = 1; i <= reach; i++)
    if (own < distance2 (v - i * s, v - (i - 1) * s) || own <= distance2 (v + i * s, v + (i + 1) * s))
      return 0;
  for (int i = -reach; i <= reach + 1; i++)
    if (is_unknown (v + i * s))
      return 0;
  return sqrtf (whole) - 2 * reach *
                             sqrtf (ink_min (distance2 (v - (reach + 1) * s, v - reach * s),
                                             distance2 (v + (reach + 1) * s, v + (reach + 2) * s)));
}

/* Marks the @count pixels at which @before and @after are at least @least apart; most are not. */
INK_HOT static void
sift (const float *restrict before, const float *restrict after, int count, float least, guint8 *restrict passed)
{
  for (int x = 0; x < count; x++)
    passed[x] = distance2 (before + 3 * x, after + 3 * x) >= least * least;
}

/* Beside an earlier edge the field is a mixture of both sides, so nothing is looked for there. */
static void
find_changes (InkEdges *edges, const InkScene *scene, const InkPlane *field, InkEdgeKind kind, float threshold,
              int reach, const InkJob *job)
{
  const InkRect known = scene->known;

  /* A weak edge that is dropped later would have kept this kind from being found in its place. */
  ink_lattice_drop_weak (edges, job);
  for (int axis = 0; axis < 2; axis++)
    {
      const int dx = ! axis, dy = axis, columns = known.width - dx * (2 * reach + 1);

      g_autofree InkCrack *earlier = ink_copy_large (edges->cracks[axis], ink_plane_pixels (field) * sizeof (InkCrack));
      INK_PARALLEL_FOR (job, row, columns > 0 ? known.height - dy * (2 * reach + 1) : 0)
        {
          const float       *first  = ink_plane_at (field, known.x, known.y + row);
          g_autofree guint8 *passed = g_new (guint8, columns);

          sift (first, first + 3 * (2 * reach + 1) * ink_edges_stride (edges, axis), columns, WEAK_CHANGE * threshold,
                passed);
          for (const guint8 *hit = passed; (hit = memchr (hit, 1, passed + columns - hit)); hit++)
            {
              const Site site =
                  site_at (scene, known.x + (hit - passed) + dx * reach, known.y + row + dy * reach, axis);
              const float change = sudden_change (field, site, reach);

              if (change > WEAK_CHANGE * threshold &&
                  ! is_taken (earlier + site.pixel, site, reach + 1 + scene->depth.softness, kind))
                edges->cracks[axis][site.pixel] = (InkCrack) { kind, ink_edge_level (change / threshold) };
            }
        }
    }
}

INK_HOT static void
tint_row (const float *restrict colors, float *restrict tints, int count)
{
  for (int x = 0; x < count; x++)
    {
      /* Brightness counts so little that black on white is an edge, and a cast shadow is not. */
      const InkRgb color = ink_rgb_mix ((InkRgb) { 1, 1, 1 }, ink_rgb_at (colors + 4 * x), colors[4 * x + 3]),
                   tint  = ink_rgb_tint (color);
      const float lift   = 0.07f * ink_rgb_luma (color);

      tints[3 * x]     = tint.r + lift;
      tints[3 * x + 1] = tint.g + lift;
      tints[3 * x + 2] = tint.b + lift;
    }
}

static InkPlane *
make_tints (const InkScene *scene, const InkJob *job)
{
  InkPlane *tints = ink_plane_new (scene->width, scene->height, 3);

  INK_PARALLEL_FOR (job, y, scene->height)
    tint_row (ink_plane_at (scene->color, 0, y), ink_plane_at (tints, 0, y), scene->width);
  return tints;
}

/* UVs break at a seam too, but there the surface runs on smoothly; and if it is flat, one coordinate does. */
static gboolean
is_seam (const InkPlane *uv, const InkPlane *normals, gsize pixel, gssize stride)
{
  const float *n = normals->data + 3 * pixel, *a = uv->data + 3 * (pixel - stride),
              *b     = uv->data + 3 * (pixel + 2 * stride);
  const gssize s     = 3 * stride;
  const float  drift = sqrtf (ink_min (distance2 (n - 2 * s, n - s), distance2 (n + 2 * s, n + 3 * s)));
  const float  turn  = sqrtf (distance2 (n - s, n + 2 * s));

  if (drift + turn < 1e-3f)
    return ink_min (fabsf (remainderf (a[0] - b[0], 1)), fabsf (remainderf (a[1] - b[1], 1))) < 0.02f;
  return turn - 3.5f * drift < 0.15f;
}

/* Without depth, one surface is known to hide another by the break in its UVs. */
static void
find_uv_breaks (InkEdges *edges, const InkScene *scene, const InkJob *job)
{
  const InkPlane *normals = scene->normals;

  find_changes (edges, scene, scene->uv, INK_EDGE_INTERSECTION, 0.04f, 1, job);
  for (int axis = 0; axis < 2; axis++)
    INK_PARALLEL_FOR (job, y, edges->height)
      for (gsize i = (gsize) y * edges->width; i < (gsize) (y + 1) * edges->width; i++)
        if (edges->cracks[axis][i].kind == INK_EDGE_INTERSECTION)
          edges->cracks[axis][i].kind =
              is_seam (scene->uv, normals, i, ink_edges_stride (edges, axis)) ? INK_EDGE_NONE : INK_EDGE_BORDER;
}

InkEdges *
ink_edges_find (const InkScene *scene, const InkEdgeOptions *options, const InkJob *job)
{
  InkEdges *edges = ink_edges_new (scene->width, scene->height);

  find_jumps (edges, scene, options->jump, job);
  if (scene->has_ids)
    find_borders (edges, scene, job);
  if (! scene->has_depth && scene->uv)
    find_uv_breaks (edges, scene, job);
  if (options->color > 0 && scene->color)
    {
      g_autoptr (InkPlane) tints = make_tints (scene, job);

      find_changes (edges, scene, tints, INK_EDGE_COLOR, options->color, options->reach, job);
    }
  if (options->crease > 0 && (scene->has_normals || ! scene->depth.softness))
    find_changes (edges, scene, scene->normals, INK_EDGE_CREASE, 2 * sinf (options->crease / 2), options->reach, job);
  ink_lattice_tidy (edges, options->reach + scene->depth.softness + 3, job);
  return edges;
}
