/* NIfTI-1 and -2, and Analyze: in one file, or as .hdr and .img. */
#pragma once

#include "sources/volume/ink-reading.h"

InkVolume *ink_nifti_read (const InkReading *reading, GError **error);
