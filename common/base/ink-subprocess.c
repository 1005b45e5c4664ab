#include "base/ink-subprocess.h"

#ifdef G_OS_UNIX
#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

/* Of the processor's time, which neither a slow disk nor a busy machine uses up. */
#define LEAST_SECONDS 2
#define BYTES_A_SECOND 250000

struct _InkSubprocess
{
  InkSubprocessFunc func;
  gconstpointer     data;
  GPid              child; /* Or 0. */
  int               line;
};

InkSubprocess *
ink_subprocess_new (InkSubprocessFunc func, gconstpointer data)
{
  InkSubprocess *subprocess = g_new (InkSubprocess, 1);

  *subprocess = (InkSubprocess) { func, data };
  return subprocess;
}

#ifdef G_OS_UNIX

static gboolean
transfer (int line, gconstpointer data, gsize size, gboolean sending)
{
  for (char *at = (char *) data; size > 0;)
    {
      const gssize done =
          sending ? send (line, at, MIN (size, G_MAXINT), MSG_NOSIGNAL) : recv (line, at, MIN (size, G_MAXINT), 0);

      if (done == 0 || (done < 0 && errno != EINTR))
        return FALSE;
      at += MAX (done, 0);
      size -= MAX (done, 0);
    }
  return TRUE;
}

static gboolean
send_message (int line, gconstpointer data, gsize size)
{
  return transfer (line, &size, sizeof size, TRUE) && transfer (line, data, size, TRUE);
}

static GBytes *
receive_message (int line)
{
  gsize            size = 0;
  g_autofree char *data = transfer (line, &size, sizeof size, FALSE) ? g_try_malloc (MAX (size, 1)) : NULL;

  return data && transfer (line, data, size, FALSE) ? g_bytes_new_take (g_steal_pointer (&data), size) : NULL;
}

static void
leave (G_GNUC_UNUSED int number)
{
  _exit (1);
}

/* The parent's handlers would report a crash to GIMP, and the default ones would dump core. */
G_NORETURN static void
serve (const InkSubprocess *subprocess, int line)
{
  static const int fatal[] = { SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGPROF, SIGINT, SIGTERM, SIGHUP };
  const int        nowhere = open ("/dev/null", O_RDWR);
  struct itimerval limit   = { 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (fatal); i++)
    signal (fatal[i], leave);
  for (int stream = STDIN_FILENO; nowhere >= 0 && stream <= STDERR_FILENO; stream++)
    dup2 (nowhere, stream);
  while (transfer (line, &limit, sizeof limit, FALSE) && setitimer (ITIMER_PROF, &limit, NULL) == 0)
    {
      g_autoptr (GBytes) path   = receive_message (line);
      g_autoptr (GBytes) answer = path ? subprocess->func (g_bytes_get_data (path, NULL), subprocess->data) : NULL;

      if (! answer || ! send_message (line, g_bytes_get_data (answer, NULL), g_bytes_get_size (answer)))
        break;
    }
  _exit (0);
}

static gboolean
start (InkSubprocess *subprocess)
{
  int ends[2];

  if (socketpair (AF_UNIX, SOCK_STREAM, 0, ends) != 0)
    return FALSE;

  const pid_t child = fork ();

  close (ends[child != 0]);
  if (child == 0)
    serve (subprocess, ends[1]);
  if (child < 0)
    close (ends[0]);
  subprocess->child = MAX (child, 0);
  subprocess->line  = ends[0];
  return child > 0;
}

static void
stop (InkSubprocess *subprocess)
{
  if (! subprocess->child)
    return;
  shutdown (subprocess->line, SHUT_RDWR);
  close (subprocess->line);
  while (waitpid (subprocess->child, NULL, 0) < 0 && errno == EINTR)
    ;
  subprocess->child = 0;
}

void
ink_subprocess_free (InkSubprocess *subprocess)
{
  stop (subprocess);
  g_free (subprocess);
}

GBytes *
ink_subprocess_ask (InkSubprocess *subprocess, const char *path, guint64 bytes)
{
  GStatBuf               status;
  const guint64          work   = bytes + (g_stat (path, &status) == 0 ? status.st_size : 0);
  const struct itimerval limit  = { .it_value.tv_sec = LEAST_SECONDS + work / BYTES_A_SECOND };
  GBytes                *answer = (subprocess->child || start (subprocess)) &&
                           transfer (subprocess->line, &limit, sizeof limit, TRUE) &&
                           send_message (subprocess->line, path, strlen (path) + 1)
                                      ? receive_message (subprocess->line)
                                      : NULL;

  if (! answer)
    stop (subprocess);
  return answer;
}

#else

void
ink_subprocess_free (InkSubprocess *subprocess)
{
  g_free (subprocess);
}

GBytes *
ink_subprocess_ask (InkSubprocess *subprocess, const char *path, G_GNUC_UNUSED guint64 bytes)
{
  return subprocess->func (path, subprocess->data);
}

#endif
