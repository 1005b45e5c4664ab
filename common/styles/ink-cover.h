/* Limits a drawing to its "objects", but for those in "except". */
#pragma once

#include "scene/ink-object-map.h"
#include "techniques/ink-technique.h"

/* Fills in @cover, unless the settings of @frame ask for everything. Fails if a list is wrong. */
gboolean ink_cover_find (InkCover *cover, const InkFrame *frame, GError **error);
void     ink_cover_clear (InkCover *cover);

/* Limits @drawing, which has no marks yet, to where @area is 1, and takes that over. */
void ink_cover_limit (InkDrawing *drawing, InkPlane *area, const InkJob *job);

/* What is left of @marks in such a drawing. */
InkMarks *ink_cover_cut (const InkDrawing *drawing, const InkMarks *marks);

/* The objects of a render that is read as @params say. */
InkObjectMap *ink_cover_map_source (const InkSource *source, const InkSceneParams *params, const InkJob *job,
                                    GError **error);

/* The items of those two lists that stand for what Inkpass recognizes by itself. Ends with NULL. */
extern const char *const ink_cover_kinds[];
