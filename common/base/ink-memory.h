/* Large blocks of memory. */
#pragma once

#include <glib.h>

/* Like g_malloc0_n(), but asks for huge pages: touching a picture's worth of small ones takes longer than most of
 * what is then done with it. */
gpointer ink_alloc_large (gsize count, gsize size);
