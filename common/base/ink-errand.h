/* Work that runs beside its caller, in a thread of its own. Parallel loops share the cores among all who are at work.
 */
#pragma once

#include <glib.h>

typedef struct _InkErrand InkErrand;

/* With only one of @threads, nothing runs until it is finished. */
InkErrand *ink_errand_start (int threads, GThreadFunc func, gpointer data);

/* Waits for it, frees it, and returns what its function did; or NULL if @errand is. */
gpointer ink_errand_finish (InkErrand *errand);

/* How many of @threads a loop that starts now may take. */
int ink_errand_share (int threads);
