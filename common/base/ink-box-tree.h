/* Boxes that are put in one by one, and found again without looking at most of them. */
#pragma once

#include "base/ink-linear.h"

typedef struct _InkBoxTree InkBoxTree;

/* Has a place for each of @count boxes. It is fastest if those with near @middles stay near each other. */
InkBoxTree *ink_box_tree_new (const InkVec3 *middles, guint count);
void        ink_box_tree_free (InkBoxTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkBoxTree, ink_box_tree_free)

void ink_box_tree_put (InkBoxTree *tree, guint index, const InkBox *box);

/* Is called with a box and its @index; or with one around several and -1, and then returns whether to look inside. */
typedef gboolean (*InkBoxVisit) (gpointer data, const InkBox *box, int index);

void ink_box_tree_visit (const InkBoxTree *tree, InkBoxVisit visit, gpointer data);
