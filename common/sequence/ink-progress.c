#include "sequence/ink-progress.h"

#include "base/ink-error.h"

#include <math.h>

/* The first frames bear the cost of learning about the shot, so there is no estimate before so many. */
#define ENOUGH 3

void
ink_progress_begin (InkProgress *progress)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&progress->lock);

  if (! progress->start)
    progress->start = g_get_monotonic_time ();
}

static char *
time_left (const InkProgress *progress)
{
  if (progress->drawn < ENOUGH || progress->done == progress->total)
    return g_strdup ("");

  const int left = (int) ceil ((g_get_monotonic_time () - progress->start) / 1e6 / progress->drawn *
                               (progress->total - progress->done));

  return g_strdup_printf (_ (", %d:%02d left"), left / 60, left % 60);
}

void
ink_progress_count (InkProgress *progress, int frame, const char *outcome, gboolean drawn)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&progress->lock);

  progress->done++;
  progress->drawn += drawn;

  g_autofree char *time = time_left (progress);
  g_autofree char *line =
      g_strdup_printf (_ ("Frame %d %s (%u of %u)%s"), frame, outcome, progress->done, progress->total, time);

  progress->show (progress, line);
}

void
ink_progress_tell (InkProgress *progress, const char *reason)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&progress->lock);

  if (progress->tell)
    progress->tell (progress, reason);
}
