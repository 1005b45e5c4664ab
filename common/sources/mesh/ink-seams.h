/* Where two edges of a mesh lie along one longer edge, as at a T-junction, its faces meet although they share none. */
#pragma once

#include "sources/mesh/ink-mesh.h"

/* Gives the shorter borders the longer one's face as their second, and drops that border. */
void ink_seams_close (InkMesh *mesh);
