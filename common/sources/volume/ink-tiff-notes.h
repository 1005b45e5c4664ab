/* What ImageJ and OME note in a TIFF file's description. */
#pragma once

#include <glib.h>

enum
{
  INK_PAGES_SLICES,
  INK_PAGES_CHANNELS,
  INK_PAGES_TIMES,
  INK_PAGES_WAYS
};

typedef struct
{
  gboolean from_imagej;
  gint64   counts[INK_PAGES_WAYS], strides[INK_PAGES_WAYS]; /* In pages. */
  double   spacing[3];                                      /* In one unit; 0 where it is unknown. */
} InkTiffNotes;

/* Those of a single page if @description is neither's. @resolution is the file's own, or zeros. */
InkTiffNotes ink_tiff_notes_read (const char *description, const float resolution[2]);
