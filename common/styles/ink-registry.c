#include "styles/ink-registry.h"

const InkStyle *const ink_styles[] = {
  &ink_style_sketch,  &ink_style_outline, &ink_style_hatch,   &ink_style_technical,
  &ink_style_foliage, &ink_style_comic,   &ink_style_stipple, NULL,
};

const InkStyle *
ink_styles_find (const char *name)
{
  for (const InkStyle *const *style = ink_styles; *style; style++)
    if (g_str_equal ((*style)->schema.name, name))
      return *style;
  return NULL;
}
