#include "sources/passes/ink-exr-zip.h"

#include "base/ink-math.h"

#include <libdeflate.h>
#include <string.h>

typedef guint8 Bytes __attribute__ ((vector_size (16), aligned (1), may_alias));

/* Each byte is stored as its difference from the one before, plus this. */
#define BIAS 128

/* The running sums of 16 differences, on top of the last of those @before. */
static inline Bytes
sum_up (Bytes before, const guint8 *differences)
{
  const Bytes none = { 0 };
  Bytes       sums = *(const Bytes *) differences - BIAS;

  sums += __builtin_shufflevector (sums, none, 16, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14);
  sums += __builtin_shufflevector (sums, none, 16, 16, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13);
  sums += __builtin_shufflevector (sums, none, 16, 16, 16, 16, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11);
  sums += __builtin_shufflevector (sums, none, 16, 16, 16, 16, 16, 16, 16, 16, 0, 1, 2, 3, 4, 5, 6, 7);
  return sums + before[15];
}

/* The even bytes of the result are stored first, and then the odd ones. Samples have two bytes or four. */
INK_HOT static void
undo_predictor (const guint8 *restrict stored, gsize half, guint8 *restrict bytes)
{
  Bytes  even = (Bytes) { 0 } + BIAS, odd = even;
  guint8 last = BIAS;
  gsize  i;

  for (i = 0; i < half; i++)
    last += stored[i] - BIAS;
  odd[15] = last;
  for (i = 0; i + sizeof even <= half; i += sizeof even)
    {
      even = sum_up (even, stored + i);
      odd  = sum_up (odd, stored + half + i);
      ((Bytes *) (bytes + 2 * i))[0] =
          __builtin_shufflevector (even, odd, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
      ((Bytes *) (bytes + 2 * i))[1] =
          __builtin_shufflevector (even, odd, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
    }
  for (; i < half; i++)
    {
      bytes[2 * i]     = even[15] += stored[i] - BIAS;
      bytes[2 * i + 1] = odd[15] += stored[half + i] - BIAS;
    }
}

static exr_result_t
unpack_zip (exr_decode_pipeline_t *decoder)
{
  const gsize                     size     = decoder->chunk.unpacked_size;
  g_autofree guint8              *stored   = g_malloc (size);
  struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor ();
  const gboolean                  whole =
      inflater && libdeflate_zlib_decompress (inflater, decoder->packed_buffer, decoder->chunk.packed_size, stored,
                                              size, NULL) == LIBDEFLATE_SUCCESS;

  libdeflate_free_decompressor (inflater);
  if (whole)
    undo_predictor (stored, size / 2, decoder->unpacked_buffer);
  return whole ? EXR_ERR_SUCCESS : EXR_ERR_CORRUPT_CHUNK;
}

void
ink_exr_speed_up_zip (exr_decode_pipeline_t *decoder)
{
  if (decoder->decompress_fn &&
      (decoder->chunk.compression == EXR_COMPRESSION_ZIP || decoder->chunk.compression == EXR_COMPRESSION_ZIPS))
    decoder->decompress_fn = unpack_zip;
}
