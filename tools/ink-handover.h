/* Has the plug-in do a job whose files only GIMP can read or write. */
#pragma once

#include "ink-options.h"

#include <gio/gio.h>

/* NULL if there is no gimp-console on the path. */
char *ink_handover_find_gimp (void);

/* Runs the job with the @settings text in @gimp, which reports for itself. Returns whether all went well. */
gboolean ink_handover_run (const char *gimp, const InkOptions *options, const char *settings, GCancellable *cancellable,
                           GError **error);
