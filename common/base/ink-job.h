/* What a long computation takes from its caller: threads, canceling, and somewhere to report progress and the
 * files that it reads.
 *
 * Once a job is canceled, parallel loops skip their remaining turns and leave zeros behind. Code that follows must
 * survive that; the pipeline then throws the whole stage away. */
#pragma once

#include <gio/gio.h>

#include "base/ink-errand.h"
#include "base/ink-reads.h"

typedef struct
{
  int           threads;                             /* At least 1. */
  GCancellable *cancellable;                         /* May be NULL. */
  void (*progress) (double fraction, gpointer data); /* May be NULL. Called on the caller's thread only. */
  gpointer  progress_data;
  InkReads *reads; /* May be NULL. */
} InkJob;

static inline gboolean
ink_job_canceled (const InkJob *job)
{
  return job->cancellable && g_cancellable_is_cancelled (job->cancellable);
}

static inline void
ink_job_report (const InkJob *job, double fraction)
{
  if (job->progress)
    job->progress (fraction, job->progress_data);
}

#define INK_PRAGMA(text) _Pragma(#text)

/* Runs the statement that follows for @i from 0 to @count - 1, in any order, on the job's threads. */
/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): @i is declared here. */
#define INK_PARALLEL_FOR(job, i, count)                                         \
  INK_PRAGMA (omp parallel for num_threads (ink_errand_share ((job)->threads))  \
                               schedule (dynamic, 1 + (int) (count) / 128))     \
  for (int i = 0; i < (int) (count); i++)                                       \
    if (! ink_job_canceled (job))
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */
