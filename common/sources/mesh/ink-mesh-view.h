/* A view of a mesh, as the passes of a render. */
#pragma once

#include "sources/ink-viewer.h"
#include "sources/mesh/ink-zbuffer.h"

typedef struct
{
  InkOrbitParams   orbit;
  InkSectionParams section;
  gboolean         orthographic, ground;
  double           focal_length, light_angle, light_height, cut_tint;
  InkRgb           cut_color;
  char            *eye;
} InkMeshParams;

extern const InkParam ink_mesh_params[];

/* For the list of a schema whose struct has the InkMeshParams @member. */
/* clang-format off */
#define INK_MESH_TABLES(Struct, member)                                                                                \
  { ink_orbit_params, offsetof (Struct, member) + offsetof (InkMeshParams, orbit) },                                   \
  { ink_section_params, offsetof (Struct, member) + offsetof (InkMeshParams, section) },                               \
  { ink_mesh_params, offsetof (Struct, member) }
/* clang-format on */

/* The rotation that stands the mesh up, by the user's axis or else the file's. */
InkMatrix ink_mesh_view_upright (const InkMesh *mesh, const InkMeshParams *params);

/* The picture is @reduction times smaller than @params say. */
InkZBuffer *ink_mesh_view_faces (const InkMesh *mesh, const InkMeshParams *params, float reduction, const InkJob *job,
                                 GError **error);

/* The passes in @roles, as far as the mesh has them, with its exact edges. Normals are in view space, and positions in
 * the mesh's own. A @draft has no shadows, no anti-aliasing and no hidden edges. */
InkSource *ink_mesh_view_passes (const InkZBuffer *buffer, const InkMeshParams *params, guint roles, gboolean draft,
                                 const InkJob *job);

/* Gives a small scene of nothing but color over white and exact edges. */
extern const InkViewer ink_mesh_draft_viewer;
