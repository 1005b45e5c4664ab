/* What the fuzz targets share. A target is given any bytes, and aborts if a promise of its parser does not hold. */
#pragma once

#include "base/ink-job.h"
#include "settings/ink-settings.h"
#include "sources/volume/ink-volume.h"

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

extern const InkJob fuzz_job;

/* Takes the first line off the input. */
char *fuzz_take_line (const guint8 **data, gsize *size);

/* Writes a file in a folder that holds nothing but such files, and returns its path. NULL if none can have @name. */
char *fuzz_write_file (const char *name, gconstpointer data, gsize size);

/* The defaults of the style or the procedure called @name, or else of the first style. */
InkSettings *fuzz_settings_new (const char *name);

/* There is an error exactly if it has not @succeeded, and its message can be shown. */
void fuzz_check_outcome (gboolean succeeded, const GError *error);

/* All values are legal, and come back from their text. */
void fuzz_check_settings (const InkSettings *settings);

/* Its size and spacing are legal, and all its voxels are there. */
void fuzz_check_volume (const InkVolume *volume);
