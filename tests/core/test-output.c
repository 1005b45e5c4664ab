/* Curves, the plotter's route, and SVG files. */
#include <glib/gstdio.h>
#ifdef G_OS_UNIX
#include <signal.h>
#include <sys/resource.h>
#endif

#include "base/ink-random.h"
#include "output/ink-curves.h"
#include "output/ink-route.h"
#include "output/ink-svg.h"
#include "support/ink-studio.h"

TEST ("a-circle-takes-few-curves")
{
  g_autoptr (GArray) curves = g_array_new (FALSE, FALSE, sizeof (InkVec));
  InkPoint           points[241];

  for (int i = 0; i <= 240; i++)
    points[i] = (InkPoint) { ink_vec_turn ((InkVec) { 50, 0 }, i * 1.5f * INK_DEGREE) };
  ink_curves_fit (curves, points, 241, 0.1f);
  g_assert_cmpuint (curves->len, <=, 1 + 3 * 8);
  for (guint i = 0; i + 3 < curves->len; i += 3)
    {
      const InkVec *c = &g_array_index (curves, InkVec, i);

      g_assert_cmpfloat_with_epsilon (
          ink_vec_length (ink_vec_mix (ink_vec_mix (c[0], c[3], 0.5f), ink_vec_mix (c[1], c[2], 0.5f), 0.75f)), 50,
          0.11);
    }
}

static float
travel_of (const InkMarks *marks, float *drawn)
{
  InkVec pen    = { 0, 0 };
  float  travel = 0;

  *drawn = 0;
  for (guint i = 0; i < marks->strokes->len; i++)
    {
      const InkStroke *stroke = ink_marks_stroke (marks, i);
      const InkPoint  *points = ink_marks_points (marks, stroke);

      travel += ink_vec_distance (pen, points->at);
      *drawn += ink_points_length (points, stroke->count);
      pen = points[stroke->count - 1].at;
    }
  return travel;
}

/* Each line carries its number as its width. */
TEST ("the-route-is-short-and-loses-no-line")
{
  for (guint32 seed = 0; seed < 6; seed++)
    {
      const int            count = 100 << seed;
      g_autoptr (InkMarks) lines = ink_marks_new ();
      g_autofree int      *seen  = g_new0 (int, count);
      float                before, after;

      for (int i = 0; i < count; i++)
        {
          const guint32  id     = ink_hash (seed, i);
          const InkVec   at     = { 300 * ink_random (id, 0), 200 * ink_random (id, 1) };
          const InkPoint ends[] = { { at, i },
                                    { ink_vec_add (at, ink_vec_turn ((InkVec) { 9, 0 }, 7 * ink_random (id, 2))), i } };

          ink_marks_add (lines, (InkStroke) { 0 }, ends, 2);
        }

      g_autoptr (InkMarks) ordered = ink_route_plan (lines, 300, 200, 0);

      g_assert_cmpfloat (travel_of (ordered, &after), <, travel_of (lines, &before) / 5);
      g_assert_cmpfloat_with_epsilon (after, before, 1e-3 * before);
      for (guint i = 0; i < ordered->points->len; i++)
        seen[(int) g_array_index (ordered->points, InkPoint, i).width]++;
      for (int i = 0; i < count; i++)
        g_assert_cmpint (seen[i], ==, 2);
    }
}

TEST ("lines-that-meet-are-joined")
{
  const int            sides[][2] = { { 0, 1 }, { 2, 3 }, { 2, 1 }, { 0, 3 } };
  const InkPoint       corners[]  = { { { 10, 10 } }, { { 50, 10 } }, { { 50, 50 } }, { { 10, 50 } } };
  g_autoptr (InkMarks) lines      = ink_marks_new ();
  float                drawn;

  for (int i = 0; i < 4; i++)
    ink_marks_add (lines, (InkStroke) { 0 }, (InkPoint[]) { corners[sides[i][0]], corners[sides[i][1]] }, 2);

  g_autoptr (InkMarks) ordered = ink_route_plan (lines, 60, 60, 0.1f);

  travel_of (ordered, &drawn);
  g_assert_cmpuint (ordered->strokes->len, ==, 1);
  g_assert_cmpfloat (drawn, ==, 160);
}

/* A red line along the top of the picture, and a blue one down the middle that runs out of it. */
static gboolean
write_svg (const char *path, const char *text, const char *title, GError **error)
{
  g_autoptr (InkSettings) settings = test_settings ("outline", NULL, text);
  g_autoptr (InkDrawing)  drawing  = ink_drawing_new (200, 100, 1, (InkPaper) { INK_PAPER_WHITE }, NULL);
  g_autoptr (InkMarks)    marks    = ink_marks_new ();

  ink_marks_add (marks, (InkStroke) { .color = { 1, 0, 0 } }, (InkPoint[]) { { { 0, 0 }, 2, 1 }, { { 200, 0 }, 2, 1 } },
                 2);
  ink_marks_add (marks, (InkStroke) { .color = { 0, 0, 1 } },
                 (InkPoint[]) { { { 100, 50 }, 2, 1 }, { { 100, 150 }, 2, 1 } }, 2);
  ink_drawing_add_marks (drawing, "Lines", marks, (InkMedium) { 0 });
  ink_settings_set (settings, "svg", path, NULL);
  return ink_svg_write (drawing, &((InkCommonParams *) settings->values)->output, (InkVec) { 20, 10 }, title, &test_job,
                        error);
}

static char *
content_of (const char *path)
{
  char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

static char *
scratch_file (const char *name)
{
  g_mkdir_with_parents (g_get_user_cache_dir (), 0700);
  return g_build_filename (g_get_user_cache_dir (), name, NULL);
}

/* The picture becomes 200 by 100 mm, in the middle of the sheet. */
TEST ("a-plot-is-fitted-to-its-sheet-and-parted-by-pen")
{
  g_autofree char *path = scratch_file ("plot.SVG"), *second = scratch_file ("plot-2.svg");

  g_assert_true (write_svg (
      path, "plotter=true sheet=custom sheet-width=240 sheet-height=300 sheet-margin=20 pen-files=true", "", NULL));

  g_autofree char *whole = content_of (path), *blue = content_of (second);

  g_assert_nonnull (strstr (whole, "width=\"240mm\" height=\"300mm\" viewBox=\"0 0 240 300\""));
  g_assert_nonnull (strstr (whole, "\"M20,100L220,100\""));
  g_assert_true (g_regex_match_simple ("stroke=\"#0000ff\".*\n.*\"M120,150L120,(200|199.9.)\"", blue, 0, 0));
  g_assert_null (strstr (blue, "#ff0000"));
}

TEST ("pen-files-replace-only-our-own-and-stale-ones-go")
{
  g_autofree char *path = scratch_file ("plot"), *first = scratch_file ("plot-1.svg"),
                  *second  = scratch_file ("plot-2.svg");
  g_autoptr (GError) error = NULL;

  g_file_set_contents (second, "mine", -1, NULL);
  g_assert_false (write_svg (path, "plotter=true pen-files=true", "", &error));
  test_assert_mentions (error, "plot-2.svg", "Move it away", NULL);

  g_autofree char *kept = content_of (second);

  g_assert_cmpstr (kept, ==, "mine");
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS) || g_file_test (first, G_FILE_TEST_EXISTS));

  remove (second);
  g_assert_true (write_svg (path, "plotter=true pen-files=true", "", NULL));
  g_assert_true (write_svg (path, "plotter=true pen-files=true sheet=a3", "", NULL));
  g_assert_true (g_file_test (second, G_FILE_TEST_EXISTS));

  /* Of the two that are no longer needed, the one that was changed stays. */
  g_file_set_contents (first, "changed", -1, NULL);
  g_assert_true (write_svg (path, "plotter=true", "", NULL));
  g_assert_true (g_file_test (first, G_FILE_TEST_EXISTS));
  g_assert_false (g_file_test (second, G_FILE_TEST_EXISTS));
}

TEST ("names-stay-text")
{
  g_autofree char *path = scratch_file ("name.svg");

  g_assert_true (write_svg (path, "", "</title><script>&\x01\xff", NULL));

  g_autofree char *text = content_of (path);

  g_assert_nonnull (strstr (text, "<title>&lt;/title&gt;&lt;script&gt;&amp; \uFFFD</title>"));
}

TEST ("a-failed-write-changes-no-file")
{
#ifdef G_OS_WIN32
  g_test_skip ("Windows has no setrlimit()");
#else
  g_autofree char *path = scratch_file ("kept.svg"), *other = scratch_file ("kept.xcf"),
                  *nowhere = scratch_file ("no/a.svg");
  const struct
  {
    const char *path, *text, *word;
  } cases[] = { { path, "", "kept.svg" },
                { other, "", "not an SVG" },
                { nowhere, "", "folder does not exist" },
                { path, "plotter=true sheet-margin=200", "sheet-margin" } };
  struct rlimit usual;

  g_file_set_contents (path, "old", -1, NULL);
  g_file_set_contents (other, "old", -1, NULL);
  getrlimit (RLIMIT_FSIZE, &usual);
  signal (SIGXFSZ, SIG_IGN);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      /* As good as a full disk. */
      setrlimit (RLIMIT_FSIZE, &(struct rlimit) { 100, usual.rlim_max });
      write_svg (cases[i].path, cases[i].text, "", &error);
      setrlimit (RLIMIT_FSIZE, &usual);
      test_assert_mentions (error, cases[i].word, NULL);
    }

  g_autoptr (GDir) folder = g_dir_open (g_get_user_cache_dir (), 0, NULL);

  for (const char *name; (name = g_dir_read_name (folder));)
    {
      g_autofree char *left = scratch_file (name), *text = content_of (left);

      g_assert_cmpstr (text, ==, "old");
    }
#endif
}

TEST ("another-format-and-a-plot-without-a-file-are-refused")
{
  const char *const cases[][2] = { { "" },
                                   { "svg=a.SVG plotter=true" },
                                   { "svg=figure.pdf", "figure.pdf" },
                                   { "svg=figure.svg.png", "End the name in .svg" },
                                   { "svg=take.2/figure" },
                                   { "plotter=true", "Name an SVG file" } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (InkSettings) settings = test_settings ("outline", NULL, cases[i][0]);
      g_autoptr (GError)      error    = NULL;

      g_assert_cmpint (ink_output_check (&((InkCommonParams *) settings->values)->output, &error), ==, ! cases[i][1]);
      if (cases[i][1])
        test_assert_mentions (error, cases[i][1], NULL);
    }
}
