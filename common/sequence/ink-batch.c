#include "sequence/ink-batch.h"

#include "output/ink-deliver.h"

/* In a message. */
#define MOST_NAMED 20

/* The fingerprint of an animation that lacks frames, and so is never up to date. */
#define INCOMPLETE "incomplete"

typedef struct
{
  guint    count;
  GString *lines;
} Tally;

/* A frame on its way into a file. */
typedef struct
{
  InkFrameWriter *writer;
  InkJob          work;
  int             frame;
  InkDrawing     *drawing; /* NULL if there is no such frame. */
  char           *fingerprint;
  GError         *error;
} Writing;

typedef struct
{
  InkSequence    *sequence;
  InkFrameWriter *writer;
  InkProgress    *progress;
  const InkJob   *work;
  Writing         writing;
  InkErrand      *errand; /* Which does that, or NULL. */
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
  ink_progress_tell (job->progress, reason->message);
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

static void
report_failure (Job *job, int frame, const GError *error)
{
  g_autofree char *line    = g_strdup_printf (_ ("Frame %d: %s"), frame, error->message);
  const gboolean   is_kept = g_error_matches (error, INK_ERROR, INK_ERROR_KEPT);

  if (is_kept)
    keep (job, &job->kept, error);
  else
    count (&job->failed, line);
  ink_progress_count (job->progress, frame, is_kept ? _ ("is kept") : _ ("failed"), FALSE);
}

static gpointer
write_frame (gpointer data)
{
  Writing *writing = data;

  ink_frame_writer_add (writing->writer, writing->frame, writing->drawing, writing->fingerprint, &writing->work,
                        &writing->error);
  return NULL;
}

static void
finish_writing (Job *job)
{
  Writing *writing = &job->writing;

  ink_errand_finish (g_steal_pointer (&job->errand));
  if (writing->error)
    report_failure (job, writing->frame, writing->error);
  else if (writing->drawing)
    ink_progress_count (job->progress, writing->frame, _ ("is drawn"), TRUE);
  g_clear_pointer (&writing->drawing, ink_drawing_unref);
  g_clear_pointer (&writing->fingerprint, g_free);
  g_clear_error (&writing->error);
}

static void
draw_frame (Job *job, int frame, const char *fingerprint)
{
  g_autoptr (GError) error = NULL;

  ink_progress_begin (job->progress);

  g_autoptr (InkDrawing) drawing = ink_sequence_draw (job->sequence, frame, FALSE, job->work, &error);
  const int              threads = job->writer->layered ? 1 : job->work->threads;

  finish_writing (job);
  if (ink_job_canceled (job->work))
    return;
  if (! drawing)
    {
      report_failure (job, frame, error);
      return;
    }
  job->writing =
      (Writing) { job->writer, { job->work->threads }, frame, g_steal_pointer (&drawing), g_strdup (fingerprint) };
  job->errand = ink_errand_start (threads, write_frame, &job->writing);
  if (threads == 1)
    finish_writing (job);
}

static void
make_file (Job *job, int frame)
{
  g_autofree char *path        = ink_numbering_fill (job->writer->output, frame);
  g_autofree char *fingerprint = ink_sequence_fingerprint (job->sequence, frame, job->work);

  if (ink_job_canceled (job->work))
    return;

  const Verdict verdict = judge (job, path, fingerprint);

  if (verdict == TO_DRAW)
    {
      draw_frame (job, frame, fingerprint);
      return;
    }
  finish_writing (job);
  ink_progress_count (job->progress, frame, verdict == UP_TO_DATE ? _ ("is up to date") : _ ("is kept"), FALSE);
}

static void
make_frames (Job *job)
{
  const GArray *frames = ink_sequence_frames (job->sequence);

  for (guint i = 0; i < frames->len && ! ink_job_canceled (job->work); i++)
    if (job->writer->gathers)
      draw_frame (job, g_array_index (frames, int, i), NULL);
    else
      make_file (job, g_array_index (frames, int, i));
  finish_writing (job);
}

static char *
fingerprint_of_all (Job *job)
{
  const GArray         *frames = ink_sequence_frames (job->sequence);
  g_autoptr (GChecksum) sum    = g_checksum_new (G_CHECKSUM_MD5);

  for (guint i = 0; i < frames->len && ! ink_job_canceled (job->work); i++)
    {
      g_autofree char *own = ink_sequence_fingerprint (job->sequence, g_array_index (frames, int, i), job->work);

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
  const GArray    *frames  = ink_sequence_frames (job->sequence);
  const Verdict    verdict = ink_job_canceled (job->work) ? TO_KEEP : judge (job, path, fingerprint);

  for (guint i = 0; verdict == UP_TO_DATE && i < frames->len; i++)
    ink_progress_count (job->progress, g_array_index (frames, int, i), _ ("is up to date"), FALSE);
  if (verdict != TO_DRAW)
    return TRUE;
  make_frames (job);
  if (ink_job_canceled (job->work))
    return TRUE;

  const InkFileState state  = ink_stamp_check (path, INCOMPLETE);
  const gboolean     is_due = ! job->failed.count || state == INK_FILE_ABSENT || state == INK_FILE_CURRENT;
  const gboolean     sound  = ! job->writer->size.width || ! is_due ||
                         ink_frame_writer_save (job->writer, job->failed.count ? INCOMPLETE : fingerprint, error);

  if (! is_due)
    g_string_append_printf (job->failed.lines, _ ("\n“%s” is left as it was."), name);

  return sound;
}

static gboolean
sum_up (const Job *job, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (job->retouched.count && ! job->progress->tell)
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
  return ! text->len || ink_fail (error, job->failed.count ? INK_ERROR_INPUT : INK_ERROR_KEPT, "%s", text->str);
}

gboolean
ink_batch_run (InkSequence *sequence, const char *output, InkReel *layers, InkProgress *progress, const InkJob *work,
               GError **error)
{
  g_auto (InkFrameWriter) writer = { NULL };
  g_autoptr (GString)     failed = g_string_new (NULL), kept = g_string_new (NULL), retouched = g_string_new (NULL);
  Job                     job = {
    sequence, &writer, progress, work, .failed.lines = failed, .kept.lines = kept, .retouched.lines = retouched
  };

  if (! ink_frame_writer_open (&writer, sequence, output, layers, work, error))
    return FALSE;
  if (! writer.gathers || ! *writer.output)
    make_frames (&job);
  else if (! make_animation (&job, error))
    return FALSE;
  return ! g_cancellable_set_error_if_cancelled (work->cancellable, error) && sum_up (&job, error);
}
