#include "styles/ink-viewfinder.h"

#include "techniques/figure/ink-guides.h"
#include "techniques/ink-draft.h"

static const InkParamTable tables[] = { INK_MESH_TABLES (InkViewfinderParams, mesh), { NULL } };

const InkStyle ink_style_viewfinder = {
  .schema = { "open-mesh", sizeof (InkViewfinderParams), tables },
  .title  = N_ ("Mesh"),
  .blurb  = N_ ("Open a view of a mesh file as the passes of a render, for every style to draw"),
  .orbit  = offsetof (InkViewfinderParams, mesh.orbit),
  .steps  = { { &ink_technique_draft }, { &ink_technique_guides } },
  .main   = "azimuth elevation zoom explode section section-depth views views-angle orthographic",
  .viewer = &ink_mesh_draft_viewer,
};
