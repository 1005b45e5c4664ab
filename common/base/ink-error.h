/* Errors that a user or a file can cause, and the translation of their messages. */
#pragma once

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#define INK_ERROR (ink_error_quark ())

typedef enum
{
  INK_ERROR_SETTINGS, /* A setting, a preset or a stored drawing is wrong. */
  INK_ERROR_INPUT,    /* A pass is missing or unusable. */
  INK_ERROR_LIMIT,    /* The input is too large. */
  INK_ERROR_OUTPUT,   /* A file cannot be written. */
  INK_ERROR_LAYOUT,   /* The layout of a raw volume is wrong or unknown. */
  INK_ERROR_KEPT,     /* A file is in the way, and is not ours to replace. */
  INK_ERROR_EMPTY,    /* A model is sound, but holds nothing to draw. */
} InkError;

GQuark ink_error_quark (void);

/* Sets @error, and returns FALSE so that a caller can return the result. */
gboolean ink_fail (GError **error, InkError code, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* For a file whose format needs a library that this build lacks. */
gboolean ink_fail_without (GError **error, const char *path, const char *library);
