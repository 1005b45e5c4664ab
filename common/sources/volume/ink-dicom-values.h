/* From the numbers that DICOM stores to densities. */
#pragma once

#include "sources/volume/ink-gdcm.h"
#include "sources/volume/ink-volume.h"

/* One row, in real values. With @padded, its padding becomes NaN. */
void ink_dicom_rescale (float *to, const guint8 *from, int count, InkVoxelType type, double slope, double intercept,
                        const InkDicomFrame *padded);

/* Makes high values dense, and padding of 16 bits as empty as the emptiest voxel. The voxels must be the volume's own.
 */
void ink_dicom_mend_values (InkVolume *volume, const InkDicomFrame *frame, const InkJob *job);
