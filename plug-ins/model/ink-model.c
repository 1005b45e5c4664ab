#include "model/ink-model.h"

#include <libgimp/gimpui.h>

#include "base/ink-file.h"
#include "dialog/ink-dialog.h"
#include "image/ink-origins.h"
#include "image/ink-parasites.h"
#include "ink-arguments.h"
#include "open/ink-import.h"

void
ink_model_add_file (GimpProcedure *procedure)
{
  ink_arguments_add_run_mode (procedure);
  gimp_procedure_add_file_argument (procedure, "file", _ ("File"), _ ("The file to read"), GIMP_FILE_CHOOSER_ACTION_ANY,
                                    TRUE, NULL, G_PARAM_READWRITE | GIMP_PARAM_DONT_SERIALIZE);
}

char *
ink_model_path (GimpProcedureConfig *config, GError **error)
{
  g_autoptr (GFile) file = NULL;

  g_object_get (config, "file", &file, NULL);
  if (! file || ! g_file_peek_path (file))
    ink_fail (error, INK_ERROR_INPUT, _ ("There is no file to read. Pass the path of one as “file”."));
  return file && g_file_peek_path (file) ? ink_file_expand (g_file_peek_path (file)) : NULL;
}

static void
remember_source (GimpImage *image, const InkRun *run, GThread *describing)
{
  g_autoptr (GKeyFile) record = g_thread_join (describing);

  ink_record_put_settings (record, run->settings, FALSE);
  for (GimpImage **each = (GimpImage *[]) { image, run->original, NULL }; *each; each++)
    {
      gimp_image_undo_disable (*each);
      ink_parasite_attach_to_image (*each, INK_PARASITE_SOURCE, record);
      gimp_image_undo_enable (*each);
    }
}

static gpointer
describe (gpointer path)
{
  GKeyFile *record = ink_parasite_new ();

  ink_origins_note (record, 1, path);
  return record;
}

static GimpImage *
open_model (const InkModelKind *kind, const char *path, GimpProcedureConfig *config, gboolean interactive,
            GError **error)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_auto (InkRun)       run      = { kind->style, config, ink_settings_new (&kind->style->schema),
                                     .pipeline = ink_pipeline_new (kind->style), .page = kind->page };

  if (! ink_arguments_resolve (config, run.settings, error) ||
      (! interactive && ink_run_has_output (&run) && ! ink_output_check (ink_run_output (&run), error)))
    return NULL;
  if (interactive)
    {
      gimp_ui_init ("inkpass");
      ink_settings_forget_picture (run.settings);
    }
  gimp_progress_init (_ (kind->style->title));
  run.model = kind->read (&run, path, interactive, warnings, error);
  if (! run.model)
    return NULL;
  run.warning = warnings->len ? g_strjoinv ("\n", (char **) warnings->pdata) : NULL;
  if (interactive && kind->add_extra)
    kind->add_extra (&run);
  if (interactive && ! ink_dialog_run (&run))
    return NULL;
  if (run.warning && ! interactive)
    gimp_message (run.warning);

  GThread   *describing = g_thread_new ("describe", describe, (gpointer) path);
  GimpImage *image      = kind->make_image (&run, error);

  remember_source (image, &run, describing);
  return image;
}

static GimpValueArray *
run_procedure (GimpProcedure *procedure, GimpProcedureConfig *config, gpointer data)
{
  const InkModelKind *kind  = data;
  GError             *error = NULL;
  GimpRunMode         mode;

  g_object_get (config, "run-mode", &mode, NULL);
  if (mode != GIMP_RUN_NONINTERACTIVE)
    gimp_ui_init ("inkpass");

  g_autofree char *path  = mode == GIMP_RUN_NONINTERACTIVE ? ink_model_path (config, &error) : kind->choose ();
  GimpImage       *image = path ? open_model (kind, path, config, mode != GIMP_RUN_NONINTERACTIVE, &error) : NULL;

  if (image && mode != GIMP_RUN_NONINTERACTIVE)
    gimp_display_new (image);
  return ink_import_return (procedure, image, error);
}

GimpProcedure *
ink_model_procedure_new (GimpPlugIn *plug_in, const char *name, const InkModelKind *kind)
{
  GimpProcedure *procedure =
      gimp_procedure_new (plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run_procedure, (gpointer) kind, NULL);

  ink_model_add_file (procedure);
  ink_arguments_add (procedure, &kind->style->schema);
  gimp_procedure_add_image_return_value (procedure, "image", _ ("Image"), _ ("The new image"), FALSE,
                                         G_PARAM_READWRITE);
  gimp_procedure_set_sensitivity_mask (procedure, GIMP_PROCEDURE_SENSITIVE_ALWAYS);
  gimp_procedure_set_menu_label (procedure, _ (kind->menu_label));
  gimp_procedure_add_menu_path (procedure, "<Image>/File/[Open]");
  gimp_procedure_set_documentation (procedure, _ (kind->style->blurb), _ (kind->help), name);
  return procedure;
}

static GimpValueArray *
run_loader (GimpProcedure *procedure, GimpRunMode mode, GFile *file, G_GNUC_UNUSED GimpMetadata *metadata,
            GimpMetadataLoadFlags *flags, GimpProcedureConfig *config, gpointer kind)
{
  GError    *error = NULL;
  GimpImage *image = open_model (kind, g_file_peek_path (file), config, mode == GIMP_RUN_INTERACTIVE, &error);

  *flags = GIMP_METADATA_LOAD_NONE;
  return ink_import_return (procedure, image, error);
}

GimpProcedure *
ink_model_loader_new (GimpPlugIn *plug_in, const InkModelKind *kind)
{
  GimpProcedure *procedure =
      gimp_load_procedure_new (plug_in, kind->loader, GIMP_PDB_PROC_TYPE_PLUGIN, run_loader, (gpointer) kind, NULL);

  ink_arguments_add (procedure, &kind->style->schema);
  gimp_procedure_set_menu_label (procedure, _ (kind->format));
  gimp_procedure_set_documentation (procedure, _ (kind->style->blurb), _ (kind->help), kind->loader);
  gimp_file_procedure_set_extensions (GIMP_FILE_PROCEDURE (procedure), kind->extensions);
  return procedure;
}
