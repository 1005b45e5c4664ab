/* The names in Cryptomatte manifests. */
#pragma once

#include "sources/passes/ink-found.h"

/* A manifest's JSON as an object table. It is empty if that cannot be read. */
GArray *ink_cryptomatte_read (const char *json, gsize length);

/* Adds the names of @matte to @table, under the numbers that the same pixels have in the ID pass @ids. */
void ink_cryptomatte_name (GArray *table, const InkFound *matte, const InkFound *ids);
