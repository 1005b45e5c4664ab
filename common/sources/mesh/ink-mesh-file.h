/* Reads mesh files, through assimp. */
#pragma once

#include "sources/mesh/ink-mesh.h"

#define INK_MESH_EXTENSIONS "obj,stl,ply,gltf,glb,fbx"

/* Whether the name ends in one of those. */
gboolean ink_mesh_is_file (const char *path);

/* A finished mesh, or NULL with an error that names the file. What is worth telling the user is added to @warnings. */
InkMesh *ink_mesh_read (const char *path, GPtrArray *warnings, const InkJob *job, GError **error);
