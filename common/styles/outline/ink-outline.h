/* A pure line drawing, each kind of line on a layer of its own. */
#pragma once

#include "styles/ink-style.h"

extern const InkStyle ink_style_outline;
