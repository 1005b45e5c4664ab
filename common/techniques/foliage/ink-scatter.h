/* Puts primitives in place of the leaves. */
#pragma once

#include "techniques/foliage/ink-crowns.h"
#include "techniques/foliage/ink-primitive.h"

/* InkPrimitive, each with its place, radius, lean and color. They stand on a mesh's real leaves, if the scene has
 * those, and else on pixels of leaves. */
GArray *ink_scatter (const InkFrame *frame, const InkCrowns *crowns);

/* Once they have their shade: those in the light grow, and those at a rim or a hole shrink to keep it open. In a shot
 * that is tracked, shade and direction change slowly. */
void ink_scatter_fit (GArray *primitives, const InkFrame *frame, const InkCrowns *crowns);
