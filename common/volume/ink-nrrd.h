/* The one place that knows teem, which reads NRRD, and also VTK's structured points and 16-bit PNG. */
#pragma once

#include "volume/ink-reading.h"

InkVolume *ink_nrrd_read (const InkReading *reading, GError **error);

/* A picture as a volume of one slice. Of colors, green is taken. */
InkVolume *ink_nrrd_read_slice (const InkReading *reading, GError **error);
