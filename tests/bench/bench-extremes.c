/* "bench-extremes FILE.exr STYLE [SETTINGS]" draws with each number at both ends of its legal range, and then with all
 * that were slow at once. Prints a line of seconds and settings for each. */
#include "bench/bench-source.h"
#include "drawing/ink-raster.h"

static double
time_drawing (InkPipeline *pipeline, const InkSource *source, const InkStyle *style, const char *text)
{
  const InkJob            job      = { 2 };
  g_autoptr (InkSettings) settings = ink_settings_new (&style->schema);
  const gint64            start    = g_get_monotonic_time ();
  g_autoptr (InkDrawing)  drawing =
      ink_settings_parse (settings, text, NULL) ? ink_pipeline_draw (pipeline, source, settings, 0, &job, NULL) : NULL;

  if (drawing)
    g_free (ink_raster_all (drawing, ink_view_whole (drawing, 1), &job));

  const double seconds = (g_get_monotonic_time () - start) / 1e6;

  g_print ("%.2f %s%s\n", seconds, text, drawing ? "" : " (refused)");
  return seconds;
}

int
main (int argc, char **argv)
{
  const InkStyle       *style  = argc > 2 ? ink_styles_find (argv[2]) : NULL;
  g_autoptr (InkSource) source = style ? bench_source (argv[1], style) : NULL;

  if (! source)
    return 1;

  const char             *base     = argc > 3 ? argv[3] : "";
  g_autoptr (InkPipeline) pipeline = ink_pipeline_new (style);
  g_autoptr (InkSettings) settings = ink_settings_new (&style->schema);
  g_autoptr (GString)     worst    = g_string_new (base);
  const double            usual    = time_drawing (pipeline, source, style, base);

  for (int i = 0; i < 2 * settings->count; i++)
    {
      const InkParam *param = settings->items[i / 2].param;
      /* A scale of 0 is the automatic one. */
      g_autofree char *pair =
          g_strdup_printf (" %s=%.10g", param->name,
                           g_str_equal (param->name, "scale") ? MAX (param->legal[i % 2], 1e-3) : param->legal[i % 2]);
      g_autofree char *text = g_strconcat (base, pair, NULL);

      if (param->type <= INK_PARAM_INT && time_drawing (pipeline, source, style, text) > 1.5 * usual)
        g_string_append (worst, pair);
    }
  time_drawing (pipeline, source, style, worst->str);
  return 0;
}
