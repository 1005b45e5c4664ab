/* Draws a render whose layers have been scaled, turned or cropped from its original passes, at their own resolution. */
#pragma once

#include "sources/ink-source.h"
#include "sources/passes/ink-transform.h"

/* Lays @originals, one for each role or NULL, over the source in place of the passes that have been made of them. That
 * of the depth must be there, and the source's edges and leaves, if any, are in its pixels. If the depth has been
 * changed in another way, those are dropped, and the passes are left to be mended. */
void ink_source_restore (InkSource *source, InkPlane *const originals[INK_N_ROLES], const InkJob *job);

/* Moves its edges and leaves to where a depth pass that is as it was lies in the picture. */
void ink_source_place_lines (InkSource *source);

/* A source of the same picture whose scene has about so many @lines on its shorter side; or NULL if that would not be
 * much less than it has. */
InkSource *ink_source_coarsen (const InkSource *source, int lines, const InkJob *job);
