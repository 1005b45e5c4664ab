/* Readers with large libraries are modules, which are loaded on demand and stay. */
#pragma once

#include <glib.h>

/* The variable that names their folder. */
#define INK_MODULES "INKPASS_MODULES"

/* NULL if the module, or a library that it needs, is not there. */
gpointer ink_module_find (const char *name, const char *symbol);
