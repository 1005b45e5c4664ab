/* Reads STEP and IGES, through a module. */
#pragma once

#include "sources/mesh/ink-assembly.h"

#define INK_CAD_EXTENSIONS "step,stp,iges,igs"

/* Fails only if the module is missing. What is wrong with the file is told to @assembly. */
gboolean ink_cad_read (const char *path, gsize size, InkAssembly *assembly, GError **error);
