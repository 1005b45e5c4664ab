#include "base/ink-error.h"

G_DEFINE_QUARK (inkpass - error, ink_error)

gboolean
ink_fail (GError **error, InkError code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (INK_ERROR, code, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
ink_fail_without (GError **error, const char *path, const char *library)
{
  g_autofree char *name = g_filename_display_name (path);

  return ink_fail (error, INK_ERROR_INPUT,
                   _ ("This Inkpass lacks %s, and so cannot read “%s”. Save the file in another format, or install "
                      "the packages that Inkpass recommends."),
                   library, name);
}
