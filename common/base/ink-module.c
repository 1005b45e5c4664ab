#include "base/ink-module.h"

#include <gmodule.h>

gpointer
ink_module_find (const char *name, const char *symbol)
{
  g_autofree char *path   = g_getenv (INK_MODULES) ? g_build_filename (g_getenv (INK_MODULES), name, NULL) : NULL;
  GModule         *module = path ? g_module_open (path, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL) : NULL;
  gpointer         found  = NULL;

  return module && g_module_symbol (module, symbol, &found) ? found : NULL;
}
