/* The primitives, splatted flat into a depth and an index buffer over the solid things. */
#pragma once

#include "techniques/foliage/ink-crowns.h"
#include "techniques/foliage/ink-primitive.h"

typedef struct
{
  float   height;
  guint32 index; /* 1 + that of the primitive, or 0. */
} InkSplat;

typedef struct
{
  const InkCrowns *crowns;
  GArray          *primitives;
  float            fineness; /* The buffer's pixels for each of the scene's. */
  int              width, height;
  InkSplat        *splats;
} InkCanopy;

/* Takes over @primitives. */
InkCanopy *ink_canopy_new (const InkFrame *frame, const InkCrowns *crowns, GArray *primitives);
void       ink_canopy_free (InkCanopy *canopy);

static inline InkSplat
ink_canopy_at (const InkCanopy *canopy, InkVec at)
{
  return canopy->splats[(gsize) ink_clamp (at.y * canopy->fineness, 0, canopy->height - 1) * canopy->width +
                        (int) ink_clamp (at.x * canopy->fineness, 0, canopy->width - 1)];
}

static inline const InkPrimitive *
ink_canopy_primitive (const InkCanopy *canopy, guint32 index)
{
  return &g_array_index (canopy->primitives, InkPrimitive, index - 1);
}

/* The depth buffer's value, 0..65535, for a distance @z between 1 and @ratio. */
static inline float
ink_depth_buffer_value (float z, float ratio)
{
  return 65535 * ratio * (z - 1) / (z * (ratio - 1));
}

/* Whether @own stands far enough before what is @behind it for an outline. @strictness scales the threshold. */
gboolean ink_canopy_stands_out (const InkCanopy *canopy, const InkFrame *frame, const InkPrimitive *own,
                                InkSplat behind, float strictness);

/* @marks without what the foliage hides. */
InkMarks *ink_canopy_clip (const InkCanopy *canopy, const InkMarks *marks, float margin, const InkJob *job);
