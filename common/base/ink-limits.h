/* How large an input may be. */
#pragma once

#include <glib.h>

#define INK_MAX_SIDE 32768
#define INK_MAX_PIXELS 134217728

/* Checks that a picture called @name is within the limits, and that @bytes_per_pixel can be had for it. Planes of a
 * size that passed can then be allocated without further checks. */
gboolean ink_limits_check (const char *name, gint64 width, gint64 height, gsize bytes_per_pixel, GError **error);

/* Checks that @bytes can be had now for what is called @name. Nothing is set aside. */
gboolean ink_limits_check_memory (const char *name, guint64 bytes, GError **error);
