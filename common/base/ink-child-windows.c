#include "base/ink-child.h"

#include <fcntl.h>
#include <gio/gio.h>
#include <gio/gwin32inputstream.h>
#include <gio/gwin32outputstream.h>
#include <io.h>
#include <signal.h>
#include <windows.h>

/* A program that starts with these in its environment is a child. Each names a function as OFFSET:FILE. */
#define SERVE "INKPASS_CHILD_SERVE"
#define FUNC "INKPASS_CHILD_FUNC"

#define LONGEST_PATH 32768
#define WATCH_MILLISECONDS 100
#define TICKS_A_SECOND 10000000

/* A larger write to a pipe may be refused. */
#define MOST_AT_ONCE (1 << 20)

struct _InkChild
{
  GSubprocess   *process;
  GInputStream  *from;
  GOutputStream *to;
};

/* In ticks of the processor's time. */
static _Atomic guint64 deadline = G_MAXUINT64;

gboolean
ink_child_send (InkChild *other, gconstpointer data, gsize size)
{
  gboolean sound = TRUE;

  for (gsize at = 0; sound && at < size; at += MOST_AT_ONCE)
    sound = g_output_stream_write_all (other->to, (const char *) data + at, MIN (size - at, MOST_AT_ONCE), NULL, NULL,
                                       NULL);
  return sound;
}

gboolean
ink_child_receive (InkChild *other, gpointer data, gsize size)
{
  gsize done = 0;

  return g_input_stream_read_all (other->from, data, size, &done, NULL, NULL) && done == size;
}

/* The program's own for NULL. The manifest makes that UTF-8. */
static char *
file_of (HMODULE module)
{
  char *path = g_malloc0 (LONGEST_PATH);

  GetModuleFileNameA (module, path, LONGEST_PATH - 1);
  return path;
}

static void
pass_on (GSubprocessLauncher *launcher, const char *variable, GCallback func)
{
  HMODULE module = NULL;

  GetModuleHandleExA (GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                      (const char *) func, &module);

  g_autofree char *file  = file_of (module);
  g_autofree char *place = g_strdup_printf ("%u:%s", (guint) ((char *) func - (char *) module), file);

  g_subprocess_launcher_setenv (launcher, variable, place, TRUE);
}

static gpointer
passed_on (const char *variable)
{
  char         *rest;
  const guint64 offset = g_ascii_strtoull (g_getenv (variable), &rest, 10);

  return (char *) LoadLibraryA (rest + 1) + offset;
}

InkChild *
ink_child_start (InkChildMain serve, GCallback func)
{
  /* A child that starts along with another would inherit its pipes, and hold them open. */
  static GMutex                   alone;
  g_autoptr (GMutexLocker)        lock     = g_mutex_locker_new (&alone);
  g_autofree char                *program  = file_of (NULL);
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);

  pass_on (launcher, SERVE, G_CALLBACK (serve));
  pass_on (launcher, FUNC, func);

  g_autoptr (GError) error   = NULL;
  GSubprocess       *process = g_subprocess_launcher_spawn (launcher, &error, program, NULL);

  if (error)
    g_message ("%s", error->message);
  return process ? g_memdup2 (&(InkChild) { process, g_subprocess_get_stdout_pipe (process),
                                            g_subprocess_get_stdin_pipe (process) },
                              sizeof (InkChild))
                 : NULL;
}

void
ink_child_stop (InkChild *child)
{
  g_output_stream_close (child->to, NULL, NULL);
  g_input_stream_close (child->from, NULL, NULL);
  g_subprocess_wait (child->process, NULL, NULL);
  g_object_unref (child->process);
  g_free (child);
}

/* Unlike _exit (), it runs no DLL's code, so it is safe in any state. */
static void
leave (int status)
{
  TerminateProcess (GetCurrentProcess (), status); /* NOLINT(bugprone-signal-handler) */
}

static LONG WINAPI
leave_on_crash (G_GNUC_UNUSED EXCEPTION_POINTERS *crash)
{
  leave (1);
  return EXCEPTION_EXECUTE_HANDLER;
}

static guint64
ticks_used (void)
{
  FILETIME start, end, kernel, user;

  GetProcessTimes (GetCurrentProcess (), &start, &end, &kernel, &user);
  return (((guint64) kernel.dwHighDateTime + user.dwHighDateTime) << 32) + kernel.dwLowDateTime + user.dwLowDateTime;
}

void
ink_child_limit (guint64 seconds)
{
  deadline = ticks_used () + seconds * TICKS_A_SECOND;
}

static gpointer
watch (G_GNUC_UNUSED gpointer data)
{
  while (ticks_used () < deadline)
    Sleep (WATCH_MILLISECONDS);
  leave (1);
  return NULL;
}

/* Takes a standard stream out of the libraries' reach. */
static HANDLE
take_stream (int stream)
{
  const int own = _dup (stream);

  _dup2 (_open ("NUL", _O_RDWR), stream);
  return (HANDLE) _get_osfhandle (own);
}

/* Comes before main(), so that every program with the core in it can be a child. */
__attribute__ ((constructor)) static void
serve_if_child (void)
{
  if (! g_getenv (SERVE))
    return;

  InkChild parent = { NULL, g_win32_input_stream_new (take_stream (0), FALSE),
                      g_win32_output_stream_new (take_stream (1), FALSE) };

  SetErrorMode (SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  SetUnhandledExceptionFilter (leave_on_crash);
  _set_error_mode (_OUT_TO_STDERR);
  signal (SIGABRT, leave);
  g_thread_unref (g_thread_new ("watch", watch, NULL));
  ((InkChildMain) passed_on (SERVE)) (&parent, passed_on (FUNC));
  leave (0);
}
