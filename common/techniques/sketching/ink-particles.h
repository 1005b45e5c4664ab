/* The sketch's strokes: each is the path of a particle that starts near an edge and is pushed along it. */
#pragma once

#include "techniques/sketching/ink-edge-map.h"

#define INK_MOST_SEGMENTS 200

typedef struct
{
  double density; /* The percentage of edge pixels that start a stroke, counted in a picture of 540 lines. */
  int    diffusions, segments, forgiveness;
  double force;  /* The length of a segment, in units. */
  double jitter; /* Radians. */
  double pull;   /* The share of its distance from the edge that a particle makes up in each segment. */
  double slant;  /* Degrees off the edge. */
} InkParticleParams;

/* Center lines for the pen, each in the color of the object that it outlines. */
InkMarks *ink_particles_run (const InkFrame *frame, const InkEdgeMap *map, const InkParticleParams *params,
                             guint32 seed);
