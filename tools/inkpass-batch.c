/* Draws a sequence or a still without GIMP. See inkpass-batch(1). */
#include "base/ink-memory.h"
#include "base/ink-module.h"
#include "drawing/ink-mypaint-files.h"
#include "ink-handover.h"
#include "ink-places.h"
#include "ink-terminal.h"
#include "sequence/ink-batch.h"

#include <locale.h>
#include <signal.h>

/* Exit statuses. */
enum
{
  DONE,
  FAILED,
  MISUSED,
  STOPPED = 130
};

/* Microseconds between two looks at whether to stop. */
#define WATCH 20000

/* One run of frames, on a thread of its own. */
typedef struct
{
  const InkOptions *options;
  char             *settings;
  InkSequence      *sequence;
  const char       *gimp; /* If that has to do it. */
  InkProgress      *progress;
  InkJob            job;
  GAsyncQueue      *ended;
  GThread          *thread;
  gboolean          sound;
  GError           *error;
} Run;

static volatile sig_atomic_t interrupted;

/* A second signal ends the program at once, which loses nothing either. */
static void
interrupt (int number)
{
  interrupted = TRUE;
  signal (number, SIG_DFL);
}

static void
clear_run (gpointer data)
{
  Run *run = data;

  g_free (run->settings);
  g_clear_pointer (&run->sequence, ink_sequence_free);
  g_clear_error (&run->error);
}

static gpointer
work (gpointer data)
{
  Run *run = data;

  run->sound = run->gimp
                   ? ink_handover_run (run->gimp, run->options, run->settings, run->job.cancellable, &run->error)
                   : ink_batch_run (run->sequence, run->options->output, NULL, run->progress, &run->job, &run->error);
  g_async_queue_push (run->ended, run);
  return NULL;
}

static int
complain (int status, const char *message)
{
  g_printerr ("%s: %s\n", g_get_prgname (), message);
  return status;
}

/* NULL if the order is wrong. */
static GArray *
plan_runs (const InkOptions *options, GError **error)
{
  g_autoptr (GArray)      runs    = g_array_new (FALSE, TRUE, sizeof (Run));
  g_autoptr (InkSettings) own     = ink_settings_new (&ink_sequence_schema);
  g_autofree char        *presets = ink_places_presets ();

  g_array_set_clear_func (runs, clear_run);
  g_array_set_size (runs, options->jobs);
  for (int i = 0; i < options->jobs; i++)
    {
      Run *run = &g_array_index (runs, Run, i);

      run->options  = options;
      run->settings = ink_options_of_job (options, i);
      run->sequence = ink_sequence_new (&(InkSequenceOrder) { options->style, options->preset, presets,
                                                              (const char *const *) options->inputs, own, run->settings,
                                                              NULL, ink_frame_writer_takes_one (options->output) },
                                        error);
      if (! run->sequence)
        return NULL;
    }
  return g_steal_pointer (&runs);
}

/* Returns whether a signal stopped them. */
static gboolean
run_all (Run *runs, int count, const char *gimp, InkProgress *progress)
{
  g_autoptr (GCancellable) stop  = g_cancellable_new ();
  g_autoptr (GAsyncQueue)  ended = g_async_queue_new ();

  signal (SIGINT, interrupt);
  signal (SIGTERM, interrupt);
  for (Run *run = runs; run < runs + count; run++)
    {
      run->gimp     = gimp;
      run->progress = progress;
      run->job      = (InkJob) { ((int) g_get_num_processors () + count - 1) / count, stop };
      run->ended    = ended;
      run->thread   = g_thread_new ("run", work, run);
    }
  for (int left = count; left > 0; left -= g_async_queue_timeout_pop (ended, WATCH) != NULL)
    if (interrupted)
      g_cancellable_cancel (stop);
  for (Run *run = runs; run < runs + count; run++)
    g_thread_join (run->thread);
  return interrupted;
}

/* What is wrong with the whole order is said once. */
static int
sum_up (const Run *runs, int count)
{
  g_autoptr (GHashTable) said   = g_hash_table_new (g_str_hash, g_str_equal);
  int                    status = DONE;

  for (const Run *run = runs; run < runs + count; run++)
    {
      if (run->error && g_hash_table_add (said, run->error->message))
        complain (FAILED, run->error->message);
      status = run->sound ? status : FAILED;
    }
  return status;
}

static int
draw (const InkOptions *options)
{
  g_autoptr (GError) error    = NULL;
  g_autoptr (GArray) planned  = plan_runs (options, &error);
  InkProgress        progress = { 0 };

  if (! planned)
    return complain (FAILED, error->message);

  Run           *runs = &g_array_index (planned, Run, 0);
  const gboolean needs_gimp =
      ink_frame_writer_needs_layers (options->output) || ink_sequence_is_foreign (runs->sequence);
  g_autofree char *gimp = needs_gimp ? ink_handover_find_gimp () : NULL;

  if (ink_frame_writer_needs_layers (options->output) && ! gimp)
    return complain (MISUSED,
                     _ ("GIF and XCF files are written by gimp-console, which is not on the path. Install GIMP "
                        "3, or write WebP or numbered files."));
  for (int i = 0; i < options->jobs; i++)
    progress.total += ink_sequence_frames (runs[i].sequence)->len;
  if (! gimp)
    ink_terminal_open (&progress);

  const gboolean stopped = run_all (runs, options->jobs, gimp, &progress);

  if (! gimp)
    ink_terminal_close ();
  return stopped ? complain (STOPPED, _ ("Stopped. Run the same command again to go on."))
                 : sum_up (runs, options->jobs);
}

static void
prepare (void)
{
  g_autofree char *own = ink_places_own (), *catalogs = g_build_filename (own, "locale", NULL);
  g_autofree char *brushes = ink_places_brushes ();

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, catalogs);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  g_set_prgname ("inkpass-batch");
  g_setenv (INK_MODULES, own, TRUE);
  /* All files are local, and a farm's node has no desktop to ask. */
  g_setenv ("GIO_USE_VFS", "local", TRUE);
  if (brushes)
    ink_mypaint_add_folders (brushes);
  ink_memory_keep_freed ();
}

int
main (G_GNUC_UNUSED int argc, char **argv)
{
  g_auto (InkOptions) options = { NULL };
  g_autoptr (GError)  error   = NULL;

  prepare ();
  if (ink_options_parse (&options, argv, &error))
    return draw (&options);
  complain (MISUSED, error->message);
  g_printerr ("%s\n", _ ("Try “inkpass-batch --help”."));
  return MISUSED;
}
