/* What the numbers of an ID pass stand for. The table is a GArray of InkObject. An object has an entry for its name,
 * and one for each of its materials; a name may also stand for several numbers. */
#pragma once

#include "base/ink-plane.h"

typedef struct
{
  guint32  id;
  gboolean is_material;
  char    *name;
} InkObject;

GArray *ink_object_table_new (void);

/* Adds nothing for an empty @name. */
void ink_object_table_add (GArray *table, guint32 id, gboolean is_material, const char *name);

/* Each object's name once, and then the numbers in @ids that have none. @table may be NULL. */
GStrv ink_object_table_names (const GArray *table, const InkPlane *ids);

/* See docs/formats.md. Loading gives an empty table for what is damaged or of a later version. */
GBytes *ink_object_table_store (const GArray *table);
GArray *ink_object_table_load (GBytes *stored);
