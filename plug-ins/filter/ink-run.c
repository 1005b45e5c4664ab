#include "filter/ink-run.h"

#include "image/ink-origins.h"
#include "image/ink-parasites.h"
#include "image/ink-parts.h"
#include "ink-arguments.h"
#include "styles/ink-registry.h"

InkRun
ink_run_of_image (const InkStyle *style, GimpProcedureConfig *config, GimpImage *image)
{
  ink_arguments_learn_brushes ();
  return (InkRun) { style,
                    config,
                    ink_settings_new (&style->schema),
                    style->orbit ? NULL : ink_passes_new (image, style->roles, style->spare),
                    ink_pipeline_new (style),
                    image,
                    .page = style->schema.name };
}

void
ink_run_clear (InkRun *run)
{
  ink_pipeline_free (run->pipeline);
  ink_passes_free (run->passes);
  ink_plane_unref (run->area);
  ink_source_unref (run->model);
  ink_settings_free (run->settings);
  g_free (run->warning);
  g_clear_pointer (&run->stack, g_array_unref);
}

gboolean
ink_run_check_mode (const InkRun *run, GError **error)
{
  return gimp_image_get_base_type (run->image) != GIMP_INDEXED ||
         ink_fail (error, INK_ERROR_INPUT,
                   _ ("An indexed image has too few colors for a drawing. Set Image > Mode to RGB first."));
}

static gboolean
refuse_record (GimpItem *group, const GError *cause, GError **error)
{
  g_autofree char *name = gimp_item_get_name (group);

  return ink_fail (error, INK_ERROR_SETTINGS,
                   _ ("The settings stored in “%s” cannot be used. Select the render’s layer to start afresh.\n%s"),
                   name, cause->message);
}

GKeyFile *
ink_run_read_record (GimpItem *group, GError **error)
{
  g_autoptr (GError) cause  = NULL;
  GKeyFile          *record = ink_parasite_read (group, INK_PARASITE_DRAWING, &cause);

  if (cause)
    refuse_record (group, cause, error);
  return record;
}

const InkStyle *
ink_run_style_of (GimpItem *group, GError **error)
{
  g_autoptr (GKeyFile) record = ink_run_read_record (group, error);
  g_autofree char     *style  = record ? g_key_file_get_string (record, INK_RECORD_HEAD, "style", NULL) : NULL;
  g_autofree char     *name   = gimp_item_get_name (group);
  const InkStyle      *found  = style ? ink_styles_find (style) : NULL;

  if (record && ! found)
    ink_fail (error, INK_ERROR_SETTINGS, _ ("“%s” is drawn in a style that needs a newer Inkpass."), name);
  return found;
}

gboolean
ink_run_recall (InkRun *run, GimpItem *group, InkRecall what, GError **error)
{
  g_autoptr (GError)   cause  = NULL;
  g_autoptr (GKeyFile) record = ink_run_read_record (group, error);
  g_autofree char     *style  = record ? g_key_file_get_string (record, INK_RECORD_HEAD, "style", NULL) : NULL;

  if (! record)
    return FALSE;
  if (run->passes)
    ink_passes_restore (run->passes, record, ink_parts_are_copied (group, record));
  if (what == INK_RECALL_PASSES || g_strcmp0 (style, run->style->schema.name) != 0)
    return TRUE;
  if (! ink_record_get_settings (record, run->settings, &cause))
    return refuse_record (group, cause, error);
  ink_origins_recall_settings (run->image, record, run->settings);
  if (what == INK_RECALL_SETTINGS)
    return TRUE;

  g_autoptr (InkBitmap) area = ink_parasite_read_bitmap (group, INK_PARASITE_AREA, 1);

  ink_record_get_output (record, run->settings);
  /* The last enlarged copy has been made. */
  ink_run_output (run)->enlarge = 1;
  run->area                     = area ? ink_bitmap_to_plane (area) : NULL;
  run->old                      = group;
  run->replace                  = TRUE;
  return TRUE;
}

const InkSource *
ink_run_source (const InkRun *run, GError **error)
{
  if (run->model)
    return run->model;
  ink_passes_limit (run->passes, run->replace ? run->area : NULL);
  return ink_passes_source (run->passes, error);
}

InkSource *
ink_run_take_source (InkRun *run, GError **error)
{
  if (run->model)
    return g_steal_pointer (&run->model);
  ink_passes_limit (run->passes, run->replace ? run->area : NULL);
  return ink_passes_take_source (run->passes, error);
}
