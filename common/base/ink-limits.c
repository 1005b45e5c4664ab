#include "base/ink-limits.h"

#include "base/ink-error.h"

/* The most that is added for marks, threads and whatever else is too small to be asked for. */
#define SPARE (200 << 20)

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

/* Linux grants far more than it has, and kills the process that then uses it. Elsewhere, this has no limit. */
static guint64
free_memory (void)
{
  g_autofree char *report = NULL;
  const char      *line =
      g_file_get_contents ("/proc/meminfo", &report, NULL, NULL) ? strstr (report, "MemAvailable:") : NULL;
  const char *swap = line ? strstr (report, "SwapFree:") : NULL;

  return swap ? 1024 *
                    (g_ascii_strtoull (strchr (line, ' '), NULL, 10) + g_ascii_strtoull (strchr (swap, ' '), NULL, 10))
              : G_MAXUINT64;
}

gboolean
ink_limits_check_memory (const char *name, guint64 bytes, GError **error)
{
  const guint64    all    = MIN (bytes, G_MAXUINT64 / 2) + MIN (bytes, SPARE) + 1;
  g_autofree void *trial  = bytes < MIN (free_memory (), G_MAXSIZE - SPARE - 1) ? g_try_malloc (all) : NULL;
  g_autofree char *amount = trial ? NULL : g_format_size (all);

  return trial ||
         ink_fail (error, INK_ERROR_LIMIT,
                   _ ("“%s” needs about %s of memory, which is not available. Use a smaller size."), name, amount);
}
