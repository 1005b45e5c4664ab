#include "styles/technical/ink-ridges.h"

/* In units. */
#define LEAST_RIDGE 14

typedef struct
{
  gboolean convex;
  float    lit[2]; /* On the left and on the right. */
} Fold;

static Fold
fold_at (const InkRelief *relief, InkVec at, InkVec right, InkVec3 light)
{
  float normals[2][4];

  for (int side = 0; side < 2; side++)
    ink_grid_sample (relief->grid, relief->normals,
                     ink_vec_step (at, right, (side ? 1 : -1) * (1.2f + 1.3f * relief->unit)), normals[side]);
  return (Fold) { (normals[1][0] - normals[0][0]) * right.x > (normals[1][1] - normals[0][1]) * right.y,
                  { ink_vec3_dot (ink_vec3_at (normals[0]), light), ink_vec3_dot (ink_vec3_at (normals[1]), light) } };
}

/* A stretch between corners is judged as a whole, or its line would flicker. */
static void
add_stretch (InkMarks *lines, InkChains *chains, const InkChain *chain, int from, int to, const InkRelief *relief,
             InkVec3 light, float beside)
{
  g_autoptr (GArray) points = ink_points_new ();
  float              convex = 0, rightward = 0;

  for (int n = from; n <= to; n++)
    {
      const InkVec at   = ink_chain_link (chains, chain, n)->at;
      const Fold   fold = fold_at (relief, at, ink_vec_right (ink_chain_tangent (chains, chain, n)), light);

      convex += fold.convex;
      rightward += fold.lit[1] - fold.lit[0];
      g_array_append_val (
          points,
          ((InkPoint) { at, beside > 0 ? ink_smoothstep (0.15f, 0.6f, ink_max (fold.lit[0], fold.lit[1])) : 1, 1 }));
    }
  if (convex < 0.6f * points->len || (beside > 0 && points->len < LEAST_RIDGE * relief->unit))
    return;

  InkPoint         *line   = (InkPoint *) points->data;
  g_autofree float *widths = g_new0 (float, points->len);

  for (guint i = 0; i < points->len; i++)
    widths[i] = line[i].width;
  ink_points_smooth (line, widths, points->len, FALSE, 8 * relief->unit);
  for (int n = from; n <= to; n++)
    {
      line[n - from].width = widths[n - from];
      line[n - from].at    = ink_vec_step (line[n - from].at,
                                           ink_vec_right (ink_chain_tangent (chains, chain, CLAMP (n, from + 1, to - 1))),
                                           copysignf (beside, rightward));
      if (beside == 0 && n < to)
        ink_chain_link (chains, chain, n)->kind = INK_LINK_UNDRAWN;
    }
  ink_marks_add (lines, (InkStroke) { .id = chain->first + from }, line, points->len);
}

InkMarks *
ink_ridges_find (InkChains *chains, const InkRelief *relief, InkVec3 light, float beside)
{
  InkMarks *lines = ink_marks_new ();

  for (guint i = 0; i < chains->chains->len; i++)
    {
      const InkChain *chain = ink_chains_get (chains, i);
      const int       last  = chain->count - ! chain->closed;

      for (int from = 0, to = 1; to <= last; to++)
        {
          const InkLink    *link = ink_chain_link (chains, chain, to);
          const InkEdgeKind kind = ink_chain_link (chains, chain, from)->kind;

          if (to < last && link->kind == kind && ! link->corner)
            continue;
          if (kind == INK_EDGE_CREASE)
            add_stretch (lines, chains, chain, from, to, relief, light, beside);
          from = to;
        }
    }
  return lines;
}
