/* What must hold for every style in the registry. */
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

TEST_EACH_FILTER ("presets-differ-and-do-not-depend-on-threads")
{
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

static void
count_stage (G_GNUC_UNUSED double fraction, gpointer count)
{
  ++*(int *) count;
}

TEST_EACH_FILTER ("a-change-redoes-only-its-own-stages")
{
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

TEST_EACH_FILTER ("nothing-is-drawn-outside-the-selection-or-the-mask")
{
  g_autoptr (InkPlane) left = ink_plane_new (240, 135, 1);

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
