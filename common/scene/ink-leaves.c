#include "scene/ink-leaves.h"

#define TYPE "(iiiiiuu)"
#define FINE 256.0f
#define FINER 65536.0f

typedef struct
{
  gint32  x, y, lean_x, lean_y, depth;
  guint32 id, number;
} Stored;

GBytes *
ink_leaves_store (const GArray *leaves, const InkPlane *depth)
{
  g_autofree Stored *stored = g_new0 (Stored, leaves->len + 1);

  for (guint i = 0; i < leaves->len; i++)
    {
      const InkLeaf *leaf = &g_array_index (leaves, InkLeaf, i);

      stored[i] = (Stored) { lroundf (leaf->at.x * FINE),
                             lroundf (leaf->at.y * FINE),
                             lroundf (leaf->lean.x * FINE),
                             lroundf (leaf->lean.y * FINE),
                             lroundf (ink_min (leaf->depth, 1000) * FINER),
                             leaf->id,
                             leaf->number };
    }
  return ink_attached_list_store (TYPE, stored, leaves->len, sizeof (Stored), depth);
}

GArray *
ink_leaves_load (GBytes *bytes, InkDepthMark mark)
{
  g_autoptr (GVariant) list   = ink_attached_list_load (TYPE, bytes, mark);
  gsize                count  = 0;
  const Stored        *stored = list ? g_variant_get_fixed_array (list, &count, sizeof (Stored)) : NULL;
  GArray              *leaves = list ? g_array_new (FALSE, FALSE, sizeof (InkLeaf)) : NULL;

  for (const Stored *each = stored; each && each < stored + count; each++)
    g_array_append_val (
        leaves, ((InkLeaf) { { ink_clamp (each->x / FINE, 0, mark.width), ink_clamp (each->y / FINE, 0, mark.height) },
                             { each->lean_x / FINE, each->lean_y / FINE },
                             ink_max (each->depth / FINER, 0.5f),
                             each->id,
                             each->number }));
  return leaves;
}
