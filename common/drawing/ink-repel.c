#include "drawing/ink-repel.h"

#include "base/ink-buckets.h"

void
ink_repel (InkPoint *dots, guint count, InkVec size, float usual, InkRepelFunc may_move, gconstpointer data,
           const InkJob *job)
{
  g_autoptr (InkBuckets) buckets = ink_buckets_new (size.x, size.y, usual);

  for (guint i = 0; i < count; i++)
    ink_buckets_add (buckets, dots[i].at);
  INK_PARALLEL_FOR (job, i, count)
    {
      InkVec to = dots[i].at;

      for (InkNearby nearby = ink_nearby_start (buckets, dots[i].at, dots[i].width); ink_nearby_next (&nearby);)
        {
          const InkVec away   = ink_vec_sub (dots[i].at, ink_nearby_at (&nearby));
          const float  square = ink_vec_dot (away, away), wanted = ink_min (dots[i].width, dots[nearby.item].width);

          if (square > 0 && square < wanted * wanted)
            to = ink_vec_step (to, away, 0.3f * (wanted / sqrtf (square) - 1));
        }
      if (may_move (i, &dots[i], to, data))
        dots[i].at = to;
    }
}
