/* Results that several users share by a key, for as long as one of them holds them. For one thread at a time. */
#pragma once

#include <glib.h>

/* Shared by reference. */
typedef GPtrArray InkShelf;

InkShelf *ink_shelf_new (void);

/* Returns what is kept under @key, which the caller then holds; or NULL. */
gpointer ink_shelf_take (InkShelf *shelf, const char *key);

/* Keeps @value, which the caller then holds, unless it is NULL. Returns it. */
gpointer ink_shelf_put (InkShelf *shelf, const char *key, gpointer value, GDestroyNotify free_value);

/* Accepts NULL. */
void ink_shelf_release (InkShelf *shelf, gconstpointer value);
