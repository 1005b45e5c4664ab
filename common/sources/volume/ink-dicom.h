/* DICOM: a folder, a disc's DICOMDIR, any file of a series, or a file of many frames. */
#pragma once

#include "sources/volume/ink-dicom-series.h"

InkVolume *ink_dicom_read (const InkReading *reading, GError **error);
