/* Reads mesh files. */
#pragma once

#include "sources/mesh/ink-mesh.h"

#define INK_MESH_EXTENSIONS "obj,stl,ply,gltf,glb,fbx,dae,3mf,step,stp,iges,igs"

/* Whether the name ends in one of those. */
gboolean ink_mesh_is_file (const char *path);

/* A finished mesh, or NULL with an error that names the file. What is worth telling the user is added to @warnings. */
InkMesh *ink_mesh_read (const char *path, GPtrArray *warnings, const InkJob *job, GError **error);

/* @mesh as it is @time seconds into its animation; or NULL if that is as it was read. It must outlast the result. */
InkMesh *ink_mesh_pose (const InkMesh *mesh, double time, const InkJob *job);
