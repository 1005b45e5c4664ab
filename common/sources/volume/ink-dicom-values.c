/* Some scanners name a padding value that real voxels have too, such as 0 for water. Then it counts only at the ends of
 * a row, where it lies outside the scanner's circle. */
#include "sources/volume/ink-dicom-values.h"

static gboolean
is_padding (const InkDicomFrame *frame, double value)
{
  return value >= frame->padding[0] && value <= frame->padding[1];
}

void
ink_dicom_rescale (float *to, const guint8 *from, int count, InkVoxelType type, double slope, double intercept,
                   const InkDicomFrame *padded)
{
  const gsize size  = ink_voxel_size (type);
  int         first = 0;

  while (padded && first < count && is_padding (padded, ink_voxel_value (type, from + first * size)))
    to[first++] = NAN;
  while (padded && first < count && is_padding (padded, ink_voxel_value (type, from + (count - 1) * size)))
    to[--count] = NAN;
  for (int i = first; i < count; i++)
    to[i] = ink_voxel_value (type, from + i * size) * slope + intercept;
}

/* With @bias flipped, signed voxels compare as unsigned ones. */
static void
fill_padding (InkVolume *volume, const InkDicomFrame *frame)
{
  const int   bias = volume->type == INK_VOXEL_INT16 ? 0x8000 : 0, width = volume->size[0];
  const int   low = frame->padding[0] + bias, high = frame->padding[1] + bias;
  const gsize count  = ink_volume_voxels (volume) * volume->frames;
  guint16    *voxels = (guint16 *) g_bytes_get_data (volume->bytes, NULL);
  int         least = G_MAXUINT16, most = 0;

#define IS_PADDING(voxel) (((voxel) ^ bias) >= low && ((voxel) ^ bias) <= high)
  for (gsize i = 0; i < count; i++)
    {
      least = MIN (least, IS_PADDING (voxels[i]) ? G_MAXUINT16 : voxels[i] ^ bias);
      most  = MAX (most, IS_PADDING (voxels[i]) ? 0 : voxels[i] ^ bias);
    }

  const guint16  empty    = (frame->inverted != (volume->slope < 0) ? most : least) ^ bias;
  const gboolean is_apart = high < least || low > most;

  for (guint16 *row = voxels; row < voxels + count; row += width)
    {
      for (int x = 0; x < width && (is_apart || IS_PADDING (row[x])); x++)
        row[x] = IS_PADDING (row[x]) ? empty : row[x];
      for (int x = width - 1; x >= 0 && IS_PADDING (row[x]); x--)
        row[x] = empty;
    }
}

void
ink_dicom_mend_values (InkVolume *volume, const InkDicomFrame *frame, const InkJob *job)
{
  if (frame->padded && ink_voxel_size (volume->type) == 2)
    fill_padding (volume, frame);
  if (! frame->inverted)
    return;

  const InkStatistics values = ink_volume_measure (volume, job);

  volume->slope     = -volume->slope;
  volume->intercept = values.most - volume->intercept;
}
