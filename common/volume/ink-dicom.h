/* DICOM: a folder with one series, any file of a series, or a file of many frames. */
#pragma once

#include "volume/ink-reading.h"

/* The environment variable that names the folder of the module in ink-gdcm.h. */
#define INK_MODULES "INKPASS_MODULES"

/* By the name, or by the mark after the preamble. */
gboolean ink_dicom_is_file (const char *path);

InkVolume *ink_dicom_read (const InkReading *reading, GError **error);
