/* A mesh's parts in the file's own tree, with a box to hide, to ghost and to spare each. Like parts share a row. */
#pragma once

#include "dialog/ink-canvas.h"
#include "scene/ink-object-map.h"
#include "sources/mesh/ink-mesh.h"

/* It sets "hide", "ghost" and "uncut" of @config. A row under the pointer is highlighted on @canvas, and a click there
 * finds its row. @mesh must outlast it. */
GtkWidget *ink_parts_tree_new (const InkMesh *mesh, GObject *config, InkCanvas *canvas);

/* What the canvas shows. Accepts NULL for @map. */
void ink_parts_tree_set_map (GtkWidget *tree, const InkObjectMap *map);
