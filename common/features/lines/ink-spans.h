/* Parts a chain into the longest stretches that one straight line or one simple curve can stand for. */
#pragma once

#include "features/lines/ink-chains.h"

typedef struct
{
  int    from, to; /* Links of its chain, the last of which is the next span's first. */
  int    degree;   /* 1 if it is straight, 3 if it is curved, and 0 if it is too short to tell. */
  InkVec terms[4]; /* Of Legendre's polynomials, from -1 to 1. So the first is its middle. */
} InkSpan;

/* Appends them to @spans, in order. @slack is about how many pixels a traced line jitters by. */
void ink_spans_find (const InkChains *chains, const InkChain *chain, float slack, GArray *spans);

/* Where its link @n lies on it. */
InkVec ink_span_at (const InkSpan *span, int n);
