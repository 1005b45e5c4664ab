/* Flat color or a printer's screen, in shapes that do not overlap. Their borders are lines, and clean at any zoom. */
#pragma once

#include "drawing/ink-marks.h"
#include "drawing/ink-tile.h"

#define INK_MOST_PAINTS 32

typedef enum
{
  INK_SCREEN_DOTS,
  INK_SCREEN_LINES,
  INK_SCREEN_NONE,
} InkScreenKind;

/* It lies on the page, and repeats after a whole number of the picture's pixels, so that all its dots are alike. */
typedef struct
{
  InkScreenKind kind;
  InkVec        step;  /* From one dot to the next, or along the lines, in the picture's pixels. */
  float         shift; /* In steps. Two screens that are half a step apart add up. */
} InkScreen;

/* The one that is nearest to lines @pitch pixels apart, at @angle radians. */
InkScreen ink_screen_new (InkScreenKind kind, float pitch, float angle, float shift);

/* In steps: the radius of the dots, or half the width of the lines, that cover @share of the paper. */
float ink_screen_reach (InkScreenKind kind, float share);

typedef struct
{
  InkRgb color;
  float  cover; /* Its opacity, or the share of the paper that its screen covers. */
} InkPaint;

/* Shared by reference, and not changed once shared. */
typedef struct
{
  InkMarks *borders;                 /* Closed, with their shapes on the right. Each one's sort is its paint. */
  InkPaint  paints[INK_MOST_PAINTS]; /* Under a screen, all have the color of the second. The first is not used. */
  InkScreen screen;
  gboolean  hard; /* No pixel is a mixture, so a bucket fills a whole shape. */

  /* Private: for each band of rows, the points from which a piece of border leads through it. */
  guint *starts, *pieces;
  int    bands;
} InkFlats;

/* Takes over the borders of @like. */
InkFlats *ink_flats_new (const InkFlats *like);
void      ink_flats_unref (InkFlats *flats);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkFlats, ink_flats_unref)

/* @pixel is the size of one of the picture's, in the tile's. Returns whether the tile has any paint. */
gboolean ink_flats_render (const InkFlats *flats, float pixel, InkTile *tile);
