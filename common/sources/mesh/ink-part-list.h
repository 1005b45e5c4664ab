/* Lists of a mesh's parts. Beside what any object list holds, they may name an assembly in the file's tree, or all
 * fasteners. */
#pragma once

#include "sources/mesh/ink-part-shapes.h"

#define INK_FASTENERS "kind:fasteners"

/* The object table to read them with. */
GArray *ink_part_list_table (const InkMesh *mesh, const InkPartShape *shapes);

/* The shortest list, by names where those tell them apart, of the parts that are flagged in @chosen. */
char *ink_part_list_spell (const InkMesh *mesh, const guint8 *chosen);
