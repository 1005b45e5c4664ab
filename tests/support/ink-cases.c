#include "support/ink-cases.h"

#include "settings/ink-presets.h"
#include "sources/volume/ink-scan.h"

/* A small scan is enlarged until its longest side has 200 voxels, so a long one is far quicker to draw than a cube. */
#define SCAN_SIDE 32
#define SCAN_STRETCH 4

static float
ball (InkVec3 at, InkVec3 middle, float radius)
{
  const InkVec3 arm = ink_vec3_sub (at, middle);

  return ink_smoothstep (radius + 1.5f, radius - 1.5f, sqrt (ink_vec3_dot (arm, arm)));
}

static InkSource *
scan (void)
{
  InkVolume *volume = ink_volume_new ("scan", (gint64[]) { SCAN_STRETCH * SCAN_SIDE, SCAN_SIDE, SCAN_SIDE }, 1,
                                      INK_VOXEL_FLOAT32, NULL);
  float     *values = g_malloc (ink_volume_length (volume)), *value = values;

  for (int z = 0; z < SCAN_SIDE; z++)
    for (int y = 0; y < SCAN_SIDE; y++)
      for (int x = 0; x < SCAN_STRETCH * SCAN_SIDE; x++)
        {
          const InkVec3 at = { (double) x / SCAN_STRETCH, y, z };

          *value++ = 0.6f * ball (at, (InkVec3) { 13, 15, 14 }, 10) + 0.4f * ball (at, (InkVec3) { 22, 15, 21 }, 6);
        }
  volume->bytes = g_bytes_new_take (values, ink_volume_length (volume));
  return ink_source_of_model (ink_scan_new (volume, "scan", &test_job, NULL), (GDestroyNotify) ink_scan_free, "scan");
}

InkSource *
case_source (const InkStyle *style, int width, int height)
{
  const Studio studio = studio_still_life (width, height);

  return style->orbit ? scan () : studio_source (&studio, ALL_PASSES);
}

InkSettings *
case_settings (const InkStyle *style, const char *preset, int width, int height)
{
  InkSettings     *settings = ink_settings_new (&style->schema);
  g_autofree char *size     = g_strdup_printf ("width=%d height=%d", width, height);

  g_assert_true (! preset || ink_presets_apply (settings, "", preset, NULL));
  g_assert_true (! style->orbit || ink_settings_parse (settings, size, NULL));
  /* The still life has no plant, so its ball is taken for one. Other styles have no such setting. */
  ink_settings_set (settings, "foliage-ids", "1", NULL);
  return settings;
}

void
case_set_within (const InkSetting *setting, float t, gboolean legal)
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

GBytes *
case_cached (InkRasterCache *cache, InkPipeline *pipeline, const InkSource *source, const InkSettings *settings,
             const InkJob *job)
{
  g_autoptr (InkDrawing) drawing = ink_pipeline_draw (pipeline, source, settings, 0, job, NULL);

  return drawing ? g_bytes_new_take (ink_raster_cache_render (cache, drawing, ink_view_whole (drawing, 1), job),
                                     4 * (gsize) drawing->width * drawing->height)
                 : NULL;
}

GBytes *
case_afresh (const InkStyle *style, const InkSource *source, const InkSettings *settings, int threads)
{
  g_autoptr (InkPipeline) pipeline = ink_pipeline_new (style);
  g_autoptr (InkDrawing)  drawing  = ink_pipeline_draw (pipeline, source, settings, 0, &(InkJob) { threads }, NULL);

  return drawing ? test_pixels (drawing, threads) : NULL;
}
