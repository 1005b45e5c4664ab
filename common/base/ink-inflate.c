#include "base/ink-inflate.h"

#include "base/ink-error.h"
#include "base/ink-file.h"
#include "base/ink-limits.h"
#include "base/ink-memory.h"

/* Deflate packs no better than this. */
#define BEST_RATIO 1040

static gboolean
is_gzip (const guint8 *bytes, gsize size)
{
  return size > 18 && memcmp (bytes, "\x1f\x8b\x08", 3) == 0;
}

GBytes *
ink_inflate (const char *name, GBytes *packed, gsize most, gboolean may_break_off, GError **error)
{
  gsize                         left, filled = 0;
  const guint8                 *from = g_bytes_get_data (packed, &left);
  const gboolean                gzip = is_gzip (from, left);
  g_autoptr (GZlibDecompressor) zlib =
      g_zlib_decompressor_new (gzip ? G_ZLIB_COMPRESSOR_FORMAT_GZIP : G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
  guint32 hint = 0;

  /* The last word of a gzip file is its length, unless it is huge, damaged or made of several. */
  if (gzip)
    memcpy (&hint, from + left - 4, 4);

  gsize              room = MIN (most, MIN (gzip ? GUINT32_FROM_LE (hint) : most, left * BEST_RATIO) + 65536);
  g_autofree guint8 *to   = ink_limits_check_memory (name, room, error) ? ink_alloc_large (room, 1) : NULL;

  while (to && filled < most)
    {
      gsize taken, given;

      if (filled == room)
        {
          room = MIN (most, 2 * room);
          if (! ink_limits_check_memory (name, room, error))
            return NULL;
          to = g_realloc (to, room);
        }

      const GConverterResult result = g_converter_convert (G_CONVERTER (zlib), from, MIN (left, G_MAXINT), to + filled,
                                                           MIN (room - filled, G_MAXINT), 0, &taken, &given, NULL);

      if (result == G_CONVERTER_ERROR && may_break_off && left == 0)
        {
          memset (to + filled, 0, room - filled);
          filled = room;
          break;
        }
      if (result == G_CONVERTER_ERROR)
        {
          ink_fail (error, INK_ERROR_INPUT, _ ("The packed data of “%s” is cut off or damaged. Copy the file again."),
                    name);
          return NULL;
        }
      from += taken;
      left -= taken;
      filled += given;
      if (result == G_CONVERTER_FINISHED && ! is_gzip (from, left))
        break;
      if (result == G_CONVERTER_FINISHED)
        g_converter_reset (G_CONVERTER (zlib));
    }
  return to ? g_bytes_new_take (g_steal_pointer (&to), filled) : NULL;
}

GBytes *
ink_inflate_file (const char *path, gsize most, GError **error)
{
  g_autoptr (GBytes) bytes = ink_file_read (path, error);
  g_autofree char   *name  = g_filename_display_name (path);

  return bytes && is_gzip (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes))
             ? ink_inflate (name, bytes, most, FALSE, error)
             : g_steal_pointer (&bytes);
}
