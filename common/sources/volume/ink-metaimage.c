#include "sources/volume/ink-metaimage.h"

#include "base/ink-file.h"
#include "base/ink-inflate.h"
#include "base/ink-memory.h"
#include "sources/volume/ink-header.h"

#define DATA "elementdatafile"

typedef struct
{
  const InkReading *reading;
  const InkHeader  *header;
  InkVolume        *volume;
} Work;

/* What @stored holds from its first voxel on, of which there should be @length bytes. */
static GBytes *
unwrap (const Work *work, GBytes *stored, gsize length, GError **error)
{
  const gsize    size   = g_bytes_get_size (stored);
  const gboolean packed = ink_header_is_true (work->header, "compresseddata");
  double         skip = 0, declared = 0;

  ink_header_numbers (work->header, "headersize", &skip, 1);
  ink_header_numbers (work->header, "compresseddatasize", &declared, 1);

  const gsize start = skip > 0 ? (gsize) MIN (skip, size) : skip < 0 && ! packed && size > length ? size - length : 0;

  /* ITK reads no further than the header says, and so a scan looks here as it does in the viewers. */
  const gboolean     has_more = packed && declared > 0 && declared + 2 < size - start;
  g_autoptr (GBytes) rest     = g_bytes_new_from_bytes (stored, start, has_more ? (gsize) declared : size - start);

  if (has_more)
    g_ptr_array_add (
        work->reading->warnings,
        g_strdup_printf (_ ("“%s” declares %.0f bytes of packed data, but there are %.0f, so its last slices may come "
                            "out empty. To read them all, delete its line CompressedDataSize."),
                         work->reading->name, declared, (double) (size - start)));
  return packed ? ink_inflate (work->reading->name, rest, length, has_more, error) : g_steal_pointer (&rest);
}

static GBytes *
read_part (const Work *work, const char *name, gsize length, GError **error)
{
  g_autofree char   *path   = ink_reading_find_data (work->reading, name, error);
  g_autoptr (GBytes) stored = ! path ? NULL
                              : ink_header_is_true (work->header, "compresseddata")
                                  ? ink_file_read (path, error)
                                  : ink_inflate_file (path, INK_MOST_UNPACKED, error);

  return stored ? unwrap (work, stored, length, error) : NULL;
}

/* The files of "LIST", which follow the header; of a pattern such as "slice.%03d 1 93 1"; or the one file. */
static GPtrArray *
list_parts (const Work *work, GBytes *rest)
{
  const char    *data    = ink_header_get (work->header, DATA);
  g_auto (GStrv) pattern = g_regex_split_simple (
      "^(.*)%(\\d?\\d?)d(.*?)\\s+(\\d{1,9})\\s+(\\d{1,9})(?:\\s+([1-9]\\d{0,8}))?$", data, G_REGEX_RAW, 0);
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  if (g_regex_match_simple ("^list(\\s+\\dd?)?$", data, G_REGEX_CASELESS | G_REGEX_RAW, 0))
    {
      g_autofree char *text  = g_strndup (g_bytes_get_data (rest, NULL), g_bytes_get_size (rest));
      g_auto (GStrv)   lines = g_strsplit_set (text ? text : "", "\r\n", -1);

      for (char **line = lines; *line; line++)
        if (*g_strstrip (*line))
          g_ptr_array_add (names, g_strdup (*line));
    }
  else if (g_strv_length (pattern) > 5)
    for (int number = atoi (pattern[4]); number <= atoi (pattern[5]) && names->len <= INK_MAX_VOLUME_SIDE;
         number += pattern[6] ? MAX (atoi (pattern[6]), 1) : 1)
      g_ptr_array_add (names, g_strdup_printf ("%s%0*d%s", pattern[1], atoi (pattern[2]), number, pattern[3]));
  else
    g_ptr_array_add (names, g_strdup (data));
  return names;
}

/* A part that is too short ends the data there. */
static GBytes *
read_data (const Work *work, GBytes *rest, GError **error)
{
  const gsize           length = ink_volume_length (work->volume);
  g_autoptr (GPtrArray) names  = list_parts (work, rest);

  if (g_ascii_strcasecmp (ink_header_get (work->header, DATA), "local") == 0)
    return unwrap (work, rest, length, error);
  if (names->len == 1)
    return read_part (work, names->pdata[0], length, error);

  const gsize        slices = (gsize) work->volume->size[2] * work->volume->frames;
  const gsize        each   = length / (names->len == (guint) work->volume->frames ? names->len : slices);
  g_autofree guint8 *all    = ink_alloc_large (length, 1);
  gsize              filled = 0;

  for (guint i = 0; i < names->len && filled == i * each && filled < length; i++)
    {
      g_autoptr (GBytes) part = read_part (work, names->pdata[i], each, error);

      if (! part)
        return NULL;
      if (g_bytes_get_size (part) >= each)
        {
          memcpy (all + filled, g_bytes_get_data (part, NULL), each);
          filled += each;
        }
    }
  return g_bytes_new_take (g_steal_pointer (&all), filled);
}

/* Without a matrix or with the plain one, only a word on anatomy shows that the axes were meant. */
static void
read_axes (InkVolume *volume, const InkHeader *header, int dimensions)
{
  double  matrix[16] = { 0 };
  InkVec3 axes[3];

  ink_header_numbers (header, "transformmatrix,orientation,rotation", matrix, 16);
  for (int axis = 0; axis < 3; axis++)
    axes[axis] = (InkVec3) { matrix[axis * dimensions], matrix[axis * dimensions + 1], matrix[axis * dimensions + 2] };
  if (*ink_header_get (header, "anatomicalorientation") || axes[0].x + axes[1].y + axes[2].z != 3)
    volume->anatomical =
        ink_volume_orient (volume, axes) && ! strchr (ink_header_get (header, "anatomicalorientation"), '?');
}

static void
read_place (InkVolume *volume, const InkHeader *header)
{
  double origin[3] = { 0 };

  volume->placed = ink_header_numbers (header, "offset,position,origin", origin, 3) == 3 || volume->oriented;
  volume->origin = (InkVec3) { origin[0], origin[1], origin[2] };
  volume->unit   = ink_volume_unit_called (ink_header_get (header, "distanceunits"));
}

InkVolume *
ink_metaimage_read (const InkReading *reading, GError **error)
{
  g_autoptr (GBytes)    file   = ink_file_read_text (reading->path, error);
  g_autoptr (InkHeader) header = file ? ink_header_parse (file, DATA) : NULL;
  gint64                size[4];
  double                channels = 1;

  if (! header)
    return NULL;

  const int          dimensions = ink_header_sizes (header, "dimsize", size);
  const InkVoxelType type       = ink_header_is (header, "elementtype", "met_")
                                      ? ink_layout_type_called (ink_header_get (header, "elementtype") + 4)
                                      : INK_VOXEL_AUTO;

  ink_header_numbers (header, "elementnumberofchannels", &channels, 1);
  if (dimensions < 3 || dimensions > 4 || ! type || ! *ink_header_get (header, DATA) || channels != 1 ||
      ink_header_is (header, "binarydata", "f"))
    return ink_refuse (error,
                       _ ("“%s” is not a MetaImage volume that can be drawn. It needs DimSize with three or four "
                          "numbers, an ElementType with one channel, and binary data in an ElementDataFile."),
                       reading->name);

  g_autoptr (InkVolume) volume = ink_volume_new (reading->name, size, size[3], type, error);
  g_autoptr (GBytes)    rest = g_bytes_new_from_bytes (file, header->length, g_bytes_get_size (file) - header->length);
  g_autoptr (GBytes)    data = volume ? read_data (&(Work) { reading, header, volume }, rest, error) : NULL;

  if (! data || ! ink_volume_take (volume, reading->name, data, 0,
                                   ink_header_is_true (header, "binarydatabyteordermsb,elementbyteordermsb"), error))
    return NULL;
  ink_header_read_spacing (header, "elementspacing,elementsize", dimensions, reading, volume);
  read_axes (volume, header, dimensions);
  read_place (volume, header);

  return g_steal_pointer (&volume);
}
