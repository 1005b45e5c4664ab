/* Several views of a mesh on one sheet: without perspective, at one scale, and in line with each other. */
#pragma once

#include "sources/mesh/ink-mesh-view.h"

#define INK_MOST_VIEWS 6

typedef struct
{
  int     count, main; /* The second is the view that shows most. */
  InkRect places[INK_MOST_VIEWS];
  InkEye  eyes[INK_MOST_VIEWS];
} InkSheet;

/* On a picture of @size. */
InkSheet ink_sheet_lay_out (const InkMesh *mesh, const InkMeshParams *params, InkRect size);

/* Adds the cone of ISO 5456-2, which tells how the views are arranged, to the lower left corner. */
void ink_sheet_add_symbol (GArray *notes, const InkMeshParams *params, InkRect size);
