/* The one pen of all styles: turns clean center lines into strokes as a hand makes them. */
#pragma once

#include "base/ink-plane.h"
#include "drawing/ink-marks.h"
#include "settings/ink-param.h"

/* Lengths are in the user's units: pixels of a picture of 1080 lines. */
typedef struct
{
  double width, wobble, taper, variation, overshoot, opacity, grain;
  int    passes;
  double dash, dash_gap, nib, nib_angle, by_distance, by_light;
  int    medium; /* InkMediumKind */
  char  *brush;
} InkPenParams;

extern const InkParam ink_pen_params[];

typedef struct
{
  InkPenParams params;
  float        unit;         /* The size of the user's unit, in the lines' coordinates. */
  float        taper_length; /* In units; or 0, for a stroke that swells over its whole length. */
  float        time;         /* Moves the wobble. */

  /* For width by distance and by light. */
  const InkPlane *nearness; /* May be NULL. */
  float           typical;  /* The nearness at which a line has its own width. */
  float           reach;    /* How far to either side of a line its surfaces are looked for. */
  InkVec          light;    /* Toward it, on the page. */

  /* For lines that have no identity from frame to frame. The hand's unsteadiness is then a field over the page, in
   * which this gives a point's place. */
  InkVec (*place_in_field) (gconstpointer data, InkVec at);
  gconstpointer data;
  guint32       seed;
} InkPen;

/* Scales a line's widths by distance and by light. ink_pen_draw() does that itself, if the pen has a nearness. */
void ink_pen_weigh (const InkPen *pen, InkPoint *points, guint count, gboolean closed);

/* In @lines, a point's width and pressure are factors, and points are at most a few pixels apart. */
InkMarks *ink_pen_draw (const InkPen *pen, const InkMarks *lines, const InkJob *job);
