/* Where lines lie already, and which way they run, so that no other is drawn beside them. */
#pragma once

#include "features/lines/ink-chains.h"

typedef struct
{
  int     width, height;
  guint8 *ways; /* For each pixel: 0, or a line's direction in 255 steps of a half turn. */
} InkClaims;

InkClaims *ink_claims_new (int width, int height);
void       ink_claims_free (InkClaims *claims);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkClaims, ink_claims_free)

void ink_claims_add (InkClaims *claims, InkVec at, InkVec tangent);
void ink_claims_remove (InkClaims *claims, InkVec at, InkVec tangent);
void ink_claims_add_chains (InkClaims *claims, const InkChains *chains);

/* Whether a line runs about along @tangent within @reach pixels to either side of @at. */
gboolean ink_claims_beside (const InkClaims *claims, InkVec at, InkVec tangent, float reach);

/* Whether any line lies within a square that reaches so far from @at. */
gboolean ink_claims_touch (const InkClaims *claims, InkVec at, float reach);
