/* The settings of a view of a mesh, and its camera. */
#pragma once

#include "sources/mesh/ink-zbuffer.h"

typedef struct
{
  InkOrbitParams   orbit;
  InkSectionParams section;
  gboolean         orthographic, ground, see_through;
  double           focal_length, light_angle, light_height, cut_tint, time, walk;
  InkRgb           cut_color;
  char            *eye, *camera;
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
