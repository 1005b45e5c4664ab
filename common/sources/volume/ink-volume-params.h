/* The settings of a view of a scan. */
#pragma once

#include "scene/ink-figure.h"
#include "scene/ink-orbit.h"
#include "sources/volume/ink-layout.h"
#include "sources/volume/ink-scan.h"

/* In the order of its choices. */
typedef enum
{
  INK_TISSUE_OUTER,
  INK_TISSUE_DENSE,
  INK_TISSUE_BOTH,
} InkTissue;

typedef struct
{
  InkOrbitParams   orbit;
  InkSectionParams section;
  InkLayout        layout;
  InkWindow        windows[2]; /* Each is chosen automatically unless it rises. */
  double           solidity[2];
  int              tissue, time_point;
  double           smoothing, specks, clip[6];
  gboolean         table;
  char            *labels, *color_table, *structures;
  int              unit; /* Of ink_unit_choices. */
  InkFigureParams  figure;
} InkVolumeParams;
