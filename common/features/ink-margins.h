/* Keeps marks within their outlines, and leaves a thread of bare paper behind each occluding edge. */
#pragma once

#include "base/ink-buckets.h"
#include "features/lines/ink-chains.h"

typedef struct
{
  const InkChains *chains;
  InkBuckets      *links;
  InkVec          *inward; /* For each link, toward the nearer surface. */
  float            line, halo;
} InkMargins;

/* @line is the outlines' width and @halo that of the thread, in the scene's pixels. @chains must outlive them. */
InkMargins *ink_margins_new (const InkChains *chains, const InkScene *scene, float line, float halo);
void        ink_margins_free (InkMargins *margins);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkMargins, ink_margins_free)

/* The radius of the largest mark that may be made at @at, up to @enough. It is negative inside a thread. Where the
 * @coverage is high, every line has one, or it would be lost. */
float ink_margins_room (const InkMargins *margins, InkVec at, float enough, float coverage);
