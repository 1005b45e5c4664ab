#include "base/ink-gather.h"

#define PARTS 64

GArray *
ink_gather (int count, guint size, InkGatherFunc func, gconstpointer data, const InkJob *job)
{
  GArray *parts[PARTS];
  guint   total = 0;

  for (int part = 0; part < PARTS; part++)
    parts[part] = g_array_new (FALSE, FALSE, size);
  INK_PARALLEL_FOR (job, part, PARTS)
    for (int i = (gint64) count * part / PARTS; i < (gint64) count * (part + 1) / PARTS; i++)
      func (parts[part], i, data);
  for (int part = 0; part < PARTS; part++)
    total += parts[part]->len;

  GArray *whole = g_array_sized_new (FALSE, FALSE, size, total);

  for (int part = 0; part < PARTS; part++)
    {
      g_array_append_vals (whole, parts[part]->data, parts[part]->len);
      g_array_unref (parts[part]);
    }
  return whole;
}
