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

/* Noise like ink_noise() that stays on the surface at @at, in cells of about @cell pixels. */
float ink_charts_noise (const InkCharts *charts, guint32 seed, InkVec at, float cell);

static inline InkVec
ink_charts_place (const InkCharts *charts, int cell)
{
  const int column = cell % charts->width, row = cell / charts->width;

  return (InkVec) { column * charts->step + 0.5f, row * charts->step + 0.5f };
}
