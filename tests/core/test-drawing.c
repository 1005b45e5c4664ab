#include "support/ink-studio.h"

#define BLACK { 0, 0, 0 }

static InkDrawing *
drawing_of (const InkMarks *marks)
{
  InkDrawing *drawing = ink_drawing_new (200, 150, 1, (InkPaper) { INK_PAPER_NONE, .unit = 1 }, NULL);

  ink_drawing_add_marks (drawing, "Lines", marks, (InkMedium) { 0 });
  return drawing;
}

/* In the picture's pixels. */
static double
inked_area (const InkMarks *marks, float zoom)
{
  g_autoptr (InkDrawing) drawing = drawing_of (marks);
  const InkView          view    = ink_view_whole (drawing, zoom);
  g_autofree guint8     *pixels  = ink_raster_all (drawing, view, &test_job);
  double                 sum     = 0;

  for (int i = 0; i < view.rect.width * view.rect.height; i++)
    sum += pixels[4 * i + 3] / 255.0;
  return sum / (zoom * zoom);
}

/* 150 pixels long. */
static InkMarks *
slanted_line (float width)
{
  InkMarks *marks = ink_marks_new ();
  InkPoint  points[151];

  for (int i = 0; i <= 150; i++)
    points[i] = (InkPoint) { { 30.3f + 0.8f * i, 20.7f + 0.6f * i }, width, 1 };
  ink_marks_add (marks, (InkStroke) { .color = BLACK }, points, G_N_ELEMENTS (points));
  return marks;
}

TEST ("a-stroke-covers-its-area-at-any-zoom")
{
  const float widths[] = { 0.3f, 1.5f, 9 }, zooms[] = { 0.5f, 1, 3 };

  for (int w = 0; w < 3; w++)
    for (int z = 0; z < 3; z++)
      {
        g_autoptr (InkMarks) line = slanted_line (widths[w]);
        const double         area = 150 * widths[w] + G_PI * widths[w] * widths[w] / 4;

        g_assert_cmpfloat_with_epsilon (inked_area (line, zooms[z]) / area, 1, 0.03);
      }
}

TEST ("a-rectangle-has-the-pixels-of-the-whole")
{
  const Studio          studio    = studio_still_life (320, 180);
  g_autoptr (InkSource) source    = studio_source (&studio, COLOR_AND_DEPTH);
  const char *const     presets[] = { "pencil", "watercolor" };

  for (gsize p = 0; p < G_N_ELEMENTS (presets); p++)
    {
      g_autoptr (InkDrawing) drawing = test_draw ("sketch", source, presets[p], "scale=1");
      const InkView          whole = ink_view_whole (drawing, 2), part = { 2, { 213, 101, 150, 77 } };
      g_autofree guint8     *all  = ink_raster_all (drawing, whole, &test_job);
      g_autofree guint8     *some = ink_raster_all (drawing, part, &test_job);

      for (int y = 0; y < part.rect.height; y++)
        g_assert_cmpmem (some + 4 * y * part.rect.width, 4 * part.rect.width,
                         all + 4 * ((y + part.rect.y) * whole.rect.width + part.rect.x), 4 * part.rect.width);
    }
}

static InkMarks *
penned (InkPenParams params)
{
  g_autoptr (InkMarks) line = slanted_line (1);

  params.width   = 4;
  params.opacity = 1;
  params.passes  = MAX (params.passes, 1);
  return ink_pen_draw (&(InkPen) { params, 1 }, line, &test_job);
}

TEST ("a-stroke-tapers-and-overshoots")
{
  g_autoptr (InkMarks) marks  = penned ((InkPenParams) { .taper = 1, .overshoot = 10 });
  const InkStroke     *stroke = ink_marks_stroke (marks, 0);
  const InkPoint      *points = ink_marks_points (marks, stroke);

  g_assert_cmpfloat (points[0].width, <, 0.6);
  g_assert_cmpfloat (points[stroke->count - 1].width, <, 0.6);
  g_assert_cmpfloat_with_epsilon (points[stroke->count * 2 / 5].width, 4, 0.1);
  g_assert_cmpfloat_with_epsilon (ink_points_length (points, stroke->count), 161, 9.1);
}

TEST ("wobble-is-sideways-and-bounded")
{
  g_autoptr (InkMarks) marks = penned ((InkPenParams) { .wobble = 2 });
  float                most  = 0;

  for (guint i = 0; i < marks->points->len; i++)
    {
      const InkVec offset = ink_vec_sub (g_array_index (marks->points, InkPoint, i).at, (InkVec) { 30.3f, 20.7f });

      g_assert_cmpfloat_with_epsilon (ink_vec_dot (offset, (InkVec) { 0.8f, 0.6f }), i, 0.01);
      most = ink_max (most, fabsf (ink_vec_cross (offset, (InkVec) { 0.8f, 0.6f })));
    }
  g_assert_cmpfloat_with_epsilon (most, 1.7, 1.4);
}

/* Eight dashes of 10 and seven gaps of 10 make 150. */
TEST ("dashes-have-their-length")
{
  g_autoptr (InkMarks) marks = penned ((InkPenParams) { .dash = 10, .dash_gap = 10, .passes = 1 });

  g_assert_cmpuint (marks->strokes->len, ==, 8);
  for (guint i = 0; i < 8; i++)
    g_assert_cmpfloat_with_epsilon (
        ink_points_length (ink_marks_points (marks, ink_marks_stroke (marks, i)), ink_marks_stroke (marks, i)->count),
        10, 0.01);
}

/* The line runs down to the right at 36.87 degrees. */
TEST ("a-flat-nib-and-repeats-do-as-named")
{
  g_autoptr (InkMarks) along  = penned ((InkPenParams) { .nib = 1, .nib_angle = -36.87 });
  g_autoptr (InkMarks) across = penned ((InkPenParams) { .nib = 1, .nib_angle = 53.13 });
  g_autoptr (InkMarks) thrice = penned ((InkPenParams) { .passes = 3 });

  g_assert_cmpfloat (inked_area (across, 1), >, 8 * inked_area (along, 1));
  g_assert_cmpuint (thrice->strokes->len, ==, 3);
}
