/* The one place that knows assimp. */
#pragma once

#include "sources/mesh/ink-mesh.h"

/* A mesh that is not yet finished, from @content in place of the file at @path. @warnings may be NULL. */
InkMesh *ink_assimp_read (const char *path, GBytes *content, GPtrArray *warnings, InkReads *reads, GError **error);
