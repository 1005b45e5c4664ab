/* Stippling, on scans of balls whose pictures are known from geometry. */
#include "base/ink-buckets.h"
#include "settings/ink-presets.h"
#include "styles/ink-stipple.h"
#include "support/ink-studio.h"
#include "techniques/stipple/ink-factors.h"

#define SIDE 400

/* At this size a ball just fits. */
#define RADIUS (0.9 * SIDE / 2)

typedef float (*Density) (InkVec3 at);

static float
ball_at (InkVec3 at, InkVec3 middle, double radius)
{
  const InkVec3 arm = ink_vec3_sub (at, middle);

  return ink_smoothstep (radius + 1.5, radius - 1.5, sqrt (ink_vec3_dot (arm, arm)));
}

static float
ball (InkVec3 at)
{
  return ball_at (at, (InkVec3) { 0 }, 24);
}

static float
ball_with_pit (InkVec3 at)
{
  return 0.4f * ball (at) + 0.6f * ball_at (at, (InkVec3) { 0 }, 12);
}

/* The small one is on the patient's left, and higher. */
static float
two_balls (InkVec3 at)
{
  return ball_at (at, (InkVec3) { -10, 0, -8 }, 14) + ball_at (at, (InkVec3) { 18, 0, 16 }, 6);
}

static float
ball_on_table (InkVec3 at)
{
  return ink_max (ball (at), at.y > 26 && at.y < 29.5 && fabs (at.x) < 28);
}

/* A cube of 64 units around the origin, in slices that are @thickness apart and each the mean of its slab. */
static InkSource *
scan_of (Density density, int thickness, const InkVec3 *axes)
{
  const int  slices = 64 / thickness;
  InkVolume *volume = ink_volume_new ("scan", (gint64[]) { 64, 64, slices }, 1, INK_VOXEL_FLOAT32, NULL);
  float     *values = g_new0 (float, 64 * 64 * slices);

  if (axes)
    ink_volume_orient (volume, axes);
  for (int i = 0; i < 64 * 64 * 64; i++)
    {
      const int       row = i / 64 % 64, slice = i / 4096;
      const InkMatrix turn = { { volume->axes[0], volume->axes[1], volume->axes[2] } };

      values[i % 4096 + slice / thickness * 4096] +=
          density (ink_matrix_undo (&turn, (InkVec3) { i % 64 - 31.5, row - 31.5, slice - 31.5 })) / thickness;
    }
  volume->spacing[2] = thickness;
  volume->bytes      = g_bytes_new_take (values, ink_volume_length (volume));
  return ink_source_of_model (ink_scan_new (volume, "scan", &test_job, NULL), (GDestroyNotify) ink_scan_free, "scan");
}

static InkDrawing *
try_drawing (InkPipeline *pipeline, const InkSource *source, const char *preset, const char *text, const InkJob *job,
             GError **error)
{
  g_autoptr (InkSettings) settings = ink_settings_new (&ink_style_stipple.schema);

  g_assert_true (ink_presets_apply (settings, "", preset, NULL));
  g_assert_true (ink_settings_parse (settings, "width=400 height=400 scale=1 wobble=0", NULL) &&
                 ink_settings_parse (settings, text, NULL));
  return ink_pipeline_draw (pipeline, source, settings, 0, job, error);
}

static InkDrawing *
draw (InkPipeline *pipeline, const InkSource *source, const char *text)
{
  g_autoptr (GError) error   = NULL;
  InkDrawing        *drawing = try_drawing (pipeline, source, "default", text, &test_job, &error);

  g_assert_no_error (error);
  return drawing;
}

#define SET_UP(...)                                                                                                    \
  g_autoptr (InkSource)   source   = scan_of (__VA_ARGS__);                                                            \
  g_autoptr (InkPipeline) pipeline = ink_pipeline_new (&ink_style_stipple)

static InkVec
point_of (const InkMarks *marks, guint index)
{
  return g_array_index (marks->points, InkPoint, index).at;
}

static float
radius_of (InkVec at)
{
  return ink_vec_distance (at, (InkVec) { SIDE / 2.0f, SIDE / 2.0f });
}

/* Asserts that the marks lie on a circle about the middle, and leave no gap in it. */
static void
assert_circle (const InkMarks *marks, double radius, double tolerance)
{
  gboolean reached[180] = { FALSE };

  for (guint i = 0; i < marks->points->len; i++)
    {
      const InkVec at = point_of (marks, i);

      g_assert_cmpfloat_with_epsilon (radius_of (at), radius, tolerance * radius);
      reached[(int) (atan2f (at.y - SIDE / 2.0f, at.x - SIDE / 2.0f) / INK_DEGREE / 2 + 360) % 180] = TRUE;
    }
  for (int i = 0; i < 180; i++)
    g_assert_true (reached[i] || reached[(i + 1) % 180]);
}

TEST ("a-ball-in-thick-slices-is-round-from-every-side")
{
  SET_UP (ball, 4, NULL);

  for (const char *const *view =
           (const char *const[]) { "azimuth=0 elevation=0", "azimuth=70 elevation=40", "elevation=90", NULL };
       *view; view++)
    {
      g_autoptr (InkDrawing) drawing = draw (pipeline, source, *view);

      assert_circle (test_marks (drawing, "Curves"), RADIUS, 0.02);
      g_assert_cmpuint (test_marks (drawing, "Curves")->strokes->len, ==, 1);
    }
}

TEST ("and-with-a-tilted-gantry")
{
  SET_UP (ball, 2, (InkVec3[]) { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0.28, 0.96 } });
  g_autoptr (InkDrawing) drawing = draw (pipeline, source, "azimuth=90 elevation=0");

  assert_circle (test_marks (drawing, "Curves"), RADIUS, 0.02);
}

TEST ("a-patient-is-never-mirrored")
{
  static const InkVec3 layouts[][3] = {
    { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } },
    { { -1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } },
    { { 0, 1, 0 }, { 0, 0, -1 }, { 1, 0, 0 } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (layouts); i++)
    {
      SET_UP (two_balls, 1, layouts[i]);
      g_autoptr (InkDrawing) drawing = draw (pipeline, source, "azimuth=0 elevation=0");
      const InkMarks        *curves  = test_marks (drawing, "Curves");
      const InkStroke       *small =
          ink_marks_stroke (curves, ink_marks_stroke (curves, 0)->count > ink_marks_stroke (curves, 1)->count);

      g_assert_cmpuint (curves->strokes->len, ==, 2);
      g_assert_cmpfloat (ink_marks_points (curves, small)->at.x, >, 0.65 * SIDE);
      g_assert_cmpfloat (ink_marks_points (curves, small)->at.y, <, 0.35 * SIDE);
    }
}

/* Whether the small ball is drawn. It lies above the large one, so that there is then a gap between the curves. */
static gboolean
has_small_ball (const InkSource *source, const char *cut)
{
  g_autoptr (InkPipeline) pipeline = ink_pipeline_new (&ink_style_stipple);
  g_autofree char        *text     = g_strconcat ("azimuth=0 elevation=0 ", cut, NULL);
  g_autoptr (InkDrawing)  drawing  = draw (pipeline, source, text);
  const InkMarks         *curves   = test_marks (drawing, "Curves");

  gboolean reached[20] = { FALSE };
  int      runs        = 0;

  for (guint i = 0; i < curves->points->len; i++)
    reached[CLAMP ((int) (point_of (curves, i).y * 20 / SIDE), 1, 19)] = TRUE;
  for (int band = 1; band < 20; band++)
    runs += reached[band] && ! reached[band - 1];
  return runs > 1;
}

TEST ("a-cut-takes-off-the-patient's-side")
{
  for (int mirrored = 0; mirrored < 2; mirrored++)
    {
      g_autoptr (InkSource) source =
          scan_of (two_balls, 1, (InkVec3[]) { { mirrored ? -1 : 1 }, { 0, 1 }, { 0, 0, 1 } });

      g_assert_false (has_small_ball (source, "section=right"));
      ((InkScan *) source->model)->volume->anatomical = TRUE;
      g_assert_true (has_small_ball (source, "section=right"));
      g_assert_true (has_small_ball (source, "clip-right=0.5"));
      g_assert_false (has_small_ball (source, "section=left"));
      g_assert_false (has_small_ball (source, "clip-left=0.5"));
    }
}

TEST ("the-factors-are-the-method's")
{
  const InkStipplingParams lu = {
    .kgc = 0.39, .kgs = 0.51, .kge = 2, .ksc = 0.279, .kss = 0.45, .kse = 1.11, .kte = 1, .distance = 1, .kde = 2
  };
  const InkSpot spot = { .normal = { 0.8f, 0, -0.6f }, .value = 0.5f, .gradient = 0.4f, .open = 1 };

  g_assert_cmpfloat_with_epsilon (
      ink_factors (&lu, &spot, -0.5f, (InkVec3) { 0, 0, 1 }),
      0.5 * (0.39 + 0.51 * 0.16) * 0.5 * (0.279 + 0.45 * pow (0.4, 1.11)) * (1 - 0.25) * 0.4, 1e-6);
}

/* The mean ink within the ball's outline, on one side of the diagonal or on both. */
static double
ink_on (const InkDrawing *drawing, int side)
{
  g_autofree guint8 *pixels = ink_raster_all (drawing, ink_view_whole (drawing, 1), &test_job);
  double             sum = 0, count = 0;

  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      if (radius_of ((InkVec) { x, y }) < RADIUS && (x + y - SIDE) * side >= 0)
        {
          sum += 1 - pixels[4 * (y * SIDE + x)] / 255.0;
          count++;
        }
  return sum / count;
}

TEST ("the-count-is-solved-for-the-darkness")
{
  SET_UP (ball, 1, NULL);
  g_autoptr (InkDrawing) light   = draw (pipeline, source, "curves=false ink=black darkness=0.1");
  g_autoptr (InkDrawing) dark    = draw (pipeline, source, "curves=false ink=black darkness=0.25");
  g_autoptr (InkDrawing) counted = draw (
      pipeline, source, "most-dots=0.1 light=0 distance=0 ksc=1 kss=0 kgc=1 kgs=0 window-low=0.49 window-high=0.51");

  g_assert_cmpfloat_with_epsilon (ink_on (light, 0), 0.1, 0.015);
  g_assert_cmpfloat_with_epsilon (ink_on (dark, 0), 0.25, 0.035);
  g_assert_cmpfloat (ink_on (dark, 1), >, 2.5 * ink_on (dark, -1));

  /* A tenth of a dot for each voxel of the disc: 64 units are enlarged to 200 voxels. */
  g_assert_cmpfloat_with_epsilon (test_marks (counted, "Dots")->points->len / (0.1 * G_PI * pow (24 * 200 / 63.0, 2)),
                                  1.1, 0.2);
}

/* Each dot is put back on the ball, turned by hand, and looked for in the next view. */
TEST ("dots-turn-with-the-volume")
{
  SET_UP (ball, 1, NULL);
  g_autoptr (InkDrawing) first  = draw (pipeline, source, "evenness=0 elevation=0 azimuth=10");
  g_autoptr (InkDrawing) second = draw (pipeline, source, "evenness=0 elevation=0 azimuth=12");
  const InkMarks        *before = test_marks (first, "Dots"), *after = test_marks (second, "Dots");
  g_autoptr (InkBuckets) buckets = ink_buckets_new (SIDE, SIDE, 4);
  guint                  found   = 0;

  for (guint i = 0; i < after->points->len; i++)
    ink_buckets_add (buckets, point_of (after, i));
  for (guint i = 0; i < before->points->len; i++)
    {
      const InkVec at   = point_of (before, i);
      const float  near = sqrtf (ink_max (RADIUS * RADIUS - ink_square (radius_of (at)), 0));

      found += ink_buckets_nearest (
                   buckets,
                   (InkVec) { SIDE / 2.0f + (at.x - SIDE / 2.0f) * cosf (2 * INK_DEGREE) - near * sinf (2 * INK_DEGREE),
                              at.y },
                   0.4f) >= 0;
    }
  g_assert_cmpfloat (found, >, 0.85 * before->points->len);
}

/* Random dots would have their nearest neighbor at half of the mean spacing. */
TEST ("dots-are-evenly-spread")
{
  SET_UP (ball, 1, NULL);
  g_autoptr (InkDrawing) drawing = draw (pipeline, source, "light=0 kss=0 distance=0 darkness=0.1");
  const InkMarks        *dots    = test_marks (drawing, "Dots");
  g_autoptr (InkBuckets) buckets = ink_buckets_new (SIDE, SIDE, 4);
  guint                  crowded = 0;

  for (guint i = 0; i < dots->points->len; i++)
    {
      crowded += ink_buckets_nearest (buckets, point_of (dots, i),
                                      0.5f * sqrtf (INK_PI * RADIUS * RADIUS / dots->points->len)) >= 0;
      ink_buckets_add (buckets, point_of (dots, i));
    }
  g_assert_cmpfloat (crowded, <, 0.02 * dots->points->len);
}

TEST ("a-second-window-shows-through-the-first")
{
  SET_UP (ball_with_pit, 1, NULL);
  g_autoptr (InkDrawing) solid = draw (pipeline, source, "tissue=both");
  g_autoptr (InkDrawing) clear = draw (pipeline, source, "tissue=both solidity=0.2 inner-ink=red");

  g_assert_cmpuint (test_marks (solid, "Inner dots")->points->len, ==, 0);
  assert_circle (test_marks (clear, "Curves"), RADIUS, 0.02);
  assert_circle (test_marks (clear, "Inner curves"), RADIUS / 2, 0.04);
  g_assert_cmpuint (ink_rgb_pack (ink_marks_stroke (test_marks (clear, "Inner dots"), 0)->color), ==, 0xff0000);
}

/* Three quarters are cut away, so the rim is the outline. */
TEST ("a-cut-has-an-unbroken-rim")
{
  SET_UP (ball, 1, NULL);
  g_autoptr (InkDrawing) slanted = draw (pipeline, source, "section=near section-depth=0.75");
  g_autoptr (InkDrawing) clipped = draw (pipeline, source, "clip-front=0.75 azimuth=0 elevation=0");

  assert_circle (test_marks (slanted, "Curves"), RADIUS, 0.02);
  assert_circle (test_marks (clipped, "Curves"), RADIUS, 0.02);
  g_assert_cmpuint (test_marks (clipped, "Curves")->strokes->len, ==, 1);
}

TEST ("the-table-is-left-out")
{
  SET_UP (ball_on_table, 1, NULL);
  g_autoptr (InkDrawing) without = draw (pipeline, source, "");
  g_autoptr (InkDrawing) with    = draw (pipeline, source, "table=true");

  assert_circle (test_marks (without, "Curves"), RADIUS, 0.02);
  g_assert_cmpuint (test_marks (with, "Curves")->strokes->len, >, 1);
}

TEST ("curves-obey-the-criteria")
{
  SET_UP (ball, 1, NULL);

  for (const char *const *text = (const char *const[]) { "curve-edge=-2", "curve-gradient=1", NULL }; *text; text++)
    {
      g_autoptr (InkDrawing) drawing = draw (pipeline, source, *text);

      g_assert_cmpuint (test_marks (drawing, "Curves")->points->len, ==, 0);
    }
}

/* The widest point of the curves on the upper left or the lower right of the ball. */
static float
widest (const InkDrawing *drawing, int side)
{
  const InkMarks *curves = test_marks (drawing, "Curves");
  float           width  = 0;

  for (guint i = 0; i < curves->points->len; i++)
    if (side * (point_of (curves, i).x + point_of (curves, i).y - SIDE) > RADIUS)
      width = ink_max (width, g_array_index (curves->points, InkPoint, i).width);
  return width;
}

TEST ("curves-are-heavier-away-from-the-light")
{
  SET_UP (ball, 1, NULL);
  g_autoptr (InkDrawing) even = draw (pipeline, source, "variation=0 taper=0 light-angle=135 width-by-light=0");
  g_autoptr (InkDrawing) lit  = draw (pipeline, source, "variation=0 taper=0 light-angle=135 width-by-light=1");

  g_assert_cmpfloat_with_epsilon (widest (even, 1) / widest (even, -1), 1, 0.15);
  g_assert_cmpfloat (widest (lit, 1), >, 1.5 * widest (lit, -1));
}

TEST ("the-surface-becomes-passes")
{
  SET_UP (ball, 1, NULL);
  g_autoptr (InkDrawing) drawing = draw (pipeline, source, "");
  g_autoptr (InkSource)  passes =
      ink_stipple_passes (pipeline, &(InkStippleParams) { .marks.light_height = 40 }, &test_job);
  const float *normal =
      ink_plane_at (passes->passes[INK_ROLE_NORMAL].plane, (int) (SIDE / 2.0 + 0.6 * RADIUS), SIDE / 2);

  g_assert_cmpfloat_with_epsilon (normal[0], 0.6, 0.03);
  g_assert_cmpfloat_with_epsilon (normal[2], 0.8, 0.03);
}

TEST ("neither-threads-nor-caches-change-a-preset's-picture")
{
  SET_UP (ball_with_pit, 1, NULL);

  for (const InkPreset *preset = ink_style_stipple.schema.presets; preset->name; preset++)
    {
      g_autoptr (InkPipeline) fresh = ink_pipeline_new (&ink_style_stipple);
      g_autoptr (InkDrawing)  one   = try_drawing (fresh, source, preset->name, "", &(InkJob) { 1 }, NULL);
      g_autoptr (InkDrawing)  other = try_drawing (pipeline, source, preset->name, "", &(InkJob) { 3 }, NULL);
      g_autoptr (GBytes)      first = test_pixels (one, 1), second = test_pixels (other, 3);

      g_assert_true (g_bytes_equal (first, second));
    }
}
