/* Tone in lines. They are laid out first, evenly; the tone then decides which of them show, and how wide. */
#pragma once

#include "features/ink-charts.h"
#include "features/ink-margins.h"
#include "features/ink-streamlines.h"
#include "techniques/ink-technique.h"

#define INK_MOST_FAMILIES 3

/* In the order of their choices. */
typedef enum
{
  INK_DIRECTION_AUTO,
  INK_DIRECTION_U,
  INK_DIRECTION_V,
  INK_DIRECTION_CURVATURE,
  INK_DIRECTION_LIGHT,
  INK_DIRECTION_ANGLE,
} InkDirection;

typedef struct
{
  double     spacing, angle, cross_angle, crossing, width, swell, length, halo;
  int        direction, families;
  InkPurpose purpose; /* Of the first family's anchors. It is no setting. */
} InkHatchingParams;

extern const InkParam ink_hatching_params[];

/* Of each family's layer. */
extern const char *const ink_hatching_labels[INK_MOST_FAMILIES];

typedef struct
{
  InkStreamlines families[INK_MOST_FAMILIES];
  float          spacing;  /* In the scene's pixels. */
  float          fineness; /* The line graph's, which that includes. */
} InkHatching;

/* @tone and @coverage are those of ink-shade.h. */
InkHatching *ink_hatching_place (const InkFrame *frame, const InkRelief *relief, const InkHatchingParams *params,
                                 const InkPlane *tone, const InkPlane *coverage);

/* One family's lines by the method of the scene's shot, if it has one. @charts are NULL unless that is the stateless
 * one, which draws the lines on which @mix.x u + @mix.y v stays the same. */
InkStreamlines ink_hatching_trace (InkFlow flow, const InkScene *scene, const InkCharts *charts, InkVec mix,
                                   const InkJob *job);
void           ink_hatching_free (InkHatching *hatching);

/* Those of the line graph, as it is inked. */
InkMargins *ink_hatching_margins (const InkFrame *frame, const InkHatchingParams *params);

/* The strokes of one family, without their color. */
InkMarks *ink_hatching_draw (const InkHatching *hatching, int family, const InkFrame *frame,
                             const InkHatchingParams *params, const InkMargins *margins);

/* Coverage as a density, which adds up where lines cross. */
static inline float
ink_density_of (float coverage)
{
  return -logf (1 - ink_min (coverage, 0.99f));
}
