/* Finds the DICOM series in a folder, on a patient's disc or around a file, and chooses one. */
#pragma once

#include "sources/volume/ink-gdcm.h"
#include "sources/volume/ink-reading.h"

typedef struct
{
  InkDicomFrame frame;
  const char   *path;
  int           turn;  /* In the folder. */
  double        along; /* The slices' normal. */
  gsize         index; /* In the volume. */
} InkDicomSlice;

/* By the name, or by the mark after the preamble. */
gboolean ink_dicom_is_file (const char *path);

/* Whether a folder somewhere within @folder holds such a file. */
gboolean ink_dicom_is_nested (const char *folder);

/* The chosen series' InkDicomSlice, at least one, with the first three members set. Their paths are kept in @paths. */
GArray *ink_dicom_gather (const InkReading *reading, const InkGdcm *gdcm, GStringChunk *paths, GError **error);

static inline InkVec3
ink_dicom_vector (const double *numbers)
{
  return (InkVec3) { numbers[0], numbers[1], numbers[2] };
}

static inline InkVec3
ink_dicom_normal (const InkDicomFrame *frame)
{
  return ink_vec3_unit (ink_vec3_cross (ink_dicom_vector (frame->across), ink_dicom_vector (frame->down)));
}
