/* Lists that are filled on several threads, and yet always in the same order. */
#pragma once

#include "base/ink-job.h"

/* Appends what item @index gives to @list. */
typedef void (*InkGatherFunc) (GArray *list, int index, gconstpointer data);

/* Calls @func for @count items, such as the rows of a picture, and joins their elements of @size bytes. */
GArray *ink_gather (int count, guint size, InkGatherFunc func, gconstpointer data, const InkJob *job);
