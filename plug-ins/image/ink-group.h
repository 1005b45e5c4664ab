/* A drawing as a layer group. */
#pragma once

#include <libgimp/gimp.h>

#include "drawing/ink-drawing.h"

/* The group of an Inkpass drawing that @item is or lies in, or NULL. */
GimpItem *ink_group_around (GimpItem *item);

/* Renders the drawing into layers that are not yet in the image, so that a run that is killed leaves no trace.
 * Returns them from the bottom up, and reports progress from 0 to 1. */
GPtrArray *ink_group_render (GimpImage *image, const InkDrawing *drawing, float zoom, const InkJob *job);

/* Puts @layers into a new group on top of the image; or into @old, in place of the layers that Inkpass made there.
 * The group keeps @record, if that is not NULL. */
GimpLayer *ink_group_insert (GimpImage *image, const GPtrArray *layers, const char *name, GKeyFile *record,
                             GimpItem *old);
