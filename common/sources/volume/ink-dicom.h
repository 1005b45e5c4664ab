/* DICOM: a folder, a disc's DICOMDIR, any file of a series, or a file of many frames. */
#pragma once

#include "sources/volume/ink-dicom-series.h"

/* The environment variable that names the folder of the module in ink-gdcm.h. */
#define INK_MODULES "INKPASS_MODULES"

InkVolume *ink_dicom_read (const InkReading *reading, GError **error);
