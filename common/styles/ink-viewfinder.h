/* The quick picture in which a mesh is orbited. Its settings are those of opening a mesh. */
#pragma once

#include "sources/mesh/ink-mesh-figure.h"
#include "styles/ink-style.h"

typedef struct
{
  InkCommonParams common;
  InkMeshParams   mesh;
} InkViewfinderParams;

extern const InkStyle ink_style_viewfinder;
