/* What a style is: a parameter table and three steps from a scene to a drawing. */
#pragma once

#include "drawing/ink-drawing.h"
#include "drawing/ink-pen.h"
#include "output/ink-output.h"
#include "scene/ink-orbit.h"
#include "scene/ink-scene.h"
#include "settings/ink-settings.h"

/* The first member of every style's parameters. */
typedef struct
{
  InkSceneParams  scene;
  InkPenParams    pen;
  InkOutputParams output;
  double          light_angle; /* Degrees, counterclockwise from the right. */
  int             seed;
  double          scale;
  int             paper; /* InkPaperKind */
  InkRgb          paper_color;
} InkCommonParams;

extern const InkParam ink_common_params[];

/* For the end of a style's list of tables. */
/* clang-format off */
#define INK_COMMON_TABLES                                  \
  { ink_pen_params, offsetof (InkCommonParams, pen) },     \
  { ink_common_params, 0 },                                \
  { ink_output_params, offsetof (InkCommonParams, output) }, \
  { ink_scene_params, offsetof (InkCommonParams, scene) }, \
  { ink_lens_params, offsetof (InkCommonParams, scene.lens) }
/* clang-format on */

/* The passes that every style reads. */
#define INK_SHAPE_ROLES                                                                                                \
  (INK_ROLE_BIT (INK_ROLE_COLOR) | INK_ROLE_BIT (INK_ROLE_DEPTH) | INK_ROLE_BIT (INK_ROLE_NORMAL) |                    \
   INK_ROLE_BIT (INK_ROLE_ID) | INK_ROLE_BIT (INK_ROLE_MASK))

/* What each step is given. A step may read only parameters of its own stage or an earlier one. */
typedef struct
{
  InkScene     *scene;
  gconstpointer params; /* The style's own struct. */
  float         unit;   /* The user's unit of length, in the scene's pixels. */
  guint32       seed;   /* From the placing on. */
  float         time;   /* For the pen. */
  const InkJob *job;

  /* For a style that draws a model, and so has no scene. */
  const InkSource *source;
  gpointer         prepared;
} InkFrame;

typedef struct
{
  InkSchema   schema;
  const char *title, *blurb; /* Not yet translated. */
  guint       roles;         /* INK_ROLE_BIT() of each pass that it reads. */
  guint       needs;         /* The same, of those that it cannot do without. */
  guint
      spare; /* The same, of those that only make up for coarse depth, and are not read beside floating-point depth. */

  /* Whether it can anchor its marks in these passes without the last frame; NULL if it always can. */
  gboolean (*is_stateless) (gconstpointer params, const InkSource *source);

  /* A style that draws a source's model has its InkOrbitParams at this offset, which is else 0. In place of a scene it
   * may prepare what holds for every view. */
  gsize orbit;
  gpointer (*prepare) (const InkFrame *frame, GError **error);
  GDestroyNotify free_prepared;

  /* Finds what there is to draw. */
  gpointer (*analyze) (const InkFrame *frame, GError **error);
  GDestroyNotify free_analysis;
  /* Decides where marks go. Without this step, the analysis serves as the placement. */
  gpointer (*place) (const InkFrame *frame, gconstpointer analysis);
  GDestroyNotify free_placement;
  /* Inks them, as layers of @drawing. */
  void (*ink) (const InkFrame *frame, gconstpointer placement, InkDrawing *drawing);
} InkStyle;

/* The size of the picture that a style draws. */
InkRect ink_style_frame (const InkStyle *style, const InkSource *source, gconstpointer params);

/* The user's unit of length, in the pixels of a scene for a picture of @size, each of which spans @zoom of those. */
float ink_style_unit (const InkCommonParams *params, InkRect size, float zoom);

/* Toward the user's light, on the page. */
static inline InkVec
ink_frame_light (const InkFrame *frame)
{
  return ink_vec_turn ((InkVec) { 1, 0 }, -((const InkCommonParams *) frame->params)->light_angle * INK_DEGREE);
}

/* The user's pen. */
InkPen ink_frame_pen (const InkFrame *frame);

/* In a shot, makes @pen's unsteadiness move with the objects, for lines that are found anew in each frame. */
void ink_frame_steady (const InkFrame *frame, InkPen *pen);
