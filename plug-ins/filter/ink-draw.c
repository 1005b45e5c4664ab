#include "filter/ink-draw.h"

#include "base/ink-lap.h"
#include "image/ink-group.h"
#include "image/ink-lettering.h"
#include "image/ink-origins.h"
#include "image/ink-outputs.h"
#include "image/ink-parasites.h"
#include "image/ink-paths.h"
#include "image/ink-pixels.h"
#include "redraw/ink-apply.h"
#include "sources/passes/ink-damage.h"

/* The share of the progress bar that working out the drawing takes; the rest is for its pixels. */
#define DRAWING_SHARE 0.5

#define LONGEST_NAME 32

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
  if (run->passes && ! ink_passes_check (run->passes, error))
    return FALSE;
  if (gimp_image_get_base_type (run->image) == GIMP_INDEXED ||
      (run->passes &&
       (gimp_image_get_width (run->image) != drawing->width || gimp_image_get_height (run->image) != drawing->height)))
    return ink_fail (error, INK_ERROR_INPUT,
                     _ ("The image’s size or mode has changed meanwhile. Run the filter again."));
  run->replace = run->replace && gimp_item_is_valid (run->old) &&
                 gimp_image_get_layer_by_tattoo (run->image, gimp_item_get_tattoo (run->old));
  return TRUE;
}

GKeyFile *
ink_draw_record (const InkRun *run)
{
  GKeyFile *record = ink_parasite_new ();

  ink_record_put_settings (record, run->settings, FALSE);
  ink_origins_note_settings (record, run->settings);
  ink_record_put_output (record, run->settings);
  if (run->passes)
    ink_passes_store (run->passes, record);
  if (run->passes && run->passes->chosen[INK_ROLE_DEPTH])
    ink_group_put_anchor (record, ink_pixels_rect (run->passes->chosen[INK_ROLE_DEPTH]));
  return record;
}

InkSettings *
ink_draw_former_settings (const InkRun *run)
{
  g_autoptr (GKeyFile)    record   = run->replace ? ink_parasite_read (run->old, INK_PARASITE_DRAWING, NULL) : NULL;
  g_autoptr (InkSettings) settings = ink_settings_new (&run->style->schema);

  /* It had none of these. Stipple has no such settings. */
  ink_settings_parse (settings, "forms=false markings=false simplify=0", NULL);
  return record && ! ink_parts_are_listed (record) && ink_record_get_settings (record, settings, NULL)
             ? g_steal_pointer (&settings)
             : NULL;
}

/* Whether a redraw within a selection leaves parts that the stored settings do not draw. */
static gboolean
will_be_mixed (const InkRun *run)
{
  g_autoptr (GKeyFile)    stored = ink_parasite_read (run->old, INK_PARASITE_DRAWING, NULL);
  g_autoptr (InkSettings) before = ink_settings_new (&run->style->schema);

  if (! stored || gimp_selection_is_empty (run->image) || ! ink_record_get_settings (stored, before, NULL))
    return FALSE;

  g_autofree char *old = ink_settings_to_text (before, INK_STAGE_PEN),
                  *now = ink_settings_to_text (run->settings, INK_STAGE_PEN);

  return ink_group_is_mixed (stored) || ! g_str_equal (old, now);
}

/* Drawings of one image are told apart by their objects. */
static char *
name_group (const InkRun *run)
{
  const char      *objects = ((const InkCommonParams *) run->settings->values)->objects;
  g_autofree char *first =
      objects && *objects ? g_utf8_substring (objects, 0, MIN (g_utf8_strlen (objects, -1), LONGEST_NAME)) : NULL;

  return g_strjoin (": ", _ (run->style->title), first, NULL);
}

static void
tell_of_copies (GPtrArray *copies)
{
  g_autofree char *names = copies->len ? g_strjoinv ("\n", (char **) copies->pdata) : NULL;
  g_autofree char *text  = g_strdup_printf (
      _ ("Some layers have been transformed, or come from an earlier Inkpass, so a retouch on them cannot be told from "
           "the old drawing. They are kept as these hidden layers:\n%s"),
      names ? names : "");

  if (names)
    gimp_message (text);
}

GimpLayer *
ink_draw_put (InkRun *run, const InkDrawing *whole, const InkDrawing *former, const InkJob *job, GError **error)
{
  const GArray          *words;
  g_autoptr (InkDrawing) drawing = ink_lettering_split (whole, &words);

  g_autoptr (GKeyFile)  record = ink_draw_record (run);
  g_autoptr (GPtrArray) copies = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  g_autofree char      *name   = name_group (run);
  g_autoptr (GArray)    parts  = run->replace ? NULL : ink_group_render (run->image, drawing, 1, job);
  g_autoptr (InkPlan)   plan   = parts ? NULL : ink_plan_new (run->old, record, drawing, former, job, error);

  if (! (parts || plan) || ! check_image (run, drawing, error))
    return NULL;
  if (plan && ! run->replace)
    return ink_draw_put (run, whole, NULL, job, error);

  /* The Cancel button in the status bar kills the plug-in, so it is taken away before the image is touched. */
  gimp_progress_end ();
  gimp_image_undo_group_start (run->image);

  GimpLayer *group = plan ? GIMP_LAYER (run->old) : ink_group_insert (run->image, parts, name);

  if (plan && will_be_mixed (run))
    ink_group_put_mixed (record);
  if (plan)
    parts = ink_plan_apply (plan, copies);
  ink_lettering_put (GIMP_ITEM (group), words);
  ink_group_remember (GIMP_ITEM (group), record, parts, drawing, plan ? plan->area : drawing->selection);
  ink_paths_add (GIMP_ITEM (group), parts, drawing, ink_run_output (run));
  ink_origins_migrate (run->image);
  gimp_image_set_selected_layers (run->image, (const GimpLayer *[]) { group, NULL });
  gimp_image_undo_group_end (run->image);
  ink_lap ("write");
  tell_of_copies (copies);
  return group;
}

/* Returns the group; of an enlarged copy, if there is one. Sets @damage, unless that is NULL, to what is wrong with the
 * passes. */
static GimpLayer *
draw (InkRun *run, char **damage, GError **error)
{
  const InkOutputParams *output   = ink_run_output (run);
  const char            *title    = _ (run->style->title);
  double                 range[2] = { 0, DRAWING_SHARE };
  InkJob                 job      = ink_pixels_job ();

  gimp_progress_init (title);

  g_autoptr (InkSource) source = ink_run_take_source (run, error);

  ink_lap ("read");
  if (! source)
    return NULL;
  if (damage && run->passes)
    *damage = ink_damage_describe_all (source);

  g_autoptr (InkSettings) stored = ink_draw_former_settings (run);
  g_autoptr (InkDrawing)  former = stored ? ink_pipeline_draw (run->pipeline, source, stored, 0, &job, NULL) : NULL;

  job.progress      = show_progress;
  job.progress_data = range;

  g_autoptr (InkDrawing) drawing =
      ink_pipeline_draw_last (run->pipeline, g_steal_pointer (&source), run->settings, &job, error);

  if (! drawing || ! check_image (run, drawing, error) ||
      ! ink_outputs_prepare (run->image, drawing, output, title, &job, error))
    return NULL;
  range[0] = DRAWING_SHARE;
  range[1] = 1;

  GimpLayer *large = output->enlarge > 1 ? ink_outputs_enlarge (run->image, drawing, output, title, &job) : NULL;
  GimpLayer *group = ink_draw_put (run, drawing, former, &job, error);

  return group && large ? large : group;
}

GimpValueArray *
ink_draw_and_return (InkRun *run, GimpProcedure *procedure, GimpRunMode mode)
{
  GError          *error  = NULL;
  g_autofree char *damage = NULL;
  GimpLayer       *group  = draw (run, mode == GIMP_RUN_INTERACTIVE ? NULL : &damage, &error);

  if (! group)
    return gimp_procedure_new_return_values (procedure, GIMP_PDB_EXECUTION_ERROR, error);

  if (damage)
    gimp_message (damage);
  if (mode != GIMP_RUN_NONINTERACTIVE && gimp_item_get_image (GIMP_ITEM (group)) != run->image)
    gimp_display_new (gimp_item_get_image (GIMP_ITEM (group)));
  if (mode != GIMP_RUN_NONINTERACTIVE)
    gimp_displays_flush ();

  GimpValueArray *values = gimp_procedure_new_return_values (procedure, GIMP_PDB_SUCCESS, NULL);

  GIMP_VALUES_SET_LAYER (values, 1, group);
  return values;
}

void
ink_draw_add_return_value (GimpProcedure *procedure)
{
  gimp_procedure_add_layer_return_value (
      procedure, "group", _ ("Group"),
      _ ("The layer group that holds the drawing; with “enlarge”, the one in the new image"), FALSE, G_PARAM_READWRITE);
}
