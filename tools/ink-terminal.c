#include "ink-terminal.h"

#include "base/ink-error.h"

#include <stdio.h>

#define BAR 20

/* Goes to the start of the line, and clears it. */
#define WIPE "\r\033[K"

static gboolean
is_terminal (void)
{
  return g_log_writer_supports_color (fileno (stdout)) && g_strcmp0 (g_getenv ("TERM"), "dumb") != 0;
}

static void
tell (G_GNUC_UNUSED const InkProgress *progress, const char *line)
{
  g_print ("%s%s\n", is_terminal () ? WIPE : "", line);
}

static void
show_bar (const InkProgress *progress, const char *line)
{
  g_autofree char *bar = g_strnfill ((gsize) BAR * progress->done / MAX (progress->total, 1), '#');

  g_print (WIPE "[%-*s] %s", BAR, bar, line);
}

/* Warnings about a model are for the user, and not for a log. */
static void
print_message (G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level, const char *message,
               G_GNUC_UNUSED gpointer data)
{
  g_print ("%s", is_terminal () ? WIPE : "");
  g_printerr ("%s: %s\n", g_get_prgname (), message);
}

void
ink_terminal_open (InkProgress *progress)
{
  g_log_set_handler (G_LOG_DOMAIN, G_LOG_LEVEL_MESSAGE, print_message, NULL);
  progress->show = is_terminal () ? show_bar : tell;
  progress->tell = tell;
  if (is_terminal ())
    show_bar (progress, _ ("Drawing…"));
}

void
ink_terminal_close (void)
{
  if (is_terminal ())
    g_print ("\n");
}
