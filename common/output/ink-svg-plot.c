#include "output/ink-svg-plot.h"

#include "output/ink-path-data.h"
#include "output/ink-svg-parts.h"

/* In millimeters. */
#define TOLERANCE 0.02f

/* Plotting programs pick a layer by the number that its name starts with. */
static void
add_pass (GString *svg, int number, const InkPlotPass *pass, const InkPens *pens)
{
  g_autofree char *name =
      g_strdup_printf ("%d %s #%06x", number, _ (pass->label), ink_rgb_pack (pens->colors[pass->pen]));

  ink_svg_begin_layer (svg, number, name);
  ink_svg_color (svg, "stroke", pens->colors[pass->pen]);
  ink_svg_number (svg, "stroke-width", pens->widths[pass->pen]);
  g_string_append (svg, " fill=\"none\">\n");
  for (guint i = 0; i < pass->lines->strokes->len; i++)
    {
      const InkStroke   *stroke = ink_marks_stroke (pass->lines, i);
      g_autoptr (GArray) path   = ink_path_new ();

      ink_path_polyline (path, ink_marks_points (pass->lines, stroke), stroke->count, TOLERANCE);
      ink_svg_end_path (g_string_append (svg, "<path"), path);
    }
  g_string_append (svg, "</g>\n");
}

GPtrArray *
ink_svg_plot (const InkPlot *plot, gboolean each, const char *title)
{
  GPtrArray *documents = g_ptr_array_new_with_free_func (ink_svg_free);
  GString   *whole     = ink_svg_begin (plot->sheet, plot->sheet, title);

  g_ptr_array_add (documents, whole);
  for (guint i = 0; i < plot->passes->len; i++)
    {
      const gsize start = whole->len;

      add_pass (whole, i + 1, &g_array_index (plot->passes, InkPlotPass, i), &plot->pens);
      if (each)
        g_ptr_array_add (documents,
                         g_string_append (ink_svg_begin (plot->sheet, plot->sheet, title), whole->str + start));
    }
  g_ptr_array_foreach (documents, (GFunc) (GCallback) ink_svg_end, NULL);
  return documents;
}
