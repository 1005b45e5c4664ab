/* Disjoint sets of the numbers from 0, in an array that holds each one's parent. A set's root is its least member, so a
 * parent never comes after its children. */
#pragma once

#include <glib.h>

/* Puts each of @count numbers into a set of its own. */
static inline void
ink_sets_start (guint32 *parents, guint32 count)
{
  for (guint32 i = 0; i < count; i++)
    parents[i] = i;
}

/* Shortens the path as it goes, so no two threads may ask at once. */
static inline guint32
ink_sets_root (guint32 *parents, guint32 item)
{
  while (parents[item] != item)
    item = parents[item] = parents[parents[item]];
  return item;
}

static inline void
ink_sets_join (guint32 *parents, guint32 a, guint32 b)
{
  const guint32 one = ink_sets_root (parents, a), other = ink_sets_root (parents, b);

  parents[MAX (one, other)] = MIN (one, other);
}
