/* Evenly spread points that stay on their surfaces through a shot, by either method. */
#pragma once

#include "features/ink-charts.h"

typedef struct
{
  InkPurpose purpose;
  float      least; /* The least that @spacing returns. */
  guint32    seed;

  /* The wanted distance between them at a place, or 0 where none is wanted. */
  float (*spacing) (InkVec at, gconstpointer data);
  gconstpointer data;
} InkSowing;

/* InkAnchor. @charts are those of the scene, or NULL in a shot that is tracked. */
GArray *ink_anchors_sow (const InkScene *scene, const InkCharts *charts, const InkSowing *sowing);

/* NULL if the scene's shot is tracked. */
static inline InkCharts *
ink_anchors_charts (const InkScene *scene, float unit, const InkJob *job)
{
  return scene->shot->tracked ? NULL : ink_charts_new (scene, unit, job);
}
