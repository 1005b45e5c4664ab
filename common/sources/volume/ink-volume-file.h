/* Reads a volume from any file or folder. */
#pragma once

#include "sources/volume/ink-layout.h"

/* Of the formats that File > Open may hand over. Files called .raw are left to the loaders of camera files. */
#define INK_VOLUME_EXTENSIONS "nrrd,nhdr,mha,mhd,nii,nii.gz"

/* Whether only @layout, the file's name or its data can tell its layout. */
gboolean ink_volume_is_raw (const char *path, const InkLayout *layout);

/* NULL with an error that names the file. What is worth telling the user is added to @warnings, which may be NULL. A
 * layout with a size makes any file a raw one, but for those with the extensions above. */
InkVolume *ink_volume_read (const char *path, const InkLayout *layout, GPtrArray *warnings, const InkJob *job,
                            GError **error);
