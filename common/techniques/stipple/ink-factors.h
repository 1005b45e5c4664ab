/* The share T of the most dots that a voxel gets. */
#pragma once

#include "sources/volume/ink-volume-view.h"
#include "techniques/ink-technique.h"

typedef struct
{
  gboolean dots, curves;
  double   darkness[2]; /* For each window. */
  double   structure_darkness;
  InkRgb   inks[2];
  double   dot_size, most_dots, evenness, interior;
  double   kgc, kgs, kge, ksc, kss, kse, kre, kde, kte, kle, distance, light, light_height, hollows;
} InkStipplingParams;

static inline float
ink_factors_power (float base, float exponent)
{
  return exponent == 1 ? base : exponent == 0 ? 1 : powf (base, exponent);
}

/* Boundary, silhouette, distance, interior and lighting. @place runs from -1 at the back of the model to 1 at its
 * front, and @light points toward the light in view space. Resolution is the same for all voxels, and is left out here.
 */
static inline float
ink_factors (const InkStipplingParams *params, const InkSpot *spot, float place, InkVec3 light)
{
  const float v = spot->value, g = spot->gradient, lit = ink_vec3_dot (ink_vec3_at (spot->normal), light);
  const float boundary = v * (params->kgc + params->kgs * ink_factors_power (g, params->kge));
  const float silhouette =
      v * (params->ksc + params->kss * ink_factors_power (ink_saturate (1 - fabsf (spot->normal[2])), params->kse));
  const float distance =
      1 + params->distance * copysignf (ink_factors_power (ink_saturate (fabsf (place)), params->kde), place);
  const float shade =
      1 - ink_saturate (0.2f + 0.8f * (spot->normal[2] < 0 ? -lit : lit)) * ink_mix (1, spot->open, params->hollows);

  return boundary * silhouette * distance * ink_factors_power (g, params->kte) *
         ink_mix (1, ink_factors_power (shade, params->kle), params->light);
}
