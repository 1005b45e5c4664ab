#include "scene/ink-lens.h"

const InkChoice ink_projection_choices[] = {
  { "auto", N_ ("Automatic") },
  { "perspective", N_ ("Perspective") },
  { "orthographic", N_ ("Orthographic") },
  { NULL },
};

/* clang-format off */
const InkParam ink_lens_params[] = {
  { "projection", INK_CHOICE (InkLens, projection, ink_projection_choices), .initial = "auto",
    .stage = INK_STAGE_SCENE, .per_picture = TRUE, .section = N_("Passes"), .label = N_("Camera"),
    .help = N_("The kind of camera that the render was made with") },
  { "focal-length", INK_DOUBLE (InkLens, focal_length), .initial = "0", .legal = { 0, INK_LONGEST_LENS },
    .slider = { 0, 200 }, .stage = INK_STAGE_SCENE, .per_picture = TRUE, .only_if = "projection=auto|perspective",
    .section = N_("Passes"), .label = N_("Focal length"),
    .help = N_("The camera’s lens in millimeters, for a 36 mm sensor. At 0 it is worked out from the passes") },
  { NULL },
};
/* clang-format on */
