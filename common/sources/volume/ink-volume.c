#include "sources/volume/ink-volume.h"

#include "base/ink-limits.h"
#include "base/ink-memory.h"

/* clang-format off */
const InkChoice ink_voxel_choices[] = {
  { "auto", N_("Automatic") }, { "uint8", N_("8-bit") }, { "int8", N_("8-bit signed") }, { "uint16", N_("16-bit") },
  { "int16", N_("16-bit signed") }, { "uint32", N_("32-bit") }, { "int32", N_("32-bit signed") },
  { "float32", N_("32-bit float") }, { "float64", N_("64-bit float") }, { "uint64", N_("64-bit") },
  { "int64", N_("64-bit signed") }, { NULL },
};

/* Each type, and one that is wide enough to compute with it. */
#define FOR_EACH_TYPE(DO) \
  DO (INK_VOXEL_UINT8, guint8, float) DO (INK_VOXEL_INT8, gint8, float) DO (INK_VOXEL_UINT16, guint16, float) \
  DO (INK_VOXEL_INT16, gint16, float) DO (INK_VOXEL_UINT32, guint32, double) DO (INK_VOXEL_INT32, gint32, double) \
  DO (INK_VOXEL_FLOAT32, float, double) DO (INK_VOXEL_FLOAT64, double, double) \
  DO (INK_VOXEL_UINT64, guint64, double) DO (INK_VOXEL_INT64, gint64, double)
/* clang-format on */

/* A header may have any length, so voxels are not aligned. */
#define LOAD(Type, bytes, i) (((const struct __attribute__ ((packed, may_alias)) { Type value; } *) (bytes))[i].value)

int
ink_voxel_size (InkVoxelType type)
{
  return (const int[INK_N_VOXEL_TYPES]) { 1, 1, 1, 2, 2, 4, 4, 4, 8, 8, 8 }[type];
}

double
ink_voxel_value (InkVoxelType type, const guint8 *bytes)
{
#define VALUE(name, Type, Wide)                                                                                        \
  if (type == (name))                                                                                                  \
    return (double) LOAD (Type, bytes, 0);
  FOR_EACH_TYPE (VALUE)
  return 0;
}

InkVolume *
ink_volume_new (const char *name, const gint64 size[3], gint64 frames, InkVoxelType type, GError **error)
{
  const double voxels = (double) size[0] * size[1] * size[2] * frames;

  if (MIN (MIN (size[0], size[1]), MIN (size[2], frames)) < 1 ||
      MAX (MAX (size[0], size[1]), size[2]) > INK_MAX_VOLUME_SIDE || frames > G_MAXINT || voxels > INK_MAX_VOXELS)
    {
      ink_fail (error, INK_ERROR_LIMIT,
                _ ("“%s” claims %.0f × %.0f × %.0f voxels, %.0f in all, but a volume has 1 to %d on a side and at most "
                   "%.0f million. Check its header, or crop the scan."),
                name, (double) size[0], (double) size[1], (double) size[2], voxels, INK_MAX_VOLUME_SIDE,
                INK_MAX_VOXELS / 1e6);
      return NULL;
    }
  if (! ink_limits_check_memory (name, (guint64) voxels * ink_voxel_size (type), error))
    return NULL;

  InkVolume *volume = g_new (InkVolume, 1);

  *volume = (InkVolume) { { size[0], size[1], size[2] },
                          frames,
                          type,
                          .slope   = 1,
                          .spacing = { 1, 1, 1 },
                          .axes    = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } };
  return volume;
}

void
ink_volume_free (InkVolume *volume)
{
  if (! volume)
    return;
  g_bytes_unref (volume->bytes);
  g_free (volume->places);
  g_free (volume);
}

static GBytes *
swapped (const guint8 *from, gsize length, int size)
{
  guint8 *to = ink_alloc_large (length, 1);

  if (size == 2)
    for (gsize i = 0; i < length / 2; i++)
      ((guint16 *) to)[i] = GUINT16_SWAP_LE_BE_CONSTANT (LOAD (guint16, from, i));
  else
    for (gsize i = 0; i < length; i++)
      to[i] = from[i ^ (size - 1)];
  return g_bytes_new_take (to, length);
}

gboolean
ink_volume_take (InkVolume *volume, const char *name, GBytes *bytes, gint64 offset, gboolean big_endian, GError **error)
{
  const gsize length = ink_volume_length (volume), have = g_bytes_get_size (bytes);
  const int   size = ink_voxel_size (volume->type);

  if (have < length || have - length < (guint64) MAX (offset, 0))
    return ink_fail (error, INK_ERROR_INPUT,
                     _ ("“%s” holds %.0f bytes, but %d × %d × %d voxels of %s need %.0f. It is cut off, or the size is "
                        "wrong; copy it again, or correct the size."),
                     name, (double) have, volume->size[0], volume->size[1], volume->size[2],
                     ink_voxel_choices[volume->type].nick, (double) length + MAX (offset, 0));

  const gsize    start   = offset < 0 ? have - length : (gsize) offset;
  const gboolean foreign = size > 1 && big_endian != (G_BYTE_ORDER == G_BIG_ENDIAN);

  if (foreign && ! ink_limits_check_memory (name, length, error))
    return FALSE;
  volume->bytes = foreign ? swapped ((const guint8 *) g_bytes_get_data (bytes, NULL) + start, length, size)
                          : g_bytes_new_from_bytes (bytes, start, length);
  return TRUE;
}

void
ink_volume_set_spacing (InkVolume *volume, int axis, double spacing)
{
  if (fabs (spacing) > 1e-15 && fabs (spacing) < 1e15)
    volume->spacing[axis] = fabs (spacing);
}

gboolean
ink_volume_orient (InkVolume *volume, const InkVec3 axes[3])
{
  const InkMatrix units = { { ink_vec3_unit (axes[0]), ink_vec3_unit (axes[1]), ink_vec3_unit (axes[2]) } };

  volume->oriented = fabs (ink_matrix_determinant (&units)) > 0.1;
  if (volume->oriented)
    memcpy (volume->axes, units.row, sizeof volume->axes);
  return volume->oriented;
}

double
ink_volume_unit_called (const char *word)
{
  static const struct
  {
    const char *pattern;
    double      millimeters;
  } units[] = { { "^(nm|nanomet(er|re)s?)$", 1e-6 },
                { "^([uµμ]m|microns?|micromet(er|re)s?)$", 1e-3 },
                { "^(mm|millimet(er|re)s?)$", 1 },
                { "^(cm|centimet(er|re)s?)$", 10 },
                { "^(m|met(er|re)s?)$", 1000 } };

  for (gsize i = 0; word && g_utf8_validate (word, -1, NULL) && i < G_N_ELEMENTS (units); i++)
    if (g_regex_match_simple (units[i].pattern, word, G_REGEX_CASELESS, 0))
      return units[i].millimeters;
  return 0;
}

static const guint8 *
voxel_at (const InkVolume *volume, gsize index)
{
  return (const guint8 *) g_bytes_get_data (volume->bytes, NULL) + index * ink_voxel_size (volume->type);
}

INK_HOT static void
convert (InkVoxelType type, const guint8 *bytes, int count, double scale, double offset, float *restrict shares)
{
#define CONVERT(name, Type, Wide)                                                                                      \
  if (type == (name))                                                                                                  \
    for (int i = 0; i < count; i++)                                                                                    \
      shares[i] = ink_saturate ((float) ((Wide) LOAD (Type, bytes, i) * (Wide) scale + (Wide) offset));
  FOR_EACH_TYPE (CONVERT)
}

void
ink_volume_shares (const InkVolume *volume, gsize first, int count, double low, double high, float *shares)
{
  const double scale = 0.5 / (high / 2 - low / 2);

  convert (volume->type, voxel_at (volume, first), count, volume->slope * scale, (volume->intercept - low) * scale,
           shares);
}

typedef struct
{
  double least, most, sum, count;
} Tally;

/* Whole numbers of up to 16 bits, which are most scans, are added as such and so in vector instructions. */
INK_HOT static Tally
tally_of (InkVoxelType type, const guint8 *bytes, int count)
{
  Tally tally = { G_MAXDOUBLE, -G_MAXDOUBLE };
  int   least = G_MAXINT, most = G_MININT, sum = 0;

#define ADD_UP(name, Type, Wide)                                                                                       \
  if (type == (name))                                                                                                  \
    for (int i = 0; i < count; i++)                                                                                    \
      {                                                                                                                \
        const Type value = LOAD (Type, bytes, i);                                                                      \
        if (sizeof value <= 2)                                                                                         \
          least = MIN (least, (int) value), most = MAX (most, (int) value), sum += (int) value;                        \
        else if (isfinite ((double) value))                                                                            \
          tally = (Tally) { MIN (tally.least, (double) value), MAX (tally.most, (double) value),                       \
                            tally.sum + (double) value, tally.count + 1 };                                             \
      }
  FOR_EACH_TYPE (ADD_UP)
  return ink_voxel_size (type) <= 2 ? (Tally) { least, most, sum, count } : tally;
}

InkStatistics
ink_volume_measure (const InkVolume *volume, const InkJob *job)
{
  const gsize       run = 32000, total = ink_volume_voxels (volume) * volume->frames, runs = (total + run - 1) / run;
  g_autofree Tally *tallies = g_new0 (Tally, runs);
  Tally             all     = { G_MAXDOUBLE, -G_MAXDOUBLE };

  INK_PARALLEL_FOR (job, i, runs)
    tallies[i] = tally_of (volume->type, voxel_at (volume, i * run), MIN (run, total - i * run));
  for (gsize i = 0; i < runs; i++)
    all = (Tally) { MIN (all.least, tallies[i].least), MAX (all.most, tallies[i].most), all.sum + tallies[i].sum,
                    all.count + tallies[i].count };
  if (all.count == 0)
    return (InkStatistics) { 0 };

  const double one   = all.least * volume->slope + volume->intercept,
               other = all.most * volume->slope + volume->intercept;

  return (InkStatistics) { MIN (one, other), MAX (one, other),
                           all.sum / all.count * volume->slope + volume->intercept };
}
