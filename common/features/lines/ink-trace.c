#include "features/lines/ink-trace.h"

#include "features/lines/ink-lattice.h"
#include "features/lines/ink-smooth.h"

/* Lines shorter than these, in pixels, read as dirt, unless they lead from one junction to another. */
#define LEAST_LINE 5
#define LEAST_CREASE 9

typedef struct
{
  const InkEdges *edges;
  const InkScene *scene;
  const InkPlane *blended; /* An anti-aliased pass, or NULL. */
  guint8         *walked;  /* For each corner, a bit for each way. */
  InkChains      *chains;
} Tracer;

static guint8 *
walked_at (const Tracer *tracer, InkCorner at)
{
  return &tracer->walked[(gsize) at.y * (tracer->edges->width + 1) + at.x];
}

/* How well a line that comes in by way @a goes on by way @b. A silhouette stays whole around any bend. */
static float
fit_of_pair (const InkEdges *edges, InkCorner at, int a, int b, const InkVec *headings)
{
  const InkCrack *first = ink_lattice_crack (edges, at, a), *second = ink_lattice_crack (edges, at, b);
  const float     straightness = -ink_vec_dot (headings[a], headings[b]);
  const gboolean  both_jumps   = first->kind <= INK_EDGE_OCCLUSION && second->kind <= INK_EDGE_OCCLUSION;

  return straightness + (both_jumps || first->kind == second->kind ? 0.35f : 0) +
         (first->kind == INK_EDGE_CONTOUR && second->kind == INK_EDGE_CONTOUR ? 0.2f : 0);
}

/* The way by which a line leaves @at, having come in by @from, or -1 if it ends there. */
static int
way_on (const InkEdges *edges, InkCorner at, int from)
{
  int    ways        = ink_lattice_ways (edges, at);
  InkVec headings[4] = { 0 };

  if (ink_ways_count (ways) <= 2)
    return ways & ~(1 << from) ? ink_ways_first (ways & ~(1 << from)) : -1;

  for (int way = 0; way < 4; way++)
    if (ways & 1 << way)
      headings[way] = ink_lattice_heading (edges, at, way);
  while (ink_ways_count (ways) >= 2)
    {
      int   pair = 0;
      float best = 0.55f;

      for (int a = 0; a < 4; a++)
        for (int b = a + 1; b < 4; b++)
          if (ways & 1 << a && ways & 1 << b && fit_of_pair (edges, at, a, b, headings) > best)
            {
              best = fit_of_pair (edges, at, a, b, headings);
              pair = 1 << a | 1 << b;
            }
      if (! pair)
        break;
      if (pair & 1 << from)
        return ink_ways_first (pair & ~(1 << from));
      ways &= ~pair;
    }
  return -1;
}

static float
dot_of_differences (const float *a, const float *b, const float *c, const float *d, int channels)
{
  float sum = 0;

  for (int i = 0; i < channels; i++)
    sum += (a[i] - b[i]) * (c[i] - d[i]);
  return sum;
}

/* Depth is not anti-aliased, but color is: how the two pixels are mixed tells where between them the edge lies. */
static float
sub_pixel_shift (const InkPlane *blended, int x, int y, int dx, int dy)
{
  const float *left    = ink_plane_clamped (blended, x - dx, y - dy),
              *right   = ink_plane_clamped (blended, x + 2 * dx, y + 2 * dy);
  const float contrast = dot_of_differences (right, left, right, left, blended->channels);
  float       covered  = 0;

  if (contrast < 0.02f)
    return 0;
  for (int i = 0; i < 2; i++)
    covered += ink_saturate (
        dot_of_differences (ink_plane_at (blended, x + i * dx, y + i * dy), left, right, left, blended->channels) /
        contrast);
  return ink_clamp (1 - covered, -0.5f, 0.5f);
}

/* Walking is one thread's work, so it only notes each crack: its corner, and in place of its side, its way. */
static InkLink
note_crack (const InkEdges *edges, InkCorner at, int way)
{
  const InkCrack *crack = ink_lattice_crack (edges, at, way);

  return (InkLink) { ink_corner_vec (at), crack->kind, crack->level, way, .weight = 1 };
}

static void
place_link (const Tracer *tracer, InkLink *link)
{
  const int way = (guint8) link->side, x = (int) link->at.x - (way != 0), y = (int) link->at.y - (way != 1),
            dy = way % 2 == 0, dx = ! dy;
  const InkDepth *depth         = &tracer->scene->depth;
  const int       reach         = link->kind <= INK_EDGE_OCCLUSION ? depth->softness : 2;
  const gboolean  second_nearer = *ink_plane_clamped (depth->nearness, x + (reach + 1) * dx, y + (reach + 1) * dy) >
                                 *ink_plane_clamped (depth->nearness, x - reach * dx, y - reach * dy);
  const float across = 0.5f + (tracer->blended ? sub_pixel_shift (tracer->blended, x, y, dx, dy) : 0);

  link->at   = (InkVec) { x + 0.5f + across * dx, y + 0.5f + across * dy };
  link->side = second_nearer == (way == 0 || way == 3) ? 1 : -1;
}

/* The end corners of an open line stay where they are, and have the side of the link next to them. */
static void
place_chain (const Tracer *tracer, const InkChain *chain)
{
  InkLink *links = ink_chain_link (tracer->chains, chain, 0);

  for (guint n = ! chain->closed; n < chain->count - ! chain->closed; n++)
    place_link (tracer, &links[n]);
  if (chain->closed)
    return;
  links[0].side                = links[1].side;
  links[chain->count - 1].side = links[chain->count - 2].side;
}

static void
walk (Tracer *tracer, InkCorner at, int way, gboolean closed)
{
  GArray         *links = tracer->chains->links;
  InkChain        chain = { links->len, 0, closed };
  const InkCorner start = at;
  guint           faint = 0;

  for (; way >= 0 && ! (*walked_at (tracer, at) & 1 << way); chain.count++)
    {
      const InkLink link = note_crack (tracer->edges, at, way);

      g_array_append_val (links, link);
      faint += link.kind >= INK_EDGE_COLOR;
      *walked_at (tracer, at) |= 1 << way;
      at = ink_corner_next (at, way);
      *walked_at (tracer, at) |= 1 << ink_way_back (way);
      way = way_on (tracer->edges, at, ink_way_back (way));
    }

  const gboolean bridge = ! closed && ink_ways_count (ink_lattice_ways (tracer->edges, start)) > 1 &&
                          ink_ways_count (ink_lattice_ways (tracer->edges, at)) > 1;

  if (! bridge && chain.count < (faint * 2 > chain.count ? LEAST_CREASE : LEAST_LINE))
    {
      g_array_set_size (links, chain.first);
      return;
    }
  if (! closed)
    {
      chain.meets[0] = ink_ways_count (ink_lattice_ways (tracer->edges, start)) > 1 ||
                       ink_lattice_is_on_border (tracer->edges, start);
      chain.meets[1] =
          ink_ways_count (ink_lattice_ways (tracer->edges, at)) > 1 || ink_lattice_is_on_border (tracer->edges, at);
      /* An open line reaches its end corners, where it meets others. */
      InkLink head = g_array_index (links, InkLink, chain.first), tail = g_array_index (links, InkLink, links->len - 1);

      head.at = ink_corner_vec (start);
      tail.at = ink_corner_vec (at);
      g_array_insert_val (links, chain.first, head);
      g_array_append_val (links, tail);
      chain.count += 2;
    }
  g_array_append_val (tracer->chains->chains, chain);
}

InkChains *
ink_chains_trace (const InkEdges *edges, const InkScene *scene, float smoothing, const InkJob *job)
{
  InkChains         *chains  = ink_chains_new ();
  g_autoptr (GArray) corners = ink_lattice_corners (edges, job);
  g_autofree guint8 *walked  = g_new0 (guint8, (gsize) (edges->width + 1) * (edges->height + 1));
  Tracer             tracer  = { edges, scene,
                    scene->color         ? scene->color
                                 : scene->has_normals ? scene->normals
                                                      : NULL,
                                 walked, chains };

  /* Lines with ends come first; what is left then are loops. */
  for (int closed = 0; closed < 2; closed++)
    for (guint i = 0; i < corners->len && ! ink_job_canceled (job); i++)
      {
        const InkCorner at   = g_array_index (corners, InkCorner, i);
        const int       ways = ink_lattice_ways (edges, at);

        for (int way = 0; way < 4; way++)
          if (ways & ~*walked_at (&tracer, at) & 1 << way && (closed || way_on (edges, at, way) < 0))
            walk (&tracer, at, way, closed);
      }
  INK_PARALLEL_FOR (job, i, chains->chains->len)
    place_chain (&tracer, ink_chains_get (chains, i));
  ink_smooth_chains (chains, smoothing, job);
  return chains;
}
