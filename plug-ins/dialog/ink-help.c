#include "dialog/ink-help.h"

#include "base/ink-error.h"
#include "base/ink-file.h"
#include "dialog/ink-widgets.h"
#include "ink-process.h"

/* The manual lies beside the executable, so it needs no network and is found wherever that is installed. */
void
ink_help_show (const char *page, gpointer window)
{
  g_autofree char   *name  = g_strdup_printf ("manual/%s.html", page);
  g_autofree char   *path  = ink_process_beside (name);
  g_autofree char   *uri   = g_filename_to_uri (path, NULL, NULL);
  g_autoptr (GError) cause = NULL, error = NULL;

  /* GTK's own call for this tells of no failure. */
  if (ink_file_check (path, &cause) && g_app_info_launch_default_for_uri (uri, NULL, &cause))
    return;
  ink_fail (&error, INK_ERROR_INPUT, _ ("The manual could not be shown. Open “%s” in a web browser.\n%s"), path,
            cause->message);
  ink_show_error (window, error);
}
