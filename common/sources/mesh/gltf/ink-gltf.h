/* Reads glTF 2, through TinyGLTF, Draco and meshoptimizer. */
#pragma once

#include "sources/mesh/ink-assembly.h"

G_BEGIN_DECLS

typedef struct _InkGltf InkGltf;

/* Adds the materials to @assembly, or fails it and returns NULL. */
InkGltf *ink_gltf_open (GBytes *file, InkAssembly *assembly);
void     ink_gltf_free (InkGltf *gltf);

/* Of its animation, in seconds; or 0. */
double ink_gltf_duration (const InkGltf *gltf);

/* Adds the surfaces and cameras as they are @time seconds into the animation, which repeats. */
void ink_gltf_pose (const InkGltf *gltf, double time, InkAssembly *assembly);

G_END_DECLS
