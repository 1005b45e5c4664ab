#include "output/ink-pdf.h"

#include <cairo-pdf.h>

#include "base/ink-error.h"
#include "output/ink-output.h"
#include "output/ink-vectors.h"

#define POINTS_PER_INCH 72

/* Cairo repeats a pattern after a whole number of its units, so a screen's cell is drawn this large. */
#define CELL 64

typedef struct
{
  cairo_t *cr;
  GArray  *opacities; /* Of the open layers. */
} Page;

static void
trace (cairo_t *cr, const GArray *path)
{
  const InkPathStep *steps = (const InkPathStep *) path->data;

  for (const InkPathStep *step = steps; step < steps + path->len; step++)
    if (step->command == 'M')
      cairo_move_to (cr, step->at.x, step->at.y);
    else if (step->command == 'L')
      cairo_line_to (cr, step->at.x, step->at.y);
    else if (step->command == 'C')
      cairo_curve_to (cr, step->at.x, step->at.y, step[1].at.x, step[1].at.y, step[2].at.x, step[2].at.y);
    else if (step->command == 'Z')
      cairo_close_path (cr);
}

static void
begin_layer (gpointer data, const InkVectorLayer *layer)
{
  Page *page = data;

  cairo_save (page->cr);
  if (layer->clip)
    {
      trace (page->cr, layer->clip);
      cairo_clip (page->cr);
    }
  if (layer->opacity < 1)
    cairo_push_group (page->cr);
  g_array_append_vals (page->opacities, &layer->opacity, 1);
}

static void
end_layer (gpointer data)
{
  Page       *page    = data;
  const float opacity = g_array_index (page->opacities, float, page->opacities->len - 1);

  g_array_set_size (page->opacities, page->opacities->len - 1);
  if (opacity < 1)
    {
      cairo_pop_group_to_source (page->cr);
      cairo_paint_with_alpha (page->cr, opacity);
    }
  cairo_restore (page->cr);
}

static void
take_screen (cairo_t *cr, const InkVectorPaint *paint)
{
  const double     reach = CELL * ink_screen_reach (paint->screen->kind, paint->opacity);
  const double     scale = ink_vec_length (paint->screen->step) / CELL;
  cairo_surface_t *cell =
      cairo_recording_surface_create (CAIRO_CONTENT_COLOR_ALPHA, &(cairo_rectangle_t) { 0, 0, CELL, CELL });
  cairo_t       *in_cell = cairo_create (cell);
  double         m[6];
  cairo_matrix_t matrix;

  cairo_set_source_rgb (in_cell, paint->color.r, paint->color.g, paint->color.b);
  if (paint->screen->kind == INK_SCREEN_DOTS)
    cairo_arc (in_cell, CELL / 2.0, CELL / 2.0, reach, 0, 2 * G_PI);
  else
    cairo_rectangle (in_cell, 0, CELL / 2.0 - reach, CELL, 2 * reach);
  cairo_fill (in_cell);
  cairo_destroy (in_cell);

  ink_vectors_screen_matrix (paint->screen, m);
  cairo_matrix_init (&matrix, m[0], m[1], m[2], m[3], m[4], m[5]);
  cairo_matrix_scale (&matrix, scale, scale);
  cairo_matrix_invert (&matrix);
  cairo_set_source_surface (cr, cell, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_REPEAT);
  cairo_pattern_set_matrix (cairo_get_source (cr), &matrix);
  cairo_surface_destroy (cell);
}

static void
add_shape (gpointer page, const GArray *path, const InkVectorPaint *paint)
{
  cairo_t *cr = ((Page *) page)->cr;

  if (paint->screen)
    take_screen (cr, paint);
  else
    cairo_set_source_rgba (cr, paint->color.r, paint->color.g, paint->color.b, paint->opacity);
  trace (cr, path);
  if (paint->filled)
    cairo_fill_preserve (cr);
  cairo_set_line_width (cr, paint->width);
  if (paint->width > 0)
    cairo_stroke_preserve (cr);
  cairo_new_path (cr);
}

static void
add_word (gpointer page, const InkWord *word)
{
  cairo_set_source_rgb (((Page *) page)->cr, word->color.r, word->color.g, word->color.b);
  ink_word_show (word, ((Page *) page)->cr);
}

static void
add_picture (gpointer page, GdkPixbuf *picture, InkRect place, float zoom)
{
  cairo_t         *cr      = ((Page *) page)->cr;
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, place.width, place.height);
  guint8          *data    = cairo_image_surface_get_data (surface);

  for (int y = 0; data && y < place.height; y++)
    {
      const guint8 *in  = gdk_pixbuf_read_pixels (picture) + (gsize) y * gdk_pixbuf_get_rowstride (picture);
      guint32      *out = (guint32 *) (gpointer) (data + (gsize) y * cairo_image_surface_get_stride (surface));

      for (int x = 0; x < place.width; x++, in += 4)
        out[x] = (guint32) in[3] << 24 | (in[0] * in[3] + 127) / 255 << 16 | (in[1] * in[3] + 127) / 255 << 8 |
                 (in[2] * in[3] + 127) / 255;
    }
  cairo_surface_mark_dirty (surface);
  cairo_save (cr);
  cairo_scale (cr, 1 / zoom, 1 / zoom);
  cairo_set_source_surface (cr, surface, place.x, place.y);
  cairo_paint (cr);
  cairo_restore (cr);
  cairo_surface_destroy (surface);
}

static cairo_status_t
append (void *file, const unsigned char *data, unsigned int length)
{
  g_string_append_len (file, (const char *) data, length);
  return CAIRO_STATUS_SUCCESS;
}

GBytes *
ink_pdf_write (const InkDrawing *drawing, InkVec millimeters, float zoom, const char *title, const InkJob *job,
               GError **error)
{
  static const InkVectorFuncs funcs     = { begin_layer, end_layer, add_shape, add_word, add_picture };
  const InkVec                points    = ink_vec_scale (millimeters, POINTS_PER_INCH / INK_MILLIMETERS_PER_INCH);
  g_autoptr (GString)         file      = g_string_new (NULL);
  g_autoptr (GArray)          opacities = g_array_new (FALSE, FALSE, sizeof (float));
  cairo_surface_t            *surface   = cairo_pdf_surface_create_for_stream (append, file, points.x, points.y);
  Page                        page      = { cairo_create (surface), opacities };

  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_TITLE, title);
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATOR, "Inkpass");
  cairo_scale (page.cr, points.x / drawing->width, points.y / drawing->height);
  cairo_set_line_cap (page.cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (page.cr, CAIRO_LINE_JOIN_ROUND);
  ink_vectors_write (drawing, zoom, &funcs, &page, job);
  cairo_show_page (page.cr);
  cairo_surface_finish (surface);

  const cairo_status_t status = cairo_status (page.cr) ? cairo_status (page.cr) : cairo_surface_status (surface);

  cairo_destroy (page.cr);
  cairo_surface_destroy (surface);
  if (status)
    ink_fail (error, INK_ERROR_OUTPUT, _ ("The PDF cannot be made (%s). Lower “dpi”, or export another format."),
              cairo_status_to_string (status));
  return status ? NULL : g_string_free_to_bytes (g_steal_pointer (&file));
}
