#include "features/lines/ink-claims.h"

#include "base/ink-memory.h"

#define WAYS 255

/* Lines within so many of those steps count as parallel: about 25 degrees. */
#define PARALLEL 36

InkClaims *
ink_claims_new (int width, int height)
{
  return g_memdup2 (&(InkClaims) { width, height, ink_alloc_large ((gsize) width * height, 1) }, sizeof (InkClaims));
}

void
ink_claims_free (InkClaims *claims)
{
  g_free (claims->ways);
  g_free (claims);
}

/* Measured around a diamond and not a circle, which is even enough. */
static int
way_of (InkVec tangent)
{
  const float across = (tangent.y < 0 ? -tangent.x : tangent.x) / (fabsf (tangent.x) + fabsf (tangent.y));

  return 1 + (int) ink_clamp ((1 - across) * WAYS / 2, 0, WAYS - 1);
}

static inline guint8 *
way_at (const InkClaims *claims, InkVec at)
{
  return claims->ways + (gsize) (int) ink_clamp (at.y, 0, claims->height - 1) * claims->width +
         (int) ink_clamp (at.x, 0, claims->width - 1);
}

/* Two pixels across, or a look across a slanted line could slip through between them. */
void
ink_claims_add (InkClaims *claims, InkVec at, InkVec tangent)
{
  for (int side = -1; side < 2; side += 2)
    *way_at (claims, ink_vec_step (at, ink_vec_right (tangent), 0.4f * side)) = way_of (tangent);
}

void
ink_claims_remove (InkClaims *claims, InkVec at, InkVec tangent)
{
  for (int side = -1; side < 2; side += 2)
    {
      guint8 *way = way_at (claims, ink_vec_step (at, ink_vec_right (tangent), 0.4f * side));

      *way = *way == way_of (tangent) ? 0 : *way;
    }
}

void
ink_claims_add_chains (InkClaims *claims, const InkChains *chains)
{
  for (guint i = 0; i < chains->chains->len; i++)
    for (guint n = 0; n < ink_chains_get (chains, i)->count; n++)
      ink_claims_add (claims, ink_chain_link (chains, ink_chains_get (chains, i), n)->at,
                      ink_chain_tangent (chains, ink_chains_get (chains, i), n));
}

gboolean
ink_claims_beside (const InkClaims *claims, InkVec at, InkVec tangent, float reach)
{
  const int    own = way_of (tangent), steps = (int) (reach / 0.8f) + 1;
  const InkVec step = ink_vec_scale (ink_vec_right (tangent), reach / steps);

  for (int k = -steps; k <= steps; k++)
    {
      const int way = *way_at (claims, ink_vec_step (at, step, k));

      if (way && (abs (way - own) < PARALLEL || abs (way - own) > WAYS - PARALLEL))
        return TRUE;
    }
  return FALSE;
}

gboolean
ink_claims_touch (const InkClaims *claims, InkVec at, float reach)
{
  for (int y = MAX (0, (int) (at.y - reach)); y <= at.y + reach && y < claims->height; y++)
    for (int x = MAX (0, (int) (at.x - reach)); x <= at.x + reach && x < claims->width; x++)
      if (claims->ways[(gsize) y * claims->width + x])
        return TRUE;
  return FALSE;
}
