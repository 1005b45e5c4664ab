#include "filter/ink-filter.h"

#include "base/ink-lap.h"
#include "dialog/ink-dialog.h"
#include "image/ink-group.h"
#include "image/ink-outputs.h"
#include "image/ink-parasites.h"
#include "image/ink-pixels.h"
#include "ink-arguments.h"
#include "scene/ink-damage.h"

/* The share of the progress bar that working out the drawing takes; the rest is for its pixels. */
#define DRAWING_SHARE 0.5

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

/* A drawing of any style tells which layers it was made from. One of this style also gives its settings, unless the
 * user has asked to repeat the last ones. */
static gboolean
recall (InkRun *run, GimpItem *group, GimpRunMode mode, GError **error)
{
  g_autoptr (GError)   cause  = NULL;
  g_autoptr (GKeyFile) record = ink_parasite_read (group, INK_PARASITE_DRAWING, &cause);
  g_autofree char     *style  = record ? g_key_file_get_string (record, INK_RECORD_HEAD, "style", NULL) : NULL;
  g_autofree char     *name   = gimp_item_get_name (group);

  if (record)
    ink_passes_restore (run->passes, record);
  if (g_strcmp0 (style, run->style->schema.name) == 0 && mode != GIMP_RUN_WITH_LAST_VALS &&
      ink_record_get_settings (record, run->settings, &cause))
    run->old = group;
  return ! cause ||
         ink_fail (error, INK_ERROR_SETTINGS,
                   _ ("The settings stored in “%s” cannot be used. Select the render’s layer to start afresh.\n%s"),
                   name, cause->message);
}

static gboolean
prepare (InkRun *run, GimpRunMode mode, GimpDrawable *selected, GError **error)
{
  if (gimp_image_get_base_type (run->passes->image) == GIMP_INDEXED)
    return ink_fail (error, INK_ERROR_INPUT,
                     _ ("An indexed image has too few colors for a drawing. Set Image > Mode to RGB first."));
  if (selected && GIMP_IS_LAYER_MASK (selected))
    selected = GIMP_DRAWABLE (gimp_layer_from_mask (GIMP_LAYER_MASK (selected)));

  GimpItem *group = selected ? ink_group_around (GIMP_ITEM (selected)) : NULL;

  if (! take_layer_arguments (run, error) || (group && ! recall (run, group, mode, error)))
    return FALSE;
  ink_passes_complete (run->passes, group ? NULL : selected);

  /* Interactively the arguments are the last ones used, and a drawing's own come before those. */
  run->replace = run->old && mode == GIMP_RUN_INTERACTIVE;
  if (run->replace)
    return TRUE;
  if (! ink_arguments_resolve (run->config, run->settings, error))
    return FALSE;
  if (mode == GIMP_RUN_INTERACTIVE)
    ink_settings_forget_picture (run->settings);
  return TRUE;
}

static void
show_progress (double fraction, gpointer data)
{
  const double *range = data;

  gimp_progress_update (range[0] + fraction * (range[1] - range[0]));
}

/* GIMP stays in the user's hands while a dialog is open, or a drawing is worked out. */
static gboolean
check_image (InkRun *run, const InkDrawing *drawing, GError **error)
{
  GimpImage *image = run->passes->image;

  if (! ink_passes_check (run->passes, error))
    return FALSE;
  if (gimp_image_get_width (image) != drawing->width || gimp_image_get_height (image) != drawing->height ||
      gimp_image_get_base_type (image) == GIMP_INDEXED)
    return ink_fail (error, INK_ERROR_INPUT,
                     _ ("The image’s size or mode has changed meanwhile. Run the filter again."));
  run->replace = run->replace && gimp_item_is_valid (run->old) &&
                 gimp_image_get_layer_by_tattoo (image, gimp_item_get_tattoo (run->old));
  return TRUE;
}

/* Returns the group; of an enlarged copy, if there is one. Sets @damage, unless that is NULL, to what is wrong with the
 * passes. */
static GimpLayer *
draw (InkRun *run, char **damage, GError **error)
{
  const InkOutputParams *output   = &((const InkCommonParams *) run->settings->values)->output;
  GimpImage             *image    = run->passes->image;
  double                 range[2] = { 0, DRAWING_SHARE };
  InkJob                 job      = ink_pixels_job ();

  job.progress      = show_progress;
  job.progress_data = range;
  gimp_progress_init (_ (run->style->title));

  g_autoptr (InkSource) source = ink_passes_take_source (run->passes, error);

  ink_lap ("read");
  if (source && damage)
    *damage = ink_damage_describe_all (source);

  g_autoptr (InkDrawing) drawing =
      source ? ink_pipeline_draw_last (run->pipeline, g_steal_pointer (&source), run->settings, &job, error) : NULL;

  if (! drawing || ! check_image (run, drawing, error) || ! ink_outputs_prepare (image, drawing, output, &job, error))
    return NULL;
  range[0] = DRAWING_SHARE;
  range[1] = 1;

  GimpLayer *large =
      output->enlarge > 1 ? ink_outputs_enlarge (image, drawing, output, _ (run->style->title), &job) : NULL;
  g_autoptr (GPtrArray) layers = ink_group_render (image, drawing, 1, &job);
  g_autoptr (GKeyFile)  record = ink_record_new ();

  ink_record_put_settings (record, run->settings, FALSE);
  if (! check_image (run, drawing, error))
    return NULL;
  ink_passes_store (run->passes, record);

  /* The Cancel button in the status bar kills the plug-in, so it is taken away before the image is touched. */
  gimp_progress_end ();
  gimp_image_undo_group_start (image);

  GimpLayer *group = ink_group_insert (image, layers, _ (run->style->title), record, run->replace ? run->old : NULL);

  if (output->paths)
    ink_outputs_add_paths (image, drawing, GIMP_ITEM (group));
  gimp_image_undo_group_end (image);
  ink_lap ("write");
  return large ? large : group;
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

  g_auto (InkRun) run = { style,
                          config,
                          ink_settings_new (&style->schema),
                          ink_passes_new (image, style->roles, style->spare),
                          ink_pipeline_new (style),
                          .page = style->schema.name };

  ink_lap (NULL);
  if (! prepare (&run, mode, drawables ? drawables[0] : NULL, &error))
    return gimp_procedure_new_return_values (procedure, GIMP_PDB_EXECUTION_ERROR, error);
  if (mode == GIMP_RUN_INTERACTIVE && ! ink_dialog_run (&run))
    return gimp_procedure_new_return_values (procedure, GIMP_PDB_CANCEL, NULL);

  g_autofree char *damage = NULL;
  GimpLayer       *group  = draw (&run, mode == GIMP_RUN_INTERACTIVE ? NULL : &damage, &error);

  if (! group)
    return gimp_procedure_new_return_values (procedure, GIMP_PDB_EXECUTION_ERROR, error);

  if (damage)
    gimp_message (damage);
  if (mode != GIMP_RUN_NONINTERACTIVE && gimp_item_get_image (GIMP_ITEM (group)) != image)
    gimp_display_new (gimp_item_get_image (GIMP_ITEM (group)));
  if (mode != GIMP_RUN_NONINTERACTIVE)
    gimp_displays_flush ();

  GimpValueArray *values = gimp_procedure_new_return_values (procedure, GIMP_PDB_SUCCESS, NULL);

  GIMP_VALUES_SET_LAYER (values, 1, group);
  return values;
}

GimpProcedure *
ink_filter_new (GimpPlugIn *plug_in, const char *name, const InkStyle *style)
{
  GimpProcedure *procedure =
      gimp_image_procedure_new (plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run_filter, (gpointer) style, NULL);
  /* Translators: a menu entry; %s is a style, such as Sketch. */
  g_autofree char *label = g_strdup_printf (_ ("%s..."), _ (style->title));

  /* Indexed images are let in, to be told what to do. */
  gimp_procedure_set_image_types (procedure, "*");
  gimp_procedure_set_sensitivity_mask (procedure, GIMP_PROCEDURE_SENSITIVE_DRAWABLE |
                                                      GIMP_PROCEDURE_SENSITIVE_DRAWABLES |
                                                      GIMP_PROCEDURE_SENSITIVE_NO_DRAWABLES);
  gimp_procedure_set_menu_label (procedure, label);
  gimp_procedure_add_menu_path (procedure, "<Image>/Filters/Inkpass");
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
  gimp_procedure_add_layer_return_value (
      procedure, "group", _ ("Group"),
      _ ("The layer group that holds the drawing; with “enlarge”, the one in the new image"), FALSE, G_PARAM_READWRITE);
  return procedure;
}
