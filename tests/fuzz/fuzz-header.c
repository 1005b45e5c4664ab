/* A header, which is read as MetaImage, as .dat and as a color table. What follows a form feed is the file "own.raw"
 * beside it. */
#include "ink-fuzz.h"

#include "sources/volume/ink-color-table.h"
#include "sources/volume/ink-dat.h"
#include "sources/volume/ink-header.h"
#include "sources/volume/ink-metaimage.h"

static void
check_reader (InkVolume *(*read) (const InkReading *, GError **), const char *path)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError)    error    = NULL;
  g_autoptr (InkVolume) volume =
      read (&(InkReading) { path, "scan", &(InkLayout) { { 0 } }, warnings, &fuzz_job }, &error);

  fuzz_check_outcome (volume != NULL, error);
  if (volume)
    fuzz_check_volume (volume);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  const guint8      *feed   = memchr (data, '\f', size);
  const gsize        length = feed ? (gsize) (feed - data) : size, skipped = length + (feed != NULL);
  g_autofree char   *text  = g_memdup2 (data, length);
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, length);

  /* A header must not lead out of its folder. */
  for (gsize i = 0; i < length; i++)
    if (text[i] == '/' || text[i] == '\\')
      text[i] = '_';

  /* The sanitizer guards the end of these bytes, but not that of a mapped file. */
  g_autoptr (InkHeader) header = ink_header_parse (bytes, "elementdatafile");
  g_autofree char      *path   = fuzz_write_file ("scan.dat", text, length);
  g_autofree char      *own    = fuzz_write_file ("own.raw", data + skipped, size - skipped);
  g_autofree char      *found  = ink_dat_find (own, NULL);

  g_assert_cmpuint (header->length, <=, length);
  g_assert_true (! found || g_str_equal (found, path));
  g_free (fuzz_write_file ("s.01", "abcdefghijkl", 12));
  g_free (fuzz_write_file ("s.02", "mnopqrstuvwx", 12));
  check_reader (ink_metaimage_read, path);
  check_reader (ink_dat_read, path);

  g_autoptr (GError)     error  = NULL;
  g_autoptr (GHashTable) colors = ink_color_table_read (path, &error);

  fuzz_check_outcome (colors != NULL, error);

  return 0;
}
