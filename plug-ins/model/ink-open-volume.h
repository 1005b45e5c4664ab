/* File > Open Volume, which makes a stipple drawing. */
#pragma once

#include "model/ink-model.h"

extern const InkModelKind ink_model_volume;
