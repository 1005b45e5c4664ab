/* The one place that knows assimp. */
#pragma once

#include "sources/mesh/ink-assembly.h"

/* Reads @content in place of the file at @path. */
void ink_assimp_read (const char *path, GBytes *content, InkAssembly *assembly);
