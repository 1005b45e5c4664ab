#include "stack/ink-stack-procedures.h"

#include "filter/ink-board.h"
#include "filter/ink-draw.h"
#include "image/ink-pixels.h"
#include "ink-arguments.h"
#include "stack/ink-stack-dialog.h"
#include "styles/ink-stack-presets.h"

static GArray *
load_as_told (GimpProcedureConfig *config, GError **error)
{
  g_autofree char *folder = ink_arguments_preset_folder (), *name = NULL, *text = NULL;

  g_object_get (config, "preset", &name, "settings", &text, NULL);

  g_autoptr (GArray) stack =
      ink_stack_load (folder, name && *g_strstrip (name) ? name : ink_stack_schema.presets->name, error);

  return stack && ink_stack_parse (stack, text, error) ? g_steal_pointer (&stack) : NULL;
}

static GimpValueArray *
run_put (GimpProcedure *procedure, GimpProcedureConfig *config, G_GNUC_UNUSED gpointer data)
{
  GError            *error = NULL;
  GimpRunMode        mode;
  GimpImage         *image  = ink_arguments_take_image (config, &mode, &error);
  g_autoptr (GArray) stack  = ! image                        ? NULL
                              : mode == GIMP_RUN_INTERACTIVE ? ink_stack_dialog_run (image, config)
                                                             : load_as_told (config, &error);
  GimpLayer         *group  = stack ? ink_board_put_stack (image, stack, &error) : NULL;
  GimpValueArray    *values = ink_arguments_return (procedure, group != NULL, error);

  if (group)
    GIMP_VALUES_SET_LAYER (values, 1, group);
  if (group && mode != GIMP_RUN_NONINTERACTIVE)
    gimp_displays_flush ();
  return values;
}

static void
add_preset (GimpProcedure *procedure)
{
  gimp_procedure_add_string_argument (procedure, "preset", _ ("Preset"),
                                      _ ("The name of a stack, or the path of a stack’s preset file"), "",
                                      G_PARAM_READWRITE);
}

GimpProcedure *
ink_put_stack_new (GimpPlugIn *plug_in)
{
  GimpProcedure *procedure =
      gimp_procedure_new (plug_in, INK_PUT_STACK, GIMP_PDB_PROC_TYPE_PLUGIN, run_put, NULL, NULL);

  ink_arguments_add_image (procedure, _ ("St_acks..."));
  add_preset (procedure);
  gimp_procedure_add_string_argument (procedure, "settings", _ ("Settings"),
                                      _ ("Pairs of name=value, for each drawing that has such a setting"), "",
                                      G_PARAM_READWRITE);
  gimp_procedure_add_layer_return_value (procedure, "group", _ ("Group"), _ ("The layer group of the top drawing"),
                                         FALSE, G_PARAM_READWRITE);
  gimp_procedure_set_documentation (procedure,
                                    _ ("Draw a render in several styles at once, or save its drawings as such a stack"),
                                    _ ("Adds a layer group for each drawing of the stack."), INK_PUT_STACK);
  return procedure;
}

static GimpValueArray *
run_save (GimpProcedure *procedure, GimpProcedureConfig *config, G_GNUC_UNUSED gpointer data)
{
  GError            *error = NULL;
  GimpRunMode        mode;
  GimpImage         *image  = ink_arguments_take_image (config, &mode, &error);
  g_autoptr (GArray) stack  = image ? ink_board_stack_of_image (image, &error) : NULL;
  g_autofree char   *folder = ink_arguments_preset_folder (), *name = NULL;

  g_object_get (config, "preset", &name, NULL);

  const gboolean saved = stack && ink_stack_save (stack, folder, name ? g_strstrip (name) : "", &error);

  return ink_arguments_return (procedure, saved, error);
}

GimpProcedure *
ink_save_stack_new (GimpPlugIn *plug_in)
{
  GimpProcedure *procedure =
      gimp_procedure_new (plug_in, INK_SAVE_STACK, GIMP_PDB_PROC_TYPE_PLUGIN, run_save, NULL, NULL);

  ink_arguments_add_image (procedure, NULL);
  add_preset (procedure);
  gimp_procedure_set_documentation (procedure, _ ("Save an image’s visible drawings as a stack"),
                                    _ ("It takes the place of a stack of that name."), INK_SAVE_STACK);
  return procedure;
}
