/* Finds the other passes of the same render. */
#pragma once

#include <glib.h>

/* The files beside @path that are named like it but for the pass, with the same frame number: for each role that @path
 * does not have, the one that is likely the best. */
GStrv ink_siblings_find (const char *path);
