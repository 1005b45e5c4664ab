#include "output/ink-route.h"

#include "base/ink-buckets.h"

/* The longest run of lines that is tried the other way around. */
#define WINDOW 100

/* A line's ends are numbered 2 * line and 2 * line + 1. A route lists the end at which each line is entered. */
static InkVec
end_at (const InkBuckets *ends, int end)
{
  return ends->items[end].at;
}

static void
take_nearest (int *route, InkBuckets *ends, float reach)
{
  InkVec pen = { 0, 0 };

  for (int i = 0; i < ends->count / 2; i++)
    {
      route[i] = ink_buckets_nearest (ends, pen, reach);
      pen      = end_at (ends, route[i] ^ 1);
      ink_buckets_remove (ends, route[i]);
      ink_buckets_remove (ends, route[i] ^ 1);
    }
}

/* Croes's 2-opt: draws a run of lines backward wherever that saves travel. Lines that meet are never parted. */
static void
untangle (int *route, const InkBuckets *ends, float join)
{
  const int count = ends->count / 2;

  for (int first = 1; first < count; first++)
    for (int last = first; last < MIN (first + WINDOW, count - 1); last++)
      {
        const InkVec before = end_at (ends, route[first - 1] ^ 1), in = end_at (ends, route[first]);
        const InkVec out = end_at (ends, route[last] ^ 1), after = end_at (ends, route[last + 1]);
        const float  onto = ink_vec_distance (before, in), off = ink_vec_distance (out, after);

        if (onto <= join)
          break;
        if (off <= join || ink_vec_distance (before, out) + ink_vec_distance (in, after) >= onto + off)
          continue;
        for (int a = first, b = last; a <= b; a++, b--)
          {
            const int held = route[a];

            route[a] = route[b] ^ 1;
            route[b] = held ^ 1;
          }
      }
}

InkMarks *
ink_route_plan (const InkMarks *lines, float width, float height, float join)
{
  const int              count   = lines->strokes->len;
  g_autoptr (InkBuckets) ends    = ink_buckets_new (width, height, sqrtf (width * height / (count + 1)));
  g_autofree int        *route   = g_new0 (int, count + 1);
  g_autoptr (GArray)     joined  = ink_points_new ();
  InkMarks              *ordered = ink_marks_new ();

  for (int i = 0; i < count; i++)
    {
      const InkStroke *stroke = ink_marks_stroke (lines, i);

      ink_buckets_add (ends, ink_marks_points (lines, stroke)[0].at);
      ink_buckets_add (ends, ink_marks_points (lines, stroke)[stroke->count - 1].at);
    }
  take_nearest (route, ends, 4 * (width + height));
  for (int round = 0; round < 3; round++)
    untangle (route, ends, join);

  for (int i = 0; i < count; i++)
    {
      const InkStroke *stroke = ink_marks_stroke (lines, route[i] / 2);

      for (guint k = 0; k < stroke->count; k++)
        g_array_append_vals (joined, &ink_marks_points (lines, stroke)[route[i] % 2 ? stroke->count - 1 - k : k], 1);
      if (i + 1 == count || ink_vec_distance (end_at (ends, route[i] ^ 1), end_at (ends, route[i + 1])) > join)
        {
          ink_marks_add (ordered, (InkStroke) { .color = stroke->color }, (InkPoint *) joined->data, joined->len);
          g_array_set_size (joined, 0);
        }
    }
  return ordered;
}
