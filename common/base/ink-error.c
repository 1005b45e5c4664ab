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
