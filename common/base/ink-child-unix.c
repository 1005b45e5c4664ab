#include "base/ink-child.h"

#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

struct _InkChild
{
  pid_t process;
  int   line;
};

static gboolean
transfer (int line, char *at, gsize size, gboolean sending)
{
  while (size > 0)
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

gboolean
ink_child_send (InkChild *other, gconstpointer data, gsize size)
{
  return transfer (other->line, (char *) data, size, TRUE);
}

gboolean
ink_child_receive (InkChild *other, gpointer data, gsize size)
{
  return transfer (other->line, data, size, FALSE);
}

static void
leave (G_GNUC_UNUSED int number)
{
  _exit (1);
}

void
ink_child_limit (guint64 seconds)
{
  setitimer (ITIMER_PROF, &(struct itimerval) { .it_value.tv_sec = (time_t) seconds }, NULL);
}

/* The parent's handlers would report a crash to GIMP, and the default ones would dump core. */
static void
fall_silent (void)
{
  static const int fatal[] = { SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGPROF, SIGINT, SIGTERM, SIGHUP };
  const int        nowhere = open ("/dev/null", O_RDWR);

  for (gsize i = 0; i < G_N_ELEMENTS (fatal); i++)
    signal (fatal[i], leave);
  for (int stream = STDIN_FILENO; nowhere >= 0 && stream <= STDERR_FILENO; stream++)
    dup2 (nowhere, stream);
}

InkChild *
ink_child_start (InkChildMain serve, GCallback func)
{
  int ends[2];

  if (socketpair (AF_UNIX, SOCK_STREAM, 0, ends) != 0)
    return NULL;

  /* Making it takes a lock, which the child must not. */
  locale_t    plain   = newlocale (LC_NUMERIC_MASK, "C", duplocale (LC_GLOBAL_LOCALE));
  const pid_t process = fork ();

  close (ends[process != 0]);
  if (process == 0)
    {
      fall_silent ();
      uselocale (plain);
      serve (&(InkChild) { .line = ends[1] }, func);
      _exit (0);
    }
  freelocale (plain);
  if (process < 0)
    close (ends[0]);
  return process < 0 ? NULL : g_memdup2 (&(InkChild) { process, ends[0] }, sizeof (InkChild));
}

void
ink_child_stop (InkChild *child)
{
  shutdown (child->line, SHUT_RDWR);
  close (child->line);
  while (waitpid (child->process, NULL, 0) < 0 && errno == EINTR)
    ;
  g_free (child);
}
