/* Follows the crests of a field as a hand would: from the strongest place outward, in few long lines. */
#pragma once

#include "features/ink-grid.h"
#include "features/lines/ink-claims.h"

/* What the finders of soft lines work with. Each adds its lines to the chains and to the claims. */
typedef struct
{
  const InkScene *scene;
  InkGrid        *grid;
  InkChains      *chains;
  InkClaims      *claims;
  const InkPlane *detail; /* See ink_focus_at(). */
  const InkPlane *glass;  /* See ink_finishes_glass(). */
  float           unit;
  const InkJob   *job;
  gboolean        toned; /* Tone or color will lie under the lines, and say much of what the faint ones would. */
} InkLineSearch;

/* Lengths are in units. */
typedef struct
{
  InkEdgeKind kind;
  float       strong;    /* The strength at which a line starts. It goes on through less. */
  float       worth;     /* The least length of a line of that strength. */
  float       clearance; /* From other lines that run the same way. */
  float       weight;    /* Of a line of that strength. */
  float       heaviest;
  float       smoothing;
} InkCrestRule;

/* The unit vector at twice the angle of the main axis of a symmetric matrix, times @strength. Such vectors can be added
 * and blurred. */
static inline InkVec
ink_crest_pack (float xx, float xy, float yy, float strength)
{
  const InkVec axis = { xx - yy, 2 * xy };

  return ink_vec_scale (axis, strength / (ink_vec_length (axis) + 1e-20f));
}

/* The greater eigenvalue of such a matrix. */
static inline float
ink_crest_most (float xx, float xy, float yy)
{
  return (xx + yy + ink_vec_length ((InkVec) { xx - yy, 2 * xy })) / 2;
}

/* Weakens @field by @share of its mean strength within @reach units, in which no place counts for more than @most. What
 * stands alone is left, and grain is not. */
void ink_crests_calm (const InkLineSearch *search, InkPlane *field, float share, float reach, float most);

/* @field is on the search's grid, and holds the packed directions across the lines. */
void ink_crests_trace (const InkLineSearch *search, const InkPlane *field, const InkCrestRule *rule);
