/* Sorts a plain list of files, as a shell makes it of a wildcard, into passes and frames. */
#pragma once

#include "sequence/ink-numbering.h"

/* Returns an InkSeries for each pass, in the order of @paths. Files whose names differ only in one number are the
 * frames of a pass, and any other file serves every frame. */
GPtrArray *ink_grouping_sort (const char *const *paths);
