/* ITK's MetaImage: .mha and .mhd. Its only library is ITK itself. */
#pragma once

#include "sources/volume/ink-reading.h"

InkVolume *ink_metaimage_read (const InkReading *reading, GError **error);
