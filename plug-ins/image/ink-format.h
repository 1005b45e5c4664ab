/* What kind of pixels one of babl's formats holds. */
#pragma once

#include <libgimp/gimp.h>

gboolean ink_format_is_linear (const Babl *format);
gboolean ink_format_is_gray (const Babl *format);

/* Such as "u8". The usual ones are that, "u16" and "float". */
gboolean ink_format_has_type (const Babl *format, const char *type);
gboolean ink_format_has_usual_type (const Babl *format);

/* Whether it holds sRGB's colors, either linear or on sRGB's curve. */
gboolean ink_format_is_srgb (const Babl *format);

/* Its own model, curve and space, as floats. */
const Babl *ink_format_as_floats (const Babl *format);
