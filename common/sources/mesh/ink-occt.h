/* The module that reads STEP and IGES through Open CASCADE, which is large and so loaded on demand. */
#pragma once

#include <glib.h>

#define INK_OCCT_MODULE "inkpass-cad"
#define INK_OCCT_SYMBOL "ink_occt_read"

/* Parts and assemblies, each before those in it, with its depth in the tree, its name, the three rows that place it,
 * and its faces. A face has a linear color with opacity, or none; positions; normals; and the indices of its triangles.
 * Floats are stored as their bits. */
#define INK_OCCT_FACE "(auauauau)"
#define INK_OCCT_PARTS "a(usada" INK_OCCT_FACE ")"

G_BEGIN_DECLS

/* An InkSubprocessFunc. @is_iges is NULL for STEP. There are no parts if the file cannot be read. */
GBytes *ink_occt_read (const char *path, GBytes *is_iges);

G_END_DECLS
