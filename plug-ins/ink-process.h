/* The plug-in's process: each call is a new one, and only its main thread may talk to GIMP. */
#pragma once

#include <glib.h>

/* Tunes GEGL, babl and the allocator, since what a call spends on getting ready counts. For the main thread, before
 * GIMP's library has started them. */
void ink_process_prepare (void);

/* The absolute path of @name in the executable's folder, which also holds its module, catalogs and manual. */
char *ink_process_beside (const char *name);

/* Calls @func on the main thread and waits for it. From another thread, that needs a running main loop. */
gpointer ink_process_call_main (GThreadFunc func, gpointer data);
