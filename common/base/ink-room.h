/* How much more memory this process can use. Linux grants far more than it has, and kills the process that then uses
 * it; so does a container at its limit. */
#pragma once

#include <glib.h>

/* In bytes, by the reports in /proc and /sys under @root, which is "" but in tests. Without those, there is no limit.
 */
guint64 ink_room_left (const char *root);
