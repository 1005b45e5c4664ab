/* The voxels of a field that reach a level and are not cut away, one bit each. */
#pragma once

#include "scene/ink-orbit.h"
#include "sources/volume/ink-field.h"

/* The six sides of the scan, then those of the clipping box, then the section. */
#define INK_SCAN_SIDES 6
#define INK_PLANES 13

typedef struct
{
  InkSection planes[INK_PLANES];
} InkCuts;

/* Only the sides of the scan. */
InkCuts  ink_cuts_of (const InkField *field);
gboolean ink_cuts_equal (const InkCuts *a, const InkCuts *b);

typedef struct
{
  const InkField *field;
  float           level;
  InkCuts         cuts;
  int             words; /* In a row. */
  guint64        *bits;
} InkSolid;

/* @field must outlive the solid. @level is one of its values, up to INK_FIELD_ONE. */
InkSolid *ink_solid_new (const InkField *field, float level, const InkCuts *cuts, const InkJob *job);
void      ink_solid_free (InkSolid *solid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkSolid, ink_solid_free)

static inline const guint64 *
ink_solid_row (const InkSolid *solid, int y, int z)
{
  return solid->bits + ((gsize) z * solid->field->size[1] + y) * solid->words;
}

static inline gboolean
ink_solid_holds (const InkSolid *solid, int x, int y, int z)
{
  return ink_solid_row (solid, y, z)[x / 64] >> (x % 64) & 1;
}

/* Floats, three for each point: the ends of some of its rows, which span it. */
GArray *ink_solid_outline (const InkSolid *solid);

/* For a scan whose file does not say, the axis that should point up; see ink_orbit_upright(). */
int ink_solid_guess_up (const InkSolid *solid);
