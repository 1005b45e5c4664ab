/* Strokes in flat arrays. A stroke of one point is a dot. Shared by reference, and not changed once shared. */
#pragma once

#include "base/ink-job.h"
#include "base/ink-math.h"

typedef struct
{
  InkVec at;
  float  width;
  float  pressure; /* 0..1 */
} InkPoint;

typedef enum
{
  INK_START_MEETS = 1, /* The line starts on another one, and so hardly tapers there. */
  INK_END_MEETS   = 2,
  INK_NO_ENDS     = 4, /* It is a loop. */
} InkEnds;

typedef struct
{
  guint    first, count;
  guint32  id; /* All of the stroke's randomness is hashed from this. */
  InkRgb   color;
  gboolean closed; /* Its last point repeats its first. */
  guint8   sort;   /* For whoever parts strokes into layers or pens later on. */

  /* For the pen. A line may come in pieces of one identity, which it then draws as if they were one. */
  float  before, after; /* The length of the line beyond this piece's ends. */
  guint8 ends;          /* InkEnds */

  /* In an animation, it carries the paper's tooth with it from this point. */
  gboolean anchored;
  InkVec   anchor;
  float    faded; /* How far it has yet to appear, 0..1. */
} InkStroke;

typedef struct
{
  GArray *points;  /* InkPoint */
  GArray *strokes; /* InkStroke */
} InkMarks;

InkMarks *ink_marks_new (void);
InkMarks *ink_marks_ref (const InkMarks *marks);
void      ink_marks_unref (InkMarks *marks);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkMarks, ink_marks_unref)

/* Adds a stroke like @stroke, whose first and count are ignored. Without points it adds nothing. */
void ink_marks_add (InkMarks *marks, InkStroke stroke, const InkPoint *points, guint count);

/* Adds all strokes of @more. */
void ink_marks_append (InkMarks *marks, const InkMarks *more);

/* Gives all strokes one color. */
void ink_marks_paint (InkMarks *marks, InkRgb color);

/* Adds the strokes of item @index to @marks. */
typedef void (*InkMarksFunc) (InkMarks *marks, guint index, gconstpointer data);

/* Calls @func for @count items on the job's threads, and gathers their strokes in the items' order. */
InkMarks *ink_marks_build (guint count, InkMarksFunc func, gconstpointer data, const InkJob *job);

InkMarks *ink_marks_copy (const InkMarks *marks);

/* A copy whose places are multiplied by @scale and then moved by @shift, and whose widths grow as its heights do. */
InkMarks *ink_marks_scaled (const InkMarks *marks, InkVec scale, InkVec shift);

typedef gboolean (*InkPlaceTest) (gconstpointer data, InkVec at);

/* The pieces of @marks whose center lines pass @test, which is asked at each point and at least every @step. */
InkMarks *ink_marks_cut (const InkMarks *marks, InkPlaceTest test, gconstpointer data, float step);

static inline const InkStroke *
ink_marks_stroke (const InkMarks *marks, guint index)
{
  return &g_array_index (marks->strokes, InkStroke, index);
}

static inline const InkPoint *
ink_marks_points (const InkMarks *marks, const InkStroke *stroke)
{
  return &g_array_index (marks->points, InkPoint, stroke->first);
}

static inline InkPoint
ink_point_mix (InkPoint a, InkPoint b, float t)
{
  return (InkPoint) { ink_vec_mix (a.at, b.at, t), ink_mix (a.width, b.width, t), ink_mix (a.pressure, b.pressure, t) };
}

/* An empty GArray of InkPoint. */
GArray *ink_points_new (void);

/* Appends a smooth curve through @points to @out, with points about @step apart. */
void ink_points_round (GArray *out, const InkPoint *points, guint count, float step);

/* Blurs @values, one for each point, along the line by about @sigma. */
void ink_points_smooth (const InkPoint *points, float *values, guint count, gboolean closed, float sigma);

float ink_points_length (const InkPoint *points, guint count);
