#include "dialog/ink-pictures.h"

static GdkPixbuf *
wrap (guint8 *pixels, InkRect rect)
{
  g_autoptr (GBytes) bytes = g_bytes_new_take (pixels, 4 * (gsize) rect.width * rect.height);

  return gdk_pixbuf_new_from_bytes (bytes, GDK_COLORSPACE_RGB, TRUE, 8, rect.width, rect.height, 4 * rect.width);
}

GdkPixbuf *
ink_picture_of_drawing (const InkDrawing *drawing, InkView view, const InkJob *job)
{
  return wrap (ink_raster_all (drawing, view, job), view.rect);
}

GdkPixbuf *
ink_picture_of_cache (InkRasterCache *cache, const InkDrawing *drawing, InkView view, const InkJob *job)
{
  return wrap (ink_raster_cache_render (cache, drawing, view, job), view.rect);
}

GdkPixbuf *
ink_picture_of_render (const InkSource *source, InkView view, const InkJob *job)
{
  const InkPass *color  = &source->passes[INK_ROLE_COLOR];
  guint8        *pixels = g_malloc0_n ((gsize) view.rect.width * view.rect.height, 4);

  INK_PARALLEL_FOR (job, y, color->plane ? view.rect.height : 0)
    for (int x = 0; x < view.rect.width; x++)
      {
        const InkVec  at   = { (view.rect.x + x + 0.5f) / view.zoom, (view.rect.y + y + 0.5f) / view.zoom };
        const InkCell cell = ink_plane_cell (color->plane, (InkVec) { at.x - color->place.x, at.y - color->place.y });

        for (int c = 0; c < 4 && ink_rect_holds (color->place, (int) at.x, (int) at.y); c++)
          pixels[4 * ((gsize) y * view.rect.width + x) + c] = ink_to_byte (ink_cell_value (&cell, c));
      }
  return wrap (pixels, view.rect);
}
