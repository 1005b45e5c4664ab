/* Sorts pictures into stacks by the numbers in their names. No file is read. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *path;
  double      number;
} InkNamedSlice;

/* What the names of one stack's files have in common, and perhaps of several. */
char *ink_slices_family (const char *path);

/* For each stack among @paths a GArray of InkNamedSlice, which point into those, by rising number. Of a name's numbers
 * one counts the slices, and the others tell scans or channels apart. */
GPtrArray *ink_slices_sort (const GPtrArray *paths);

/* By how much the numbers rise where no slice is missing; or 0 if they rise irregularly, and so tell only the order. */
double ink_slices_step (const GArray *stack);
