/* Passes that are worked out from a render's others, for the user to see. */
#pragma once

#include "sources/passes/ink-render.h"

/* Adds normals in camera space, and regions if there is no ID pass, as far as the other passes allow. */
void ink_render_derive (InkRender *render, const InkRenderParams *params, const InkJob *job);
