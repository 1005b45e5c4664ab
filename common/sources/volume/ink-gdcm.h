/* The one place that knows GDCM. It is a module that is loaded on demand, since GDCM takes longer to start than most
 * drawings take to make. */
#pragma once

#include <glib.h>

/* What a file says of one of its slices. */
typedef struct
{
  char series[65], description[65], modality[17];
  int  number, instance; /* Of the series, and of the file in it. */
  int  frame, frames;
  int  tile, tiles; /* In a mosaic, which slice of the frame this is, and how many fit a side, or 0 if that is lost. */
  int  columns, rows, samples, bits;
  gboolean is_scout, placed;
  double   place[3], across[3], down[3];
  double   spacing[3];       /* 0 where the file as a whole has to tell. */
  double   slope, intercept; /* Likewise, for a slope of 0. */
  gboolean inverted;         /* Low values are dense. */
  gboolean padded;
  int      padding[2]; /* The least and the greatest stored value that stands for "not scanned". */
} InkDicomFrame;

/* It is followed by the pixels of all frames, in this machine's byte order. */
typedef struct
{
  int      bits;
  gboolean is_signed, is_float;
  double   spacing[3], slope, intercept;
} InkDicomPixels;

/* GDCM aborts on many a damaged file, so these are InkSubprocessFunc. */
typedef struct
{
  /* InkDicomFrame, one after the other. NULL if the file is not DICOM or holds no picture. */
  GBytes *(*list_frames) (const char *path, GBytes *unused);

  /* InkDicomPixels. NULL if they are damaged or cut off. */
  GBytes *(*read_pixels) (const char *path, GBytes *unused);
} InkGdcm;

#define INK_GDCM_MODULE "inkpass-dicom"
#define INK_GDCM_SYMBOL "ink_gdcm"
