#include "ink-handover.h"

#include "base/ink-file.h"

#include <signal.h>

/* Script-Fu cannot read a literal of more than about 1,000 bytes. This many characters stay below that. */
#define LONGEST_LITERAL 200

char *
ink_handover_find_gimp (void)
{
  return g_find_program_in_path ("gimp-console");
}

/* As a Scheme expression for that UTF-8 @text. */
static void
add_text (GString *script, const char *before, const char *text)
{
  g_string_append_printf (script, "%s (string-append \"", before);
  for (int count = 1; *text; text = g_utf8_next_char (text), count++)
    {
      if (*text == '"' || *text == '\\')
        g_string_append_c (script, '\\');
      g_string_append_unichar (script, g_utf8_get_char (text));
      if (count % LONGEST_LITERAL == 0)
        g_string_append (script, "\" \"");
    }
  g_string_append (script, "\")\n");
}

/* GIMP passes on only UTF-8. */
static void
add_file (GString *script, const char *before, const char *name)
{
  g_autofree char *path = ink_file_expand (name), *text = ink_file_spell (path);

  add_text (script, before, text);
}

static GBytes *
write_call (const InkOptions *options, const char *settings)
{
  GString *script = g_string_new ("(plug-in-inkpass-sequence\n");

  add_text (script, "#:style", options->style);
  add_text (script, "#:preset", options->preset);
  add_text (script, "#:settings", settings);
  add_file (script, "#:output", options->output);
  g_string_append (script, "#:inputs (list\n");
  for (GStrv input = options->inputs; *input; input++)
    add_file (script, "", *input);
  return g_string_free_to_bytes (g_string_append (script, "))\n"));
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

/* The call goes through the standard input, since thousands of names are too long for one argument. */
gboolean
ink_handover_run (const char *gimp, const InkOptions *options, const char *settings, GCancellable *cancellable,
                  GError **error)
{
  g_autoptr (GBytes)      call = write_call (options, settings);
  g_autoptr (GSubprocess) child =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE, error, gimp, "--no-interface", "--no-fonts", "--no-data",
                        "--batch-interpreter=plug-in-script-fu-eval", "--batch", "-", "--quit", NULL);

  if (! child)
    return FALSE;
  if (g_subprocess_communicate (child, call, cancellable, NULL, NULL, error))
    return g_subprocess_get_successful (child);
  stop (child);
  return FALSE;
}
