/* Numbers that Inkpass stores in binary are little-endian. */
#pragma once

#include <glib.h>

/* Takes over @value, and turns it to or from that order. */
static inline GVariant *
ink_little_endian (GVariant *value)
{
  g_autoptr (GVariant) given = g_variant_ref_sink (value);

  return G_BYTE_ORDER == G_LITTLE_ENDIAN ? g_steal_pointer (&given) : g_variant_byteswap (given);
}
