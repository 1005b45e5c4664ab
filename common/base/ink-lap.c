#include "base/ink-lap.h"

#include <glib.h>

void
ink_lap (const char *name)
{
  static _Thread_local gint64 last;
  const gint64                now = g_get_monotonic_time ();
  char                        seconds[G_ASCII_DTOSTR_BUF_SIZE];

  if (name && last)
    g_debug ("lap %s %s", name, g_ascii_formatd (seconds, sizeof seconds, "%.4f", (now - last) / 1e6));
  last = now;
}
