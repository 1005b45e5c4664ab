/* The media, and MyPaint brushes, on straight strokes. */
#include <glib/gstdio.h>

#include "base/ink-random.h"
#include "drawing/ink-mypaint-files.h"
#include "drawing/ink-mypaint.h"
#include "support/ink-cases.h"

#define LENGTH 400
#define BREADTH 80

/* A hard, opaque, round brush. */
#define PLAIN_BRUSH(inputs)                                                                                            \
  "{\"version\": 3, \"settings\": {\"radius_logarithmic\": {\"base_value\": 2.0, \"inputs\": {" inputs "}},\r\n"       \
  "\"opaque_multiply\": {\"base_value\": 1}, \"hardness\": {\"base_value\": 1.0}, \"dabs_per_actual_radius\": "        \
  "{\"base_value\": 6.0}}}"

/* A stroke 10 wide along the middle, from 20 to 380; and with a @second, another across it. */
static InkMarks *
stroke_at (float pressure, guint32 id, gboolean second)
{
  InkMarks *marks = ink_marks_new ();
  InkPoint  points[121];

  for (int n = 0; n <= 120; n++)
    points[n] = (InkPoint) { { 20 + 3 * n, BREADTH / 2.0f }, 10, pressure };
  ink_marks_add (marks, (InkStroke) { .id = id }, points, 121);
  for (int n = 0; n <= 120; n++)
    points[n].at = (InkVec) { LENGTH / 2.0f, n - 20 };
  ink_marks_add (marks, (InkStroke) { .id = id + 1 }, points, second ? 121 : 0);
  return marks;
}

static InkDrawing *
drawing_of (InkMediumKind kind, float pressure, guint32 id, gboolean second)
{
  g_autoptr (InkMarks) marks   = stroke_at (pressure, id, second);
  InkDrawing          *drawing = ink_drawing_new (LENGTH, BREADTH, 1, (InkPaper) { .unit = 1 }, NULL);

  ink_drawing_add_marks (drawing, "Lines", marks, (InkMedium) { .kind = kind });
  return drawing;
}

static double
mean_in (const InkDrawing *drawing, InkRect rect)
{
  g_autofree guint8 *pixels = ink_raster_all (drawing, (InkView) { 1, rect }, &test_job);
  double             sum    = 0;

  for (int i = 0; i < rect.width * rect.height; i++)
    sum += pixels[4 * i + 3] / 255.0;
  return sum / (rect.width * rect.height);
}

/* Over many strokes. */
static double
amount_of (InkMediumKind kind, float pressure, gboolean second, InkRect rect)
{
  double sum = 0;

  for (guint32 id = 0; id < 24; id++)
    {
      g_autoptr (InkDrawing) drawing = drawing_of (kind, pressure, ink_hash (id, 0), second);

      sum += mean_in (drawing, rect) / 24;
    }
  return sum;
}

static const InkRect body = { 60, 37, 280, 6 }, start = { 18, 37, 5, 6 }, beside = { 60, 47, 280, 3 };

TEST ("each-answers-to-pressure-and-speed")
{
  for (int kind = INK_MEDIUM_PENCIL; kind <= INK_MEDIUM_BRUSH; kind++)
    {
      g_assert_cmpfloat (amount_of (kind, 0.4f, FALSE, body), <, 0.7 * amount_of (kind, 1, FALSE, body));
      g_assert_cmpfloat (amount_of (kind, 0.8f, FALSE, start) +
                             amount_of (kind, 0.8f, FALSE, (InkRect) { 377, 37, 5, 6 }),
                         >, 2.1 * amount_of (kind, 0.8f, FALSE, body));
    }
}

TEST ("charcoal-smudges-a-marker-overlaps-and-a-brush-runs-dry")
{
  const InkRect crossing = { 197, 37, 6, 6 };

  g_assert_cmpfloat (amount_of (INK_MEDIUM_CHARCOAL, 1, FALSE, beside), >, 0.03);
  g_assert_cmpfloat (amount_of (INK_MEDIUM_PENCIL, 1, FALSE, beside), ==, 0);
  g_assert_cmpfloat (amount_of (INK_MEDIUM_MARKER, 1, TRUE, crossing), >,
                     amount_of (INK_MEDIUM_MARKER, 1, FALSE, crossing) + 0.15);
  g_assert_cmpfloat (amount_of (INK_MEDIUM_BRUSH, 1, FALSE, (InkRect) { 150, 37, 40, 6 }), <,
                     0.8 * amount_of (INK_MEDIUM_BRUSH, 1, FALSE, (InkRect) { 30, 37, 30, 6 }));
}

TEST_EACH_STYLE ("no-medium-depends-on-threads-or-on-the-view")
{
  g_autoptr (InkSource) source = case_source (style, 150, 100);

  for (const char *const *text = (const char *const[]) { "medium=pencil", "medium=charcoal", "medium=marker",
                                                         "medium=brush", "brush=classic/charcoal", NULL };
       *text; text++)
    {
      g_autoptr (InkSettings) settings = case_settings (style, NULL, 150, 100);
      g_autoptr (InkPipeline) pipeline = ink_pipeline_new (style);

      g_assert_true (ink_settings_parse (settings, *text, NULL) && ink_settings_parse (settings, "scale=0.6", NULL));

      g_autoptr (GBytes)     alone   = case_afresh (style, source, settings, 1);
      g_autoptr (InkDrawing) drawing = ink_pipeline_draw (pipeline, source, settings, 0, &(InkJob) { 3 }, NULL);
      g_autofree guint8     *part    = ink_raster_all (drawing, (InkView) { 1, { 37, 21, 101, 70 } }, &(InkJob) { 3 });

      for (gsize y = 0; y < 70; y++)
        g_assert_cmpmem (part + y * 404, 404,
                         (const guint8 *) g_bytes_get_data (alone, NULL) + 4 * ((y + 21) * 150 + 37), 404);
    }
}

static InkDrawing *
brushed (const InkMyPaint *brush)
{
  InkDrawing *drawing = drawing_of (INK_MEDIUM_PEN, 1, 0, FALSE);
  InkLayer   *layer   = &g_array_index (drawing->layers, InkLayer, 0);

  layer->dabs = ink_mypaint_draw (brush, layer->marks, 1, &test_job);
  return drawing;
}

TEST ("a-brush-file-draws-at-the-stroke's-width")
{
  static const char      text[] = "\xef\xbb\xbf" PLAIN_BRUSH ("");
  g_autofree char       *path   = test_write_file ("Pinceau à lavis.MYB", text, strlen (text));
  g_autoptr (InkMyPaint) brush  = ink_mypaint_load (path, NULL);

  g_assert_nonnull (brush);

  g_autoptr (InkDrawing) drawing = brushed (brush);

  g_assert_cmpfloat_with_epsilon (BREADTH * mean_in (drawing, (InkRect) { 60, 0, 280, BREADTH }), 10, 0.8);
}

TEST ("every-installed-brush-is-read-and-nearly-all-leave-a-trace")
{
  g_autoptr (GArray) files = ink_mypaint_list ();
  guint              seen  = 0;

  for (guint i = 0; i < files->len; i++)
    {
      g_autoptr (GError)     error = NULL;
      g_autoptr (InkMyPaint) brush = ink_mypaint_load (g_array_index (files, InkMyPaintFile, i).path, &error);

      g_assert_no_error (error);

      g_autoptr (InkDrawing) drawing = brushed (brush);

      if (mean_in (drawing, body) > 0.01)
        seen++;
      else
        g_test_message ("%s leaves nothing", g_array_index (files, InkMyPaintFile, i).name);
    }
  g_assert_cmpuint (files->len, >, 100);
  g_assert_cmpuint (seen, >, 0.95 * files->len);
}

TEST ("a-brush-is-found-by-its-name-unless-that-is-ambiguous")
{
  g_autofree char *folder = g_build_filename (g_get_home_dir (), ".mypaint", "brushes", NULL);

  for (const char *const *name = (const char *const[]) { "one/Twig.myb", "two/Twig.myb", "two/Reed pen.myb", NULL };
       *name; name++)
    {
      g_autofree char *path = g_build_filename (folder, *name, NULL), *parent = g_path_get_dirname (path);

      g_mkdir_with_parents (parent, 0700);
      g_assert_true (g_file_set_contents (path, PLAIN_BRUSH (""), -1, NULL));
    }

  g_autoptr (GError) twice = NULL, never = NULL;
  g_autofree char   *reed = ink_mypaint_find (" reed PEN", NULL), *twig = ink_mypaint_find ("TWO/twig.myb", NULL);

  g_assert_true (g_str_has_suffix (reed, "two" G_DIR_SEPARATOR_S "Reed pen.myb") &&
                 g_str_has_suffix (twig, "two" G_DIR_SEPARATOR_S "Twig.myb"));
  g_assert_null (ink_mypaint_find ("Twig", &twice));
  test_assert_mentions (twice, "one/Twig", "two/Twig", NULL);
  g_assert_null (ink_mypaint_find ("gone.myb", &never));
  test_assert_mentions (never, "gone.myb", NULL);
}

TEST ("a-damaged-brush-is-named")
{
  static const char *const texts[] = { "{",
                                       "[]",
                                       "4294967295{}",
                                       "{\"settings\": 3}",
                                       "version 2\nopaque 1.0",
                                       "{\"settings\": {\"opaque\": {\"base_value\": \"x\"}}}",
                                       PLAIN_BRUSH ("\"pressure\": [[0, 1]]"),
                                       PLAIN_BRUSH ("\"pressure\": [[1, 1], [0, 0]]"),
                                       PLAIN_BRUSH ("\"pressure\": [0, 1]") };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree char   *path  = test_write_file ("bad.myb", texts[i], strlen (texts[i]));
      g_autoptr (GError) error = NULL;

      g_assert_null (ink_mypaint_load (path, &error));
      test_assert_mentions (error, "bad.myb", "damaged", NULL);
    }
}
