/* Pen and ink: outlines, and hatching or dots that follow the form. */
#pragma once

#include "styles/ink-style.h"

extern const InkStyle ink_style_hatch;
