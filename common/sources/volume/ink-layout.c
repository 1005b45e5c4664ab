#include "sources/volume/ink-layout.h"

/* clang-format off */
static const InkChoice order_choices[] = {
  { "auto", N_("Automatic") }, { "little", N_("Little-endian") }, { "big", N_("Big-endian") }, { NULL },
};

#define LAYOUT .stage = INK_STAGE_SCENE, .per_picture = TRUE, .hidden = TRUE
#define SIDE .initial = "0", .legal = { 0, INK_MAX_VOLUME_SIDE }, .slider = { 0, 1024 }, LAYOUT
#define SPACING .initial = "0", .legal = { 0, 1e6 }, .slider = { 0, 8 }, .stage = INK_STAGE_SCENE, .per_picture = TRUE, .section = N_("Scan")

const InkParam ink_layout_params[] = {
  { "size-x", INK_INT (InkLayout, size[0]), SIDE, .label = N_("Columns"), .help = N_("The voxels in a row of a raw file, or 0 to find out") },
  { "size-y", INK_INT (InkLayout, size[1]), SIDE, .label = N_("Rows"), .help = N_("The rows in a slice of a raw file, or 0 to find out") },
  { "size-z", INK_INT (InkLayout, size[2]), SIDE, .label = N_("Slices"), .help = N_("The slices in a raw file, or 0 to find out") },
  { "offset", INK_INT (InkLayout, offset), .initial = "0", .legal = { 0, G_MAXINT }, .slider = { 0, 4096 }, LAYOUT,
    .label = N_("Header bytes"), .help = N_("The bytes before the first voxel of a raw file") },
  { "voxel-type", INK_CHOICE (InkLayout, type, ink_voxel_choices), .initial = "auto", LAYOUT,
    .label = N_("Voxel type"), .help = N_("The kind of number that a raw file holds") },
  { "byte-order", INK_CHOICE (InkLayout, order, order_choices), .initial = "auto", LAYOUT,
    .label = N_("Byte order"), .help = N_("Which byte of a number comes first in a raw file") },
  { "spacing-x", INK_DOUBLE (InkLayout, spacing[0]), SPACING, .label = N_("Column spacing"),
    .help = N_("The distance between columns, or 0 for the file’s own") },
  { "spacing-y", INK_DOUBLE (InkLayout, spacing[1]), SPACING, .label = N_("Row spacing"),
    .help = N_("The distance between rows, or 0 for the file’s own") },
  { "spacing-z", INK_DOUBLE (InkLayout, spacing[2]), SPACING, .label = N_("Slice spacing"),
    .help = N_("The distance between slices, or 0 for the file’s own") },
  { "series", INK_INT (InkLayout, series), .initial = "0", .legal = { 0, 100000 }, .slider = { 0, 20 }, LAYOUT, .label = N_("Series"),
    .help = N_("Which series, stack or channel to read where there are several, counted from 1. With 0, the error lists them") },
  { NULL },
};

/* For each type, with spaces around. */
static const char *const words[INK_N_VOXEL_TYPES] = {
  "", " uint8 uchar u8 8bit byte ", " int8 char schar i8 s8 ", " uint16 ushort u16 uint12 ushort_12 ", " int16 short i16 s16 ",
  " uint32 uint ulong u32 ", " int32 int long i32 s32 ", " float32 float f32 ", " float64 double f64 ",
  " uint64 ulong_long ", " int64 long_long ",
};
/* clang-format on */

static const InkParamTable tables[] = { { ink_layout_params }, { NULL } };

const InkSchema ink_layout_schema = { "volume-info", sizeof (InkLayout), tables };

InkVoxelType
ink_layout_type_called (const char *word)
{
  g_autofree char *lower  = g_ascii_strdown (word, -1);
  g_autofree char *spaced = g_strconcat (" ", lower, " ", NULL);

  for (int type = 0; type < INK_N_VOXEL_TYPES; type++)
    if (strstr (words[type], spaced))
      return type;
  return INK_VOXEL_AUTO;
}

void
ink_layout_read_name (InkLayout *layout, const char *path)
{
  g_autofree char   *name = g_filename_display_basename (path);
  g_autoptr (GRegex) pattern =
      g_regex_new ("(?<!\\d)(\\d{1,5}) ?[x×] ?(\\d{1,5}) ?[x×] ?(\\d{1,5})(?!\\d)", G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  if (! g_regex_match (pattern, name, 0, &match))
    return;

  /* Words such as "short" or "big" are taken for a layout only after the size. */
  int end;

  g_match_info_fetch_pos (match, 0, NULL, &end);

  g_auto (GStrv) parts = g_strsplit_set (name + end, "_-. ", -1);

  for (int axis = 0; axis < 3; axis++)
    {
      g_autofree char *digits = g_match_info_fetch (match, axis + 1);

      if (! layout->size[axis])
        layout->size[axis] = (int) g_ascii_strtoll (digits, NULL, 10);
    }
  for (char **part = parts; *part; part++)
    {
      if (! layout->type)
        layout->type = ink_layout_type_called (*part);
      if (! layout->order && g_regex_match_simple ("^(be|msb|bigendian)$", *part, G_REGEX_CASELESS, 0))
        layout->order = INK_ORDER_BIG;
    }
}

char *
ink_layout_to_text (const InkLayout *layout)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "size-x=%d size-y=%d size-z=%d voxel-type=%s", layout->size[0], layout->size[1],
                   layout->size[2], ink_voxel_choices[layout->type].nick);
  if (ink_voxel_size (layout->type) > 1)
    g_string_append_printf (text, " byte-order=%s", order_choices[layout->order].nick);
  if (layout->offset)
    g_string_append_printf (text, " offset=%d", layout->offset);
  return g_string_free (text, FALSE);
}
