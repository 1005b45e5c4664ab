#include "scene/ink-attached-list.h"

#include "base/ink-little-endian.h"
#include "base/ink-random.h"
#include "base/ink-survey.h"

#define VERSION 1

/* The size, and where the depth rises from one surveyed pixel to the next. A change of precision between the
 * floating-point kinds leaves that as it is; scaling, cropping, flipping and turning do not. */
InkDepthMark
ink_depth_mark (const InkPlane *depth)
{
  const int step = ink_survey_step (depth->width, depth->height, 5000);
  guint32   mark = ink_hash (depth->width, depth->height);

  for (int y = 0; y < depth->height; y += step)
    for (int x = step; x < depth->width; x += step)
      mark = ink_hash (mark, *ink_plane_at (depth, x, y) > 1.0137f * *ink_plane_at (depth, x - step, y));
  return (InkDepthMark) { mark, depth->width, depth->height };
}

GBytes *
ink_attached_list_store (const char *type, gconstpointer items, gsize count, gsize size, const InkPlane *depth)
{
  g_autoptr (GVariant) whole =
      ink_little_endian (g_variant_new ("(uu@*)", VERSION, ink_depth_mark (depth).hash,
                                        g_variant_new_fixed_array (G_VARIANT_TYPE (type), items, count, size)));

  return g_variant_get_data_as_bytes (whole);
}

GVariant *
ink_attached_list_load (const char *type, GBytes *bytes, InkDepthMark mark)
{
  g_autofree char     *form  = g_strdup_printf ("(uua%s)", type);
  g_autoptr (GVariant) whole = ink_little_endian (g_variant_new_from_bytes (G_VARIANT_TYPE (form), bytes, FALSE));
  g_autoptr (GVariant) list  = NULL;
  guint32              version, hash;

  g_variant_get (whole, "(uu@*)", &version, &hash, &list);
  return version == VERSION && hash == mark.hash ? g_steal_pointer (&list) : NULL;
}
