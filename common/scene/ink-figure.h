/* The settings of what makes a drawing a figure. A scan's viewer must know them too, to leave room. */
#pragma once

#include "settings/ink-param.h"

/* In the order of their choices. */
typedef enum
{
  INK_CALLOUTS_NONE,
  INK_CALLOUTS_NUMBERS,
  INK_CALLOUTS_NAMES,
} InkCallouts;

typedef struct
{
  int      callouts;
  double   text_size;
  gboolean balloons, parts_list;
  gboolean orientation, scale_bar; /* Of a scan. */
} InkFigureParams;
