/* Two coordinates that stay with each point of a surface: its UVs where those are sound; else two of its coordinates in
 * the world; else its place beside the middle of its object. */
#pragma once

#include "scene/ink-scene.h"

typedef struct
{
  InkVec  value;     /* u is scaled by a power of two, to change about as fast as v. */
  InkVec  slopes[2]; /* Of u and of v, for each pixel; zero where they are not known. */
  guint32 object;
  guint32 side; /* Which coordinates these are. */
} InkChart;

/* On a fine grid. */
typedef struct
{
  int       step, width, height;
  InkChart *cells;
} InkCharts;

InkCharts *ink_charts_new (const InkScene *scene, float unit, const InkJob *job);
void       ink_charts_free (InkCharts *charts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkCharts, ink_charts_free)

static inline InkVec
ink_charts_place (const InkCharts *charts, int cell)
{
  const int column = cell % charts->width, row = cell / charts->width;

  return (InkVec) { column * charts->step + 0.5f, row * charts->step + 0.5f };
}

/* Lattices of all powers of two are nested. A line or point of one whose pitch is @pitch times the wanted one shows
 * this much; so as a surface comes nearer, new ones grow in between the old. */
#define INK_LEAST_PITCH 0.55f

static inline float
ink_lattice_fade (float pitch)
{
  return ink_smoothstep (INK_LEAST_PITCH, 0.95f, pitch);
}

/* The step in a coordinate of the finest lattice that shows, given its @slope and the wanted @pitch in pixels. */
static inline float
ink_lattice_step (float slope, float pitch)
{
  return ldexpf (1, ilogbf (ink_clamp (INK_LEAST_PITCH * pitch * slope, 1e-20f, 1e20f)) + 1);
}

/* How many times coarser than that lattice the coarsest is that holds its line @index. */
static inline float
ink_lattice_rank (int index)
{
  return (float) (1 << __builtin_ctz (index | 64));
}
