/* Measures a field at any point, through a window. */
#pragma once

#include "sources/volume/ink-field.h"

typedef struct
{
  const InkField *field;
  float           low, high; /* The window, as the field's values. */
} InkProbe;

/* @window is in the scan's own values. @field must outlive the probe. */
InkProbe ink_probe_of (const InkField *field, const InkScan *scan, InkWindow window);

static inline float
ink_probe_level (const InkProbe *probe)
{
  return (probe->low + probe->high) / 2;
}

/* The method's v. */
static inline float
ink_probe_windowed (const InkProbe *probe, float value)
{
  return ink_saturate ((value - probe->low) / (probe->high - probe->low));
}

/* v times the Laplacian of Gaussian of v, at the nearest voxel. It is negative on the bright side of an edge, and 0
 * where v is flat. Sigma is 1.4 voxels, of which the field's own blur is a part. */
float ink_probe_edge (const InkProbe *probe, InkVec3 at);
