/* Finds the label map that a scan is drawn with, and puts it in the scan's space. */
#pragma once

#include "sources/volume/ink-atlas.h"
#include "sources/volume/ink-volume-params.h"

/* Notes the files that such an atlas is made of. */
void ink_labeling_note (const InkScan *scan, const char *path, const InkVolumeParams *params, const InkJob *job);

/* That of "labels", or else the scan itself, which then is one. @path is the scan's, and may be NULL. */
InkAtlas *ink_labeling_read (const InkScan *scan, const char *path, const InkField *field,
                             const InkVolumeParams *params, const InkJob *job, GError **error);
