/* The two ends of an assembly, between which a reader fills it. */
#pragma once

#include "sources/mesh/ink-mesh.h"

/* For the file at @path. @warnings may be NULL. If @earlier is given, its materials serve, and none may be added. */
InkAssembly *ink_assembly_new (const char *path, const InkMesh *earlier, GPtrArray *warnings, const InkJob *job);

/* Frees it. The mesh is not yet finished; or it is NULL, with an error that names the file. */
InkMesh *ink_assembly_end (InkAssembly *assembly, GError **error);
