/* Points sorted into the cells of a grid, so that those near a place are found quickly. Items count from 0, in the
 * order in which they were added. */
#pragma once

#include "base/ink-math.h"

typedef struct
{
  InkVec at;
  int    next; /* In the same cell, or -1. */
} InkBucketItem;

typedef struct
{
  float          cell;
  int            columns, rows, count, capacity;
  int           *heads;
  InkBucketItem *items;
} InkBuckets;

/* Points outside @width by @height go into the nearest cell. */
InkBuckets *ink_buckets_new (float width, float height, float cell);
void        ink_buckets_free (InkBuckets *buckets);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkBuckets, ink_buckets_free)

/* Returns the item's number. */
int ink_buckets_add (InkBuckets *buckets, InkVec at);

/* The item keeps its number, but is no longer found. */
void ink_buckets_remove (InkBuckets *buckets, int item);

/* Forgets all items from @count on. */
void ink_buckets_truncate (InkBuckets *buckets, int count);

/* The nearest item within @reach of @at, or -1. */
int ink_buckets_nearest (const InkBuckets *buckets, InkVec at, float reach);

/* A visit to every item within a square around a place, and to some beyond it. */
typedef struct
{
  const InkBuckets *buckets;
  int               left, right, bottom, column, row;
  int               item;
} InkNearby;

static inline int
ink_buckets_index (const InkBuckets *buckets, float coordinate, int count)
{
  return (int) ink_clamp (coordinate / buckets->cell, 0, count - 1);
}

static inline InkNearby
ink_nearby_start (const InkBuckets *buckets, InkVec at, float reach)
{
  const int left = ink_buckets_index (buckets, at.x - reach, buckets->columns);

  return (InkNearby) { buckets,
                       left,
                       ink_buckets_index (buckets, at.x + reach, buckets->columns),
                       ink_buckets_index (buckets, at.y + reach, buckets->rows),
                       left - 1,
                       ink_buckets_index (buckets, at.y - reach, buckets->rows),
                       -1 };
}

/* Moves on to the next item, which is then InkNearby.item. */
static inline gboolean
ink_nearby_next (InkNearby *nearby)
{
  if (nearby->item >= 0)
    nearby->item = nearby->buckets->items[nearby->item].next;
  while (nearby->item < 0)
    {
      if (++nearby->column > nearby->right)
        {
          if (++nearby->row > nearby->bottom)
            return FALSE;
          nearby->column = nearby->left;
        }
      nearby->item = nearby->buckets->heads[nearby->row * nearby->buckets->columns + nearby->column];
    }
  return TRUE;
}

static inline InkVec
ink_nearby_at (const InkNearby *nearby)
{
  return nearby->buckets->items[nearby->item].at;
}
