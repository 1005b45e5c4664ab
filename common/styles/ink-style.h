/* A style is a parameter table, presets, and a short list of techniques. */
#pragma once

#include "settings/ink-settings.h"
#include "sources/ink-viewer.h"
#include "techniques/ink-technique.h"

extern const InkParam ink_common_params[], ink_subject_params[];

/* For the end of a style's list of tables; and the same for a style that draws passes. */
/* clang-format off */
#define INK_PAGE_TABLES                                    \
  { ink_pen_params, offsetof (InkCommonParams, pen) },     \
  { ink_common_params, 0 },                                \
  { ink_output_params, offsetof (InkCommonParams, output) }, \
  { ink_plot_params, offsetof (InkCommonParams, output) }
#define INK_COMMON_TABLES                                  \
  { ink_subject_params, 0 },                               \
  INK_PAGE_TABLES,                                         \
  { ink_scene_params, offsetof (InkCommonParams, scene) }, \
  { ink_lens_params, offsetof (InkCommonParams, scene.lens) }
/* clang-format on */

/* The passes that every style reads. */
#define INK_SHAPE_ROLES                                                                                                \
  (INK_ROLE_BIT (INK_ROLE_COLOR) | INK_ROLE_BIT (INK_ROLE_DEPTH) | INK_ROLE_BIT (INK_ROLE_NORMAL) |                    \
   INK_ROLE_BIT (INK_ROLE_ID) | INK_ROLE_BIT (INK_ROLE_MASK) | INK_ROLE_BIT (INK_ROLE_ALBEDO) |                        \
   INK_ROLE_BIT (INK_ROLE_MATERIAL) | INK_ROLE_BIT (INK_ROLE_UV))

/* Of those, the ones that add nothing to the lines where there is depth. */
#define INK_SPARE_ROLES INK_ROLE_BIT (INK_ROLE_UV)

#define INK_MOST_STEPS 8

typedef struct
{
  const InkTechnique *technique;
  gsize               params;  /* Where the technique's own lie in the style's. */
  const char         *only_if; /* As in InkParam; or NULL. */

} InkStep;

typedef struct
{
  InkSchema   schema;
  const char *title, *blurb;         /* Not yet translated. */
  InkStep     steps[INK_MOST_STEPS]; /* From the paper up. */
  const char *main;                  /* The few settings that its dialog shows first, with spaces between them. */

  guint roles; /* INK_ROLE_BIT() of each pass that it reads. */
  guint needs; /* The same, of those that it cannot do without. */
  guint spare; /* The same, of those that are not read beside depth. */

  /* A style that draws a model has these in place of roles: its viewer, and where that one's parameters lie. */
  const InkViewer *viewer;
  gsize            orbit;
} InkStyle;

/* The size of the picture that a style draws. */
InkRect ink_style_frame (const InkStyle *style, const InkSource *source, gconstpointer params);

/* The user's unit of length, in the pixels of a scene for a picture of @size, each of which spans @zoom of those. */
float ink_style_unit (const InkCommonParams *params, InkRect size, float zoom);

/* Whether @settings have this step drawn. */
gboolean ink_step_applies (const InkStep *step, const InkSettings *settings);

/* Whether all its marks can be anchored in these passes without the last frame. */
gboolean ink_style_is_stateless (const InkStyle *style, const InkSettings *settings, const InkSource *source);
