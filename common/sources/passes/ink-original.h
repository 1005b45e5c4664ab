/* A packed copy of a pass as it was opened, which travels with its layer. Scaling ruins depths and IDs along every
 * border, and this gives them back. See docs/formats.md. */
#pragma once

#include "sources/ink-source.h"

/* Whether such a copy is kept of passes in @role. */
static inline gboolean
ink_role_has_original (InkRole role)
{
  return role == INK_ROLE_DEPTH || role == INK_ROLE_NORMAL || role == INK_ROLE_ID;
}

/* Of up to three channels. Normals are rounded to the precision of half floats. */
GBytes *ink_original_store (const InkPlane *plane, InkRole role);

/* NULL if @stored is damaged, too large or of a later version. */
InkPlane *ink_original_load (GBytes *stored);
