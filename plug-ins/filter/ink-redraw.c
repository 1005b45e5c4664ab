#include "filter/ink-redraw.h"

#include "filter/ink-board.h"
#include "filter/ink-draw.h"
#include "image/ink-group.h"
#include "ink-arguments.h"

/* That the last file was for a plotter holds for the next, but is no reason to ask for one. */
static gboolean
change_settings (InkRun *run, const char *text, GError **error)
{
  g_autoptr (InkSettings) given = ink_settings_new (&run->style->schema);

  if (! ink_settings_parse (given, text, error))
    return FALSE;
  ink_run_output (run)->plotter &= *((InkCommonParams *) given->values)->output.svg != '\0';
  return ink_settings_parse (run->settings, text, error) && ink_output_check (ink_run_output (run), error);
}

static gboolean
find_source (InkRun *run, GError **error)
{
  if (run->passes)
    {
      ink_passes_complete (run->passes, NULL);
      return TRUE;
    }

  run->model = ink_board_read_scan (run, error);
  return run->model != NULL;
}

static GimpValueArray *
run_redraw (GimpProcedure *procedure, GimpProcedureConfig *config, G_GNUC_UNUSED gpointer data)
{
  g_autoptr (GimpImage) image = NULL;
  g_autoptr (GimpLayer) layer = NULL;
  g_autofree char      *text  = NULL;
  GError               *error = NULL;

  g_object_get (config, "image", &image, "drawing", &layer, "settings", &text, NULL);

  GimpItem *group =
      layer && gimp_item_get_image (GIMP_ITEM (layer)) == image ? ink_group_around (GIMP_ITEM (layer)) : NULL;

  if (! group)
    {
      ink_fail (&error, INK_ERROR_INPUT,
                _ ("“drawing” is not a group that Inkpass drew in this image. Pass the one that a style returned."));
      return gimp_procedure_new_return_values (procedure, GIMP_PDB_CALLING_ERROR, error);
    }

  const InkStyle *style = ink_run_style_of (group, &error);

  if (! style)
    return gimp_procedure_new_return_values (procedure, GIMP_PDB_EXECUTION_ERROR, error);

  g_auto (InkRun) run = ink_run_of_image (style, config, image);

  if (! ink_run_check_mode (&run, &error) || ! ink_run_recall (&run, group, INK_RECALL_ALL, &error) ||
      ! change_settings (&run, text, &error) || ! find_source (&run, &error))
    return gimp_procedure_new_return_values (procedure, GIMP_PDB_EXECUTION_ERROR, error);
  return ink_draw_and_return (&run, procedure, GIMP_RUN_NONINTERACTIVE);
}

GimpProcedure *
ink_redraw_new (GimpPlugIn *plug_in)
{
  GimpProcedure *procedure =
      gimp_procedure_new (plug_in, INK_REDRAW, GIMP_PDB_PROC_TYPE_PLUGIN, run_redraw, NULL, NULL);

  ink_arguments_add_run_mode (procedure);
  gimp_procedure_add_image_argument (procedure, "image", _ ("Image"), _ ("The image that holds the drawing"), TRUE,
                                     G_PARAM_READWRITE);
  gimp_procedure_add_layer_argument (procedure, "drawing", _ ("Drawing"), _ ("A layer group that Inkpass drew"), TRUE,
                                     G_PARAM_READWRITE);
  gimp_procedure_add_string_argument (procedure, "settings", _ ("Settings"),
                                      _ ("Pairs of name=value for the settings that are to change"), "",
                                      G_PARAM_READWRITE);
  ink_draw_add_return_value (procedure);
  gimp_procedure_set_documentation (procedure, _ ("Draw a drawing again in place, with other settings"),
                                    _ ("All that has been done to its layers is kept. With a selection, only that part "
                                       "changes."),
                                    INK_REDRAW);
  return procedure;
}
