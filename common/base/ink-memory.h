/* Large blocks of memory. */
#pragma once

#include <glib.h>

/* For the whole process: one step's planes serve the next, instead of going back to the system and being faulted in
 * again. */
void ink_memory_keep_freed (void);

/* How many threads may clear and copy blocks for the calling thread, from now on. At first that is one. */
void ink_memory_use_threads (int threads);

/* Like g_malloc0_n(), but asks for huge pages: touching a picture's worth of small ones takes longer than most of
 * what is then done with it. */
gpointer ink_alloc_large (gsize count, gsize size);

/* Like g_memdup2(), in the same way. */
gpointer ink_copy_large (gconstpointer block, gsize bytes);
