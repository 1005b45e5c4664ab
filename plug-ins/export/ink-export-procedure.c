#include "export/ink-export-procedure.h"

#include "base/ink-file.h"
#include "export/ink-export-dialog.h"
#include "export/ink-page.h"
#include "image/ink-origins.h"
#include "image/ink-outputs.h"
#include "image/ink-pixels.h"
#include "ink-arguments.h"
#include "output/ink-export.h"

static gboolean
check_file (GimpImage *image, const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  return ink_export_check (path, error) &&
         (! ink_origins_include (image, path) ||
          ink_fail (error, INK_ERROR_OUTPUT,
                    _ ("“%s” is a file that this image was made from, and is kept. Choose another name."), name));
}

static gboolean
write_page (const InkExportOrder *order, const InkSettings *settings, const char *path, GError **error)
{
  const InkJob job = ink_pixels_job ();

  return check_file (order->image, path, error) &&
         ink_export_write (order->page, settings->values, order->size, path, &job, error);
}

static gboolean
export_as_told (InkExportOrder *order, GError **error)
{
  g_autoptr (InkSettings) settings = ink_settings_new (&ink_export_schema);
  g_autofree char        *folder   = ink_arguments_preset_folder ();
  g_autoptr (GFile)       file     = NULL;

  g_object_get (order->config, "file", &file, NULL);
  if (! file || ! g_file_peek_path (file))
    return ink_fail (error, INK_ERROR_OUTPUT, _ ("There is no file to write. Pass the path of one as “file”."));

  g_autofree char *path = ink_file_expand (g_file_peek_path (file));

  if (! ink_arguments_resolve (order->config, settings, error) || ! ink_export_look_up_pens (settings, folder, error) ||
      ! check_file (order->image, path, error))
    return FALSE;
  order->page = ink_page_gather (order->image, &order->remark, error);
  if (! order->page || ! write_page (order, settings, path, error))
    return FALSE;
  if (order->remark)
    gimp_message (order->remark);
  return TRUE;
}

static GimpValueArray *
run (GimpProcedure *procedure, GimpProcedureConfig *config, G_GNUC_UNUSED gpointer data)
{
  GError     *error = NULL;
  GimpRunMode mode;
  GimpImage  *image = ink_arguments_take_image (config, &mode, &error);

  if (! image)
    return gimp_procedure_new_return_values (procedure, GIMP_PDB_CALLING_ERROR, error);

  InkExportOrder order = { config, image, ink_outputs_print_size (image), .write = write_page };
  gboolean       done  = FALSE;

  gimp_progress_init (_ ("Gathering the drawings"));
  if (mode == GIMP_RUN_NONINTERACTIVE)
    done = export_as_told (&order, &error);
  else
    {
      order.page = ink_page_gather (image, &order.remark, &error);
      gimp_progress_end ();
      done = order.page && ink_export_dialog_run (&order);
    }
  ink_drawing_unref (order.page);
  g_free (order.remark);
  return ink_arguments_return (procedure, done, error);
}

GimpProcedure *
ink_export_procedure_new (GimpPlugIn *plug_in)
{
  GimpProcedure *procedure = gimp_procedure_new (plug_in, INK_EXPORT, GIMP_PDB_PROC_TYPE_PLUGIN, run, NULL, NULL);

  ink_arguments_add_image (procedure, _ ("E_xport Drawings..."));
  gimp_procedure_add_file_argument (procedure, "file", _ ("File"), _ ("The PDF, SVG, PNG or TIFF file to write"),
                                    GIMP_FILE_CHOOSER_ACTION_SAVE, TRUE, NULL,
                                    G_PARAM_READWRITE | GIMP_PARAM_DONT_SERIALIZE);
  ink_arguments_add (procedure, &ink_export_schema);
  gimp_procedure_add_string_aux_argument (procedure, "format", _ ("Format"),
                                          _ ("The one that was last chosen in the dialog"), "pdf", G_PARAM_READWRITE);
  gimp_procedure_add_menu_path (procedure, "<Image>/File/[Export]");
  gimp_procedure_set_documentation (
      procedure, _ ("Write the visible drawings for print, or for a pen plotter"),
      _ ("PDF and SVG have vector lines, and PNG and TIFF are drawn afresh at any resolution."), INK_EXPORT);
  return procedure;
}
