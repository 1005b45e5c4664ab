#include "image/ink-vector-layers.h"

static GimpProcedure *
procedure_to (const char *verb, const char *property)
{
  g_autofree char *name = g_strconcat ("gimp-vector-layer-", verb, property, NULL);

  return gimp_pdb_lookup_procedure (gimp_get_pdb (), name);
}

gboolean
ink_vector_layers_exist (void)
{
  return gimp_pdb_procedure_exists (gimp_get_pdb (), "gimp-vector-layer-new");
}

/* The caller frees what it returns. */
static GimpValueArray *
get (GimpItem *layer, const char *property)
{
  return gimp_procedure_run (procedure_to ("get-", property), "layer", layer, NULL);
}

#define SET(layer, property, argument, value)                                                                          \
  gimp_value_array_unref (gimp_procedure_run (procedure_to ("set-", property), "layer", layer, argument, value, NULL))

static GimpItem *
insert_above (GimpItem *other, GimpPath *path)
{
  GimpImage      *image  = gimp_item_get_image (other);
  GimpValueArray *values = gimp_procedure_run (procedure_to ("new", ""), "image", image, "path", path, NULL);
  GimpLayer      *layer  = GIMP_VALUES_GET_LAYER (values, 1);

  gimp_value_array_unref (values);
  gimp_image_insert_layer (image, layer, GIMP_LAYER (gimp_item_get_parent (other)),
                           gimp_image_get_item_position (image, other));
  gimp_item_set_visible (GIMP_ITEM (layer), gimp_item_get_visible (other));
  gimp_layer_set_opacity (layer, gimp_layer_get_opacity (GIMP_LAYER (other)));
  gimp_layer_set_mode (layer, gimp_layer_get_mode (GIMP_LAYER (other)));
  return GIMP_ITEM (layer);
}

static void
refresh (GimpItem *layer)
{
  gimp_value_array_unref (gimp_procedure_run (procedure_to ("refresh", ""), "layer", layer, NULL));
}

void
ink_vector_layers_add (GimpPath *path, const InkMarks *marks, GimpLayer *drawn)
{
  GimpItem  *layer = insert_above (GIMP_ITEM (drawn), path);
  GeglColor *color = gegl_color_new (NULL);
  double     width = 0, ink[3] = { 0 };

  for (guint i = 0; i < marks->points->len; i++)
    width += g_array_index (marks->points, InkPoint, i).width / marks->points->len;
  for (guint i = 0; i < marks->strokes->len; i++)
    {
      const InkStroke *stroke = &g_array_index (marks->strokes, InkStroke, i);
      const double     share  = (double) stroke->count / marks->points->len;

      ink[0] += share * stroke->color.r;
      ink[1] += share * stroke->color.g;
      ink[2] += share * stroke->color.b;
    }
  gegl_color_set_pixel (color, babl_format ("R'G'B' double"), ink);
  SET (layer, "enable-fill", "enable-fill", FALSE);
  SET (layer, "stroke-color", "color", color);
  SET (layer, "stroke-width", "width", width);
  SET (layer, "stroke-cap-style", "cap-style", GIMP_CAP_ROUND);
  SET (layer, "stroke-join-style", "join-style", GIMP_JOIN_ROUND);
  refresh (layer);
  g_object_unref (color);
  gimp_item_set_visible (GIMP_ITEM (drawn), FALSE);
}

static void
gather (GimpItem **layers, GimpPath *path, GPtrArray *found)
{
  for (GimpItem **layer = layers; *layer; layer++)
    if (gimp_item_is_group (*layer))
      gather (gimp_item_get_children (*layer), path, found);
    else if (g_str_equal (G_OBJECT_TYPE_NAME (*layer), "GimpVectorLayer"))
      {
        GimpValueArray *values = get (*layer, "path");

        if (GIMP_VALUES_GET_ENUM (values, 0) == GIMP_PDB_SUCCESS && GIMP_VALUES_GET_PATH (values, 1) == path)
          g_ptr_array_add (found, *layer);
        gimp_value_array_unref (values);
      }
  g_free (layers);
}

static GPtrArray *
layers_of (GimpPath *path)
{
  GPtrArray *found = g_ptr_array_new ();

  if (ink_vector_layers_exist ())
    gather ((GimpItem **) gimp_image_get_layers (gimp_item_get_image (GIMP_ITEM (path))), path, found);
  return found;
}

gboolean
ink_vector_layers_are_worked_on (GimpPath *path)
{
  g_autoptr (GPtrArray) layers = layers_of (path);

  for (guint i = 0; i < layers->len; i++)
    {
      g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters (layers->pdata[i]);

      if (gimp_layer_get_mask (layers->pdata[i]) || *filters)
        return TRUE;
    }
  return FALSE;
}

/* A pattern has no color to be asked for. */
static void
copy_property (GimpItem *from, GimpItem *to, const char *property)
{
  GimpValueArray                 *values = get (from, property);
  GimpProcedure                  *setter = procedure_to ("set-", property);
  g_autoptr (GimpProcedureConfig) config = gimp_procedure_create_config (setter);
  int                             count;

  if (GIMP_VALUES_GET_ENUM (values, 0) == GIMP_PDB_SUCCESS)
    {
      g_object_set (config, "layer", to, NULL);
      g_object_set_property (G_OBJECT (config), gimp_procedure_get_arguments (setter, &count)[1]->name,
                             gimp_value_array_index (values, 1));
      gimp_value_array_unref (gimp_procedure_run_config (setter, config));
    }
  gimp_value_array_unref (values);
}

gboolean
ink_vector_layers_move (GimpPath *old, GimpPath *path)
{
  static const char *const properties[] = { "enable-fill",         "enable-stroke",     "fill-color",
                                            "stroke-color",        "stroke-width-unit", "stroke-width",
                                            "stroke-cap-style",    "stroke-join-style", "stroke-miter-limit",
                                            "stroke-dash-pattern", "stroke-dash-offset" };
  g_autoptr (GPtrArray)    layers       = layers_of (old);

  for (guint i = 0; i < layers->len; i++)
    {
      GimpItem        *layer = layers->pdata[i], *like = path ? insert_above (layer, path) : NULL;
      g_autofree char *name = gimp_item_get_name (layer);

      for (gsize k = 0; like && k < G_N_ELEMENTS (properties); k++)
        copy_property (layer, like, properties[k]);
      gimp_image_remove_layer (gimp_item_get_image (layer), GIMP_LAYER (layer));
      if (! like)
        continue;
      gimp_item_set_name (like, name);
      refresh (like);
    }
  return layers->len > 0;
}
