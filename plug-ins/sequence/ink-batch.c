#include "sequence/ink-batch.h"

#include "image/ink-pixels.h"
#include "ink-arguments.h"
#include "open/ink-files.h"
#include "output/ink-deliver.h"
#include "sequence/ink-frame-writer.h"

/* In a message. */
#define MOST_NAMED 20

/* The fingerprint of an animation that lacks frames, and so is never up to date. */
#define INCOMPLETE "incomplete"

typedef struct
{
  guint    count;
  GString *lines;
} Tally;

typedef struct
{
  InkSequence    *sequence;
  InkFrameWriter *writer;
  InkJob          work;
  gboolean        prints;
  guint           drawn;
  gint64          start; /* When the first frame was drawn, which also had to learn about the shot. */
  Tally           failed, kept, retouched;
} Job;

typedef enum
{
  TO_DRAW,
  UP_TO_DATE,
  TO_KEEP,
} Verdict;

static void
count (Tally *tally, const char *line)
{
  if (tally->count++ < MOST_NAMED)
    g_string_append_printf (tally->lines, "\n%s", line);
}

static void
keep (const Job *job, Tally *tally, const GError *reason)
{
  count (tally, reason->message);
  if (job->prints)
    g_print ("%s\n", reason->message);
}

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

static Verdict
judge (Job *job, const char *path, const char *fingerprint)
{
  const InkFileState state  = ink_frame_writer_state (job->writer, path, fingerprint);
  g_autoptr (GError) reason = NULL;

  if (state == INK_FILE_CURRENT)
    return UP_TO_DATE;
  if (ink_sequence_params (job->sequence)->overwrite || ink_deliver_check (path, state, &reason))
    return TO_DRAW;
  keep (job, state == INK_FILE_RETOUCHED ? &job->retouched : &job->kept, reason);
  return TO_KEEP;
}

/* These return what became of the frame. */
static const char *
draw_frame (Job *job, int frame, const char *fingerprint)
{
  g_autoptr (GError)     error   = NULL;
  g_autoptr (InkDrawing) drawing = ink_sequence_draw (job->sequence, frame, FALSE, &job->work, &error);

  if (drawing && ink_frame_writer_add (job->writer, frame, drawing, fingerprint, &job->work, &error))
    {
      if (job->drawn++ == 0)
        job->start = g_get_monotonic_time ();
      return _ ("is drawn");
    }
  if (g_error_matches (error, INK_ERROR, INK_ERROR_KEPT))
    {
      keep (job, &job->kept, error);
      return _ ("is kept");
    }

  g_autofree char *line = g_strdup_printf (_ ("Frame %d: %s"), frame, error->message);

  count (&job->failed, line);
  return _ ("failed");
}

static const char *
make_file (Job *job, int frame)
{
  g_autofree char *path        = ink_numbering_fill (job->writer->output, frame);
  g_autofree char *fingerprint = ink_sequence_fingerprint (job->sequence, frame, &job->work);

  switch (judge (job, path, fingerprint))
    {
    case UP_TO_DATE:
      return _ ("is up to date");
    case TO_KEEP:
      return _ ("is kept");
    default:
      return draw_frame (job, frame, fingerprint);
    }
}

static void
make_frames (Job *job)
{
  const GArray *frames = ink_sequence_frames (job->sequence);

  for (guint i = 0; i < frames->len; i++)
    {
      const int frame = g_array_index (frames, int, i);

      report (job, i, job->writer->layered ? draw_frame (job, frame, NULL) : make_file (job, frame));
    }
  if (job->writer->image)
    gimp_image_undo_enable (job->writer->image);
}

static char *
fingerprint_of_all (Job *job)
{
  const GArray         *frames = ink_sequence_frames (job->sequence);
  g_autoptr (GChecksum) sum    = g_checksum_new (G_CHECKSUM_MD5);

  for (guint i = 0; i < frames->len; i++)
    {
      g_autofree char *own = ink_sequence_fingerprint (job->sequence, g_array_index (frames, int, i), &job->work);

      g_checksum_update (sum, (const guchar *) own, -1);
    }
  return g_strdup (g_checksum_get_string (sum));
}

/* One that lacks frames is better than none, but does not take the place of a whole one. */
static gboolean
make_animation (Job *job, GError **error)
{
  const char      *path        = job->writer->output;
  g_autofree char *fingerprint = fingerprint_of_all (job), *name = g_filename_display_name (path);
  const Verdict    verdict = judge (job, path, fingerprint);

  for (guint i = 0; verdict == UP_TO_DATE && i < ink_sequence_frames (job->sequence)->len; i++)
    report (job, i, _ ("is up to date"));
  if (verdict != TO_DRAW)
    return TRUE;
  make_frames (job);

  const InkFileState state  = ink_stamp_check (path, INCOMPLETE);
  const gboolean     is_due = ! job->failed.count || state == INK_FILE_ABSENT || state == INK_FILE_CURRENT;
  const gboolean     sound  = ! job->writer->image || ! is_due ||
                         ink_frame_writer_save (job->writer, job->failed.count ? INCOMPLETE : fingerprint, error);

  if (! is_due)
    g_string_append_printf (job->failed.lines, _ ("\n“%s” is left as it was."), name);
  if (job->writer->image)
    gimp_image_delete (g_steal_pointer (&job->writer->image));
  return sound;
}

static void
sum_up (const Job *job, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (job->retouched.count && ! job->prints)
    g_message (_ ("Retouched files whose inputs are unchanged: %u.%s"), job->retouched.count,
               job->retouched.lines->str);
  if (job->failed.count)
    g_string_append_printf (text, _ ("%u of %u frames could not be drawn. Mend them and run the job again.%s"),
                            job->failed.count, ink_sequence_frames (job->sequence)->len, job->failed.lines->str);
  if (job->failed.count && job->kept.count)
    g_string_append_c (text, '\n');
  if (job->kept.count)
    g_string_append_printf (
        text, _ ("Files in the way: %u. Move them, choose another output, or replace them with “overwrite”.%s"),
        job->kept.count, job->kept.lines->str);
  if (text->len)
    ink_fail (error, job->failed.count ? INK_ERROR_INPUT : INK_ERROR_KEPT, "%s", text->str);
}

GimpImage *
ink_batch_run (InkSequence *sequence, const char *output, gboolean prints, GError **error)
{
  g_auto (InkFrameWriter) writer = { NULL };
  g_autoptr (GString)     failed = g_string_new (NULL), kept = g_string_new (NULL), retouched = g_string_new (NULL);
  Job                     job = { sequence,
                                  &writer,
                                  ink_pixels_job (),
                                  prints,
                                  .failed.lines    = failed,
                                  .kept.lines      = kept,
                                  .retouched.lines = retouched };

  gimp_progress_init (_ ("Drawing the sequence"));
  if (! ink_frame_writer_open (&writer, sequence, output, &job.work, error))
    return NULL;
  if (! writer.layered || ! *writer.output)
    make_frames (&job);
  else if (! make_animation (&job, error))
    return NULL;
  sum_up (&job, error);
  return writer.image;
}

InkSequence *
ink_batch_order (GimpProcedureConfig *config, GError **error)
{
  g_autoptr (InkSettings) own   = ink_settings_new (&ink_sequence_schema);
  g_autofree char        *style = NULL, *preset = NULL, *text = NULL, *folder = ink_arguments_preset_folder ();
  g_auto (GStrv)          inputs = NULL;

  ink_arguments_read (config, own);
  g_object_get (config, "style", &style, "inputs", &inputs, "preset", &preset, "settings", &text, NULL);
  return ink_sequence_new (
      &(InkSequenceOrder) { style, preset, folder, (const char *const *) inputs, own, text, ink_files_read }, error);
}
