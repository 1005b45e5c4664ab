#include "support/ink-ramp.h"

int
ramp (int x, int y, int z)
{
  return 3 + x + 10 * y + 50 * z;
}

void
append_number (GString *to, guint64 bits, int size, gboolean big)
{
  for (int i = 0; i < size; i++)
    g_string_append_c (to, (char) (bits >> 8 * (big ? size - 1 - i : i)));
}

GString *
with_ramp (GString *to, int first, int count, gboolean big)
{
  for (int i = first * X * Y; i < (first + count) * X * Y; i++)
    append_number (to, ramp (i % X, i / X % Y, i / X / Y), 2, big);
  return to;
}

const char *
put (const char *name, GString *content)
{
  g_autofree char *path = test_write_file (name, content->str, content->len);

  g_string_free (content, TRUE);
  return g_intern_string (path);
}

const char *
put_text (const char *name, const char *text)
{
  return put (name, g_string_new (text));
}

const char *
folder_of (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  return g_intern_string (folder);
}

GString *
packed (GString *plain, GZlibCompressorFormat format)
{
  g_autoptr (GZlibCompressor) zlib = g_zlib_compressor_new (format, 6);
  GString                    *out  = g_string_set_size (g_string_new (NULL), plain->len + 200);
  gsize                       taken, given;

  g_converter_convert (G_CONVERTER (zlib), plain->str, plain->len, out->str, out->len, G_CONVERTER_INPUT_AT_END, &taken,
                       &given, NULL);
  g_string_free (plain, TRUE);
  return g_string_truncate (out, given);
}

InkVolume *
read_as (const char *path, InkLayout layout, guint *n_warnings, GError **error)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  InkVolume            *volume   = ink_volume_read (path, &layout, warnings, &test_job, error);

  if (n_warnings)
    *n_warnings = warnings->len;
  return volume;
}

double
voxel_at (const InkVolume *volume, int x, int y, int z)
{
  float share;

  ink_volume_shares (volume, x + volume->size[0] * (y + volume->size[1] * z), 1, -2000, 2000, &share);
  return 4000.0 * share - 2000;
}

void
assert_tall_ramp (const char *path, InkLayout layout, double slice_spacing, int rows)
{
  g_autoptr (GError)    error  = NULL;
  g_autoptr (InkVolume) volume = read_as (path, layout, NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpmem (volume->size, sizeof volume->size, ((int[]) { X, rows, Z }), 3 * sizeof (int));
  g_assert_cmpfloat_with_epsilon (volume->spacing[2], slice_spacing, 1e-6);
  for (int i = 0; i < X * rows * Z; i++)
    g_assert_cmpfloat_with_epsilon (voxel_at (volume, i % X, i / X % rows, i / X / rows),
                                    ramp (i % X, i / X % rows % Y, i / X / rows), 0.01);
}

void
assert_ramp (const char *path, InkLayout layout, double slice_spacing)
{
  assert_tall_ramp (path, layout, slice_spacing, Y);
}

void
assert_refused (const char *path, InkLayout layout, const char *word, const char *other)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (read_as (path, layout, NULL, &error));
  test_assert_mentions (error, word, other, NULL);
}

GString *
with_number (GString *file, gsize at, guint64 bits, int size)
{
  g_autoptr (GString) number = g_string_new (NULL);

  append_number (number, bits, size, FALSE);
  return g_string_overwrite_len (file, at, number->str, size);
}
