/* Data that gzip or zlib has packed. */
#pragma once

#include <gio/gio.h>

/* @packed unpacked, up to @most bytes. Fails, naming @name, if it is damaged, or cut off before that; but if it
 * @may_break_off, zeros follow what there is. */
GBytes *ink_inflate (const char *name, GBytes *packed, gsize most, gboolean may_break_off, GError **error);

/* The file's content, which is unpacked if it is gzip's. */
GBytes *ink_inflate_file (const char *path, gsize most, GError **error);
