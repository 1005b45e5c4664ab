#include "sequence/ink-animate.h"

#include "base/ink-error.h"
#include "image/ink-pixels.h"
#include "ink-arguments.h"
#include "open/ink-files.h"
#include "sequence/ink-numbering.h"
#include "sequence/ink-reel.h"
#include "sequence/ink-sequence-dialog.h"
#include "sequence/ink-stamp.h"

#define MOST_NAMED 20

InkSequence *
ink_animate_order (GimpProcedureConfig *config, GError **error)
{
  g_autoptr (InkSettings) own   = ink_settings_new (&ink_sequence_schema);
  g_autofree char        *style = NULL, *preset = NULL, *text = NULL, *folder = ink_arguments_preset_folder ();
  g_auto (GStrv)          inputs = NULL;

  ink_arguments_read (config, own);
  g_object_get (config, "style", &style, "inputs", &inputs, "preset", &preset, "settings", &text, NULL);
  return ink_sequence_new (
      &(InkSequenceOrder) { style, preset, folder, (const char *const *) inputs, own, text, ink_files_read }, error);
}

typedef struct
{
  InkSequence *sequence;
  InkReel      reel;
  gboolean     prints;
  guint        drawn, failed;
  gint64       start; /* When the first frame was drawn, which also had to learn about the shot. */
  GString     *failures;
} Job;

static void
report (Job *job, guint index, const char *outcome)
{
  const GArray *frames = ink_sequence_frames (job->sequence);
  const int     left =
      job->drawn < 2
              ? -1
              : (int) ((g_get_monotonic_time () - job->start) / 1e6 / (job->drawn - 1) * (frames->len - index - 1));
  g_autofree char *time = left < 0 ? g_strdup ("") : g_strdup_printf (_ (", %d:%02d left"), left / 60, left % 60);
  g_autofree char *text = g_strdup_printf (_ ("Frame %d %s (%u of %u)%s"), g_array_index (frames, int, index), outcome,
                                           index + 1, frames->len, time);

  gimp_progress_set_text (text);
  gimp_progress_update ((index + 1.0) / frames->len);
  if (job->prints)
    g_print ("%s\n", text);
}

/* Returns what became of it. */
static const char *
make_frame (Job *job, int frame)
{
  const InkJob       work        = ink_pixels_job ();
  g_autoptr (GError) error       = NULL;
  g_autofree char   *path        = ink_numbering_fill (job->reel.output, frame);
  g_autofree char   *fingerprint = job->reel.layered ? NULL : ink_sequence_fingerprint (job->sequence, frame, &work);

  if (fingerprint && ink_stamp_holds (path, fingerprint))
    return _ ("is up to date");

  g_autoptr (InkDrawing) drawing = ink_sequence_draw (job->sequence, frame, FALSE, &work, &error);

  if (! drawing || ! ink_reel_add (&job->reel, frame, drawing, &work, &error))
    {
      if (job->failed++ < MOST_NAMED)
        g_string_append_printf (job->failures, _ ("\nFrame %d: %s"), frame, error->message);
      return _ ("failed");
    }
  if (fingerprint)
    ink_stamp_write (path, fingerprint);
  if (job->drawn++ == 0)
    job->start = g_get_monotonic_time ();
  return _ ("is drawn");
}

static GimpImage *
animate (GimpProcedureConfig *config, gboolean interactive, GError **error)
{
  g_autoptr (InkSequence) sequence = ink_animate_order (config, error);
  g_autoptr (GString)     failures = g_string_new (NULL);
  g_autofree char        *output   = NULL;
  Job                     job      = { sequence, .prints = ! interactive, .failures = failures };

  g_object_get (config, "output", &output, NULL);
  if (! sequence || ! ink_reel_open (&job.reel, sequence, output ? output : "", error))
    return NULL;

  const GArray *frames = ink_sequence_frames (sequence);

  gimp_progress_init (_ ("Drawing the sequence"));
  for (guint i = 0; i < frames->len; i++)
    report (&job, i, make_frame (&job, g_array_index (frames, int, i)));
  if (ink_reel_close (&job.reel, error) && job.failed)
    ink_fail (error, INK_ERROR_INPUT, _ ("%u of %u frames could not be drawn. Mend them and run the job again.%s"),
              job.failed, frames->len, failures->str);
  if (job.reel.image && interactive)
    gimp_display_new (job.reel.image);
  return job.reel.image;
}

static GimpValueArray *
run (GimpProcedure *procedure, GimpProcedureConfig *config, G_GNUC_UNUSED gpointer data)
{
  GError     *error = NULL;
  GimpRunMode mode;

  g_object_get (config, "run-mode", &mode, NULL);
  gimp_plug_in_set_pdb_error_handler (gimp_procedure_get_plug_in (procedure), GIMP_PDB_ERROR_HANDLER_PLUGIN);
  if (mode != GIMP_RUN_NONINTERACTIVE && ! ink_sequence_dialog_run (config))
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
                                      _ ("sketch, outline, hatch, technical, foliage or stipple"), "hatch",
                                      G_PARAM_READWRITE);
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
