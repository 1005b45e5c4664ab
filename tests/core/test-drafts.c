/* What a preview shows while a slider or the view is on the move. */
#include "styles/ink-drafter.h"
#include "support/ink-cases.h"

enum
{
  WIDTH  = 1000,
  HEIGHT = 640
};

/* Of all that is not paper. */
static InkRect
bounds_of (const InkDrawing *drawing)
{
  g_autoptr (GBytes) pixels = test_pixels (drawing, 2);
  const guint8      *rgba   = g_bytes_get_data (pixels, NULL);
  int                left = WIDTH, top = HEIGHT, right = 0, bottom = 0;

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    if (rgba[4 * i + 3] > 128 && rgba[4 * i + 1] < 200)
      {
        left   = MIN (left, i % WIDTH);
        right  = MAX (right, i % WIDTH);
        top    = MIN (top, i / WIDTH);
        bottom = MAX (bottom, i / WIDTH);
      }
  return (InkRect) { left, top, right - left, bottom - top };
}

TEST_EACH_STYLE ("a-draft-lies-where-its-drawing-will-and-leaves-no-trace-in-it")
{
  g_autoptr (InkSource)   source   = case_source (style, WIDTH, HEIGHT);
  g_autoptr (InkSettings) settings = case_settings (style, NULL, WIDTH, HEIGHT);
  g_autoptr (InkPipeline) pipeline = ink_pipeline_new (style);
  g_autoptr (InkDrafter)  drafter  = ink_drafter_new ();

  /* A backdrop fades by chance. */
  ink_settings_set (settings, "objects", style->viewer ? "" : "1,2", NULL);

  g_autoptr (InkDrawing) draft   = ink_drafter_draw (drafter, pipeline, style, source, settings, &test_job);
  g_autoptr (InkDrawing) drawing = ink_pipeline_draw (pipeline, source, settings, 0, &test_job, NULL);
  g_autoptr (GBytes)     after = test_pixels (drawing, 2), afresh = case_afresh (style, source, settings, 2);

  g_assert_nonnull (draft);
  g_assert_cmpfloat (draft->zoom, >=, 2);
  g_assert_true (g_bytes_equal (after, afresh));
  g_assert_null (ink_drafter_draw (drafter, pipeline, style, source, settings, &test_job));

  const InkRect rough = bounds_of (draft), fine = bounds_of (drawing);

  g_assert_cmpint (fine.width, >, WIDTH / 8);
  g_assert_cmpint (abs (rough.x - fine.x) + abs (rough.y - fine.y) + abs (rough.width - fine.width) +
                       abs (rough.height - fine.height),
                   <, WIDTH / 25);
}
