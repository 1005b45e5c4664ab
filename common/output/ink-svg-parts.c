#include "output/ink-svg-parts.h"

#include "output/ink-path-data.h"

/* XML 1.0 cannot hold control characters, not even escaped. */
static char *
escape (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  for (char *c = valid; *c; c++)
    if (g_ascii_iscntrl (*c))
      *c = ' ';
  return g_markup_escape_text (valid, -1);
}

GString *
ink_svg_begin (InkVec millimeters, InkVec box, const char *title)
{
  GString *svg =
      g_string_new ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                    "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
                    "xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\" version=\"1.1\" width=\"");
  g_autofree char *escaped = escape (title);

  ink_path_number (svg, millimeters.x);
  g_string_append (svg, "mm\" height=\"");
  ink_path_number (svg, millimeters.y);
  g_string_append (svg, "mm\" viewBox=\"0 0 ");
  ink_path_number (svg, box.x);
  g_string_append_c (svg, ' ');
  ink_path_number (svg, box.y);
  if (fabsf (millimeters.x * box.y / (millimeters.y * box.x) - 1) > 1e-3f)
    g_string_append (svg, "\" preserveAspectRatio=\"none");
  g_string_append_printf (svg, "\">\n<title>%s</title>\n", escaped);
  return svg;
}

void
ink_svg_text (GString *svg, const char *text)
{
  g_autofree char *escaped = escape (text);

  g_string_append (svg, escaped);
}

void
ink_svg_end (GString *svg)
{
  g_string_append (svg, "</svg>\n");
}

void
ink_svg_begin_layer (GString *svg, int number, const char *name)
{
  g_autofree char *escaped = escape (name);

  g_string_append_printf (svg,
                          "<g inkscape:groupmode=\"layer\" inkscape:label=\"%s\" id=\"layer%d\" "
                          "stroke-linecap=\"round\" stroke-linejoin=\"round\"",
                          escaped, number);
}

void
ink_svg_number (GString *svg, const char *attribute, double number)
{
  g_string_append_printf (svg, " %s=\"", attribute);
  ink_path_number (svg, number);
  g_string_append_c (svg, '"');
}

void
ink_svg_color (GString *svg, const char *attribute, InkRgb color)
{
  g_string_append_printf (svg, " %s=\"#%06x\"", attribute, ink_rgb_pack (color));
}

void
ink_svg_end_path (GString *svg, const GArray *path)
{
  ink_path_write (g_string_append (svg, " d=\""), path);
  g_string_append (svg, "\"/>\n");
}

void
ink_svg_free (gpointer document)
{
  g_string_free (document, TRUE);
}
