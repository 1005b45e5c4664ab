#include "features/lines/ink-doubles.h"

#include "base/ink-buckets.h"

/* Lines lie on each other within so many pixels, and this sine of the angle between them. */
#define ON 0.7f
#define PARALLEL 0.15f

/* In links: the longest stretch that is drawn twice so as not to lift the pen. */
#define LEAST_GAP 3

typedef struct
{
  InkBuckets *places;
  GArray     *ways; /* InkVec, for each of them. */
} Drawn;

static InkVec
way_of (const InkChains *chains, const InkChain *chain, int n)
{
  n = ! chain->closed && n + 1 == (int) chain->count ? n - 1 : n;
  return ink_vec_unit (ink_vec_sub (ink_chain_link (chains, chain, n + 1)->at, ink_chain_link (chains, chain, n)->at));
}

static void
add (Drawn *drawn, const InkChains *chains, const InkChain *chain, int n)
{
  const InkVec way = way_of (chains, chain, n);

  ink_buckets_add (drawn->places, ink_chain_link (chains, chain, n)->at);
  g_array_append_val (drawn->ways, way);
}

/* Among the first @count. */
static gboolean
is_drawn (const Drawn *drawn, InkVec at, InkVec way, int count)
{
  for (InkNearby near = ink_nearby_start (drawn->places, at, 1); ink_nearby_next (&near);)
    {
      const InkVec offset = ink_vec_sub (ink_nearby_at (&near), at);

      if (near.item < count && fabsf (ink_vec_cross (way, offset)) < ON && fabsf (ink_vec_dot (way, offset)) < 0.75f &&
          fabsf (ink_vec_cross (way, g_array_index (drawn->ways, InkVec, near.item))) < PARALLEL)
        return TRUE;
    }
  return FALSE;
}

InkChains *
ink_doubles_remove (const InkChains *chains, const InkChains *others, const InkScene *scene)
{
  g_autoptr (InkBuckets) places = ink_buckets_new (scene->width, scene->height, 3);
  g_autoptr (GArray)     ways   = g_array_new (FALSE, FALSE, sizeof (InkVec));
  g_autofree guint8     *kept   = g_new0 (guint8, chains->links->len + 1);
  Drawn                  drawn  = { places, ways };
  InkChains             *left   = ink_chains_new ();

  for (guint i = 0; others && i < others->chains->len; i++)
    for (guint n = 0; n < ink_chains_get (others, i)->count; n++)
      add (&drawn, others, ink_chains_get (others, i), n);
  /* Silhouettes come first. */
  for (int creases = 0; creases < 2; creases++)
    for (guint i = 0; i < chains->chains->len; i++)
      for (guint n = 0; n < ink_chains_get (chains, i)->count; n++)
        {
          const InkChain *chain = ink_chains_get (chains, i);
          const InkLink  *link  = ink_chain_link (chains, chain, n);

          if ((link->kind > INK_EDGE_OCCLUSION) == creases &&
              ! is_drawn (&drawn, link->at, way_of (chains, chain, n), places->count - (int) MIN (n, 3)))
            {
              kept[chain->first + n] = TRUE;
              add (&drawn, chains, chain, n);
            }
        }
  for (guint i = 0; i < chains->chains->len; i++)
    {
      ink_chain_tidy_runs (ink_chains_get (chains, i), kept + ink_chains_get (chains, i)->first, LEAST_GAP, 2);
      ink_chains_add_runs (left, chains, ink_chains_get (chains, i), kept + ink_chains_get (chains, i)->first, TRUE);
    }
  return left;
}
