/* Plots of drawings whose lines and tones are known. */
#include "output/ink-plot.h"
#include "support/ink-studio.h"

/* The picture has a pixel for each millimeter, and lies in the middle of A4. */
#define SIDE 100
#define LEFT 55
#define TOP 98.5

static InkPlot *
plot (const InkDrawing *drawing, const char *pens)
{
  const InkOutputParams params = { .plotter     = TRUE,
                                   .sheet       = 1,
                                   .pen_width   = 0.3,
                                   .pens        = 6,
                                   .tones       = TRUE,
                                   .print_width = SIDE,
                                   .pen_set     = (char *) pens };

  return ink_plot_new (drawing, &params, (InkVec) { SIDE, SIDE }, &test_job, NULL);
}

static const InkPlotPass *
pass_of (const InkPlot *plot, guint index)
{
  return &g_array_index (plot->passes, InkPlotPass, index);
}

static InkDrawing *
sheet (const InkPlane *selection)
{
  return ink_drawing_new (SIDE, SIDE, 1, (InkPaper) { INK_PAPER_WHITE, .unit = 1 }, selection);
}

/* Across the picture at the height @y. */
static void
add_line (InkDrawing *drawing, float y, InkRgb color, float width)
{
  g_autoptr (InkMarks) marks = ink_marks_new ();

  ink_marks_add (marks, (InkStroke) { .color = color },
                 (InkPoint[]) { { { 0, y }, width, 1 }, { { SIDE, y }, width, 1 } }, 2);
  ink_drawing_add_marks (drawing, "Lines", marks, (InkMedium) { 0 });
}

TEST ("each-stroke-takes-the-pen-of-its-color-and-then-of-its-width")
{
  g_autoptr (InkDrawing) drawing = sheet (NULL);

  add_line (drawing, 10, (InkRgb) { 0.1f, 0.1f, 0.1f }, 0.9f);
  add_line (drawing, 20, (InkRgb) { 0, 0, 0 }, 0.7f);
  add_line (drawing, 30, (InkRgb) { 0, 0, 0 }, 0.15f);
  add_line (drawing, 40, (InkRgb) { 0.7f, 0.2f, 0.1f }, 0.15f);
  add_line (drawing, 50, (InkRgb) { 1, 1, 1 }, 0.5f);

  g_autoptr (InkPlot) plotted  = plot (drawing, "black 0.1, black 0.8mm; Blue red:0,7");
  const float         wanted[] = { SIDE, 2 * SIDE, 0, SIDE };

  for (int pen = 0; pen < 4; pen++)
    g_assert_cmpfloat_with_epsilon (pass_of (plotted, pen)->drawn, wanted[pen], 0.01);
  g_assert_cmpfloat_with_epsilon (pass_of (plotted, 1)->travel, hypot (LEFT, TOP + 10) + 10, 0.01);
  g_assert_cmpfloat_with_epsilon (plotted->pens.widths[3], 0.7, 1e-6);
}

TEST ("a-tone-becomes-lines-that-cover-as-much-of-the-paper")
{
  for (int lighter = 0; lighter < 4; lighter++)
    {
      const float            share   = 1.0f / (1 << lighter);
      g_autoptr (InkDrawing) drawing = sheet (NULL);
      g_autoptr (GdkPixbuf)  square  = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, 60, 60);

      gdk_pixbuf_fill (square, 0xff000000 | ink_to_byte (share));
      ink_drawing_add_layer (drawing, &(InkLayer) { "Tone", .picture = square, .x = 20, .y = 20 });

      g_autoptr (InkPlot) plotted = plot (drawing, "black 0.3, red 0.5");
      const GArray       *points  = pass_of (plotted, 1)->lines->points;

      g_assert_cmpfloat (pass_of (plotted, 0)->drawn, ==, 0);
      g_assert_cmpfloat_with_epsilon (0.5 * pass_of (plotted, 1)->drawn / (60 * 60), share, 0.08 * share);
      for (guint i = 0; i < points->len; i++)
        g_assert_cmpfloat (fabsf (g_array_index (points, InkPoint, i).at.x - (LEFT + 50)), <, 31);
    }
}

TEST ("without-a-black-pen-lines-take-the-darkest-and-a-lawn-has-green")
{
  g_autoptr (InkDrawing) drawing = sheet (NULL);
  g_autoptr (GdkPixbuf)  square  = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, 60, 60);

  gdk_pixbuf_fill (square, 0xb4cd87ff);
  ink_drawing_add_layer (drawing, &(InkLayer) { "Lawn", .picture = square, .x = 20, .y = 20 });
  add_line (drawing, 10, (InkRgb) { 0 }, 0.5f);

  g_autoptr (InkPlot) plotted = plot (drawing, "#26a269 0.5, #c64600 0.5, #1a5fb4 0.5");

  g_assert_cmpfloat (pass_of (plotted, 0)->drawn, >, 0.5 * pass_of (plotted, 1)->drawn);
  g_assert_cmpfloat_with_epsilon (pass_of (plotted, 2)->drawn, SIDE, 0.01);
}

TEST ("what-the-paper-of-a-higher-drawing-hides-is-not-plotted")
{
  g_autoptr (InkPlane) left = ink_plane_new (SIDE, SIDE, 1);

  for (gsize i = 0; i < ink_plane_pixels (left); i++)
    left->data[i] = i % SIDE < 30;

  g_autoptr (InkDrawing) lower = sheet (NULL), upper = sheet (left), stack = ink_drawing_new_stack (SIDE, SIDE);

  add_line (lower, 10, (InkRgb) { 0 }, 1);
  add_line (upper, 20, (InkRgb) { 1, 0, 0 }, 1);
  ink_drawing_add_layer (stack, &(InkLayer) { "Lower", .group = lower });
  ink_drawing_add_layer (stack, &(InkLayer) { "Upper", .group = upper });

  g_autoptr (InkPlot) plotted = plot (stack, "black, red");

  g_assert_cmpfloat_with_epsilon (pass_of (plotted, 0)->drawn, 70, 0.1);
  g_assert_cmpfloat_with_epsilon (pass_of (plotted, 1)->drawn, 30, 0.1);
}
