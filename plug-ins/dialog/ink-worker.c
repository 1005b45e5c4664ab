#include "dialog/ink-worker.h"

struct _InkWorker
{
  const InkWorkerFuncs *funcs;
  gpointer              data;
  InkJob                job;
  GThread              *thread;
  gpointer              running, waiting;
  guint                 running_grace, waiting_grace; /* In milliseconds. */
  guint                 grace;                        /* Its timeout. */
};

static void start (InkWorker *worker);

static void
join (InkWorker *worker)
{
  g_thread_join (g_steal_pointer (&worker->thread));
  g_clear_handle_id (&worker->grace, g_source_remove);
}

static gboolean
finish (gpointer data)
{
  InkWorker *worker = data;

  join (worker);

  gpointer       task     = g_steal_pointer (&worker->running);
  const gboolean canceled = ink_job_canceled (&worker->job);

  start (worker);
  if (! canceled)
    worker->funcs->done (task, worker->data);
  worker->funcs->free (task);
  return G_SOURCE_REMOVE;
}

static gpointer
work (gpointer data)
{
  InkWorker *worker = data;

  worker->funcs->work (worker->running, &worker->job);
  g_idle_add_full (G_PRIORITY_DEFAULT, finish, worker, NULL);
  return NULL;
}

static void
start (InkWorker *worker)
{
  if (! worker->waiting)
    return;
  worker->running       = g_steal_pointer (&worker->waiting);
  worker->running_grace = worker->waiting_grace;
  g_cancellable_reset (worker->job.cancellable);
  worker->thread = g_thread_new ("inkpass", work, worker);
}

static void
end_grace (gpointer data)
{
  InkWorker *worker = data;

  worker->grace = 0;
  g_cancellable_cancel (worker->job.cancellable);
}

InkWorker *
ink_worker_new (const InkWorkerFuncs *funcs, int threads, gpointer data)
{
  InkWorker *worker = g_new (InkWorker, 1);

  *worker = (InkWorker) { funcs, data, { threads, g_cancellable_new () } };
  return worker;
}

void
ink_worker_free (InkWorker *worker)
{
  if (worker->thread)
    {
      g_cancellable_cancel (worker->job.cancellable);
      join (worker);
      g_idle_remove_by_data (worker);
    }
  g_clear_pointer (&worker->running, worker->funcs->free);
  g_clear_pointer (&worker->waiting, worker->funcs->free);
  g_object_unref (worker->job.cancellable);
  g_free (worker);
}

void
ink_worker_submit (InkWorker *worker, gpointer task, guint grace)
{
  g_clear_pointer (&worker->waiting, worker->funcs->free);
  worker->waiting       = task;
  worker->waiting_grace = grace;
  if (! worker->thread)
    start (worker);
  else if (! worker->grace)
    worker->grace = g_timeout_add_once (worker->running_grace, end_grace, worker);
}

void
ink_worker_drain (InkWorker *worker)
{
  g_clear_pointer (&worker->waiting, worker->funcs->free);
  g_cancellable_cancel (worker->job.cancellable);
  while (worker->thread)
    g_main_context_iteration (NULL, TRUE);
}

gboolean
ink_worker_is_busy (const InkWorker *worker)
{
  return worker->thread != NULL;
}
