/* Colors a picture in with pencils: patches of quick strokes that follow the form, in several layers. */
#pragma once

#include "techniques/fill/ink-fill.h"

/* Takes InkFillParams, and needs a color pass. */
extern const InkTechnique ink_technique_scribble;
