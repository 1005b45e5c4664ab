/* Where a scene's objects and materials lie, and what they are called. It outlasts the scene. Shared by reference. */
#pragma once

#include "scene/ink-object-list.h"
#include "scene/ink-scene.h"

typedef struct
{
  InkPlane *ids, *materials, *nearness; /* The second may be NULL. */
  GArray   *table; /* For ink_object_list_parse(), with the materials of a pass of their own too. */
  float     zoom;  /* The scene's. */
  gboolean  found; /* Its objects are regions that were found. */
} InkObjectMap;

/* @ids are from ink_features_objects(). */
InkObjectMap *ink_object_map_new (const InkScene *scene, const InkPlane *ids);
InkObjectMap *ink_object_map_ref (const InkObjectMap *map);
void          ink_object_map_unref (InkObjectMap *map);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkObjectMap, ink_object_map_unref)

/* The background is 0. */
static inline guint
ink_object_map_id (const InkObjectMap *map, gsize pixel)
{
  return map->nearness->data[pixel] > 0 ? (guint) map->ids->data[pixel] : 0;
}

/* 1 on the objects and materials of @list, and else 0. */
InkPlane *ink_object_map_select (const InkObjectMap *map, const InkObjectList *list, const InkJob *job);

/* The item of an object list for @id: its name, or else its number. */
char *ink_object_map_spell (const InkObjectMap *map, guint id);

/* That of the object at a pixel, or of its material. NULL for the background, and for a material that has no name. */
char *ink_object_map_item_at (const InkObjectMap *map, gsize pixel, gboolean material);

/* Such items for all objects, and then for all materials, each sorted. */
GStrv ink_object_map_items (const InkObjectMap *map);

/* The same for the objects that lie in @box, in the picture's pixels. */
GStrv ink_object_map_items_within (const InkObjectMap *map, InkRect box);

/* @text, with its numbers changed where needed to mean in @to what they meant in @from. Objects are matched by their
 * names, and regions that were found by where they lie. */
char *ink_object_map_carry (const InkObjectMap *from, const InkObjectMap *to, const char *text, const InkJob *job);
