/* What the numbers of an ID pass stand for. The table is a GArray of InkObject. An object has an entry for its name,
 * and one for each of its materials; a name may also stand for several numbers. */
#pragma once

#include "base/ink-plane.h"

/* Their numbers are stored. */
typedef enum
{
  INK_OBJECT_SOLID,
  INK_OBJECT_GLASS,
  INK_OBJECT_METAL,
  INK_OBJECT_GLOSSY,
  INK_OBJECT_CUT, /* The face that a section leaves on its whole. */

} InkObjectKind;

typedef struct
{
  guint32       id;
  gboolean      is_material;
  char         *name;  /* May be empty. */
  guint32       whole; /* The ID of the object of which this is a piece in another material; or 0. */
  InkObjectKind kind;
} InkObject;

GArray *ink_object_table_new (void);
GArray *ink_object_table_copy (const GArray *table);

/* Copies the name. Adds nothing that says nothing. */
void ink_object_table_add (GArray *table, InkObject object);

/* Its own, or that which the name of its material tells: a Cryptomatte tells nothing else, and tinted glass may be
 * opaque in a mesh. With @is_material, any name is taken for a material's. */
InkObjectKind ink_object_kind (const InkObject *entry, gboolean is_material);

/* @name without the number that programs give to copies, as in "Bolt.001", "Bolt:2" or "Bolt (3)". */
char *ink_object_stem (const char *name);

/* Each object's name once, and then the numbers in @ids that have none. @table may be NULL. */
GStrv ink_object_table_names (const GArray *table, const InkPlane *ids);

/* See docs/formats.md. Loading gives an empty table for what is damaged or of a later version. */
GBytes *ink_object_table_store (const GArray *table);
GArray *ink_object_table_load (GBytes *stored);
