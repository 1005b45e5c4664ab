/* The table that says what the numbers of the callouts stand for. */
#pragma once

#include "techniques/figure/ink-roll.h"

typedef struct
{
  InkArea area;
  float   size;      /* Of its letters. */
  float   widths[3]; /* Of the numbers, the counts and the names, or 0 for a column that is left out. */
  guint   rows;      /* In each of the blocks that stand side by side. */
} InkPartsList;

/* In the corner where its letters can be largest, up to @size, with the subject @distance away. Takes that area. */
InkPartsList ink_parts_list_place (const InkDraftsman *draftsman, const InkRoll *roll, float size, float distance);

/* @roll may have been shortened since. */
void ink_parts_list_draw (const InkDraftsman *draftsman, const InkRoll *roll, const InkPartsList *list);
