#include "base/ink-buckets.h"

InkBuckets *
ink_buckets_new (float width, float height, float cell)
{
  InkBuckets *buckets = g_new (InkBuckets, 1);

  *buckets       = (InkBuckets) { cell, (int) (width / cell) + 1, (int) (height / cell) + 1 };
  buckets->heads = g_new (int, (gsize) buckets->columns * buckets->rows);
  memset (buckets->heads, 0xff, sizeof (int) * buckets->columns * buckets->rows);
  return buckets;
}

void
ink_buckets_free (InkBuckets *buckets)
{
  if (! buckets)
    return;
  g_free (buckets->heads);
  g_free (buckets->items);
  g_free (buckets);
}

static int *
head_at (const InkBuckets *buckets, InkVec at)
{
  return &buckets->heads[ink_buckets_index (buckets, at.y, buckets->rows) * buckets->columns +
                         ink_buckets_index (buckets, at.x, buckets->columns)];
}

int
ink_buckets_add (InkBuckets *buckets, InkVec at)
{
  int *head = head_at (buckets, at);

  if (buckets->count == buckets->capacity)
    {
      buckets->capacity = 2 * buckets->capacity + 256;
      buckets->items    = g_renew (InkBucketItem, buckets->items, buckets->capacity);
    }
  buckets->items[buckets->count] = (InkBucketItem) { at, *head };
  return *head                   = buckets->count++;
}

void
ink_buckets_remove (InkBuckets *buckets, int item)
{
  int *link = head_at (buckets, buckets->items[item].at);

  while (*link >= 0 && *link != item)
    link = &buckets->items[*link].next;
  if (*link == item)
    *link = buckets->items[item].next;
}

void
ink_buckets_truncate (InkBuckets *buckets, int count)
{
  while (buckets->count > count)
    ink_buckets_remove (buckets, --buckets->count);
}

/* Looks in ever larger squares, since most searches end in the first. */
int
ink_buckets_nearest (const InkBuckets *buckets, InkVec at, float reach)
{
  float square = buckets->cell / 2;
  int   best   = -1;

  do
    {
      square = ink_min (2 * square, reach);

      float least = square * square;

      for (InkNearby nearby = ink_nearby_start (buckets, at, square); ink_nearby_next (&nearby);)
        {
          const InkVec offset = ink_vec_sub (ink_nearby_at (&nearby), at);

          if (ink_vec_dot (offset, offset) < least)
            {
              least = ink_vec_dot (offset, offset);
              best  = nearby.item;
            }
        }
    }
  while (best < 0 && square < reach);
  return best;
}
