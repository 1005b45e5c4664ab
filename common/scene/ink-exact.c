#include "scene/ink-exact.h"

#define TYPE "(iiyy)"

/* Positions are stored in these parts of a pixel. */
#define FINENESS 256.0f

GArray *
ink_exact_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (InkExactPoint));
}

GArray *
ink_exact_outside (const GArray *exact, const InkPlane *gone)
{
  GArray  *kept   = ink_exact_new ();
  gboolean broken = FALSE;

  for (guint i = 0; i < exact->len; i++)
    {
      InkExactPoint point = g_array_index (exact, InkExactPoint, i);

      point.flags |= broken ? INK_EXACT_STARTS : 0;
      broken = *ink_plane_under (gone, point.at) > 0;
      if (! broken)
        g_array_append_val (kept, point);
    }
  return kept;
}

typedef struct
{
  gint32 x, y;
  guint8 flags, angle;
} Stored;

GBytes *
ink_exact_store (const GArray *exact, const InkPlane *depth)
{
  g_autofree Stored *stored = g_new0 (Stored, exact->len + 1);

  for (guint i = 0; i < exact->len; i++)
    {
      const InkExactPoint *point = &g_array_index (exact, InkExactPoint, i);

      stored[i].x     = lroundf (point->at.x * FINENESS);
      stored[i].y     = lroundf (point->at.y * FINENESS);
      stored[i].flags = point->flags;
      stored[i].angle = point->angle;
    }

  return ink_attached_list_store (TYPE, stored, exact->len, sizeof (Stored), depth);
}

GArray *
ink_exact_load (GBytes *bytes, InkDepthMark mark)
{
  g_autoptr (GVariant) list = ink_attached_list_load (TYPE, bytes, mark);
  gsize                count;

  if (! list)
    return NULL;

  const Stored *stored = g_variant_get_fixed_array (list, &count, sizeof (Stored));
  GArray       *exact  = ink_exact_new ();

  for (gsize i = 0; i < count; i++)
    g_array_append_val (exact, ((InkExactPoint) { { ink_clamp (stored[i].x / FINENESS, 0, mark.width),
                                                    ink_clamp (stored[i].y / FINENESS, 0, mark.height) },
                                                  stored[i].flags,
                                                  stored[i].angle }));
  return exact;
}
