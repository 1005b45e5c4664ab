#include "sequence/ink-animate.h"

#include "image/ink-pixels.h"
#include "ink-arguments.h"
#include "sequence/ink-batch.h"
#include "sequence/ink-layer-reel.h"
#include "sequence/ink-order.h"
#include "sequence/ink-sequence-dialog.h"

static void
show (const InkProgress *progress, const char *line)
{
  gimp_progress_set_text (line);
  gimp_progress_update ((double) progress->done / progress->total);
  if (progress->tell)
    progress->tell (progress, line);
}

static void
print (G_GNUC_UNUSED const InkProgress *progress, const char *line)
{
  g_print ("%s\n", line);
}

/* There may be an image in spite of an @error. */
static GimpImage *
animate (GimpProcedureConfig *config, gboolean interactive, GError **error)
{
  g_autoptr (InkSequence) sequence = ink_order_sequence (config, error);
  g_autofree char        *output   = NULL;
  InkLayerReel            layers   = ink_layer_reel ();
  const InkJob            job      = ink_pixels_job ();

  if (! sequence)
    return NULL;
  g_object_get (config, "output", &output, NULL);
  gimp_progress_init (_ ("Drawing the sequence"));
  ink_batch_run (sequence, output ? output : "", &layers.reel,
                 &(InkProgress) { ink_sequence_frames (sequence)->len, show, interactive ? NULL : print }, &job, error);
  if (layers.image)
    gimp_image_undo_enable (layers.image);
  if (layers.image && interactive)
    gimp_display_new (layers.image);
  return layers.image;
}

/* GIMP offers the last run's values again, but leave to overwrite holds for one job only. */
static gboolean
ask (GimpProcedureConfig *config)
{
  g_autofree char *text = NULL;

  g_object_get (config, "settings", &text, NULL);

  g_autoptr (GRegex) setting = g_regex_new ("(^|\\s+)overwrite=\\S*", G_REGEX_CASELESS, 0, NULL);
  g_autofree char   *rest    = g_regex_replace_literal (setting, text ? text : "", -1, 0, "", 0, NULL);

  g_object_set (config, "overwrite", FALSE, "settings", rest, NULL);
  return ink_sequence_dialog_run (config);
}

static GimpValueArray *
run (GimpProcedure *procedure, GimpProcedureConfig *config, G_GNUC_UNUSED gpointer data)
{
  GError     *error = NULL;
  GimpRunMode mode;

  g_object_get (config, "run-mode", &mode, NULL);
  gimp_plug_in_set_pdb_error_handler (gimp_procedure_get_plug_in (procedure), GIMP_PDB_ERROR_HANDLER_PLUGIN);
  if (mode != GIMP_RUN_NONINTERACTIVE && ! ask (config))
    return gimp_procedure_new_return_values (procedure, GIMP_PDB_CANCEL, NULL);

  GimpImage      *image = animate (config, mode != GIMP_RUN_NONINTERACTIVE, &error);
  GimpValueArray *values =
      gimp_procedure_new_return_values (procedure, error ? GIMP_PDB_EXECUTION_ERROR : GIMP_PDB_SUCCESS, error);

  if (! error)
    GIMP_VALUES_SET_IMAGE (values, 1, image);
  return values;
}

GimpProcedure *
ink_animate_new (GimpPlugIn *plug_in)
{
  GimpProcedure *procedure = gimp_procedure_new (plug_in, INK_SEQUENCE, GIMP_PDB_PROC_TYPE_PLUGIN, run, NULL, NULL);

  ink_arguments_add_run_mode (procedure);
  gimp_procedure_add_string_argument (procedure, "style", _ ("Style"),
                                      _ ("sketch, outline, hatch, technical, foliage, comic, stipple or stack"),
                                      "hatch", G_PARAM_READWRITE);
  gimp_procedure_add_string_array_argument (
      procedure, "inputs", _ ("Inputs"),
      _ ("A render’s files, with #### for the frame’s number; or a mesh; or a volume"), G_PARAM_READWRITE);
  gimp_procedure_add_string_argument (procedure, "output", _ ("Output"),
                                      _ ("Files with #### for the frame’s number; one GIF, WebP or XCF file; or empty, "
                                         "for an image with a layer for each frame"),
                                      "", G_PARAM_READWRITE);
  gimp_procedure_add_string_argument (procedure, "preset", _ ("Preset"),
                                      _ ("The name of a preset to start from, or the path of a preset file"), "",
                                      G_PARAM_READWRITE);
  ink_arguments_add (procedure, &ink_sequence_schema);
  gimp_procedure_add_image_return_value (procedure, "image", _ ("Image"),
                                         _ ("The image with a layer for each frame, if there is no output"), TRUE,
                                         G_PARAM_READWRITE);
  gimp_procedure_set_sensitivity_mask (procedure, GIMP_PROCEDURE_SENSITIVE_ALWAYS);
  gimp_procedure_set_menu_label (procedure, _ ("Se_quence..."));
  gimp_procedure_add_menu_path (procedure, "<Image>/Filters/Inkpass");
  gimp_procedure_set_documentation (procedure, _ ("Draw an animation whose strokes stay on their surfaces"),
                                    _ ("“settings” also takes those of the style, and those of the view or of opening "
                                       "a render. Frames that are up to date are skipped."),
                                    INK_SEQUENCE);
  return procedure;
}
