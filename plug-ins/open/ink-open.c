#include "open/ink-open.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/ink-file.h"
#include "features/ink-derived-passes.h"
#include "image/ink-origins.h"
#include "image/ink-parasites.h"
#include "image/ink-pixels.h"
#include "ink-arguments.h"
#include "open/ink-files.h"
#include "open/ink-import.h"
#include "open/ink-open-dialog.h"
#include "sources/passes/ink-exr.h"

/* For a reload. The corrections hold what "roles" said, without its names. */
static void
remember_opening (GimpImage *image, const InkRender *render, const InkSettings *settings)
{
  g_autoptr (GKeyFile)    record = ink_parasite_read_from_image (image, INK_PARASITE_SOURCE);
  g_autoptr (InkSettings) kept   = ink_settings_copy (settings);

  ink_settings_parse (kept, "roles= siblings=false", NULL);
  ink_record_put_settings (record, kept, FALSE);
  ink_files_store_corrections (render, record);
  gimp_image_undo_disable (image);
  ink_parasite_attach_to_image (image, INK_PARASITE_SOURCE, record);
  gimp_image_undo_enable (image);
  gimp_image_clean_all (image);
}

GimpImage *
ink_open_make_image (InkRender *render, const InkSettings *settings, gboolean warn, GError **error)
{
  const InkJob           job    = ink_pixels_job ();
  const InkRenderParams *params = settings->values;

  if (! ink_render_understand (render, params, &job, error))
    return NULL;
  if (params->derive)
    ink_render_derive (render, params, &job);
  for (guint i = 0; warn && i < render->warnings->len; i++)
    gimp_message (render->warnings->pdata[i]);

  GimpImage *image = ink_import_image (render);

  remember_opening (image, render, settings);
  return image;
}

/* The failure of a loader that we call becomes our own error, and is not shown twice. */
static void
start (GimpProcedure *procedure)
{
  gimp_plug_in_set_pdb_error_handler (gimp_procedure_get_plug_in (procedure), GIMP_PDB_ERROR_HANDLER_PLUGIN);
  gimp_progress_init (_ ("Opening render passes"));
#ifdef __GLIBC__
  /* Here a freed plane is not needed again, and goes back to the system. */
  mallopt (M_MMAP_THRESHOLD, 1 << 20);
#endif
}

static GimpValueArray *
run_open (GimpProcedure *procedure, GimpProcedureConfig *config, G_GNUC_UNUSED gpointer data)
{
  g_autoptr (InkSettings) settings = ink_settings_new (&ink_render_schema);
  g_autoptr (InkRender)   render   = ink_render_new ();
  g_auto (GStrv)          files    = NULL;
  GError                 *error    = NULL;
  GimpRunMode             mode;

  g_object_get (config, "run-mode", &mode, "files", &files, NULL);
  start (procedure);

  const gboolean ready = mode == GIMP_RUN_NONINTERACTIVE
                             ? ink_arguments_resolve (config, settings, &error) &&
                                   ink_files_read (render, (const char *const *) files, settings->values, &error)
                             : ink_open_dialog_run (render, settings, config);
  GimpImage     *image = ready ? ink_open_make_image (render, settings, mode == GIMP_RUN_NONINTERACTIVE, &error) : NULL;

  if (image && mode != GIMP_RUN_NONINTERACTIVE)
    gimp_display_new (image);
  return ink_import_return (procedure, image, error);
}

GimpProcedure *
ink_open_passes_new (GimpPlugIn *plug_in)
{
  GimpProcedure *procedure =
      gimp_procedure_new (plug_in, INK_OPEN_PASSES, GIMP_PDB_PROC_TYPE_PLUGIN, run_open, NULL, NULL);

  ink_arguments_add_run_mode (procedure);
  gimp_procedure_add_string_array_argument (procedure, "files", _ ("Files"),
                                            _ ("One multilayer EXR, or any set of loose images"), G_PARAM_READWRITE);
  ink_arguments_add (procedure, &ink_render_schema);
  gimp_procedure_add_image_return_value (procedure, "image", _ ("Image"),
                                         _ ("A floating-point image with a layer for each pass"), FALSE,
                                         G_PARAM_READWRITE);
  gimp_procedure_set_sensitivity_mask (procedure, GIMP_PROCEDURE_SENSITIVE_ALWAYS);
  gimp_procedure_set_menu_label (procedure, _ ("Open Render _Passes..."));
  gimp_procedure_add_menu_path (procedure, "<Image>/File/[Open]");
  gimp_procedure_set_documentation (procedure, _ ("Open a render with its depth, normal and other passes"),
                                    _ ("Each pass becomes a layer that holds the file’s exact numbers and is tagged "
                                       "with its role, so that every Inkpass filter finds it."),
                                    INK_OPEN_PASSES);
  return procedure;
}

static GimpValueArray *
run_load (GimpProcedure *procedure, GimpRunMode mode, GFile *file, G_GNUC_UNUSED GimpMetadata *metadata,
          GimpMetadataLoadFlags *flags, G_GNUC_UNUSED GimpProcedureConfig *config, G_GNUC_UNUSED gpointer data)
{
  GimpProcedure          *stock    = gimp_pdb_lookup_procedure (gimp_get_pdb (), "file-exr-load");
  const char             *path     = g_file_peek_path (file);
  g_autoptr (InkSettings) settings = ink_settings_new (&ink_render_schema);
  g_autoptr (InkRender)   render   = ink_render_new ();
  GError                 *error    = NULL;
  gboolean                plain    = FALSE;

  *flags = GIMP_METADATA_LOAD_NONE;
  gegl_init (NULL, NULL);
  start (procedure);
  if (! ink_file_check (path, &error) || ! ink_exr_is_plain (path, &plain, &error))
    return ink_import_return (procedure, NULL, error);
  if (! plain || ! stock)
    {
      GimpImage *image =
          ink_files_add (render, path, FALSE, &error) ? ink_open_make_image (render, settings, TRUE, &error) : NULL;

      return ink_import_return (procedure, image, error);
    }
  return gimp_procedure_run (stock, "run-mode", mode, "file", file, NULL);
}

GimpProcedure *
ink_load_exr_new (GimpPlugIn *plug_in)
{
  GimpProcedure *procedure =
      gimp_load_procedure_new (plug_in, INK_LOAD_EXR, GIMP_PDB_PROC_TYPE_PLUGIN, run_load, NULL, NULL);

  gimp_procedure_set_menu_label (procedure, _ ("OpenEXR render passes"));
  gimp_procedure_set_documentation (procedure, _ ("Open an EXR file with all of its passes"),
                                    _ ("A file that holds one plain picture is handed on to GIMP’s own loader."),
                                    INK_LOAD_EXR);
  /* With no magic of its own, a loader is asked before those that have one. */
  gimp_file_procedure_set_extensions (GIMP_FILE_PROCEDURE (procedure), "exr");
  return procedure;
}
