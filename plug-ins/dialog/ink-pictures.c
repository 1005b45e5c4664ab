#include "dialog/ink-pictures.h"

#include "base/ink-srgb.h"

GdkPixbuf *
ink_picture_of_drawing (const InkDrawing *drawing, InkView view, const InkJob *job)
{
  return ink_raster_wrap (ink_raster_all (drawing, view, job), view.rect);
}

GdkPixbuf *
ink_picture_of_cache (InkRasterCache *cache, const InkDrawing *drawing, InkView view, gboolean gray, const InkJob *job)
{
  guint8 *pixels = ink_raster_cache_render (cache, drawing, view, job);

  /* As GIMP turns a color gray: by its luminance in linear light. */
  INK_PARALLEL_FOR (job, y, gray ? view.rect.height : 0)
    for (guint8 *pixel = pixels + 4 * (gsize) y * view.rect.width;
         pixel < pixels + 4 * (gsize) (y + 1) * view.rect.width; pixel += 4)
      memset (pixel,
              ink_to_byte (ink_srgb_encode (0.2225f * ink_srgb_decode (pixel[0] / 255.0f) +
                                            0.7169f * ink_srgb_decode (pixel[1] / 255.0f) +
                                            0.0606f * ink_srgb_decode (pixel[2] / 255.0f))),
              3);
  return ink_raster_wrap (pixels, view.rect);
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
  return ink_raster_wrap (pixels, view.rect);
}
