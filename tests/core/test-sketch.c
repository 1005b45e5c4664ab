#include "features/lines/ink-edge-finder.h"
#include "support/ink-studio.h"

#define PLAIN "fill=none searching=0 wobble=0 overshoot=0 scale=0.5 "

static Studio
ball_on_wall (void)
{
  Studio studio = studio_ball (480, 270);

  studio.shapes[1] = (Shape) { SHAPE_BOX, { 0, 4, 0 }, { 50, 1, 50 }, BLUE };
  return studio;
}

static InkDrawing *
draw_ball (const char *preset, const char *settings)
{
  const Studio          studio = ball_on_wall ();
  g_autoptr (InkSource) source = studio_source (&studio, COLOR_AND_DEPTH);

  return test_draw ("sketch", source, preset, settings);
}

typedef struct
{
  guint  strokes;
  double stray, length, width; /* Root mean square distance from the ball's outline; means. */
} Measures;

static Measures
measure (const char *settings)
{
  const Studio           studio  = ball_on_wall ();
  g_autoptr (InkDrawing) drawing = draw_ball (NULL, settings);
  const InkMarks        *marks   = test_marks (drawing, "Lines");
  Measures               sum     = { marks->strokes->len };

  for (guint i = 0; i < marks->points->len; i++)
    {
      const InkPoint *point = &g_array_index (marks->points, InkPoint, i);

      sum.stray += ink_square (ink_vec_distance (point->at, (InkVec) { 240, 135 }) - studio_ball_radius (&studio)) /
                   marks->points->len;
      sum.width += point->width / marks->points->len;
    }
  for (guint i = 0; i < sum.strokes; i++)
    sum.length +=
        ink_points_length (ink_marks_points (marks, ink_marks_stroke (marks, i)), ink_marks_stroke (marks, i)->count) /
        sum.strokes;
  sum.stray = sqrt (sum.stray);
  return sum;
}

TEST ("density-is-the-share-of-edge-pixels")
{
  const Studio studio = ball_on_wall ();

  g_assert_cmpfloat_with_epsilon (measure (PLAIN "density=30").strokes, 0.3 * 2 * G_PI * studio_ball_radius (&studio),
                                  5);
  g_assert_cmpuint (measure (PLAIN "density=0").strokes, ==, 0);
}

/* The ball's rim lies at a distance of about 7 and the wall at about 10. */
TEST ("a-step-below-the-threshold-is-not-drawn")
{
  Studio studio = ball_on_wall ();

  studio.yaw = 5;

  g_autoptr (InkSource)  source = studio_source (&studio, COLOR_AND_DEPTH);
  g_autoptr (InkDrawing) below  = test_draw ("sketch", source, NULL, PLAIN "details=0 threshold=0.2");
  g_autoptr (InkDrawing) above  = test_draw ("sketch", source, NULL, PLAIN "details=0 threshold=3");

  g_assert_cmpuint (test_marks (below, "Lines")->strokes->len, >, 50);
  g_assert_cmpuint (test_marks (above, "Lines")->strokes->len, ==, 0);
}

/* A 3 x 3 mean adds a variance of 2/3 along each axis. */
TEST ("diffusion-spreads-the-starts")
{
  g_assert_cmpfloat_with_epsilon (measure (PLAIN "density=100 segments=1 force=0.1 diffusions=6").stray,
                                  sqrt (6 * 2 / 3.0), 0.2);
  g_assert_cmpfloat (measure (PLAIN "jitter=0 diffusions=0").stray, <, 0.3);
}

TEST ("segments-force-and-width-give-the-size")
{
  const Measures plain = measure (PLAIN "jitter=0 segments=10 force=6 taper=0 variation=0 line-width=5");

  /* Lengths vary from 0.5 to 1.4 times the usual one. */
  g_assert_cmpfloat_with_epsilon (plain.length, 0.95 * 10 * 6 * 0.5, 2);
  g_assert_cmpfloat_with_epsilon (plain.width, 5 * 0.5, 0.05);
}

TEST ("jitter-strays-and-forgiveness-lengthens")
{
  g_assert_cmpfloat (measure (PLAIN "diffusions=0 jitter=0.3").stray, >,
                     3 * measure (PLAIN "diffusions=0 jitter=0.03").stray);
  g_assert_cmpfloat (measure (PLAIN "jitter=0.6 force=10 segments=30 pull=0.1 forgiveness=10").length, >,
                     1.15 * measure (PLAIN "jitter=0.6 force=10 segments=30 pull=0.1 forgiveness=0").length);
}

TEST ("strokes-keep-the-nearer-color-at-any-jitter")
{
  g_autoptr (InkDrawing) drawing = draw_ball (NULL, PLAIN "jitter=0.8 diffusions=30");
  const InkMarks        *marks   = test_marks (drawing, "Lines");

  g_assert_cmpuint (marks->strokes->len, >, 50);
  for (guint i = 0; i < marks->strokes->len; i++)
    g_assert_cmpfloat (ink_marks_stroke (marks, i)->color.r, >, 3 * ink_marks_stroke (marks, i)->color.b);
}

static InkRgb
mean_around (const InkDrawing *drawing, InkVec at)
{
  const InkView      view   = { 1, { (int) at.x - 8, (int) at.y - 8, 16, 16 } };
  g_autofree guint8 *pixels = ink_raster_all (drawing, view, &test_job);
  InkRgb             mean   = { 0 };

  for (int i = 0; i < 256; i++)
    mean =
        ink_rgb_mix (mean, (InkRgb) { pixels[4 * i] / 255.0f, pixels[4 * i + 1] / 255.0f, pixels[4 * i + 2] / 255.0f },
                     1.0f / (i + 1));
  return mean;
}

TEST ("fills-keep-hue-shade-and-a-margin")
{
  const char *const fills[] = { "fill=scribble", "fill=wash" };

  for (gsize i = 0; i < G_N_ELEMENTS (fills); i++)
    {
      g_autoptr (InkDrawing) drawing = draw_ball (NULL, fills[i]);
      const InkRgb           lit     = mean_around (drawing, (InkVec) { 205, 95 }),
                   shaded            = mean_around (drawing, (InkVec) { 280, 180 });
      const InkRgb wall              = mean_around (drawing, (InkVec) { 100, 135 }),
                   corner            = mean_around (drawing, (InkVec) { 8, 8 });

      g_assert_cmpfloat (lit.r, >, lit.b + 0.15);
      g_assert_cmpfloat (wall.b, >, wall.r + 0.1);
      g_assert_cmpfloat (ink_rgb_luma (lit), >, ink_rgb_luma (shaded) + 0.15);
      g_assert_cmpfloat (ink_rgb_luma (corner), >, 0.9);
    }
}

/* The box has the floor's hue and meets it without a step, so that only the break in slope tells them apart. */
TEST ("a-thing-on-the-floor-is-not-floor")
{
  Studio studio = studio_still_life (480, 270);

  studio.shapes[1].color = ink_rgb_scale ((InkRgb) SAND, 0.6f);

  g_autoptr (InkSource) source = studio_source (&studio, COLOR_AND_DEPTH);
  g_autoptr (InkScene)  scene  = test_scene (source);
  g_autoptr (InkEdges)  edges  = ink_edges_find (scene, &(InkEdgeOptions) { .jump = 0.002f, .reach = 1 }, &test_job);
  g_autofree guint8    *zones  = ink_zones_find (scene, edges, &test_job);
  const InkVec          box    = studio_project (&studio, (Point) { 0.8, 0.3, 0 });

  g_assert_cmpint (zones[0], ==, INK_ZONE_BLANK);
  g_assert_cmpint (zones[260 * 480 + 20], ==, INK_ZONE_BACKDROP);
  g_assert_cmpint (zones[(int) box.y * 480 + (int) box.x], ==, INK_ZONE_SUBJECT);
}

TEST ("a-half-size-depth-layer-is-stretched")
{
  const Studio          studio = studio_ball (480, 270), half = studio_ball (240, 135);
  g_autoptr (InkSource) source = studio_source (&studio, INK_ROLE_BIT (INK_ROLE_COLOR));
  g_autoptr (InkPlane)  depth  = studio_pass (&half, INK_ROLE_DEPTH);

  /* Where File > Open as Layers puts it. */
  ink_source_set (source, (InkTag) { INK_ROLE_DEPTH }, "depth", depth, 120, 67);

  g_autoptr (InkDrawing) drawing = test_draw ("sketch", source, NULL, PLAIN "jitter=0 diffusions=0");
  const GArray          *points  = test_marks (drawing, "Lines")->points;

  g_assert_cmpuint (points->len, >, 100);
  for (guint i = 0; i < points->len; i++)
    g_assert_cmpfloat_with_epsilon (
        ink_vec_distance (ink_vec_scale (g_array_index (points, InkPoint, i).at, drawing->zoom), (InkVec) { 240, 135 }),
        studio_ball_radius (&studio), 1.5);
}
