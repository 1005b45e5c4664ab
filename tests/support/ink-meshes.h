/* Meshes from text, and what is seen of them. */
#pragma once

#include "sources/mesh/ink-mesh-file.h"
#include "styles/ink-viewfinder.h"
#include "support/ink-studio.h"

#define VIEW "width=400 height=400 "
#define FRONT VIEW "orthographic=true azimuth=0 elevation=0 "

InkMesh   *read_text (const char *name, const char *text, GPtrArray *warnings, GError **error);
InkSource *view (const char *name, const char *text, const char *settings_text);

/* Counts the straight stretches of the visible or the hidden edges, and adds up their lengths. */
int   count_edges (const InkSource *source, int hidden, float *length);
float value_at (const InkSource *source, InkRole role, int x, int y, int channel);
