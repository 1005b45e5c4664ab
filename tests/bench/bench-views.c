/* Prints the seconds that each new view of a scan takes, to finished pixels, as while orbiting in the dialog. */
#include "drawing/ink-raster.h"
#include "sources/volume/ink-volume-file.h"
#include "styles/ink-pipeline.h"
#include "styles/ink-registry.h"
#include "styles/ink-stipple.h"

int
main (int argc, char **argv)
{
  const InkJob            job      = { (int) g_get_num_processors () };
  g_autoptr (GPtrArray)   warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (InkSettings) settings = ink_settings_new (&ink_style_stipple.schema);
  InkStippleParams       *params   = settings->values;
  InkVolume *volume = argc == 2 ? ink_volume_read (argv[1], &params->view.layout, warnings, &job, NULL) : NULL;
  InkScan   *scan   = volume ? ink_scan_new (volume, argv[1], &job, NULL) : NULL;

  if (! scan)
    return 1;

  g_autoptr (InkSource)   source   = ink_source_of_model (scan, (GDestroyNotify) ink_scan_free, argv[1]);
  g_autoptr (InkPipeline) pipeline = ink_pipeline_new (&ink_style_stipple);

  for (int view = 0; view < 10; view++, params->view.orbit.azimuth += 10)
    {
      const gint64           start   = g_get_monotonic_time ();
      g_autoptr (InkDrawing) drawing = ink_pipeline_draw (pipeline, source, settings, 0, &job, NULL);

      g_free (ink_raster_all (drawing, ink_view_whole (drawing, 1), &job));
      if (view > 0)
        g_print ("%f\n", (g_get_monotonic_time () - start) / 1e6);
    }
  return 0;
}
