/* A list of objects as users type it: "3, 5, 7-9". Semicolons part it into groups: "3, 5; 7-9". */
#pragma once

#include <glib.h>

typedef struct
{
  guint64 low, high;
  int     group;
} InkIdRange;

/* An array of InkIdRange, or NULL with an error that names the setting @name. */
GArray *ink_id_list_parse (const char *name, const char *text, GError **error);

/* The group that holds @id, counted from 1, or 0. */
int ink_id_list_group (const GArray *list, guint id);

/* @text without @id if that stands in it by itself, and else with @id at its end. */
char *ink_id_list_toggle (const char *text, guint id);
