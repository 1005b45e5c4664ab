/* A mesh file, which is taken for each of the text formats. */
#include "ink-fuzz.h"

#include "sources/mesh/ink-mesh-text.h"

static gsize
count_lines (GBytes *bytes)
{
  const char *text  = g_bytes_get_data (bytes, NULL);
  gsize       lines = 0;

  for (gsize i = 0; i < g_bytes_get_size (bytes); i++)
    lines += text[i] == '\n';
  return lines;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  static const char *const extensions[] = { "obj", "stl", "ply" };
  g_autoptr (GBytes)       file         = g_bytes_new (data, size);

  /* An empty file is refused before its text is looked at. */
  for (gsize i = 0; size > 0 && i < G_N_ELEMENTS (extensions); i++)
    if (! ink_mesh_text_is_cut (file, extensions[i]))
      {
        g_autoptr (GBytes) shifted = ink_mesh_text_shift (file, extensions[i], (InkVec3) { 500000, -4e6, 0.25 });
        g_autoptr (GBytes) again   = shifted ? ink_mesh_text_shift (shifted, extensions[i], (InkVec3) { 0 }) : NULL;

        g_assert_true (! shifted || count_lines (shifted) == count_lines (file));
        g_assert_true (! again || g_bytes_equal (again, shifted));
      }
  return 0;
}
