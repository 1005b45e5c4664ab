#include "base/ink-errand.h"

struct _InkErrand
{
  GThreadFunc func;
  gpointer    data;
  GThread    *thread;
};

/* The errands that are running, less the threads that wait for one. */
static int beside;

static gpointer
run (gpointer data)
{
  const InkErrand *errand = data;
  gpointer         result = errand->func (errand->data);

  g_atomic_int_add (&beside, -1);
  return result;
}

InkErrand *
ink_errand_start (int threads, GThreadFunc func, gpointer data)
{
  InkErrand *errand = g_memdup2 (&(InkErrand) { func, data }, sizeof *errand);

  if (threads > 1)
    {
      g_atomic_int_inc (&beside);
      errand->thread = g_thread_new ("errand", run, errand);
    }
  return errand;
}

gpointer
ink_errand_finish (InkErrand *errand)
{
  g_autofree InkErrand *own = errand;

  if (! own || ! own->thread)
    return own ? own->func (own->data) : NULL;
  g_atomic_int_add (&beside, -1);

  gpointer result = g_thread_join (own->thread);

  g_atomic_int_inc (&beside);
  return result;
}

int
ink_errand_share (int threads)
{
  const int others = g_atomic_int_get (&beside);

  return others > 0 ? (threads + others) / (others + 1) : threads;
}
