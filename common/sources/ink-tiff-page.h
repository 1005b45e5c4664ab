/* A page of a TIFF file, through libtiff. Only in a build that has it. */
#pragma once

#include <glib.h>
#include <tiffio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TIFF, TIFFClose)

typedef struct
{
  uint32_t width, height;
  uint16_t bits, format, samples, planar, compression, colors;
} InkTiffPage;

/* NULL if it is no TIFF file. The library prints nothing. */
TIFF *ink_tiff_open (const char *path);

/* The current one. Also has libtiff turn the luma and chroma of a JPEG page into RGB. */
InkTiffPage ink_tiff_page (TIFF *tiff);

/* Copies @count of each pixel's samples, from the @first on. They must be whole bytes. */
gboolean ink_tiff_page_read (TIFF *tiff, const InkTiffPage *page, int first, int count, guint8 *to);

/* Counts the pages that are no thumbnails, and one more if their chain breaks off, so that reading fails there. */
gint64 ink_tiff_count_pages (TIFF *tiff);

/* Goes to the next such page. */
gboolean ink_tiff_turn_page (TIFF *tiff);
