/* Technical illustration: cool-to-warm shading and clean lines. */
#pragma once

#include "styles/ink-style.h"

extern const InkStyle ink_style_technical;
