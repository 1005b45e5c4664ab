/* The paper: its color, the relief that one sees, and the tooth that pencil and pigment catch on. All are functions of
 * the drawing's coordinates, so they stay put and sharp at any zoom. */
#pragma once

#include "drawing/ink-tile.h"
#include "settings/ink-param.h"

/* In the order of ink_paper_choices. */
typedef enum
{
  INK_PAPER_NONE,
  INK_PAPER_WHITE,
  INK_PAPER_PLAIN,
  INK_PAPER_SKETCHBOOK,
  INK_PAPER_WATERCOLOR,
  INK_PAPER_LAID,
} InkPaperKind;

extern const InkChoice ink_paper_choices[];

typedef struct
{
  InkPaperKind kind;
  InkRgb       color;
  float        unit;  /* The user's unit of length, in the drawing's coordinates. */
  gboolean     faint; /* In an animation its relief stands still while the drawing moves, and so shows less. */
} InkPaper;

static inline InkRgb
ink_paper_color (const InkPaper *paper)
{
  return paper->kind <= INK_PAPER_WHITE ? (InkRgb) { 1, 1, 1 } : paper->color;
}

void ink_paper_render (const InkPaper *paper, InkTile *tile);

/* Fills @tooth with how hard each pixel of the tile is for a pencil to reach, spread over 0..1. */
void ink_paper_tooth (const InkPaper *paper, const InkTile *tile, InkTileChannel tooth);

/* Fills @height with the bumps of watercolor paper, about -1..1. */
void ink_paper_bumps (const InkPaper *paper, const InkTile *tile, InkTileChannel height);
