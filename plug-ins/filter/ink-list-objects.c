#include "filter/ink-list-objects.h"

#include "image/ink-passes.h"
#include "image/ink-pixels.h"
#include "ink-arguments.h"
#include "styles/ink-cover.h"
#include "styles/ink-style.h"

static GimpValueArray *
run (GimpProcedure *procedure, GimpProcedureConfig *config, G_GNUC_UNUSED gpointer data)
{
  const InkJob          job   = ink_pixels_job ();
  g_autoptr (GimpImage) image = NULL;
  GError               *error = NULL;

  g_object_get (config, "image", &image, NULL);

  g_autoptr (InkPasses) passes = ink_passes_new (image, INK_SHAPE_ROLES, INK_SPARE_ROLES);

  ink_passes_complete (passes, NULL);

  const InkSource         *source = ink_passes_source (passes, &error);
  g_autoptr (InkObjectMap) map =
      source ? ink_cover_map_source (source, &(InkSceneParams) { .mask_neutral = 1 }, &job, &error) : NULL;
  GimpValueArray *values =
      gimp_procedure_new_return_values (procedure, map ? GIMP_PDB_SUCCESS : GIMP_PDB_EXECUTION_ERROR, error);

  if (map)
    GIMP_VALUES_TAKE_STRV (values, 1, ink_object_table_names (map->table, map->ids));
  return values;
}

GimpProcedure *
ink_list_objects_new (GimpPlugIn *plug_in)
{
  GimpProcedure *procedure = gimp_procedure_new (plug_in, INK_LIST_OBJECTS, GIMP_PDB_PROC_TYPE_PLUGIN, run, NULL, NULL);

  ink_arguments_add_run_mode (procedure);
  gimp_procedure_add_image_argument (procedure, "image", _ ("Image"), _ ("The image that holds the passes"), FALSE,
                                     G_PARAM_READWRITE);
  gimp_procedure_add_string_array_return_value (
      procedure, "names", _ ("Names"), _ ("Each object’s name, or its number if it has none"), G_PARAM_READWRITE);
  gimp_procedure_set_documentation (procedure, _ ("List the objects of a render or a mesh"),
                                    _ ("Every setting that takes objects takes these names."), INK_LIST_OBJECTS);
  return procedure;
}
