/* A technique takes features and its settings, and gives marks. It knows no style. */
#pragma once

#include "drawing/ink-drawing.h"
#include "drawing/ink-pen.h"
#include "features/ink-features.h"
#include "output/ink-output.h"
#include "scene/ink-orbit.h"
#include "sources/passes/ink-decode.h"

typedef struct
{
  double width; /* Times the pen's. */
  InkRgb color; /* Black stands for the ink's. */
} InkKindParams;

/* How the lines of the graph are inked, which the techniques that keep clear of them must know too. */
typedef struct
{
  gboolean      drawn, by_kind; /* The second gives each kind a layer. */
  InkKindParams kinds[INK_N_EDGE_KINDS];
  double        emphasis;
} InkOutlineParams;

/* What all techniques of a style share. It is the first member of the style's parameters. */
typedef struct
{
  InkSceneParams   scene;
  InkLineParams    lines;
  InkOutlineParams outlines;
  InkPenParams     pen;
  InkOutputParams  output;
  InkRgb           ink;
  double           light_angle; /* Degrees, counterclockwise from the right. */
  int              seed;
  double           scale;
  int              paper; /* InkPaperKind */
  InkRgb           paper_color;
  gboolean         bilevel;
  char            *objects, *except; /* Object lists, or NULL. */
  gboolean         ring;             /* Their outlines are all theirs, whatever stands before them. */

} InkCommonParams;

/* What a drawing of some objects covers, as planes of 0 and 1. Its tones are made for the whole scene and then cut. */
typedef struct
{
  InkPlane *chosen;          /* Those objects. */
  InkPlane *owned, *painted; /* Where it draws lines, and all else. See ink_territory_find(). */
} InkCover;

/* What each step is given. A step may read only parameters of its own stage or an earlier one. */
typedef struct
{
  const InkScene        *scene;
  InkFeatures           *features;
  const InkCommonParams *common;
  gconstpointer          params; /* The technique's own. */
  const InkCover        *cover;  /* NULL for a drawing of everything. */
  gconstpointer          front;  /* The placement of a technique that stands before this one, or NULL. */
  float                  unit;   /* The user's unit of length, in the scene's pixels. */
  guint32                seed;   /* From the placing on. */
  float                  time;   /* For the pen. */
  const InkJob          *job;
  float                  resolution; /* The picture's pixels in an inch. */
} InkFrame;

/* Only ink() must be there. A step that is missing passes on the result of the one before. */
typedef struct
{
  /* Finds what it needs beside the features. */
  gpointer (*analyze) (const InkFrame *frame, GError **error);
  GDestroyNotify free_analysis;

  /* Decides where marks go. */
  gpointer (*place) (const InkFrame *frame, gconstpointer analysis);
  GDestroyNotify free_placement;

  /* Inks them, as layers of @drawing. */
  void (*ink) (const InkFrame *frame, gconstpointer placement, InkDrawing *drawing);

  /* Whether it can anchor its marks in these passes without the last frame. If this is missing, it always can. */
  gboolean (*is_stateless) (gconstpointer params, const InkSource *source);

  /* One that puts shapes of its own in place of some objects stands before the techniques under it. They get the
   * features of what is left, and their marks are clipped. */
  InkFeatures *(*behind) (gconstpointer analysis);
  InkMarks *(*clip) (const InkFrame *frame, gconstpointer placement, const InkMarks *marks);

  /* Such a one also sets @cover to 1 under its shapes. */
  void (*claim) (gconstpointer placement, InkPlane *cover);

  gboolean draws_lines; /* And not strokes that make a tone. A broad medium treats them differently. */
} InkTechnique;

/* How strongly a line at @at is drawn: by the mask, and not at all if it is another drawing's. */
static inline float
ink_frame_line_mask (const InkFrame *frame, InkVec at)
{
  return ink_scene_mask (frame->scene, at) * (frame->cover ? *ink_plane_under (frame->cover->owned, at) : 1);
}

/* The user's pen. */
InkPen ink_frame_pen (const InkFrame *frame);

/* In a shot, makes @pen's unsteadiness move with the objects, for lines that are found anew in each frame. */
void ink_frame_steady (const InkFrame *frame, InkPen *pen);

/* These take over @marks, and make a layer of them unless there are none: in the style's ink, or in white. */
void ink_frame_add_inked (const InkFrame *frame, InkDrawing *drawing, const char *label, InkMarks *marks);
void ink_frame_add_white (const InkFrame *frame, InkDrawing *drawing, const char *label, InkMarks *marks);
