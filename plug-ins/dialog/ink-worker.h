/* Runs one task at a time on another thread, and always the newest: a task that is waiting is dropped for a newer one,
 * and one that is running is canceled. Tasks must not call GIMP or GTK. */
#pragma once

#include "base/ink-job.h"

typedef struct _InkWorker InkWorker;

typedef struct
{
  void (*work) (gpointer task, const InkJob *job); /* On the worker's thread. */
  void (*done) (gpointer task, gpointer data);     /* On the main thread, unless it was canceled. */
  GDestroyNotify free;
} InkWorkerFuncs;

InkWorker *ink_worker_new (const InkWorkerFuncs *funcs, int threads, gpointer data);

/* Cancels the running task and waits for it. */
void ink_worker_free (InkWorker *worker);

/* Enough for most pictures of a drawing that is ready. */
#define INK_USUAL_GRACE 150

/* Takes over @task. Once it has been overtaken, it still gets a @grace of so many milliseconds. Were every task
 * canceled at once, a slider that keeps moving would never show a picture. */
void ink_worker_submit (InkWorker *worker, gpointer task, guint grace);

gboolean ink_worker_is_busy (const InkWorker *worker);

/* Cancels all, and runs the main loop until the thread has ended. For tasks that may be waiting for the main thread. */
void ink_worker_drain (InkWorker *worker);
