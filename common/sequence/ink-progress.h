/* How far a job has come, which several threads may be working on. */
#pragma once

#include <glib.h>

typedef struct _InkProgress InkProgress;

/* Set the first three, and the rest to zero. One thread at a time is in its functions. */
struct _InkProgress
{
  guint total;

  /* Shows a @line about the latest frame. */
  void (*show) (const InkProgress *progress, const char *line);

  /* Tells why a file is kept. If it is NULL, those that were retouched are named in a message at the end. */
  void (*tell) (const InkProgress *progress, const char *reason);

  guint done;

  /* Private. */
  guint  drawn;
  gint64 start;
  GMutex lock;
};

/* A frame is done with. @outcome is a translated phrase such as "is kept". */
void ink_progress_count (InkProgress *progress, int frame, const char *outcome, gboolean drawn);

void ink_progress_tell (InkProgress *progress, const char *reason);

/* Starts the clock by which the time that is left is judged, unless it runs. */
void ink_progress_begin (InkProgress *progress);
