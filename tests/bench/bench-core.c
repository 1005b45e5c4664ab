/* Times a style without GIMP: "bench-core FILE.exr STYLE SETTINGS [RUNS]" prints lines of a name and seconds.
 *
 * "threads-N" is all stages and the rasterizer, on N threads. "pen" and "place" are what the dialog does between such a
 * change and its picture. */
#include <stdlib.h>

#include "base/ink-lap.h"
#include "base/ink-memory.h"
#include "bench/bench-source.h"
#include "drawing/ink-raster-cache.h"
#include "drawing/ink-raster.h"

#define PREVIEW_WIDTH 960.0f

static void
time_drawing (const char *name, InkPipeline *pipeline, const InkSource *source, const InkSettings *settings,
              InkRasterCache *preview, int threads)
{
  const InkJob           job     = { threads };
  const gint64           start   = g_get_monotonic_time ();
  g_autoptr (InkDrawing) drawing = ink_pipeline_draw (pipeline, source, settings, 0, &job, NULL);

  if (preview)
    g_free (ink_raster_cache_render (preview, drawing, ink_view_whole (drawing, PREVIEW_WIDTH / drawing->width), &job));
  for (guint i = 0; ! preview && i < drawing->layers->len; i++)
    g_free (ink_raster_layer (drawing, i, ink_view_whole (drawing, 1), &job));
  ink_lap ("raster");
  if (name)
    g_print ("%s %f\n", name, (g_get_monotonic_time () - start) / 1e6);
}

int
main (int argc, char **argv)
{
  const InkStyle         *style    = argc > 3 ? ink_styles_find (argv[2]) : NULL;
  g_autoptr (InkSource)   source   = style ? bench_source (argv[1], style) : NULL;
  g_autoptr (InkSettings) settings = source ? ink_settings_new (&style->schema) : NULL;

  if (! settings || ! ink_settings_parse (settings, argv[3], NULL))
    return 1;
  InkCommonParams *params = settings->values;

  ink_memory_keep_freed ();

  for (int run = 0; run < (argc > 4 ? atoi (argv[4]) : 1); run++)
    {
      g_autoptr (InkPipeline)    pipeline = ink_pipeline_new (style);
      g_autoptr (InkRasterCache) preview  = ink_raster_cache_new ();

      time_drawing ("threads-1", pipeline, source, settings, NULL, 1);
      ink_pipeline_forget (pipeline);
      time_drawing ("threads-2", pipeline, source, settings, NULL, 2);
      time_drawing (NULL, pipeline, source, settings, preview, 2);
      params->pen.width *= run % 2 ? 0.8 : 1.25;
      time_drawing ("pen", pipeline, source, settings, preview, 2);
      params->seed++;
      time_drawing ("place", pipeline, source, settings, preview, 2);
    }
  return 0;
}
