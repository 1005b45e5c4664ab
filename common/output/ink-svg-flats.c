#include "output/ink-svg-flats.h"

#include "output/ink-path-data.h"
#include "output/ink-svg-parts.h"

/* In the picture's pixels. */
#define TOLERANCE 0.15f

/* How far opaque shapes reach under each other, or a viewer shows a seam between them. */
#define TRAP 0.5

static void
add_pattern (GString *svg, const InkScreen *screen, InkPaint paint, const char *name)
{
  const float  pitch = ink_vec_length (screen->step), reach = pitch * ink_screen_reach (screen->kind, paint.cover);
  const InkVec way     = ink_vec_unit (screen->step),
               start   = ink_vec_scale (ink_vec_add (screen->step, (InkVec) { -screen->step.y, screen->step.x }),
                                        screen->shift);
  const float matrix[] = { way.x, way.y, -way.y, way.x, start.x, start.y };

  g_string_append_printf (svg, "<defs><pattern id=\"%s\" patternUnits=\"userSpaceOnUse\" patternTransform=\"matrix(",
                          name);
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
  ink_svg_color (svg, "fill", paint.color);
  g_string_append (svg, "/></pattern></defs>\n");
}

static void
begin_shape (GString *svg, const InkFlats *flats, int sort, guint number)
{
  const InkPaint   paint = flats->paints[sort];
  g_autofree char *name  = g_strdup_printf ("screen%u-%d", number, sort);

  if (flats->screen.kind != INK_SCREEN_NONE)
    {
      add_pattern (svg, &flats->screen, paint, name);
      g_string_append_printf (svg, "<path fill=\"url(#%s)\"", name);
      return;
    }
  g_string_append (svg, "<path");
  ink_svg_color (svg, "fill", paint.color);
  if (paint.cover < 1)
    ink_svg_number (svg, "fill-opacity", paint.cover);
  else if (flats->hard)
    {
      ink_svg_color (svg, "stroke", paint.color);
      ink_svg_number (svg, "stroke-width", 2 * TRAP);
    }
}

void
ink_svg_flats (GString *svg, const InkFlats *flats, float zoom, guint number)
{
  g_autoptr (GString) data   = g_string_new (NULL);
  g_autoptr (GArray)  points = ink_points_new ();

  for (int sort = 1; sort < INK_MOST_PAINTS; sort++)
    {
      g_string_truncate (data, 0);
      for (guint i = 0; i < flats->borders->strokes->len; i++)
        {
          const InkStroke *border = ink_marks_stroke (flats->borders, i);

          if (border->sort != sort)
            continue;
          g_array_set_size (points, border->count);
          for (guint n = 0; n < border->count; n++)
            g_array_index (points, InkPoint, n) =
                (InkPoint) { ink_vec_scale (ink_marks_points (flats->borders, border)[n].at, zoom) };
          ink_path_curves (data, (InkPoint *) points->data, points->len, TRUE, TOLERANCE * zoom);
        }
      if (data->len == 0)
        continue;
      begin_shape (svg, flats, sort, number);
      g_string_append_printf (svg, " d=\"%s\"/>\n", data->str);
    }
}
