/* The scanner's table, headrest or tube: what is thin, lies off the middle, and runs unchanged through the whole scan.
 */
#pragma once

#include "sources/volume/ink-field.h"

/* Empties those voxels, unless little else reaches @level. */
void ink_support_remove (InkField *field, float level, const InkJob *job);
