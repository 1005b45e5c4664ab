#include "sources/volume/ink-raw.h"

#include "base/ink-inflate.h"
#include "sources/volume/ink-raw-guess.h"

/* A line end, or the padding of a block. */
#define TRAILER 2

InkVolume *
ink_raw_lay_out (const char *name, GBytes *bytes, const InkLayout *layout, GError **error)
{
  const InkLayout typed  = layout->type && layout->order ? *layout : ink_raw_guess_type (bytes, layout);
  const gint64    size[] = { layout->size[0], layout->size[1], layout->size[2] };
  const double    slice  = (double) size[0] * size[1] * ink_voxel_size (typed.type),
               need      = layout->offset + slice * size[2];
  const double spare     = g_bytes_get_size (bytes) - need;

  if (spare < 0 || spare > (layout->offset ? slice - 1 : TRAILER))
    {
      ink_fail (error, INK_ERROR_LAYOUT,
                _ ("“%s” holds %.0f bytes, but %d × %d × %d voxels of %s after a header of %d bytes make %.0f. Correct "
                   "the size, the voxel type or the offset, or copy the file again if it is cut off."),
                name, need + spare, layout->size[0], layout->size[1], layout->size[2],
                ink_voxel_choices[typed.type].nick, layout->offset, need);
      return NULL;
    }

  g_autoptr (InkVolume) volume = ink_volume_new (name, size, 1, typed.type, error);

  return volume && ink_volume_take (volume, name, bytes, layout->offset, typed.order == INK_ORDER_BIG, error)
             ? g_steal_pointer (&volume)
             : NULL;
}

InkVolume *
ink_raw_read (const InkReading *reading, GError **error)
{
  g_autoptr (GBytes) bytes = ink_inflate_file (reading->path, INK_MOST_UNPACKED, error);
  InkLayout          known = *reading->layout;

  if (! bytes)
    return NULL;
  ink_layout_read_name (&known, reading->path);
  if (ink_layout_has_size (&known))
    return ink_raw_lay_out (reading->name, bytes, &known, error);

  g_autoptr (GArray)  guesses = ink_raw_guess (bytes, &known, reading->job);
  g_autoptr (GString) list =
      g_string_new (guesses->len ? _ ("These fit best:") : _ ("No layout fits; it may be empty, or no volume at all."));

  if (ink_raw_guess_is_clear (guesses, bytes, &known))
    return ink_raw_lay_out (reading->name, bytes, &g_array_index (guesses, InkGuess, 0).layout, error);
  for (guint i = 0; i < guesses->len; i++)
    {
      g_autofree char *text = ink_layout_to_text (&g_array_index (guesses, InkGuess, i).layout);

      g_string_append_printf (list, "\n%s", text);
    }
  ink_fail (
      error, INK_ERROR_LAYOUT,
      _ ("The layout of “%s” (%.0f bytes) is not clear from its data. Give size-x, size-y, size-z and voxel-type. %s"),
      reading->name, (double) g_bytes_get_size (bytes), list->str);
  return NULL;
}
