/* Works out what redrawing a group does to each of its layers, without touching the image. */
#pragma once

#include "drawing/ink-drawing.h"
#include "image/ink-parts.h"
#include "retouch/ink-retouch.h"

/* All bitmaps are in the image's coordinates, and cover the layer as it is to be. They are NULL for a deleted part. */
typedef struct
{
  char      *label;
  GimpLayer *layer;       /* NULL for a part that is new, or deleted. */
  gboolean   deleted;     /* By the user, and so it stays away. */
  int        index;       /* In the new drawing, or -1 if that has no such part. */
  InkRect    frame;       /* Where the new drawing lies. */
  gboolean   moved;       /* From where most of the group lies. */
  gboolean   transformed; /* Its retouch cannot be told from the old drawing. */

  InkBitmap *pixels, *where; /* What it will hold, and the share by which each pixel is redrawn. */
  InkBitmap *rest;           /* As from ink_raster_layer_deep(), or NULL. */
  InkRetouch retouch;
  GBytes    *original; /* For ink_parts_mark(). */
} InkChange;

typedef struct
{
  GimpItem *group;
  GArray   *changes; /* InkChange: the drawing's parts from the bottom up, and then those that it no longer has. */
  InkPlane *area;    /* What the drawing will cover, or NULL for all. */
} InkPlan;

/* @record is what the group will store. @former is what its stored settings draw, which is needed only unless
 * ink_parts_are_listed(). Reports progress from 0 to 1. */
InkPlan *ink_plan_new (GimpItem *group, GKeyFile *record, const InkDrawing *drawing, const InkDrawing *former,
                       const InkJob *job, GError **error);
void     ink_plan_free (InkPlan *plan);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkPlan, ink_plan_free)

/* What the user has painted and erased on one part's @layer, over all of the image. @stored is what its group holds.
 * Returns FALSE if that cannot be told, or if the layer has been moved off the render. */
gboolean ink_plan_find_retouch (GimpLayer *layer, GKeyFile *stored, GKeyFile *record, InkRetouch *retouch);

/* Fails as planning would for a group called @name, for lack of memory. */
gboolean ink_plan_check_size (const char *name, InkRect size, guint layers, GError **error);
