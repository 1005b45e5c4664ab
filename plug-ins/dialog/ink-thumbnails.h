/* Small pictures of the user's own render in each preset, drawn on a worker. */
#pragma once

#include "dialog/ink-pictures.h"
#include "dialog/ink-worker.h"
#include "styles/ink-style.h"

#define INK_THUMBNAIL_WIDTH 78
#define INK_THUMBNAIL_HEIGHT 56

typedef struct
{
  const InkStyle *style;
  InkSource      *source;
  GPtrArray      *looks; /* InkSettings */
  int             scale_factor;
  GPtrArray      *pictures; /* The result: a GdkPixbuf for each look, until one cannot be drawn. */
} InkThumbnails;

/* Keeps a reference to @source. Add the looks, then hand it to a worker. */
InkThumbnails *ink_thumbnails_new (const InkStyle *style, const InkSource *source, int scale_factor);
void           ink_thumbnails_draw (gpointer thumbnails, const InkJob *job);
void           ink_thumbnails_free (gpointer thumbnails);
