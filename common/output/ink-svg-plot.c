#include "output/ink-svg-plot.h"

#include "output/ink-path-data.h"
#include "output/ink-pens.h"
#include "output/ink-route.h"
#include "output/ink-svg-parts.h"

/* In millimeters. */
#define TOLERANCE 0.02f

/* All strokes, centered on the sheet. Each has the number of its layer for its sort. */
static InkMarks *
lay_on_sheet (const InkDrawing *drawing, InkVec sheet, InkVec size)
{
  const InkVec corner = { (sheet.x - size.x) / 2, (sheet.y - size.y) / 2 };
  InkMarks    *all    = ink_marks_new ();

  for (guint layer = 0; layer < drawing->layers->len; layer++)
    if (ink_drawing_layer (drawing, layer)->marks)
      {
        g_autoptr (InkMarks) marks = ink_output_marks (drawing, ink_drawing_layer (drawing, layer)->marks);

        for (guint i = 0; i < marks->strokes->len; i++)
          {
            const InkStroke *stroke = ink_marks_stroke (marks, i);

            ink_marks_add (all, (InkStroke) { .sort = layer, .color = stroke->color }, ink_marks_points (marks, stroke),
                           stroke->count);
          }
      }
  for (guint i = 0; i < all->points->len; i++)
    {
      InkPoint *point = &g_array_index (all->points, InkPoint, i);

      *point = (InkPoint) { { corner.x + point->at.x * size.x / drawing->width,
                              corner.y + point->at.y * size.y / drawing->height } };
    }
  return all;
}

/* @layer may be -1, for all. */
static InkMarks *
strokes_of_pen (const InkMarks *all, const InkPens *pens, int pen, int layer)
{
  InkMarks *own = ink_marks_new ();

  for (guint i = 0; i < all->strokes->len; i++)
    {
      const InkStroke *stroke = ink_marks_stroke (all, i);

      if ((layer < 0 || stroke->sort == layer) && ink_pens_nearest (pens, stroke->color) == pen)
        ink_marks_add (own, *stroke, ink_marks_points (all, stroke), stroke->count);
    }
  return own;
}

/* Plotting programs pick a layer by the number that its name starts with. */
static void
add_pen (GString *svg, int number, const char *kind, InkRgb color, const InkMarks *lines, const InkOutputParams *params)
{
  g_autofree char *name = g_strdup_printf ("%d %s #%06x", number, kind, ink_rgb_pack (color));

  ink_svg_begin_layer (svg, number, name);
  ink_svg_color (svg, "stroke", color);
  ink_svg_number (svg, "stroke-width", params->pen_width);
  g_string_append (svg, " fill=\"none\">\n");
  for (guint i = 0; i < lines->strokes->len; i++)
    {
      const InkStroke *stroke = ink_marks_stroke (lines, i);

      g_string_append (svg, "<path d=\"");
      ink_path_polyline (svg, ink_marks_points (lines, stroke), stroke->count, TOLERANCE);
      g_string_append (svg, "\"/>\n");
    }
  g_string_append (svg, "</g>\n");
}

GPtrArray *
ink_svg_plot (const InkDrawing *drawing, const InkOutputParams *params, InkVec shape, const char *title, GError **error)
{
  const InkVec sheet = ink_output_sheet (params, shape);
  const float  scale =
      ink_min ((sheet.x - 2 * params->sheet_margin) / shape.x, (sheet.y - 2 * params->sheet_margin) / shape.y);

  if (scale <= 0)
    {
      ink_fail (error, INK_ERROR_SETTINGS,
                _ ("Margins of %.0f mm leave no room on a sheet of %.0f × %.0f mm. Lower “sheet-margin”, or take a "
                   "larger sheet."),
                params->sheet_margin, sheet.x, sheet.y);
      return NULL;
    }

  g_autoptr (InkMarks) all       = lay_on_sheet (drawing, sheet, (InkVec) { scale * shape.x, scale * shape.y });
  const InkPens        pens      = ink_pens_choose (all, params->pens);
  GPtrArray           *documents = g_ptr_array_new_with_free_func (ink_svg_free);
  GString             *whole     = ink_svg_begin (sheet, sheet, title);
  int                  number    = 0;

  g_ptr_array_add (documents, whole);
  for (int pen = 0; pen < pens.count; pen++)
    for (int layer = params->pen_layers ? 0 : -1; layer < (params->pen_layers ? (int) drawing->layers->len : 0);
         layer++)
      {
        g_autoptr (InkMarks) own   = strokes_of_pen (all, &pens, pen, layer);
        g_autoptr (InkMarks) lines = ink_route_plan (own, sheet.x, sheet.y, params->pen_width / 2);
        const gsize          start = whole->len;

        if (lines->strokes->len == 0)
          continue;
        add_pen (whole, ++number, layer < 0 ? _ ("Pen") : _ (ink_drawing_layer (drawing, layer)->label),
                 pens.colors[pen], lines, params);
        if (params->pen_files)
          g_ptr_array_add (documents, g_string_append (ink_svg_begin (sheet, sheet, title), whole->str + start));
      }
  g_ptr_array_foreach (documents, (GFunc) (GCallback) ink_svg_end, NULL);
  return documents;
}
