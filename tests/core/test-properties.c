/* What must hold for any input, any settings, and a job that is canceled at any moment. All cases are seeded. */
#include "base/ink-random.h"
#include "support/ink-cases.h"

#define WIDTH 120
#define HEIGHT 80

/* The job is canceled when it has asked so many times more; never, while this is negative. */
static int patience = -1, questions;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses the names. */
gboolean __real_g_cancellable_is_cancelled (GCancellable *cancellable);
gboolean __wrap_g_cancellable_is_cancelled (GCancellable *cancellable);

gboolean
__wrap_g_cancellable_is_cancelled (GCancellable *cancellable)
{
  if (g_atomic_int_add (&questions, 1) == patience)
    g_cancellable_cancel (cancellable);
  return __real_g_cancellable_is_cancelled (cancellable);
}

/* A DLL's function is called through a pointer. */
gboolean (*__wrap___imp_g_cancellable_is_cancelled) (GCancellable *) = __wrap_g_cancellable_is_cancelled;
/* NOLINTEND(bugprone-reserved-identifier) */

/* The first turn only counts how often a whole job asks. */
TEST_EACH_STYLE ("canceling-at-any-moment-leaves-no-trace")
{
  g_autoptr (InkSource) source  = case_source (style, WIDTH, HEIGHT);
  int                   stopped = 0;

  for (const InkPreset *preset = style->schema.presets; preset->name; preset++)
    {
      g_autoptr (InkSettings) settings = case_settings (style, preset->name, WIDTH, HEIGHT);
      g_autoptr (GBytes)      fresh    = case_afresh (style, source, settings, 1);
      int                     all      = 0;

      for (int turn = 0; turn <= 5; turn++)
        {
          g_autoptr (InkPipeline)    pipeline    = ink_pipeline_new (style);
          g_autoptr (InkRasterCache) cache       = ink_raster_cache_new ();
          g_autoptr (GCancellable)   cancellable = g_cancellable_new ();

          questions = 0;
          patience  = turn ? (int) (all * (turn - ink_random (g_str_hash (preset->name), turn)) / 5) : -1;
          g_test_message ("%s, after %d of %d", preset->name, patience, all);

          g_autoptr (GBytes) lost    = case_cached (cache, pipeline, source, settings, &(InkJob) { 1, cancellable });
          g_autoptr (GBytes) resumed = case_cached (cache, pipeline, source, settings, &(InkJob) { 1 });

          all = turn ? all : questions;
          stopped += ! lost;
          g_assert_true (g_bytes_equal (resumed, fresh));
        }
    }
  g_assert_cmpint (stopped, >, 3);
}

TEST_EACH_STYLE ("freeing-passes-early-changes-nothing")
{
  g_autoptr (InkSource) source = case_source (style, WIDTH, HEIGHT);

  for (const InkPreset *preset = style->schema.presets; preset->name; preset++)
    {
      g_autoptr (InkSettings) settings = case_settings (style, preset->name, WIDTH, HEIGHT);
      g_autoptr (InkPipeline) pipeline = ink_pipeline_new (style);
      g_autoptr (InkDrawing)  drawing =
          ink_pipeline_draw_last (pipeline, case_source (style, WIDTH, HEIGHT), settings, &test_job, NULL);
      g_autoptr (GBytes) thrifty = test_pixels (drawing, 2), fresh = case_afresh (style, source, settings, 2);

      g_assert_true (g_bytes_equal (thrifty, fresh));
    }
}

static void
assert_finite (const InkDrawing *drawing)
{
  for (guint layer = 0; layer < drawing->layers->len; layer++)
    {
      const InkMarks *marks = ink_drawing_layer (drawing, layer)->marks;

      for (guint i = 0; marks && i < marks->points->len; i++)
        {
          const InkPoint point = g_array_index (marks->points, InkPoint, i);

          g_assert_true (isfinite (point.at.x + point.at.y) && point.width >= 0 && point.pressure >= 0 &&
                         point.pressure <= 1);
        }
    }
}

static void
spoil (InkPlane *plane, guint32 seed)
{
  const float poisons[] = { NAN, INFINITY, -INFINITY, 0, -3, 1e30f, 1e-30f };
  const float share     = ink_square (ink_square (ink_random (seed, 0)));

  for (gsize i = 0; i < ink_plane_pixels (plane) * plane->channels; i++)
    if (ink_random (seed + 1, i) < share)
      plane->data[i] = seed % 2 ? poisons[ink_hash (seed, i) % G_N_ELEMENTS (poisons)] : 20 * ink_random (seed, i);
}

static InkSource *
random_passes (guint32 number, int width, int height)
{
  Studio studio = studio_still_life (width, height);

  studio.yaw = 360 * ink_random (number, 3);

  InkSource *source = studio_source (&studio, (ALL_PASSES & ink_hash (number, 4)) | (number % 8 ? COLOR_AND_DEPTH : 0));

  for (int role = INK_ROLE_DEPTH; role < INK_N_ROLES; role++)
    if (source->passes[role].plane && number % 3 == 0)
      spoil (source->passes[role].plane, ink_hash (number, role));
  source->selection = number % 5 < 2 ? ink_plane_new (width, height, 1) : NULL;
  for (int i = 0; source->selection && i < width * height; i++)
    source->selection->data[i] = ink_random (number, 1000 + i % width / 9 + i / width / 9 * 50) < 0.6f;
  return source;
}

/* Each parameter meets both ends of its legal range, among others anywhere on their sliders. */
static InkSettings *
random_settings (const InkStyle *style, guint32 number, int width, int height)
{
  InkSettings *settings = case_settings (style, NULL, MAX (width, 16), MAX (height, 16));

  for (int i = 0; i < settings->count; i++)
    if (style->orbit && g_strv_contains ((const char *[]) { "width", "height", NULL }, settings->items[i].param->name))
      continue;
    else if ((int) (number / 2) % settings->count == i)
      case_set_within (&settings->items[i], number % 2, TRUE);
    else if (ink_random (number, 100 + i) < (style->orbit ? 0.15f : 0.3f))
      case_set_within (&settings->items[i], ink_random (number, 200 + i), FALSE);
  return settings;
}

TEST_EACH_STYLE ("random-cases-are-finite-repeatable-and-inside-the-selection")
{
  int drawn = 0;

  for (guint32 number = 0; number < 120; number++)
    {
      const int             width = 1 + ink_hash (number, 1) % 90, height = 1 + ink_hash (number, 2) % 70;
      g_autoptr (InkSource) source =
          style->orbit ? case_source (style, width, height) : random_passes (number, width, height);
      g_autoptr (InkSettings) settings = random_settings (style, number, width, height);
      g_autoptr (InkPipeline) pipeline = ink_pipeline_new (style);
      g_autoptr (GError)      error    = NULL;

      g_test_message ("case %u", number);

      /* This scan has no labels and no patient, so these would be refused. */
      if (style->orbit && number % 8)
        g_assert_true (ink_settings_parse (settings, "callouts=none orientation=false unit=mm", NULL));

      g_autoptr (InkDrawing) drawing = ink_pipeline_draw (pipeline, source, settings, 0, &test_job, &error);

      if (! drawing)
        {
          g_assert_true (error->domain == INK_ERROR);
          continue;
        }

      g_autoptr (GBytes) pixels = test_pixels (drawing, 2),
                         other =
                             number % 4 == 1 ? case_afresh (style, source, settings, number % 8 == 1 ? 1 : 3) : NULL;

      assert_finite (drawing);
      g_assert_true (! other || g_bytes_equal (pixels, other));
      for (int i = 0; source->selection && i < width * height; i++)
        g_assert_true (source->selection->data[i] > 0 ||
                       ((const guint8 *) g_bytes_get_data (pixels, NULL))[4 * i + 3] == 0);
      drawn++;
    }
  g_assert_cmpint (drawn, >, 70);
}
