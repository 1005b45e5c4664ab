/* Unit normals, three channels, zero where unknown. */
#pragma once

#include "sources/passes/ink-depth-decode.h"

/* From a pass of three channels, signed or 0..1. They stay in the pass's own space. */
InkPlane *ink_normals_decode (const InkPlane *plane, const InkJob *job);

/* Whether the pass holds n / 2 + 0.5. */
gboolean ink_normals_are_shifted (const InkPlane *plane);

/* From depth, in view space (x right, y up, z toward the viewer), where the file is precise enough for that. */
InkPlane *ink_normals_from_depth (const InkDepth *depth, const InkJob *job);
