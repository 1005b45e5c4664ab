/* A drawing as a new layer group. */
#pragma once

#include "drawing/ink-drawing.h"
#include "image/ink-parts.h"

/* The group of an Inkpass drawing that @item is or lies in, or NULL. */
GimpItem *ink_group_around (GimpItem *item);

/* Renders the drawing into layers that are not yet in the image, so that a run that is killed leaves no trace.
 * Returns them as InkPart from the bottom up, and reports progress from 0 to 1. Only at a @zoom of 1 do the layers keep
 * what a redraw needs. */
GArray *ink_group_render (GimpImage *image, const InkDrawing *drawing, float zoom, const InkJob *job);

/* Puts @parts into a new group on top of the image. */
GimpLayer *ink_group_insert (GimpImage *image, const GArray *parts, const char *name);

/* Makes @group a drawing that can be redrawn. It keeps @record, with its parts and size added; and @area, the share of
 * each pixel that it covers, or NULL for all. */
void ink_group_remember (GimpItem *group, GKeyFile *record, const GArray *parts, const InkDrawing *drawing,
                         const InkPlane *area);

/* Notes in a record where the render lies in the image, so that a redraw can tell a moved canvas from a moved drawing.
 */
void ink_group_put_anchor (GKeyFile *record, InkRect render);

/* What those two stored. Each is empty if it is not known. */
InkRect ink_group_size (GKeyFile *record);
InkRect ink_group_anchor (GKeyFile *record);

/* Notes that parts of the drawing were made with other settings than those in @record; and tells of that. */
void     ink_group_put_mixed (GKeyFile *record);
gboolean ink_group_is_mixed (GKeyFile *record);

/* The groups of all drawings, from the bottom up; or only of those that are @seen. */
GPtrArray *ink_group_list (GimpImage *image, gboolean seen);
