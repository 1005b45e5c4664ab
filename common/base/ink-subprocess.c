#include "base/ink-subprocess.h"

#include "base/ink-child.h"

#include <glib/gstdio.h>

/* Of the processor's time, which neither a slow disk nor a busy machine uses up. */
#define LEAST_SECONDS 2
#define BYTES_A_SECOND 250000

struct _InkSubprocess
{
  InkSubprocessFunc func;
  GBytes           *data;
  InkChild         *child; /* Or NULL. */
};

InkSubprocess *
ink_subprocess_new (InkSubprocessFunc func, GBytes *data)
{
  InkSubprocess *subprocess = g_new (InkSubprocess, 1);

  *subprocess = (InkSubprocess) { func, data ? g_bytes_ref (data) : g_bytes_new (NULL, 0) };
  return subprocess;
}

void
ink_subprocess_free (InkSubprocess *subprocess)
{
  g_clear_pointer (&subprocess->child, ink_child_stop);
  g_bytes_unref (subprocess->data);
  g_free (subprocess);
}

static gboolean
send_message (InkChild *other, GBytes *message)
{
  const gsize size = g_bytes_get_size (message);

  return ink_child_send (other, &size, sizeof size) && ink_child_send (other, g_bytes_get_data (message, NULL), size);
}

static GBytes *
receive_message (InkChild *other)
{
  gsize            size = 0;
  g_autofree char *data = ink_child_receive (other, &size, sizeof size) ? g_try_malloc (MAX (size, 1)) : NULL;

  return data && ink_child_receive (other, data, size) ? g_bytes_new_take (g_steal_pointer (&data), size) : NULL;
}

static void
serve (InkChild *parent, GCallback func)
{
  g_autoptr (GBytes) data = receive_message (parent);

  for (guint64 seconds; data && ink_child_receive (parent, &seconds, sizeof seconds);)
    {
      ink_child_limit (seconds);

      g_autoptr (GBytes) path = receive_message (parent);
      g_autoptr (GBytes) answer =
          path ? ((InkSubprocessFunc) func) (g_bytes_get_data (path, NULL), g_bytes_get_size (data) ? data : NULL)
               : NULL;

      if (! answer || ! send_message (parent, answer))
        break;
    }
}

static gboolean
start (InkSubprocess *subprocess)
{
  subprocess->child = ink_child_start (serve, G_CALLBACK (subprocess->func));
  return subprocess->child && send_message (subprocess->child, subprocess->data);
}

GBytes *
ink_subprocess_ask (InkSubprocess *subprocess, const char *path, guint64 bytes)
{
  GStatBuf           status;
  const guint64      work     = bytes + (g_stat (path, &status) == 0 ? status.st_size : 0);
  const guint64      seconds  = LEAST_SECONDS + work / BYTES_A_SECOND;
  g_autoptr (GBytes) question = g_bytes_new (path, strlen (path) + 1);
  const gboolean     asked    = (subprocess->child || start (subprocess)) &&
                         ink_child_send (subprocess->child, &seconds, sizeof seconds) &&
                         send_message (subprocess->child, question);
  GBytes *answer = asked ? receive_message (subprocess->child) : NULL;

  if (! answer)
    g_clear_pointer (&subprocess->child, ink_child_stop);
  return answer;
}
