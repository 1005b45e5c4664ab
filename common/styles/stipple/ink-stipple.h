/* Volume stippling, after Lu, Morris, Ebert, Rheingans and Hansen (2002). Its source's model is an InkScan. */
#pragma once

#include "styles/ink-style.h"
#include "volume/ink-layout.h"
#include "volume/ink-scan.h"

/* In the order of its choices. */
typedef enum
{
  INK_TISSUE_OUTER,
  INK_TISSUE_DENSE,
  INK_TISSUE_BOTH,
} InkTissue;

/* What there is two of, with two windows. */
typedef struct
{
  InkWindow window; /* Chosen automatically unless it rises. */
  double    solidity, darkness;
  InkRgb    ink;
} InkCoatParams;

typedef struct
{
  InkCommonParams  common;
  InkOrbitParams   orbit;
  InkSectionParams section;
  InkLayout        layout;
  InkCoatParams    coats[2];
  int              tissue, time_point;
  double           smoothing, specks, clip[6];
  gboolean         dots, curves, isosurface, table;
  double           dot_size, most_dots, evenness, interior;
  double           kgc, kgs, kge, ksc, kss, kse, kre, kde, kte, kle, distance, light, light_height, hollows;
  double           curve_edge, curve_eye, curve_gradient, shortest;
} InkStippleParams;

extern const InkStyle ink_style_stipple;

static inline int
ink_stipple_coats (const InkStippleParams *params)
{
  return params->tissue == INK_TISSUE_BOTH ? 2 : 1;
}

/* The window that is in effect. */
InkWindow ink_stipple_window (const InkStippleParams *params, const InkScan *scan, int coat);

/* The innermost surface as the passes of a render, from the result of the style's analyze(). */
InkSource *ink_stipple_passes (gconstpointer analysis, const InkStippleParams *params, const InkJob *job);
