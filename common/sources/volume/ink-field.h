/* One time point of a scan, smoothed, on a grid of cubes that is neither sheared nor mirrored. Voxel (i, j, k) lies at
 * (i, j, k), and values are shares of the scan's range. */
#pragma once

#include "base/ink-math.h"
#include "sources/volume/ink-scan.h"

#define INK_FIELD_ONE 65535.0f

typedef struct
{
  int       size[3]; /* At least 8. */
  guint16  *values;
  float     end[3];  /* The scan reaches from 1 to this, with at least a voxel to spare. */
  float     blur;    /* The sigma of the smoothing, in voxels, along the axis where it is least. */
  InkMatrix axes;    /* Turns the field as the scan's file says. */
  gboolean  flipped; /* Its x runs against the file's. */
  InkVec3   origin;  /* Of its first voxel, in the file's space. */
  double    step;    /* A voxel's side there. */
} InkField;

/* @spacing overrides the volume's where it is not 0. @smoothing scales the blur. */
InkField *ink_field_new (const InkScan *scan, int frame, const double spacing[3], float smoothing, const InkJob *job,
                         GError **error);
void      ink_field_free (InkField *field);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkField, ink_field_free)

static inline const guint16 *
ink_field_row (const InkField *field, int y, int z)
{
  return field->values + ((gsize) z * field->size[1] + y) * field->size[0];
}

/* The value at any point, and its gradient, which is continuous. */
float   ink_field_value (const InkField *field, InkVec3 at);
InkVec3 ink_field_gradient (const InkField *field, InkVec3 at);
