/* A list of objects as users type it: "Door, wheel*, material:Brass, 3, 7-9". Semicolons part it into groups. */
#pragma once

#include "scene/ink-object-table.h"

#define INK_MATERIAL_PREFIX "material:"

typedef struct
{
  guint64 low, high;
  int     group;
} InkIdRange;

typedef struct
{
  GArray     *ranges; /* InkIdRange, for the numbers. */
  GHashTable *named;  /* The group of each ID that a name stands for. */
} InkObjectList;

/* @table may be NULL. Fails with an error that names @setting, and lists near names, if a name matches nothing. */
InkObjectList *ink_object_list_parse (const char *setting, const char *text, const GArray *table, GError **error);
void           ink_object_list_free (InkObjectList *list);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkObjectList, ink_object_list_free)

static inline gboolean
ink_object_list_is_empty (const InkObjectList *list)
{
  return list->ranges->len + g_hash_table_size (list->named) == 0;
}

/* The group that holds @id, counted from 1, or 0. */
int ink_object_list_group (const InkObjectList *list, guint id);

/* Matches each item that is numbers. */
#define INK_OBJECT_NUMBERS "(?i)(?<=^|[,;:])(?<!material:)\\s*\\d[-\\d\\s]*(?=$|[,;])"

static inline gboolean
ink_object_list_has_numbers (const char *text)
{
  return g_regex_match_simple (INK_OBJECT_NUMBERS, text, 0, 0);
}

/* The item of a list that stands for an entry of a table. */
char *ink_object_list_spell (const InkObject *object);

/* Whether @item stands in @text by itself. */
gboolean ink_object_list_has (const char *text, const char *item);

/* @text without @item if it has that, and else with @item at its end. */
char *ink_object_list_toggle (const char *text, const char *item);
