/* What a reload asks. Each returns whether to go on, and may set @other to files that the user has chosen. */
#pragma once

#include "model/ink-model.h"

/* Whether to read the @files of a model of this @kind, or for NULL of a render. Without them, @cause tells why. */
gboolean ink_reload_dialog_ask_files (const InkModelKind *kind, const char *const *files, const GError *cause,
                                      GStrv *other);

/* Lets the user change the run's view. Choosing another file ends that. */
gboolean ink_reload_dialog_ask_view (const InkModelKind *kind, InkRun *run, GStrv *other);
