/* The settings of a view of a mesh, and its camera. */
#pragma once

#include "sources/mesh/ink-zbuffer.h"

/* In the order of their choices. */
enum
{
  INK_VIEWS_ONE,
  INK_VIEWS_FOUR,
  INK_VIEWS_SIX,
};

typedef struct
{
  InkOrbitParams   orbit;
  InkSectionParams section;
  gboolean         orthographic, ground, see_through;
  double           focal_length, light_angle, light_height, cut_tint, time, walk;
  InkRgb           cut_color;
  char            *eye, *camera;
  char            *hide, *ghost, *uncut;
  double           explode;
  int              views, first_angle, explode_frames;

  /* These are no settings: whether the parts are on their way in this frame of a sequence, and how far, 0..1. */
  gboolean unfolding;
  double   progress;
} InkMeshParams;

extern const InkParam ink_mesh_params[];

/* For the list of a schema whose struct has the InkMeshParams @member. */
/* clang-format off */
#define INK_MESH_TABLES(Struct, member)                                                                                \
  { ink_orbit_params, offsetof (Struct, member) + offsetof (InkMeshParams, orbit) },                                   \
  { ink_mesh_params, offsetof (Struct, member) }
/* clang-format on */

/* The rotation that stands the mesh up, by the user's axis or else the file's. */
InkMatrix ink_mesh_view_upright (const InkMesh *mesh, const InkMeshParams *params);

InkCut ink_mesh_view_cut (const InkMesh *mesh, const InkMeshParams *params);

/* The camera of a single view, for a picture of @size. */
gboolean ink_mesh_view_eye (const InkMesh *mesh, const InkMeshParams *params, InkRect size, InkEye *eye,
                            GError **error);

/* A @draft may lose what is thinner than a pixel. */
InkZBuffer *ink_mesh_view_through (const InkMesh *mesh, const InkMeshParams *params, const InkEye *eye, gboolean draft,
                                   const InkJob *job);
