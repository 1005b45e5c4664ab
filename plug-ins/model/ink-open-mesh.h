/* File > Open Mesh. */
#pragma once

#include "model/ink-model.h"

extern const InkModelKind ink_model_mesh;
