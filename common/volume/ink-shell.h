/* The surface of a solid: a quad for each face between a voxel inside and one outside. */
#pragma once

#include "volume/ink-probe.h"
#include "volume/ink-solid.h"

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

typedef struct
{
  InkProbe        probe;
  InkCuts         cuts;
  guint           n_vertices, n_quads;
  InkShellVertex *vertices;
  guint8         *rims; /* For each vertex, whether it lies where a cut face ends. */
  InkQuad        *quads;
  InkField       *crowding;
  float           gradient, edge; /* The sizes of a strong gradient and a strong ink_probe_edge() on it. */
} InkShell;

/* Loose pieces are dropped if their area is below that of a ball @speck voxels across, but never the largest. */
InkShell *ink_shell_new (InkProbe probe, const InkCuts *cuts, float speck, const InkJob *job, GError **error);
void      ink_shell_free (InkShell *shell);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkShell, ink_shell_free)

/* The point just within the surface, where its voxel is measured. */
static inline InkVec3
ink_shell_within (const InkShell *shell, InkVec3 at, InkVec3 outward)
{
  return ink_vec3_step (at, outward, -0.4 - shell->probe.field->blur);
}
