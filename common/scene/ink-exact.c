#include "scene/ink-exact.h"

#include "base/ink-random.h"
#include "base/ink-survey.h"

#define VERSION 1
#define TYPE "(uua(iiyy))"

/* Positions are stored in these parts of a pixel. */
#define FINENESS 256.0f

GArray *
ink_exact_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (InkExactPoint));
}

/* The size, and where the depth rises from one surveyed pixel to the next. A change of precision between the
 * floating-point kinds leaves that as it is; scaling, cropping, flipping and turning do not. */
static guint32
mark_of (const InkPlane *depth)
{
  const int step = ink_survey_step (depth->width, depth->height, 5000);
  guint32   mark = ink_hash (depth->width, depth->height);

  for (int y = 0; y < depth->height; y += step)
    for (int x = step; x < depth->width; x += step)
      mark = ink_hash (mark, *ink_plane_at (depth, x, y) > 1.0137f * *ink_plane_at (depth, x - step, y));
  return mark;
}

/* Takes over @value. Stored numbers are little-endian. */
static GVariant *
in_stored_order (GVariant *value)
{
  g_autoptr (GVariant) given = g_variant_ref_sink (value);

  return G_BYTE_ORDER == G_LITTLE_ENDIAN ? g_steal_pointer (&given) : g_variant_byteswap (given);
}

typedef struct
{
  gint32 x, y;
  guint8 flags, angle;
} Stored;

GBytes *
ink_exact_store (const GArray *exact, const InkPlane *depth)
{
  g_autofree Stored *stored = g_new0 (Stored, exact->len + 1);

  for (guint i = 0; i < exact->len; i++)
    {
      const InkExactPoint *point = &g_array_index (exact, InkExactPoint, i);

      stored[i].x     = lroundf (point->at.x * FINENESS);
      stored[i].y     = lroundf (point->at.y * FINENESS);
      stored[i].flags = point->flags;
      stored[i].angle = point->angle;
    }

  g_autoptr (GVariant) whole = in_stored_order (
      g_variant_new ("(uu@a(iiyy))", VERSION, mark_of (depth),
                     g_variant_new_fixed_array (G_VARIANT_TYPE ("(iiyy)"), stored, exact->len, sizeof (Stored))));

  return g_variant_get_data_as_bytes (whole);
}

GArray *
ink_exact_load (GBytes *bytes, const InkPlane *depth)
{
  g_autoptr (GVariant) whole = in_stored_order (g_variant_new_from_bytes (G_VARIANT_TYPE (TYPE), bytes, FALSE));
  g_autoptr (GVariant) list  = NULL;
  guint32              version, mark;
  gsize                count;

  g_variant_get (whole, "(uu@a(iiyy))", &version, &mark, &list);
  if (version != VERSION || mark != mark_of (depth))
    return NULL;

  const Stored *stored = g_variant_get_fixed_array (list, &count, sizeof (Stored));
  GArray       *exact  = ink_exact_new ();

  for (gsize i = 0; i < count; i++)
    g_array_append_val (exact, ((InkExactPoint) { { ink_clamp (stored[i].x / FINENESS, 0, depth->width),
                                                    ink_clamp (stored[i].y / FINENESS, 0, depth->height) },
                                                  stored[i].flags,
                                                  stored[i].angle }));
  return exact;
}
