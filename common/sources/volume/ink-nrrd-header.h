/* People type NRRD headers, and teem forgives no tab, stray space or missing line end. */
#pragma once

#include "base/ink-reads.h"

/* What teem is to read in place of @bytes, the file at @path; or NULL if that will do as it is. */
GBytes *ink_nrrd_tidy (const char *path, GBytes *bytes, InkReads *reads);
