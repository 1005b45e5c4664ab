/* Ruled lines and lettering, as all parts of a figure draw them. Places are in the scene's pixels. */
#pragma once

#include "techniques/ink-technique.h"

typedef struct
{
  InkVec low, high;
} InkArea;

static inline gboolean
ink_area_holds (InkArea area, InkVec at)
{
  return at.x > area.low.x && at.y > area.low.y && at.x < area.high.x && at.y < area.high.y;
}

typedef struct
{
  const InkFrame *frame;
  InkRgb          ink;
  gboolean        can_erase; /* The paper is white enough to clear a place with white. */
  InkMarks       *cleared, *lines;
  GArray         *words;
  GArray         *taken; /* InkArea, for each thing that leaders and their numbers keep clear of. */
} InkDraftsman;

InkDraftsman ink_draftsman_begin (const InkFrame *frame);

/* Adds a layer called @label for the lines, and one for the words, as far as there are any. */
void ink_draftsman_end (InkDraftsman *draftsman, InkDrawing *drawing, const char *label);

/* @width is in units. */
void ink_draftsman_rule (const InkDraftsman *draftsman, InkVec from, InkVec to, float width);
void ink_draftsman_circle (const InkDraftsman *draftsman, InkVec middle, float radius, float width);

/* Whitens the drawing along a line, under all ruled ones. This @width is in pixels. */
void ink_draftsman_clear (const InkDraftsman *draftsman, InkVec from, InkVec to, float width);

/* The point at the shares @anchor of the text's extent comes to lie @at. */
void ink_draftsman_write (const InkDraftsman *draftsman, const char *key, const char *text, float size, InkVec at,
                          InkVec anchor);
