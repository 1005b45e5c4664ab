#include "image/ink-format.h"

#include <math.h>

gboolean
ink_format_is_linear (const Babl *format)
{
  return (babl_get_model_flags (format) & BABL_MODEL_FLAG_LINEAR) != 0;
}

gboolean
ink_format_is_gray (const Babl *format)
{
  return (babl_get_model_flags (format) & BABL_MODEL_FLAG_GRAY) != 0;
}

gboolean
ink_format_has_type (const Babl *format, const char *type)
{
  return babl_format_get_type (format, 0) == babl_type (type);
}

gboolean
ink_format_has_usual_type (const Babl *format)
{
  return ink_format_has_type (format, "u8") || ink_format_has_type (format, "u16") ||
         ink_format_has_type (format, "float");
}

gboolean
ink_format_is_srgb (const Babl *format)
{
  const Babl *space = babl_format_get_space (format), *srgb = babl_space ("sRGB"), *curves[2];
  double      primaries[2][6];
  double      distance = 0;

  for (int i = 0; i < 2; i++)
    babl_space_get (i ? srgb : space, NULL, NULL, &primaries[i][0], &primaries[i][1], &primaries[i][2],
                    &primaries[i][3], &primaries[i][4], &primaries[i][5], &curves[i], NULL, NULL);
  for (int i = 0; i < 6; i++)
    distance += fabs (primaries[0][i] - primaries[1][i]);
  return (distance < 0.002 || ink_format_is_gray (format)) && (ink_format_is_linear (format) || curves[0] == curves[1]);
}

const Babl *
ink_format_as_floats (const Babl *format)
{
  const char      *model = babl_get_name (babl_format_get_model (format));
  g_autofree char *name  = g_strdup_printf ("%.*s float", (int) strcspn (model, "- "), model);

  return babl_format_with_space (name, format);
}
