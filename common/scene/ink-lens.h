/* What the user says of the camera. */
#pragma once

#include "settings/ink-param.h"

#define INK_LONGEST_LENS 10000

/* In the order of ink_projection_choices. */
typedef enum
{
  INK_PROJECTION_AUTO,
  INK_PROJECTION_PERSPECTIVE,
  INK_PROJECTION_ORTHOGRAPHIC,
} InkProjection;

typedef struct
{
  int    projection;   /* InkProjection */
  double focal_length; /* In millimeters, for a picture whose longer side is 36; or 0 if unknown. */
} InkLens;

extern const InkChoice ink_projection_choices[];
extern const InkParam  ink_lens_params[];

/* A normal lens, in pixels, for when nothing tells the real one. */
static inline float
ink_usual_focal (int width, int height)
{
  return 1.25f * MAX (width, height);
}

/* The focal length in pixels. */
static inline float
ink_lens_focal (InkLens lens, int width, int height)
{
  return lens.focal_length > 0 ? ink_max (lens.focal_length, 1) / 36 * MAX (width, height)
                               : ink_usual_focal (width, height);
}

static inline double
ink_lens_millimeters (double focal, int width, int height)
{
  return 36 * focal / MAX (width, height);
}
