#include "features/lines/ink-snap.h"

/* In links: how far the course of a line is evened out, and how far the votes for its place are pooled. */
#define COURSE 4
#define POOL 3

/* The change of color over two pixels that counts as an edge. */
#define CLEAR_EDGE 0.08f

static InkFour
color_at (const InkPlane *color, InkVec at)
{
  const InkCell cell = ink_plane_cell (color, at);

  return ink_cell_four (&cell, 0);
}

/* Places half a pixel apart, to either side, vote by how the color changes there. */
static void
snap (InkChains *chains, const InkChain *chain, const InkScene *scene)
{
  const int          count = chain->count, reach = 2 * (scene->depth.softness + 2), places = 2 * reach + 1;
  g_autofree InkVec *course = g_new0 (InkVec, 2 * (gsize) count);
  g_autofree float  *votes  = g_new0 (float, (gsize) count *(places + 1));
  InkVec            *rights = course + count;
  float             *shifts = votes + (gsize) count * places;

  for (int n = 0; n < count; n++)
    {
      const int span = chain->closed ? COURSE : MIN (COURSE, MIN (n, count - 1 - n));

      for (int k = -span; k <= span; k++)
        course[n] = ink_vec_step (course[n], ink_chain_link (chains, chain, n + k)->at, 1.0f / (2 * span + 1));
      rights[n] = ink_vec_right (ink_vec_unit (ink_vec_sub (ink_chain_link (chains, chain, n + COURSE)->at,
                                                            ink_chain_link (chains, chain, n - COURSE)->at)));
      for (int place = 0; place < places; place++)
        {
          const float   aside  = (place - reach) / 2.0f;
          const InkFour change = color_at (scene->color, ink_vec_step (course[n], rights[n], aside + 1)) -
                                 color_at (scene->color, ink_vec_step (course[n], rights[n], aside - 1)),
                        squares = change * change;

          votes[(gsize) place * count + n] =
              sqrtf (squares[0] + squares[1] + squares[2] + squares[3]) * (1 - 2.4f * ink_square (aside / reach));
        }
    }
  for (int place = 0; place < places; place++)
    ink_smear (votes + (gsize) place * count, count, POOL);
  for (int n = 0; n < count; n++)
    {
      int best = reach;

      for (int place = 0; place < places; place++)
        best = votes[(gsize) place * count + n] > votes[(gsize) best * count + n] ? place : best;
      shifts[n] = (best - reach) / 2.0f * ink_smoothstep (CLEAR_EDGE / 2, CLEAR_EDGE, votes[(gsize) best * count + n]);
    }
  ink_smear (shifts, count, POOL);
  for (int n = 0; n < count; n++)
    {
      ink_chain_link (chains, chain, n)->at     = ink_vec_step (course[n], rights[n], shifts[n]);
      ink_chain_link (chains, chain, n)->corner = FALSE;
    }
}

void
ink_snap_to_color (InkChains *chains, const InkScene *scene, const InkJob *job)
{
  INK_PARALLEL_FOR (job, i, chains->chains->len)
    snap (chains, ink_chains_get (chains, i), scene);
}
