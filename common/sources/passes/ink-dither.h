/* Through what is half transparent, or finer than the pixels, a path tracer's depth is that of the near surface at some
 * pixels and that of the far one at others, by chance. */
#pragma once

#include "scene/ink-scene.h"

/* Gives all pixels in such places the near surface's depth and ID, the mean of the normals and no material. If it is
 * all but clear, they get the far one's depth and ID. With @only_veils, that is done only to what is named as glass. */
void ink_dither_mend (InkScene *scene, gboolean only_veils, const InkJob *job);
