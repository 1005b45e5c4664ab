/* Prints a hash of every preset's picture, by which tests/plain.sh compares two builds. */
#include "support/ink-cases.h"

#define WIDTH 203
#define HEIGHT 131

int
main (void)
{
  for (guint index = 0; ink_styles[index]; index++)
    {
      const InkStyle         *style    = ink_styles[index];
      g_autoptr (InkSource)   source   = case_source (style, WIDTH, HEIGHT);
      g_autoptr (InkPipeline) pipeline = ink_pipeline_new (style);

      for (const InkPreset *preset = style->schema.presets; preset->name; preset++)
        {
          g_autoptr (InkSettings) settings = case_settings (style, preset->name, WIDTH, HEIGHT);
          g_autoptr (InkDrawing)  drawing  = ink_pipeline_draw (pipeline, source, settings, 0, &test_job, NULL);
          g_autoptr (GBytes)      pixels   = test_pixels (drawing, 2);

          g_print ("%s %s %08x\n", style->schema.name, preset->name, g_bytes_hash (pixels));
        }
    }
  return 0;
}
