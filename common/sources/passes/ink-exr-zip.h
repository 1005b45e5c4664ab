/* A faster step for OpenEXR's decoder. Debian's build of it undoes the predictor of ZIP chunks byte by byte, which
 * takes as long as inflating them. */
#pragma once

#include <openexr.h>

/* Call it once the default routines are chosen. A chunk of any other codec is left to them. */
void ink_exr_speed_up_zip (exr_decode_pipeline_t *decoder);
