#include "ink-process.h"

#include "base/ink-memory.h"

#include <libgimp/gimp.h>

#define FRAME_MILLISECONDS 16

typedef struct
{
  GThreadFunc  func;
  gpointer     data; /* The argument, and then the result. */
  GAsyncQueue *answers;
} Call;

static GThread *main_thread;

static void
answer (gpointer data)
{
  Call                   *call    = data;
  g_autoptr (GAsyncQueue) answers = g_async_queue_ref (call->answers);

  call->data = call->func (call->data);
  g_async_queue_push (answers, call);
}

gpointer
ink_process_call_main (GThreadFunc func, gpointer data)
{
  if (g_thread_self () == main_thread)
    return func (data);

  g_autoptr (GAsyncQueue) answers = g_async_queue_new ();
  Call                    call    = { func, data, answers };

  g_idle_add_once (answer, &call);
  g_async_queue_pop (answers);
  return call.data;
}

char *
ink_process_beside (const char *name)
{
  g_autofree char *folder = g_path_get_dirname (gimp_get_progname ());
  g_autofree char *path   = g_build_filename (folder, name, NULL);

  return g_canonicalize_filename (path, NULL);
}

/* Logs how long the main loop has been away from its events, if that is more than a screen frame. */
static int
poll_and_time (GPollFD *fds, guint count, int timeout)
{
  static gint64 woken;
  const int     held = woken ? (int) ((g_get_monotonic_time () - woken) / 1000) : 0;

  if (held > FRAME_MILLISECONDS)
    g_debug ("held %d ms", held);

  const int ready = g_poll (fds, count, timeout);

  woken = g_get_monotonic_time ();
  return ready;
}

void
ink_process_prepare (void)
{
  g_main_context_set_poll_func (NULL, poll_and_time);
  main_thread = g_thread_self ();
  /* Inkpass uses GEGL's buffers and none of its operations, which take a tenth of a second to load. */
  g_setenv ("GEGL_PATH", "", TRUE);
  /* Babl is to take a conversion that it has, and not to time chains of them; see ink-pixels.h. */
  g_setenv ("BABL_PATH_LENGTH", "1", TRUE);
  ink_memory_keep_freed ();
}
