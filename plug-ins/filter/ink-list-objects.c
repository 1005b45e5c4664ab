#include "filter/ink-list-objects.h"

#include "features/ink-features.h"
#include "image/ink-passes.h"
#include "image/ink-pixels.h"
#include "ink-arguments.h"
#include "styles/ink-style.h"

static GimpValueArray *
run (GimpProcedure *procedure, GimpProcedureConfig *config, G_GNUC_UNUSED gpointer data)
{
  const InkJob          job   = ink_pixels_job ();
  g_autoptr (GimpImage) image = NULL;
  GError               *error = NULL;

  g_object_get (config, "image", &image, NULL);

  g_autoptr (InkPasses) passes = ink_passes_new (image, INK_SHAPE_ROLES, 0);

  ink_passes_complete (passes, NULL);

  const InkSource     *source = ink_passes_source (passes, &error);
  g_autoptr (InkScene) scene =
      source ? ink_scene_decode (source, &(InkSceneParams) { .mask_neutral = 1 }, &job, &error) : NULL;
  g_autoptr (InkFeatures) features = scene ? ink_features_new (scene, &(InkLineParams) { 0 }, 1, &error) : NULL;
  GimpValueArray         *values =
      gimp_procedure_new_return_values (procedure, features ? GIMP_PDB_SUCCESS : GIMP_PDB_EXECUTION_ERROR, error);

  if (features)
    GIMP_VALUES_TAKE_STRV (values, 1, ink_object_table_names (scene->objects, ink_features_objects (features, &job)));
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
