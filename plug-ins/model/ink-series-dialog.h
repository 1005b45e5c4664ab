/* Asks which scan to open. */
#pragma once

#include <glib.h>

/* A file or a folder. Returns its path, or NULL. */
char *ink_series_choose_source (void);

/* One of the series that it holds. Returns its place in @labels, counted from 1, or 0 for none. */
int ink_series_dialog_run (const char *const *labels);
