/* The surface of a solid: a quad for each face between a voxel inside and one outside. */
#pragma once

#include "sources/volume/ink-probe.h"
#include "sources/volume/ink-solid.h"

typedef struct
{
  float at[3];
} InkShellVertex;

/* Its corners go around @axis, from the least: counterclockwise seen from outside, unless it is @reversed. */
typedef struct
{
  guint32 corners[4];
  guint8  axis, reversed;
  guint8  cut; /* 1 + the plane that it lies on, or 0. */
} InkQuad;

/* What a voxel is like, in any view. */
typedef struct
{
  float normal[3];             /* Outward. */
  float value, gradient, open; /* 0..1 */
} InkVoxel;

typedef struct
{
  InkProbe        probe;
  InkCuts         cuts;
  guint           n_vertices, n_quads;
  InkShellVertex *vertices;
  guint8         *rims;   /* For each vertex, whether it lies where a cut face ends. */
  InkVoxel       *voxels; /* Private: for each vertex, once it has been asked for. */
  InkQuad        *quads;
  InkField       *crowding;
  float           gradient, edge; /* The sizes of a strong gradient and a strong ink_probe_edge() on it. */
} InkShell;

/* Loose pieces are dropped if their area is below that of a ball @speck voxels across, but never the largest. So are
 * larger ones that lie mostly outside the scan. */
InkShell *ink_shell_new (InkProbe probe, const InkCuts *cuts, float speck, const InkJob *job, GError **error);
void      ink_shell_free (InkShell *shell);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkShell, ink_shell_free)

/* At a point within the solid; and at a vertex, for which no two threads may ask at once. */
InkVoxel ink_shell_voxel_at (const InkShell *shell, InkVec3 at);
InkVoxel ink_shell_voxel_of (const InkShell *shell, guint32 vertex);

/* The point within the surface where the window is nearly full, and so its voxel is measured. @slope is the length of
 * the field's gradient. */
static inline InkVec3
ink_shell_within (const InkShell *shell, InkVec3 at, InkVec3 outward, float slope)
{
  return ink_vec3_step (
      at, outward,
      -ink_clamp (0.5f * (shell->probe.high - shell->probe.low) / slope, 0.9f, 1 + 3 * shell->probe.field->blur));
}
