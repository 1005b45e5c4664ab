/* Puts finished files in their places, whole or not at all. */
#pragma once

#include "output/ink-stamp.h"

typedef struct
{
  const char *path;
  GBytes     *content;
  const char *fingerprint; /* For its stamp, or NULL for a file without one. */
} InkDelivery;

/* Replaces whatever has their names, in this order. All are written under other names first, so that a full disk cannot
 * leave a set half old and half new. */
gboolean ink_deliver (const InkDelivery *files, guint count, GError **error);

/* Fails with INK_ERROR_KEPT, and says why, unless a file in this @state may be replaced. */
gboolean ink_deliver_check (const char *path, InkFileState state, GError **error);

/* Fails as ink_fail() does, for a file that could not be written. */
gboolean ink_deliver_fail (const char *path, const char *cause, GError **error);
