#include "filter/ink-filter.h"

#include "base/ink-lap.h"
#include "dialog/ink-dialog.h"
#include "filter/ink-draw.h"
#include "image/ink-group.h"
#include "ink-arguments.h"

static gboolean
take_layer_arguments (InkRun *run, GError **error)
{
  for (int role = 0; role < INK_N_ROLES; role++)
    if (INK_ARGUMENT_ROLES & INK_ROLE_BIT (role))
      {
        g_autoptr (GimpLayer) layer = NULL;

        g_object_get (run->config, ink_role_choices[role].nick, &layer, NULL);
        if (layer && gimp_item_get_image (GIMP_ITEM (layer)) != run->passes->image)
          return ink_fail (error, INK_ERROR_INPUT,
                           _ ("The layer given as %s belongs to another image. Copy it into this one."),
                           ink_role_choices[role].nick);
        run->passes->chosen[role] = GIMP_DRAWABLE (layer);
      }
  return TRUE;
}

/* In the dialog, a selected drawing's settings come before the last ones used, and it is redrawn. A script starts from
 * them, and Repeat keeps the last ones; both add a group. */
static gboolean
prepare (InkRun *run, GimpRunMode mode, GimpDrawable *selected, GError **error)
{
  if (selected && GIMP_IS_LAYER_MASK (selected))
    selected = GIMP_DRAWABLE (gimp_layer_from_mask (GIMP_LAYER_MASK (selected)));

  GimpItem       *group  = selected ? ink_group_around (GIMP_ITEM (selected)) : NULL;
  const InkRecall recall = mode == GIMP_RUN_INTERACTIVE      ? INK_RECALL_ALL
                           : mode == GIMP_RUN_WITH_LAST_VALS ? INK_RECALL_PASSES
                                                             : INK_RECALL_SETTINGS;

  if (! ink_run_check_mode (run, error) || ! take_layer_arguments (run, error) ||
      (group && ! ink_run_recall (run, group, recall, error)))
    return FALSE;
  ink_passes_complete (run->passes, group ? NULL : selected);
  if (run->replace)
    return TRUE;
  if (! ink_arguments_resolve (run->config, run->settings, error))
    return FALSE;
  if (mode == GIMP_RUN_INTERACTIVE)
    ink_settings_forget_picture (run->settings);
  return mode != GIMP_RUN_NONINTERACTIVE || ink_output_check (ink_run_output (run), error);
}

static GimpValueArray *
run_filter (GimpProcedure *procedure, GimpRunMode mode, GimpImage *image, GimpDrawable **drawables,
            GimpProcedureConfig *config, gpointer data)
{
  const InkStyle *style = data;
  GError         *error = NULL;

  if (! image)
    {
      ink_fail (&error, INK_ERROR_INPUT, _ ("There is no image to draw in. Pass one as “image”."));
      return gimp_procedure_new_return_values (procedure, GIMP_PDB_CALLING_ERROR, error);
    }

  g_auto (InkRun) run = ink_run_of_image (style, config, image);

  ink_lap (NULL);
  if (! prepare (&run, mode, drawables ? drawables[0] : NULL, &error))
    return gimp_procedure_new_return_values (procedure, GIMP_PDB_EXECUTION_ERROR, error);
  if (mode == GIMP_RUN_INTERACTIVE && ! ink_dialog_run (&run))
    return gimp_procedure_new_return_values (procedure, GIMP_PDB_CANCEL, NULL);
  return ink_draw_and_return (&run, procedure, mode);
}

GimpProcedure *
ink_filter_new (GimpPlugIn *plug_in, const char *name, const InkStyle *style)
{
  GimpProcedure *procedure =
      gimp_image_procedure_new (plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run_filter, (gpointer) style, NULL);
  /* Translators: a menu entry; %s is a style, such as Sketch. */
  g_autofree char *label = g_strdup_printf (_ ("%s..."), _ (style->title));

  ink_arguments_add_menu (procedure, label, "<Image>/Filters/Inkpass/[Styles]");
  gimp_procedure_set_documentation (
      procedure, _ (style->blurb),
      _ ("Adds the drawing as a layer group on top of the image. The first drawable is the render’s color. Passes that "
         "are left out are found among the image’s layers."),
      name);

  for (int role = 0; role < INK_N_ROLES; role++)
    if (INK_ARGUMENT_ROLES & INK_ROLE_BIT (role))
      gimp_procedure_add_layer_argument (procedure, ink_role_choices[role].nick, _ (ink_role_choices[role].label),
                                         _ ("The layer that holds this pass; left out, it is looked for"), TRUE,
                                         G_PARAM_READWRITE | GIMP_PARAM_DONT_SERIALIZE);
  ink_arguments_add (procedure, &style->schema);
  ink_draw_add_return_value (procedure);
  return procedure;
}
