/* Hatches the faces that a section has left on a mesh, each at another angle than its neighbors. */
#pragma once

#include "techniques/ink-technique.h"

extern const InkTechnique ink_technique_section_lines;

/* Its switch, for a style whose settings begin with InkCommonParams. */
#define INK_SECTION_LINES(Struct, member)                                                                              \
  { "section-lines",                                                                                                   \
    INK_BOOLEAN (Struct, member),                                                                                      \
    .initial = "true",                                                                                                 \
    .stage   = INK_STAGE_PEN,                                                                                          \
    .section = N_ ("Figure"),                                                                                          \
    .label   = N_ ("Hatch cut faces"),                                                                                 \
    .help    = N_ ("Rule the faces that a section has left on a mesh") }
