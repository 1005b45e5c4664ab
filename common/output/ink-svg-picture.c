#include "output/ink-svg-picture.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "drawing/ink-raster.h"
#include "output/ink-output.h"
#include "output/ink-path-data.h"
#include "output/ink-svg-flats.h"
#include "output/ink-svg-parts.h"

/* In the picture's pixels. */
#define TOLERANCE 0.06f
#define PATH_TOLERANCE 0.2f

/* Strokes that look alike share an element, since viewers limit their number; but a huge one is slow to fill. */
#define MOST_IN_ELEMENT 32

static gboolean
has_one_width (const InkPoint *points, guint count)
{
  for (guint i = 1; i < count; i++)
    if (fabsf (points[i].width - points[0].width) > TOLERANCE)
      return FALSE;
  return TRUE;
}

static float
opacity_of (const InkPoint *points, guint count, InkMedium medium)
{
  float sum = 0, weight = 1e-9f;

  for (guint i = 0; i < count; i++)
    {
      sum += points[i].width * ink_brush_mean_amount (medium, points[i].pressure);
      weight += points[i].width;
    }
  return sum / weight;
}

/* Returns whether the stroke is opaque. A translucent one becomes the most transparent color that looks the same on
 * white, so that it darkens what lies under it. */
static gboolean
describe_paint (GString *paint, const InkStroke *stroke, const InkPoint *points, InkMedium medium, gboolean as_line)
{
  const float body    = medium.translucent ? ink_max (1 - ink_rgb_min (stroke->color), 0.01f) : 1;
  const float opacity = body * opacity_of (points, stroke->count, medium);

  g_string_assign (paint, as_line ? " fill=\"none\"" : "");
  ink_svg_color (paint, as_line ? "stroke" : "fill", ink_rgb_mix ((InkRgb) { 1, 1, 1 }, stroke->color, 1 / body));
  if (as_line)
    ink_svg_number (paint, "stroke-width", round (points->width * 50.0) / 50);
  if (opacity < 0.995f)
    ink_svg_number (paint, as_line ? "stroke-opacity" : "fill-opacity", opacity);
  return opacity >= 0.995f;
}

static void
add_strokes (GString *svg, const InkMarks *marks, InkMedium medium)
{
  g_autoptr (GString) paint = g_string_new (NULL), open_paint = g_string_new (NULL);
  int                 in_element = 0;

  for (guint i = 0; i < marks->strokes->len; i++)
    {
      const InkStroke *stroke  = ink_marks_stroke (marks, i);
      const InkPoint  *points  = ink_marks_points (marks, stroke);
      const gboolean   as_line = has_one_width (points, stroke->count);

      if (! describe_paint (paint, stroke, points, medium, as_line) || ! g_string_equal (paint, open_paint) ||
          ++in_element == MOST_IN_ELEMENT)
        {
          g_string_append_printf (svg, "%s<path%s d=\"", i ? "\"/>\n" : "", paint->str);
          g_string_assign (open_paint, paint->str);
          in_element = 0;
        }
      if (as_line)
        ink_path_curves (svg, points, stroke->count, stroke->closed, TOLERANCE);
      else
        ink_path_border (svg, points, stroke->count, TOLERANCE);
    }
  if (marks->strokes->len)
    g_string_append (svg, "\"/>\n");
}

static void
add_size (GString *svg, const InkDrawing *drawing)
{
  g_string_append_printf (svg, " x=\"0\" y=\"0\" width=\"%d\" height=\"%d\"", drawing->width, drawing->height);
}

/* The paper's tooth, as noise that the layer's ink is multiplied by. */
static void
add_grain (GString *svg, const InkDrawing *drawing, guint index, float grain)
{
  g_string_append_printf (
      svg, "<defs><filter id=\"grain%u\" filterUnits=\"userSpaceOnUse\" color-interpolation-filters=\"sRGB\"", index);
  add_size (svg, drawing);
  g_string_append (svg, "><feTurbulence type=\"fractalNoise\" numOctaves=\"2\"");
  ink_svg_number (svg, "baseFrequency", 0.37 / (drawing->paper.unit * drawing->zoom));
  g_string_append (svg, "/><feColorMatrix values=\"0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 0 0 0 1 0\" result=\"tooth\"/>"
                        "<feComposite in=\"SourceGraphic\" in2=\"tooth\" operator=\"arithmetic\"");
  ink_svg_number (svg, "k1", 2 * grain);
  ink_svg_number (svg, "k2", 1 - grain);
  g_string_append (svg, "/></filter></defs>\n");
}

static void
add_pixels (GString *svg, const InkDrawing *drawing, guint index, const InkJob *job)
{
  g_autofree guint8    *pixels = ink_raster_layer (drawing, index, ink_view_whole (drawing, 1), job);
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new_from_data (pixels, GDK_COLORSPACE_RGB, TRUE, 8, drawing->width,
                                                           drawing->height, 4 * drawing->width, NULL, NULL);
  g_autofree char      *png    = NULL;
  gsize                 length = 0;

  gdk_pixbuf_save_to_buffer (pixbuf, &png, &length, "png", NULL, "compression", "3", NULL);

  g_autofree char *encoded = g_base64_encode ((const guchar *) png, length);

  g_string_append (svg, "<image");
  add_size (svg, drawing);
  g_string_append_printf (svg, " xlink:href=\"data:image/png;base64,%s\"/>\n", encoded);
}

static void
add_content (GString *svg, const InkDrawing *drawing, guint index, const InkJob *job)
{
  const InkLayer *layer = ink_drawing_layer (drawing, index);

  if (layer->flats && ! drawing->selection)
    ink_svg_flats (svg, layer->flats, drawing->zoom, index);
  else if (layer->marks && ! layer->dabs)
    {
      g_autoptr (InkMarks) marks = ink_output_marks (drawing, layer->marks);
      float                opacity;
      const InkMedium      medium = ink_medium_as_pen (layer->medium, &opacity);

      for (guint i = 0; i < marks->points->len; i++)
        g_array_index (marks->points, InkPoint, i).pressure *= opacity;
      add_strokes (svg, marks, medium);
    }
  else if (ink_layer_is_paper (layer) && drawing->paper.kind <= INK_PAPER_PLAIN && ! drawing->selection)
    {
      g_string_append (svg, "<rect");
      add_size (svg, drawing);
      ink_svg_color (svg, "fill", ink_paper_color (&drawing->paper));
      g_string_append (svg, "/>\n");
    }
  else
    add_pixels (svg, drawing, index, job);
}

GString *
ink_svg_picture (const InkDrawing *drawing, InkVec millimeters, const char *title, const InkJob *job)
{
  GString *svg = ink_svg_begin (millimeters, (InkVec) { drawing->width, drawing->height }, title);

  for (guint i = 0; i < drawing->layers->len; i++)
    {
      const InkLayer *layer = ink_drawing_layer (drawing, i);
      const float grain = layer->dabs || drawing->bilevel ? 0 : ink_medium_as_pen (layer->medium, &(float) { 0 }).grain;

      if (grain > 0)
        add_grain (svg, drawing, i, grain);
      ink_svg_begin_layer (svg, i + 1, _ (layer->label));
      if (grain > 0)
        g_string_append_printf (svg, " filter=\"url(#grain%u)\"", i);
      g_string_append (svg, ">\n");
      add_content (svg, drawing, i, job);
      g_string_append (svg, "</g>\n");
    }
  ink_svg_end (svg);
  return svg;
}

GString *
ink_svg_center_lines (const InkDrawing *drawing, const InkMarks *marks)
{
  g_autoptr (InkMarks) shown = ink_output_marks (drawing, marks);

  if (shown->strokes->len == 0)
    return NULL;

  GString *svg = g_string_new ("<svg xmlns=\"http://www.w3.org/2000/svg\"");

  add_size (svg, drawing);
  g_string_append (svg, "><path d=\"");
  for (guint i = 0; i < shown->strokes->len; i++)
    {
      const InkStroke *stroke = ink_marks_stroke (shown, i);

      ink_path_curves (svg, ink_marks_points (shown, stroke), stroke->count, stroke->closed, PATH_TOLERANCE);
    }
  return g_string_append (svg, "\"/></svg>");
}
