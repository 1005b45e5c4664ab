#include "sources/volume/ink-dat.h"

#include "base/ink-file.h"
#include "base/ink-inflate.h"
#include "sources/volume/ink-header.h"
#include "sources/volume/ink-raw.h"

#define DATA "objectfilename,rawfile"
#define SIZE "resolution,dimensions"

/* Raw data is called .dat too. */
static gboolean
is_descriptor (const char *path)
{
  g_autoptr (GBytes)    bytes  = ink_file_read (path, NULL);
  g_autoptr (GBytes)    text   = ink_file_read_text (path, NULL);
  g_autoptr (InkHeader) header = text ? ink_header_parse (text, NULL) : NULL;

  return header ? *ink_header_get (header, DATA) || *ink_header_get (header, SIZE) : bytes && ink_file_is_utf16 (bytes);
}

char *
ink_dat_find (const char *path, InkReads *reads)
{
  g_autofree char *stem  = ink_file_stem (path);
  g_autofree char *name  = g_strconcat (stem, ".dat", NULL);
  g_autofree char *found = ink_file_find_companion (path, name, reads);

  return found && is_descriptor (found) ? g_steal_pointer (&found) : NULL;
}

InkVolume *
ink_dat_read (const InkReading *reading, GError **error)
{
  g_autoptr (GBytes)    text   = ink_file_read_text (reading->path, error);
  g_autoptr (InkHeader) header = text ? ink_header_parse (text, NULL) : NULL;
  gint64                size[4];
  double                offset = 0;

  if (! header)
    return NULL;

  const InkVoxelType type  = ink_layout_type_called (ink_header_get (header, "format"));
  const char        *order = ink_header_get (header, "byteorder");

  if (ink_header_sizes (header, SIZE, size) != 3 || ! type || ! *ink_header_get (header, DATA))
    return ink_refuse (error,
                       _ ("“%s” does not describe a volume. It needs the lines ObjectFileName, Resolution with three "
                          "numbers, and Format, such as UCHAR, USHORT or FLOAT."),
                       reading->name);

  g_autoptr (InkVolume) claimed = ink_volume_new (reading->name, size, 1, type, error);
  g_autofree char      *path  = claimed ? ink_reading_find_data (reading, ink_header_get (header, DATA), error) : NULL;
  g_autoptr (GBytes)    bytes = path ? ink_inflate_file (path, INK_MOST_UNPACKED, error) : NULL;

  if (! bytes)
    return NULL;
  ink_header_numbers (header, "byteoffset,headerskip", &offset, 1);

  g_autofree char *name   = g_filename_display_name (path);
  const InkLayout  layout = { { size[0], size[1], size[2] },
                             offset > 0 && offset < G_MAXINT ? (int) offset : 0,
                              type,
                             ! *order                  ? reading->layout->order
                              : strchr ("bBmM", *order) ? INK_ORDER_BIG
                                                        : INK_ORDER_LITTLE };
  InkVolume       *volume = ink_raw_lay_out (name, bytes, &layout, error);

  if (volume)
    ink_header_read_spacing (header, "slicethickness,spacing", 3, reading, volume);
  return volume;
}
