/* NRRD, and also VTK's structured points and 16-bit PNG, all read by teem in a child process. */
#pragma once

#include "base/ink-subprocess.h"
#include "sources/volume/ink-reading.h"

InkVolume *ink_nrrd_read (const InkReading *reading, GError **error);

/* A picture of about so many @pixels, as a volume of one slice. One slicer serves a whole stack. */
InkSubprocess *ink_nrrd_slicer_new (void);
InkVolume     *ink_nrrd_read_slice (const InkReading *reading, InkSubprocess *slicer, guint64 pixels, GError **error);
