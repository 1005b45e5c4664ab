#include "base/ink-limits.h"

#include "base/ink-error.h"
#include "base/ink-room.h"

/* The most that is added for marks, threads and whatever else is too small to be asked for. */
#define SPARE (200 << 20)

/* For less than this, asking the system costs more than it can save. */
#define TRIFLE (4 << 20)

gboolean
ink_limits_check (const char *name, gint64 width, gint64 height, gsize bytes_per_pixel, GError **error)
{
  if (width < 1 || height < 1 || width > INK_MAX_SIDE || height > INK_MAX_SIDE || width * height > INK_MAX_PIXELS)
    return ink_fail (error, INK_ERROR_LIMIT,
                     _ ("“%s” measures %.0f × %.0f pixels, but the limit is %d on a side and %d million in all. Use a "
                        "smaller size."),
                     name, (double) width, (double) height, INK_MAX_SIDE, INK_MAX_PIXELS / 1000000);

  return ink_limits_check_memory (name, (guint64) (width * height) * bytes_per_pixel, error);
}

gboolean
ink_limits_check_memory (const char *name, guint64 bytes, GError **error)
{
  const guint64    all    = MIN (bytes, G_MAXUINT64 / 2) + MIN (bytes, SPARE) + 1;
  const guint64    room   = bytes < TRIFLE ? G_MAXUINT64 : ink_room_left ("");
  g_autofree void *trial  = bytes < MIN (room, G_MAXSIZE - SPARE - 1) ? g_try_malloc (all) : NULL;
  g_autofree char *amount = trial ? NULL : g_format_size (all);

  return trial ||
         ink_fail (error, INK_ERROR_LIMIT,
                   _ ("“%s” needs about %s of memory, which is not available. Use a smaller size."), name, amount);
}
