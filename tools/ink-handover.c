#include "ink-handover.h"

#include "base/ink-file.h"
#include "settings/ink-script.h"

#include <glib/gstdio.h>
#include <signal.h>

char *
ink_handover_find_gimp (void)
{
  return g_find_program_in_path ("gimp-console");
}

static void
add_text (GString *script, const char *before, const char *text)
{
  g_string_append_printf (script, "\n%s ", before);
  ink_script_append_string (script, text);
}

/* GIMP passes on only UTF-8. */
static void
add_file (GString *script, const char *before, const char *name)
{
  g_autofree char *path = ink_file_expand (name), *text = ink_file_spell (path);

  add_text (script, before, text);
}

static char *
write_call (const InkOptions *options, const char *settings)
{
  GString *script = g_string_new ("(plug-in-inkpass-sequence");

  add_text (script, "#:style", options->style);
  add_text (script, "#:preset", options->preset);
  add_text (script, "#:settings", settings);
  add_file (script, "#:output", options->output);
  g_string_append (script, "\n#:inputs (list");
  for (GStrv input = options->inputs; *input; input++)
    add_file (script, "", *input);
  return g_string_free (g_string_append (script, "))\n"), FALSE);
}

static void
stop (GSubprocess *gimp)
{
#ifdef G_OS_UNIX
  g_subprocess_send_signal (gimp, SIGTERM);
#else
  g_subprocess_force_exit (gimp);
#endif
  g_subprocess_wait (gimp, NULL, NULL);
}

static gboolean
run_script (const char *gimp, const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (GString) load = g_string_new (NULL);

  add_text (load, "(load", path);

  g_autoptr (GSubprocess) child = g_subprocess_new (
      G_SUBPROCESS_FLAGS_NONE, error, gimp, "--no-interface", "--no-fonts", "--no-data",
      "--batch-interpreter=plug-in-script-fu-eval", "--batch", g_string_append_c (load, ')')->str, "--quit", NULL);

  if (! child)
    return FALSE;
  if (g_subprocess_wait (child, cancellable, error))
    return g_subprocess_get_successful (child);
  stop (child);
  return FALSE;
}

/* The call goes through a file that only the user can read, since thousands of names are too long for an argument. */
gboolean
ink_handover_run (const char *gimp, const InkOptions *options, const char *settings, GCancellable *cancellable,
                  GError **error)
{
  g_autofree char *call = write_call (options, settings), *path = NULL;
  const int        file = g_file_open_tmp ("inkpass-XXXXXX.scm", &path, error);

  if (file < 0)
    return FALSE;

  const gboolean sound = g_close (file, error) &&
                         g_file_set_contents_full (path, call, -1, G_FILE_SET_CONTENTS_NONE, 0600, error) &&
                         run_script (gimp, path, cancellable, error);

  g_unlink (path);
  return sound;
}
