/* The one place that knows GDCM. It is a module that is loaded on demand, since GDCM takes longer to start than most
 * drawings take to make. */
#pragma once

#include <glib.h>

/* What a file says of one of its frames. */
typedef struct
{
  char     series[65], description[65];
  int      instance, frame, frames, columns, rows, samples;
  gboolean placed;
  double   place[3], across[3], down[3];
} InkDicomFrame;

typedef struct
{
  GBytes  *bytes; /* All frames, in this machine's byte order. */
  int      bits;
  gboolean is_signed, is_float;
  double   spacing[3], slope, intercept;
} InkDicomPixels;

typedef struct
{
  /* Appends InkDicomFrame to @frames. FALSE if the file is not DICOM or holds no picture. */
  gboolean (*list_frames) (const char *path, GArray *frames);

  /* FALSE if they are damaged or cut off. */
  gboolean (*read_pixels) (const char *path, InkDicomPixels *pixels);
} InkGdcm;

#define INK_GDCM_MODULE "inkpass-dicom"
#define INK_GDCM_SYMBOL "ink_gdcm"
