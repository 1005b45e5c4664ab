#include "image/ink-parts.h"

#include "image/ink-parasites.h"

#define PARASITE_LAYER "inkpass-layer"
#define PARASITE_PIXELS "inkpass-pixels"
#define PARTS "parts"

static void
clear_part (gpointer part)
{
  g_free (((InkPart *) part)->label);
}

GArray *
ink_parts_new (void)
{
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (InkPart));

  g_array_set_clear_func (parts, clear_part);
  return parts;
}

void
ink_parts_add (GArray *parts, const char *label, GimpLayer *layer)
{
  const InkPart part = { g_strdup (label), layer };

  g_array_append_val (parts, part);
}

void
ink_parts_mark (GimpLayer *layer, const char *label, GBytes *pixels)
{
  g_autoptr (GKeyFile) record = ink_parasite_new ();

  g_key_file_set_string (record, INK_RECORD_HEAD, "part", label);
  ink_parasite_attach (GIMP_ITEM (layer), PARASITE_LAYER, record);
  ink_parasite_attach_bytes (GIMP_ITEM (layer), PARASITE_PIXELS, pixels);
}

void
ink_parts_unmark (GimpLayer *layer)
{
  ink_parasite_attach_bytes (GIMP_ITEM (layer), PARASITE_LAYER, NULL);
  ink_parasite_attach_bytes (GIMP_ITEM (layer), PARASITE_PIXELS, NULL);
}

InkBitmap *
ink_parts_original (GimpLayer *layer)
{
  return ink_parasite_read_bitmap (GIMP_ITEM (layer), PARASITE_PIXELS, 4);
}

void
ink_parts_store (const GArray *parts, GimpItem *group, GKeyFile *record)
{
  g_autofree const char **labels  = g_new (const char *, parts->len + 1);
  g_autofree int         *tattoos = g_new (int, parts->len + 1);

  for (guint i = 0; i < parts->len; i++)
    {
      const InkPart *part = &g_array_index (parts, InkPart, i);

      labels[i]  = part->label;
      tattoos[i] = part->layer ? gimp_item_get_tattoo (GIMP_ITEM (part->layer)) : 0;
    }
  g_key_file_set_uint64 (record, PARTS, "group", gimp_item_get_tattoo (group));
  g_key_file_set_string_list (record, PARTS, "labels", labels, parts->len);
  g_key_file_set_integer_list (record, PARTS, "layers", tattoos, parts->len);
}

gboolean
ink_parts_are_listed (GKeyFile *record)
{
  return g_key_file_has_group (record, PARTS);
}

static char *
label_of (GimpItem *layer)
{
  g_autoptr (GKeyFile) record = ink_parasite_read (layer, PARASITE_LAYER, NULL);

  return record ? g_key_file_get_string (record, INK_RECORD_HEAD, "part", NULL) : NULL;
}

/* Puts the marked layers in @group before those in @marked, so that the lowest comes first. */
static void
gather_marked (GimpItem *group, GArray *marked)
{
  g_autofree GimpItem **children = gimp_item_get_children (group);

  for (GimpItem **child = children; *child; child++)
    if (! gimp_item_is_group (*child))
      {
        const InkPart part = { label_of (*child), GIMP_LAYER (*child) };

        if (part.label)
          g_array_prepend_val (marked, part);
      }
    else if (! ink_parasite_exists (*child, INK_PARASITE_DRAWING))
      gather_marked (*child, marked);
}

/* The layer for @label that has @tattoo; for 0, the lowest, since GIMP puts a duplicate above its model. */
static GimpLayer *
pick (const GArray *marked, const char *label, guint tattoo)
{
  GimpLayer *lowest = NULL;

  for (guint i = 0; i < marked->len; i++)
    {
      const InkPart *part = &g_array_index (marked, InkPart, i);
      const guint    own  = g_str_equal (part->label, label) ? gimp_item_get_tattoo (GIMP_ITEM (part->layer)) : 0;

      if (own && own == tattoo)
        return part->layer;
      if (own && ! tattoo && ! lowest)
        lowest = part->layer;
    }
  return lowest;
}

gboolean
ink_parts_are_copied (GimpItem *group, GKeyFile *record)
{
  gsize           count   = 0;
  g_auto (GStrv)  labels  = g_key_file_get_string_list (record, PARTS, "labels", NULL, NULL);
  g_autofree int *tattoos = g_key_file_get_integer_list (record, PARTS, "layers", &count, NULL);

  /* The group's new tattoo may happen to be its old one. */
  for (gsize i = 0; labels && labels[i] && i < count; i++)
    {
      GimpLayer *layer = tattoos[i] ? gimp_image_get_layer_by_tattoo (gimp_item_get_image (group), tattoos[i]) : NULL;
      g_autofree char *label = layer ? label_of (GIMP_ITEM (layer)) : NULL;

      if (layer && g_strcmp0 (label, labels[i]) != 0)
        return TRUE;
    }
  return labels && g_key_file_get_uint64 (record, PARTS, "group", NULL) != gimp_item_get_tattoo (group);
}

GArray *
ink_parts_find (GimpItem *group, GKeyFile *record)
{
  gsize              count   = 0;
  g_auto (GStrv)     labels  = g_key_file_get_string_list (record, PARTS, "labels", NULL, NULL);
  g_autofree int    *tattoos = g_key_file_get_integer_list (record, PARTS, "layers", &count, NULL);
  g_autoptr (GArray) marked  = ink_parts_new ();
  GArray            *parts   = ink_parts_new ();
  const gboolean     copied  = ink_parts_are_copied (group, record);

  gather_marked (group, marked);
  for (gsize i = 0; labels && labels[i] && i < count; i++)
    ink_parts_add (parts, labels[i], tattoos[i] ? pick (marked, labels[i], copied ? 0 : tattoos[i]) : NULL);
  for (guint i = 0; ! labels && i < marked->len; i++)
    {
      const InkPart *part = &g_array_index (marked, InkPart, i);

      if (part->layer == pick (marked, part->label, 0))
        ink_parts_add (parts, part->label, part->layer);
    }
  return parts;
}
