/* A complete binary tree, whose leaves are in the order of Morton's curve. */
#include "base/ink-box-tree.h"

#define BITS 10

struct _InkBoxTree
{
  guint   leaves; /* A power of two, and the number of the first. */
  InkBox *boxes;
  guint  *places, *indices; /* For each box its leaf, and the reverse. */
};

static guint32
morton_code (const InkBox *all, InkVec3 at)
{
  const InkVec3 cell =
      ink_vec3_scale (ink_vec3_sub (at, all->low), ((1 << BITS) - 1) / MAX (ink_box_side (all), 1e-30));
  guint32 code = 0;

  for (int bit = BITS - 1; bit >= 0; bit--)
    code =
        code << 3 | ((guint) cell.x >> bit & 1) << 2 | ((guint) cell.y >> bit & 1) << 1 | ((guint) cell.z >> bit & 1);
  return code;
}

static int
by_code (gconstpointer a, gconstpointer b, gpointer codes)
{
  return (int) ((guint32 *) codes)[*(const guint *) a] - (int) ((guint32 *) codes)[*(const guint *) b];
}

InkBoxTree *
ink_box_tree_new (const InkVec3 *middles, guint count)
{
  const guint         leaves = 1u << g_bit_storage (count);
  const InkBoxTree    tree   = { leaves, g_new (InkBox, 2 * leaves), g_new (guint, leaves), g_new0 (guint, leaves) };
  g_autofree guint32 *codes  = g_new (guint32, leaves);
  InkBox              all    = ink_box_empty ();

  for (guint i = 0; i < 2 * leaves; i++)
    tree.boxes[i] = all;
  for (guint i = 0; i < count; i++)
    ink_box_add (&all, middles[i]);
  for (guint i = 0; i < count; i++)
    {
      codes[i]        = morton_code (&all, middles[i]);
      tree.indices[i] = i;
    }
  g_qsort_with_data (tree.indices, (int) count, sizeof (guint), by_code, codes);
  for (guint i = 0; i < count; i++)
    tree.places[tree.indices[i]] = i;
  return g_memdup2 (&tree, sizeof tree);
}

void
ink_box_tree_free (InkBoxTree *tree)
{
  g_free (tree->boxes);
  g_free (tree->places);
  g_free (tree->indices);
  g_free (tree);
}

void
ink_box_tree_put (InkBoxTree *tree, guint index, const InkBox *box)
{
  for (guint node = tree->leaves + tree->places[index]; node; node /= 2)
    {
      ink_box_add (&tree->boxes[node], box->low);
      ink_box_add (&tree->boxes[node], box->high);
    }
}

static void
visit_node (const InkBoxTree *tree, guint node, InkBoxVisit visit, gpointer data)
{
  const InkBox  *box     = &tree->boxes[node];
  const gboolean is_leaf = node >= tree->leaves;

  if (box->low.x > box->high.x || ! visit (data, box, is_leaf ? (int) tree->indices[node - tree->leaves] : -1) ||
      is_leaf)
    return;
  visit_node (tree, 2 * node, visit, data);
  visit_node (tree, 2 * node + 1, visit, data);
}

void
ink_box_tree_visit (const InkBoxTree *tree, InkBoxVisit visit, gpointer data)
{
  visit_node (tree, 1, visit, data);
}
