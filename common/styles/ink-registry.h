/* All styles. Each becomes a procedure, a dialog and a section of the reference. */
#pragma once

#include "styles/ink-style.h"

/* Ends with NULL. */
extern const InkStyle *const ink_styles[];

/* The style called @name, or NULL. */
const InkStyle *ink_styles_find (const char *name);
