/* Lines that know their kind, their strength and which side is the nearer, as every finder adds them to the line graph.
 */
#pragma once

#include "features/ink-edges.h"

typedef struct
{
  InkVec at;
  guint8 kind, level; /* As in InkCrack. */
  gint8  side;        /* 1 if the nearer surface is on the right of the line's direction, else -1. */
  guint8 corner;      /* The line turns sharply here. */
  float  weight;      /* How heavy the line is there, where 1 is the usual for its kind. */
} InkLink;

typedef struct
{
  guint    first, count; /* At least 2 links. */
  gboolean closed;       /* The last link leads on to the first. */
  guint8   meets[2];     /* Whether its start, and its end, lie on another line or on the picture's border. */
  guint8   coat;         /* Of a scan's curve: the surface that it lies on. */
  gboolean whole;        /* The same: it is part of an outline, and has no ends to speak of. */
  gboolean filled;       /* It is the spine of a thin shape, which is INK_FILL_WIDTH times its weights wide. */
} InkChain;

/* The weight of a line that is seen through glass. */
#define INK_VEILED_WEIGHT 0.5f

/* In units. */
#define INK_FILL_WIDTH 1.8f

typedef struct
{
  GArray *links;  /* InkLink */
  GArray *chains; /* InkChain */
} InkChains;

InkChains *ink_chains_new (void);
InkChains *ink_chains_copy (const InkChains *chains);
void       ink_chains_free (InkChains *chains);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkChains, ink_chains_free)

/* Adds a chain like @chain, whose first is ignored, of the @links. */
void ink_chains_add (InkChains *chains, InkChain chain, const InkLink *links);

/* Adds all of @others. */
void ink_chains_add_all (InkChains *chains, const InkChains *others);

/* @kept has a flag for each of @chain's links. Sets those in gaps of fewer than @gap links, and then clears those in
 * runs of fewer than @run. A chain that is kept whole stays so. */
void ink_chain_tidy_runs (const InkChain *chain, guint8 *kept, int gap, int run);

/* Adds each run of the links of @chain, in @from, that are @kept. An end that is made so @meets another line, or not.
 */
void ink_chains_add_runs (InkChains *chains, const InkChains *from, const InkChain *chain, const guint8 *kept,
                          gboolean meets);

static inline const InkChain *
ink_chains_get (const InkChains *chains, guint index)
{
  return &g_array_index (chains->chains, InkChain, index);
}

/* The index among all links of a chain's link @n, which wraps around a closed chain and stops at the ends of others. */
static inline guint
ink_chain_index (const InkChain *chain, int n)
{
  const int count = MAX (chain->count, 1);

  if (n >= 0 && n < count)
    return chain->first + n;
  return chain->first + (chain->closed ? (n % count + count) % count : CLAMP (n, 0, count - 1));
}

static inline InkLink *
ink_chain_link (const InkChains *chains, const InkChain *chain, int n)
{
  return &g_array_index (chains->links, InkLink, ink_chain_index (chain, n));
}

static inline InkVec
ink_chain_tangent (const InkChains *chains, const InkChain *chain, int n)
{
  return ink_vec_unit (
      ink_vec_sub (ink_chain_link (chains, chain, n + 1)->at, ink_chain_link (chains, chain, n - 1)->at));
}

/* The point @distance pixels into the nearer surface from link @n; a negative one leads into the farther. */
static inline InkVec
ink_chain_inside (const InkChains *chains, const InkChain *chain, int n, float distance)
{
  const InkLink *link = ink_chain_link (chains, chain, n);

  return ink_vec_step (link->at, ink_vec_right (ink_chain_tangent (chains, chain, n)), link->side * distance);
}
