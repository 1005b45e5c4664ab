/* A tiny ray tracer, so that tests have passes whose right answers are known from geometry. The world has z up. */
#pragma once

#include "drawing/ink-raster.h"
#include "styles/ink-pipeline.h"
#include "support/ink-test.h"

typedef struct
{
  double x, y, z;
} Point;

typedef enum
{
  SHAPE_END,
  SHAPE_BALL, /* Of radius size.x. */
  SHAPE_BOX,  /* Reaching size to either side. */
} ShapeKind;

typedef struct
{
  ShapeKind kind;
  Point     center, size;
  InkRgb    color;
} Shape;

/* The camera looks at the origin from @distance, turned by @yaw about z from the negative y axis and raised by @pitch.
 */
typedef struct
{
  int      width, height;
  double   focal; /* Pixels; for an orthographic camera, pixels for each unit times the distance. */
  double   distance, yaw, pitch;
  gboolean orthographic;
  Shape    shapes[8]; /* IDs count from 1. */
} Studio;

#define RED { 0.85f, 0.15f, 0.12f }
#define BLUE { 0.15f, 0.3f, 0.85f }
#define SAND { 0.85f, 0.78f, 0.62f }

/* A red ball in front of a blue box, on a floor. */
Studio studio_still_life (int width, int height);

/* One red ball of radius 1, in the middle. */
Studio studio_ball (int width, int height);

/* The radius in pixels of the outline of studio_ball(). */
double studio_ball_radius (const Studio *studio);

/* As Cycles writes them: planar depth with 1e10 for background, world normals, anti-aliased color on transparency. */
InkPlane *studio_pass (const Studio *studio, InkRole role);

/* A source with the passes in @roles. */
InkSource *studio_source (const Studio *studio, guint roles);

/* The camera's right, up and backward directions in the world. */
void studio_axes (const Studio *studio, Point axes[3]);

InkVec studio_project (const Studio *studio, Point point);

/* Planar depth, stored in @encoding over the range @near to @far with black near, in @levels steps or 0 for none. */
InkPlane *studio_encode_depth (const Studio *studio, InkDepthEncoding encoding, double near, double far, int levels);

#define COLOR_AND_DEPTH (INK_ROLE_BIT (INK_ROLE_COLOR) | INK_ROLE_BIT (INK_ROLE_DEPTH))
#define ALL_PASSES (COLOR_AND_DEPTH | INK_ROLE_BIT (INK_ROLE_NORMAL) | INK_ROLE_BIT (INK_ROLE_ID))

extern const InkJob test_job;

/* These assert that they succeed. */
InkSettings *test_settings (const char *style, const char *preset, const char *text);
InkDrawing  *test_draw (const char *style, const InkSource *source, const char *preset, const char *text);
InkScene    *test_scene (const InkSource *source);

/* The marks of the layer called @label, which must exist. */
const InkMarks *test_marks (const InkDrawing *drawing, const char *label);

GBytes *test_pixels (const InkDrawing *drawing, int threads);

/* Asserts that @error's message holds each of the words that follow. */
void test_assert_mentions (const GError *error, ...) G_GNUC_NULL_TERMINATED;

/* The path of a file of the project. */
char *test_project_file (const char *relative);

/* Writes a file in a folder that lasts for one test, and returns its path. */
char *test_write_file (const char *name, gconstpointer data, gsize size);
