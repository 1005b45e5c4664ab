/* What must hold for every style in the registry. */
#include "base/ink-random.h"
#include "styles/ink-registry.h"
#include "support/ink-studio.h"

static InkSource *
still_life (int width, int height)
{
  const Studio studio = studio_still_life (width, height);

  return studio_source (&studio, ALL_PASSES);
}

/* The still life has no plant, so its ball is taken for one. Other styles have no such setting. */
static const InkSettings *
with_plant (InkSettings *settings)
{
  ink_settings_set (settings, "foliage-ids", "1", NULL);
  return settings;
}

static GBytes *
draw (InkPipeline *pipeline, const InkSource *source, InkSettings *settings, int threads)
{
  g_autoptr (GError)     error = NULL;
  g_autoptr (InkDrawing) drawing =
      ink_pipeline_draw (pipeline, source, with_plant (settings), 0, &(InkJob) { threads }, &error);

  g_assert_no_error (error);
  return test_pixels (drawing, threads);
}

static GBytes *
draw_afresh (const InkStyle *style, const InkSource *source, InkSettings *settings, int threads)
{
  g_autoptr (InkPipeline) pipeline = ink_pipeline_new (style);

  return draw (pipeline, source, settings, threads);
}

static void
test_threads (gconstpointer data)
{
  const InkStyle        *style  = data;
  g_autoptr (InkSource)  source = still_life (257, 150);
  g_autoptr (GHashTable) seen =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);

  for (const InkPreset *preset = style->schema.presets; preset->name; preset++)
    {
      g_autoptr (InkSettings) settings = test_settings (style->schema.name, preset->name, "scale=0.5");
      g_autoptr (GBytes)      several  = draw_afresh (style, source, settings, 3);
      GBytes                 *one      = draw_afresh (style, source, settings, 1);

      g_assert_true (g_bytes_equal (one, several));
      g_assert_true (g_hash_table_add (seen, one));
    }
}

/* @t runs from the lowest legal value to the highest. */
static void
set_within (const InkSetting *setting, float t, gboolean legal)
{
  const InkParam *param   = setting->param;
  const double   *range   = legal || param->slider[1] == 0 ? param->legal : param->slider;
  int             choices = 0;

  while (param->choices && param->choices[choices].nick)
    choices++;
  if (param->type == INK_PARAM_DOUBLE)
    *(double *) setting->value = range[0] + t * (range[1] - range[0]);
  else if (param->type == INK_PARAM_INT)
    *(int *) setting->value = (int) round (range[0] + t * (range[1] - range[0]));
  else if (param->type == INK_PARAM_COLOR)
    *(InkRgb *) setting->value = (InkRgb) { roundf (t), 0, 1 };
  else if (param->type != INK_PARAM_TEXT)
    *(int *) setting->value = (int) roundf (t * (choices ? choices - 1 : 1));
}

/* A parameter whose stage is declared too late would leave a stale result in the cache. */
static void
test_cache (gconstpointer data)
{
  const InkStyle         *style    = data;
  g_autoptr (InkSource)   source   = still_life (96, 64);
  g_autoptr (InkPipeline) pipeline = ink_pipeline_new (style);
  g_autoptr (InkSettings) base     = test_settings (style->schema.name, NULL, "scale=0.4");

  for (int i = 0; i < base->count; i++)
    {
      g_autoptr (InkSettings) changed = ink_settings_copy (base);

      set_within (&changed->items[i], 0.3f, FALSE);
      g_bytes_unref (draw (pipeline, source, base, 2));

      g_autoptr (GBytes) cached = draw (pipeline, source, changed, 2);
      g_autoptr (GBytes) fresh  = draw_afresh (style, source, changed, 2);

      g_test_message ("%s", base->items[i].param->name);
      g_assert_true (g_bytes_equal (cached, fresh));
    }
}

static void
count_stage (G_GNUC_UNUSED double fraction, gpointer count)
{
  ++*(int *) count;
}

static void
test_pen_change_is_one_stage (gconstpointer data)
{
  const InkStyle         *style    = data;
  g_autoptr (InkSource)   source   = still_life (96, 64);
  g_autoptr (InkPipeline) pipeline = ink_pipeline_new (style);
  const struct
  {
    const char *text;
    int         stages;
  } steps[] = { { "", 4 }, { "", 0 }, { "wobble=3", 1 }, { "seed=2", 2 } };

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_autoptr (InkSettings) settings = test_settings (style->schema.name, NULL, steps[i].text);
      int                     stages   = 0;

      ink_drawing_unref (ink_pipeline_draw (pipeline, source, with_plant (settings), 0,
                                            &(InkJob) { 1, NULL, count_stage, &stages }, NULL));
      g_assert_cmpint (stages, ==, steps[i].stages);
    }
}

static void
cancel_at (double fraction, gpointer cancellable)
{
  if (4 * fraction >= GPOINTER_TO_INT (g_object_get_data (cancellable, "stage")))
    g_cancellable_cancel (cancellable);
}

static void
test_cancel (gconstpointer data)
{
  const InkStyle       *style  = data;
  g_autoptr (InkSource) source = still_life (128, 80);

  for (const InkPreset *preset = style->schema.presets; preset->name && preset < style->schema.presets + 3; preset++)
    for (int stage = 0; stage < 4; stage++)
      {
        g_autoptr (InkSettings)  settings    = test_settings (style->schema.name, preset->name, NULL);
        g_autoptr (InkPipeline)  pipeline    = ink_pipeline_new (style);
        g_autoptr (GCancellable) cancellable = g_cancellable_new ();
        g_autoptr (GError)       error       = NULL;

        g_object_set_data (G_OBJECT (cancellable), "stage", GINT_TO_POINTER (stage));
        cancel_at (0, cancellable);
        g_assert_null (ink_pipeline_draw (pipeline, source, with_plant (settings), 0,
                                          &(InkJob) { 2, cancellable, cancel_at, cancellable }, &error));
        g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

        g_autoptr (GBytes) resumed = draw (pipeline, source, settings, 2);
        g_autoptr (GBytes) fresh   = draw_afresh (style, source, settings, 2);

        g_assert_true (g_bytes_equal (resumed, fresh));
      }
}

static void
test_selection_and_mask (gconstpointer data)
{
  const InkStyle      *style = data;
  g_autoptr (InkPlane) left  = ink_plane_new (240, 135, 1);

  for (gsize i = 0; i < ink_plane_pixels (left); i++)
    left->data[i] = i % 240 < 100;
  for (int as_mask = 0; as_mask < 2; as_mask++)
    {
      g_autoptr (InkSource) source   = still_life (240, 135);
      int                   inked[2] = { 0 };

      if (as_mask)
        ink_source_set (source, (InkTag) { INK_ROLE_MASK }, "mask", left, 0, 0);
      else
        source->selection = ink_plane_ref (left);

      g_autoptr (InkSettings) settings = test_settings (style->schema.name, NULL, as_mask ? "paper=none" : NULL);
      g_autoptr (GBytes)      pixels   = draw_afresh (style, source, settings, 2);

      /* A stroke that starts under the mask's white may run on a little. */
      for (gsize i = 0; i < ink_plane_pixels (left); i++)
        inked[i % 240 >= (as_mask ? 120 : 100)] += ((const guint8 *) g_bytes_get_data (pixels, NULL))[4 * i + 3] > 0;
      g_assert_cmpint (inked[0], >, 50);
      g_assert_cmpint (inked[1], ==, 0);
    }
}

static void
assert_finite (const InkDrawing *drawing)
{
  for (guint layer = 0; layer < drawing->layers->len; layer++)
    for (guint i = 0;
         ink_drawing_layer (drawing, layer)->marks && i < ink_drawing_layer (drawing, layer)->marks->points->len; i++)
      {
        const InkPoint point = g_array_index (ink_drawing_layer (drawing, layer)->marks->points, InkPoint, i);

        g_assert_true (isfinite (point.at.x + point.at.y) && point.width >= 0 && point.pressure >= 0 &&
                       point.pressure <= 1);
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

static void
test_random_cases (gconstpointer data)
{
  const InkStyle *style = data;
  int             drawn = 0;

  for (guint32 number = 0; number < 120; number++)
    {
      Studio                  studio = studio_still_life (1 + ink_hash (number, 1) % 90, 1 + ink_hash (number, 2) % 70);
      g_autoptr (InkSettings) settings = ink_settings_new (&style->schema);
      g_autoptr (InkPipeline) pipeline = ink_pipeline_new (style);
      g_autoptr (GError)      error    = NULL;

      g_test_message ("case %u", number);
      studio.yaw = 360 * ink_random (number, 3);

      g_autoptr (InkSource) source =
          studio_source (&studio, (ALL_PASSES & ink_hash (number, 4)) | (number % 8 ? COLOR_AND_DEPTH : 0));

      for (int role = INK_ROLE_DEPTH; role < INK_N_ROLES; role++)
        if (source->passes[role].plane && number % 3 == 0)
          spoil (source->passes[role].plane, ink_hash (number, role));
      /* Each parameter meets both ends of its legal range, among others anywhere on their sliders. */
      for (int i = 0; i < settings->count; i++)
        if ((int) (number / 2) % settings->count == i)
          set_within (&settings->items[i], number % 2, TRUE);
        else if (ink_random (number, 100 + i) < 0.3f)
          set_within (&settings->items[i], ink_random (number, 200 + i), FALSE);

      g_autoptr (InkDrawing) drawing =
          ink_pipeline_draw (pipeline, source, with_plant (settings), 0, &test_job, &error);

      if (! drawing)
        {
          g_assert_true (error->domain == INK_ERROR);
          continue;
        }
      assert_finite (drawing);
      g_bytes_unref (test_pixels (drawing, 2));
      drawn++;
    }
  g_assert_cmpint (drawn, >, 70);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char   *name;
    GTestDataFunc func;
  } tests[] = {
    { "presets-differ-and-do-not-depend-on-threads", test_threads },
    { "the-cache-never-changes-a-picture", test_cache },
    { "a-change-redoes-only-its-own-stages", test_pen_change_is_one_stage },
    { "canceling-at-any-stage-leaves-no-trace", test_cancel },
    { "nothing-is-drawn-outside-the-selection-or-the-mask", test_selection_and_mask },
    { "random-passes-and-settings-give-finite-marks-or-an-error", test_random_cases },
  };

  g_test_init (&argc, &argv, NULL);
  for (const InkStyle *const *style = ink_styles; *style; style++)
    for (gsize i = 0; i < G_N_ELEMENTS (tests); i++)
      {
        g_autofree char *path = g_strdup_printf ("/%s/%s", (*style)->schema.name, tests[i].name);

        g_test_add_data_func (path, *style, tests[i].func);
      }
  return g_test_run ();
}
