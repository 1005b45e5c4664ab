#include "output/ink-svg-picture.h"

#include "output/ink-encode.h"
#include "output/ink-output.h"
#include "output/ink-svg-parts.h"
#include "output/ink-vectors.h"

/* In the picture's pixels. */
#define PATH_TOLERANCE 0.2f

/* Libxml2, with which rsvg and Inkscape read, refuses an attribute of ten million bytes. So a picture of
 * more bytes than this is cut into strips, which fade into each other over so many rows, or a viewer would show a seam.
 */
#define MOST_BYTES 6000000
#define OVERLAP 8

/* It also lets go of what it has read only within a long text, and gives up after ten million bytes without one. */
#define PAUSE 8192

typedef struct
{
  GString *svg;
  InkRect  size;
  int      layers, screens;
} Document;

static void
add_size (GString *svg, InkRect size)
{
  g_string_append_printf (svg, " x=\"0\" y=\"0\" width=\"%d\" height=\"%d\"", size.width, size.height);
}

/* The paper's tooth, as noise that the layer's ink is multiplied by. */
static void
add_grain (const Document *document, const InkVectorLayer *layer)
{
  GString *svg = document->svg;

  g_string_append_printf (
      svg, "<defs><filter id=\"grain%d\" filterUnits=\"userSpaceOnUse\" color-interpolation-filters=\"sRGB\"",
      document->layers);
  add_size (svg, document->size);
  g_string_append (svg, "><feTurbulence type=\"fractalNoise\" numOctaves=\"2\"");
  ink_svg_number (svg, "baseFrequency", layer->tooth);
  g_string_append (svg, "/><feColorMatrix values=\"0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 0 0 0 1 0\" result=\"tooth\"/>"
                        "<feComposite in=\"SourceGraphic\" in2=\"tooth\" operator=\"arithmetic\"");
  ink_svg_number (svg, "k1", 2 * layer->grain);
  ink_svg_number (svg, "k2", 1 - layer->grain);
  g_string_append (svg, "/></filter></defs>\n");
}

static void
begin_layer (gpointer data, const InkVectorLayer *layer)
{
  Document *document = data;
  GString  *svg      = document->svg;
  const int number   = ++document->layers;

  if (layer->grain > 0)
    add_grain (document, layer);
  if (layer->clip)
    {
      g_string_append_printf (svg, "<defs><clipPath id=\"cover%d\"><path", number);
      ink_svg_end_path (svg, layer->clip);
      g_string_append (svg, "</clipPath></defs>\n");
    }
  ink_svg_begin_layer (svg, number, layer->label);
  if (layer->grain > 0)
    g_string_append_printf (svg, " filter=\"url(#grain%d)\"", number);
  if (layer->clip)
    g_string_append_printf (svg, " clip-path=\"url(#cover%d)\"", number);
  if (layer->opacity < 1)
    ink_svg_number (svg, "opacity", layer->opacity);
  g_string_append (svg, ">\n");
}

static void
end_layer (gpointer document)
{
  g_string_append (((Document *) document)->svg, "</g>\n");
}

static void
add_pattern (GString *svg, const InkVectorPaint *paint, int number)
{
  const InkScreen *screen = paint->screen;
  const float pitch = ink_vec_length (screen->step), reach = pitch * ink_screen_reach (screen->kind, paint->opacity);
  double      matrix[6];

  ink_vectors_screen_matrix (screen, matrix);
  g_string_append_printf (
      svg, "<defs><pattern id=\"screen%d\" patternUnits=\"userSpaceOnUse\" patternTransform=\"matrix(", number);
  for (gsize i = 0; i < G_N_ELEMENTS (matrix); i++)
    g_string_append (g_string_append (svg, i ? " " : ""), g_ascii_formatd ((char[G_ASCII_DTOSTR_BUF_SIZE]) { 0 },
                                                                           G_ASCII_DTOSTR_BUF_SIZE, "%.6f", matrix[i]));
  g_string_append (svg, ")\"");
  ink_svg_number (svg, "width", pitch);
  ink_svg_number (svg, "height", pitch);
  if (screen->kind == INK_SCREEN_DOTS)
    {
      g_string_append (svg, "><circle");
      ink_svg_number (svg, "cx", pitch / 2);
      ink_svg_number (svg, "cy", pitch / 2);
      ink_svg_number (svg, "r", reach);
    }
  else
    {
      g_string_append (svg, "><rect");
      ink_svg_number (svg, "y", pitch / 2 - reach);
      ink_svg_number (svg, "width", pitch);
      ink_svg_number (svg, "height", 2 * reach);
    }
  ink_svg_color (svg, "fill", paint->color);
  g_string_append (svg, "/></pattern></defs>\n");
}

static void
add_shape (gpointer data, const GArray *path, const InkVectorPaint *paint)
{
  Document *document = data;
  GString  *svg      = document->svg;

  if (paint->screen)
    {
      add_pattern (svg, paint, ++document->screens);
      g_string_append_printf (svg, "<path fill=\"url(#screen%d)\"", document->screens);
      ink_svg_end_path (svg, path);
      return;
    }
  g_string_append (svg, paint->filled ? "<path" : "<path fill=\"none\"");
  if (paint->filled)
    ink_svg_color (svg, "fill", paint->color);
  if (paint->width > 0)
    {
      ink_svg_color (svg, "stroke", paint->color);
      ink_svg_number (svg, "stroke-width", paint->width);
    }
  if (paint->opacity < 1)
    ink_svg_number (svg, paint->filled ? "fill-opacity" : "stroke-opacity", paint->opacity);
  ink_svg_end_path (svg, path);
}

static void
add_word (gpointer document, const InkWord *word)
{
  GString       *svg   = ((Document *) document)->svg;
  g_auto (GStrv) lines = g_strsplit (word->text, "\n", -1);

  for (int line = 0; lines[line]; line++)
    {
      g_string_append (svg, "<text xml:space=\"preserve\" font-family=\"sans-serif\"");
      ink_svg_number (svg, "x", word->at.x);
      ink_svg_number (svg, "y", word->at.y + word->baseline + line * word->leading);
      ink_svg_number (svg, "font-size", word->size);
      ink_svg_color (svg, "fill", word->color);
      ink_svg_text (g_string_append_c (svg, '>'), lines[line]);
      g_string_append (svg, "</text>\n");
    }
}

/* Leaves its first rows, or its last, with such a part of their alpha that two strips over each other have all. */
static void
fade_rows (GdkPixbuf *strip, gboolean last)
{
  for (int row = 0; row < OVERLAP; row++)
    {
      guint8 *pixel = gdk_pixbuf_get_pixels (strip) +
                      (gsize) (last ? gdk_pixbuf_get_height (strip) - 1 - row : row) * gdk_pixbuf_get_rowstride (strip);

      for (int x = 0; x < gdk_pixbuf_get_width (strip); x++, pixel += 4)
        pixel[3] = ink_to_byte (1 - powf (1 - pixel[3] / 255.0f, (row + 0.5f) / OVERLAP));
    }
}

/* A new GdkPixbuf's own writer is another process, and can fail. The resolution is not used. */
static GBytes *
pack (GdkPixbuf *strip)
{
  const InkPicture picture = {
    gdk_pixbuf_get_pixels (strip), gdk_pixbuf_get_width (strip), gdk_pixbuf_get_height (strip), 4, { 96, 96 }
  };

  return ink_encode (picture, "strip.png", NULL);
}

static void
add_image (GString *svg, GBytes *png, InkRect place, float zoom)
{
  g_autofree char *encoded = g_base64_encode (g_bytes_get_data (png, NULL), g_bytes_get_size (png));

  g_string_append (svg, "<image preserveAspectRatio=\"none\"");
  ink_svg_number (svg, "x", place.x / zoom);
  ink_svg_number (svg, "y", place.y / zoom);
  ink_svg_number (svg, "width", place.width / zoom);
  ink_svg_number (svg, "height", place.height / zoom);
  g_string_append_printf (svg, " xlink:href=\"data:image/png;base64,%s\"/>%*s\n", encoded, PAUSE, "");
}

static void
add_picture (gpointer document, GdkPixbuf *picture, InkRect place, float zoom)
{
  const int rows = MAX (MOST_BYTES / (4 * place.width), 3 * OVERLAP);

  for (int top = 0, bottom = 0; bottom < place.height; top = bottom - OVERLAP)
    {
      bottom = place.height - top < rows + OVERLAP ? place.height : top + rows;

      g_autoptr (GdkPixbuf) strip = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, place.width, bottom - top);

      gdk_pixbuf_copy_area (picture, 0, top, place.width, bottom - top, strip, 0, 0);
      if (top > 0)
        fade_rows (strip, FALSE);
      if (bottom < place.height)
        fade_rows (strip, TRUE);

      g_autoptr (GBytes) png = pack (strip);

      add_image (((Document *) document)->svg, png, (InkRect) { place.x, place.y + top, place.width, bottom - top },
                 zoom);
    }
}

GString *
ink_svg_picture (const InkDrawing *drawing, InkVec millimeters, float zoom, const char *title, const InkJob *job)
{
  static const InkVectorFuncs funcs = { begin_layer, end_layer, add_shape, add_word, add_picture };
  Document document = { ink_svg_begin (millimeters, (InkVec) { drawing->width, drawing->height }, title),
                        { 0, 0, drawing->width, drawing->height } };

  ink_vectors_write (drawing, zoom, &funcs, &document, job);
  ink_svg_end (document.svg);
  return document.svg;
}

GString *
ink_svg_center_lines (const InkDrawing *drawing, const InkLayer *layer)
{
  g_autoptr (InkMarks) shown = ink_output_marks (drawing, layer);
  g_autoptr (GArray)   path  = ink_path_new ();

  if (shown->strokes->len == 0)
    return NULL;
  for (guint i = 0; i < shown->strokes->len; i++)
    {
      const InkStroke *stroke = ink_marks_stroke (shown, i);

      ink_path_curves (path, ink_marks_points (shown, stroke), stroke->count, stroke->closed, PATH_TOLERANCE);
    }

  GString *svg = g_string_new ("<svg xmlns=\"http://www.w3.org/2000/svg\"");

  add_size (svg, (InkRect) { 0, 0, drawing->width, drawing->height });
  ink_svg_end_path (g_string_append (svg, "><path"), path);
  return g_string_append (svg, "</svg>");
}
