/* All styles. Each becomes a procedure, a dialog and a section of the reference. */
#pragma once

#include "styles/ink-style.h"

extern const InkStyle ink_style_sketch, ink_style_outline, ink_style_hatch, ink_style_technical, ink_style_foliage,
    ink_style_comic, ink_style_stipple;

/* Ends with NULL. */
extern const InkStyle *const ink_styles[];

/* The style called @name, or NULL. */
const InkStyle *ink_styles_find (const char *name);
