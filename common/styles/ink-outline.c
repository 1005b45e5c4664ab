#include "styles/ink-registry.h"
#include "techniques/figure/ink-callouts.h"
#include "techniques/figure/ink-guides.h"
#include "techniques/figure/ink-section-lines.h"
#include "techniques/ink-outlines.h"

typedef struct
{
  InkCommonParams common;
  InkFigureParams figure;
  gboolean        section_lines;
} Params;

/* clang-format off */
static const InkParam params_table[] = {
  { "ink", INK_COLOR (Params, common.ink), .initial = "#000000", .stage = INK_STAGE_PEN,
    .label = N_("Ink"), .help = N_("The color of the lines") },
  { "ring", INK_BOOLEAN (Params, common.ring), .initial = "false", .stage = INK_STAGE_ANALYZE, .section = N_("Edges and objects"),
    .label = N_("Ring the objects"),
    .help = N_("Close the outline of the chosen objects, also along the edges of others that stand before them") },

  INK_SECTION_LINES (Params, section_lines),
  { NULL },
};

static const InkPreset presets[] = {
  { "ink", N_("Ink"), "" },
  { "plain", N_("Plain"),
    "line-width=2.4 contour-width=1 border-width=1 intersection-width=1 crease-width=1 emphasis=0 wobble=0 taper=0 "
    "variation=0 width-by-distance=0 width-by-light=0 forms=false markings=false simplify=0" },
  { "comic", N_("Comic"),
    "line-width=5.2 contour-width=1.45 border-width=0.6 intersection-width=0.65 crease-width=0.45 emphasis=1 "
    "wobble=0.3 taper=0.95 variation=0.25 width-by-distance=0.8 width-by-light=0.8" },
  { "architect", N_("Architect"),
    "ink=#24262c paper=sketchbook line-width=1.9 contour-width=1.35 crease-width=0.7 shadows=true shadow-width=0.45 "
    "shadow-color=#6d7480 wobble=0.7 taper=0.65 variation=0.3 overshoot=13 passes=2 grain=0.3 width-by-light=0.3" },
  { "blueprint", N_("Blueprint"),
    "ink=#f2f7ff paper=sketchbook paper-color=#17468c line-width=2.2 contour-width=1.45 crease-width=0.55 "
    "crease-color=#b5d2f7 emphasis=0.5 wobble=0 taper=0 variation=0 width-by-distance=0.35 width-by-light=0" },
  { "quill", N_("Quill"),
    "ink=#3a2312 paper=laid paper-color=#f7efdc line-width=4 nib=0.8 wobble=0.8 taper=0.9 variation=0.3 "
    "width-by-light=0.25" },
  { "brush", N_("Brush"), "medium=brush paper=watercolor line-width=3.4 taper=1 variation=0.35 wobble=0.8 simplify=0.65" },
  { "marker", N_("Marker"), "medium=marker ink=#15213f taper=0.1 variation=0.1 overshoot=7 wobble=0.7 simplify=0.65" },
  { "highlight", N_("Highlight"),
    "ring=true paper=none ink=#dc2318 line-width=4.5 contour-width=1 border-width=1 intersection-width=1 crease-width=0.4 "
    "emphasis=0 wobble=0 taper=0 variation=0 width-by-distance=0 width-by-light=0 forms=false markings=false" },
  { NULL },
};
/* clang-format on */

static const Params fixed = { { .lines.darks = TRUE, .outlines.by_kind = TRUE } };

static const InkParamTable tables[] = { { params_table, 0 },
                                        { ink_callout_params, offsetof (Params, figure) },
                                        { ink_outline_params, 0 },
                                        INK_COMMON_TABLES,
                                        { NULL } };

const InkStyle ink_style_outline = {
  .schema        = { "outline", sizeof (Params), tables,
                     "line-width=3 wobble=0.5 variation=0.2 width-by-distance=0.6 width-by-light=0.45", presets, &fixed },
  .title         = N_ ("Outline"),
  .blurb         = N_ ("Draw the outlines of a render in pen and ink"),
  .steps = {
    { &ink_technique_section_lines, 0, "section-lines=true" },
    { &ink_technique_outlines },
    { &ink_technique_guides },
    { &ink_technique_callouts, offsetof (Params, figure) },
  },
  .main          = "objects except line-width simplify wobble medium ink paper",
  .roles         = INK_SHAPE_ROLES,
  .spare         = INK_SPARE_ROLES,
};
