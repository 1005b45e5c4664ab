/* What a mesh file tells before it is parsed, and the framing that assimp needs around its data. */
#pragma once

#include <glib.h>

/* The faces of an OBJ, STL or PLY file, by its header or its lines. 0 for other formats. */
guint64 ink_mesh_frame_count (GBytes *file, const char *extension);

/* What stands for a space in the name of a mended OBJ's object. */
#define INK_SPACE_IN_NAME "\x1f"

/* @file, or the same model in a form that assimp reads rightly. */
GBytes *ink_mesh_frame_mend (GBytes *file, const char *extension);

/* Whether it is a whole OBJ, STL or PLY file of a scene that holds nothing. */
gboolean ink_mesh_frame_is_empty (GBytes *file, const char *extension);

/* Whether it is glTF, and not of that format's first version. */
gboolean ink_mesh_frame_is_gltf2 (GBytes *file, const char *extension);

/* What the members of a ZIP archive, such as 3MF, say that they unpack to; or 0 for another file. */
guint64 ink_mesh_frame_unpacked_size (GBytes *file);
