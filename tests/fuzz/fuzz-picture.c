/* A picture file, which is read as passes, and a TIFF also as a scan. Libraries unpack it into buffers of ours. */
#include "ink-fuzz.h"

#include "sources/passes/ink-render-files.h"
#include "sources/volume/ink-volume-file.h"

#include <glib/gstdio.h>

static void
check_passes (const char *path)
{
  g_autoptr (InkRender) render = ink_render_new ();
  g_autoptr (GError)    error  = NULL;
  const gboolean        is_read =
      ink_render_add_file (render, path, &(InkRenderReader) { G_MAXUINT, NULL, &fuzz_job }, &error);

  fuzz_check_outcome (is_read, error);
  g_assert_cmpint (render->passes->len > 0, ==, is_read);
}

static void
check_scan (const char *path)
{
  g_autoptr (GError)    error  = NULL;
  g_autoptr (InkVolume) volume = ink_volume_read (path, &(InkLayout) { { 0 } }, NULL, &fuzz_job, &error);

  fuzz_check_outcome (volume != NULL, error);
  if (volume)
    fuzz_check_volume (volume);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  const gboolean   is_tiff = size > 0 && (data[0] == 'I' || data[0] == 'M');
  g_autofree char *path    = fuzz_write_file (is_tiff                      ? "shot.tif"
                                              : size > 0 && data[0] == 'v' ? "shot.exr"
                                                                           : "shot.png",
                                           data, size);

  check_passes (path);
  if (is_tiff)
    check_scan (path);
  g_remove (path);
  return 0;
}
