#include "image/ink-pixels.h"

#include "base/ink-memory.h"
#include "base/ink-srgb.h"
#include "image/ink-format.h"
#include "sources/ink-source.h"
#include "sources/passes/ink-levels.h"

struct _InkPixels
{
  InkPlane   *plane; /* The stored numbers and alpha; or, if gray and opaque, one channel. */
  const Babl *format;
  gboolean    exact, from_linear_file;
};

InkJob
ink_pixels_job (void)
{
  return (InkJob) { .threads = MAX (1, gimp_get_num_processors ()) };
}

/* @count numbers of @size bytes as floats: where they are, or else in @scratch. */
INK_HOT static const float *
as_floats (const void *stored, int size, int count, float *restrict scratch)
{
  for (int i = 0; size == 1 && i < count; i++)
    scratch[i] = ((const guint8 *) stored)[i] / 255.0f;
  for (int i = 0; size == 2 && i < count; i++)
    scratch[i] = ((const guint16 *) stored)[i] / 65535.0f;
  return size == 4 ? stored : scratch;
}

/* Whether @count pixels need no more than their first channel in a plane that would else have @wanted ones. */
INK_HOT static gboolean
are_plain (const float *pixels, int channels, int count, int wanted)
{
  int differences = 0;

  for (int i = 0; wanted > 1 && channels == 3 && i < count; i++)
    differences |= islessgreater (pixels[3 * i], pixels[3 * i + 1]) | islessgreater (pixels[3 * i], pixels[3 * i + 2]);
  for (int i = 0; wanted > 1 && channels == 4 && i < count; i++)
    differences |= islessgreater (pixels[4 * i], pixels[4 * i + 1]) | islessgreater (pixels[4 * i], pixels[4 * i + 2]);
  for (int i = 0; wanted == 4 && channels % 2 == 0 && i < count; i++)
    differences |= pixels[channels * (i + 1) - 1] < 1;
  return ! differences;
}

/* To gray, RGB or RGBA. */
static void
copy_pixels (const float *restrict from, int channels, int count, float *restrict to, int wanted)
{
  const int step = channels > 2;

  if (channels == wanted)
    memcpy (to, from, sizeof (float) * count * channels);
  else if (wanted == 1)
    for (int i = 0; i < count; i++)
      to[i] = from[i * channels];
  else
    for (int i = 0; i < count; i++, from += channels)
      {
        const float pixel[4] = { from[0], from[step], from[2 * step], channels % 2 ? 1 : from[channels - 1] };

        if (wanted == 4)
          memcpy (to + 4 * i, pixel, 4 * sizeof (float));
        else
          memcpy (to + 3 * i, pixel, 3 * sizeof (float));
      }
}

/* The first @rows rows of a gray plane, in more @channels. */
static InkPlane *
widened (const InkPlane *gray, int rows, int channels)
{
  InkPlane *plane = ink_plane_new (gray->width, gray->height, channels);

  copy_pixels (gray->data, 1, rows * gray->width, plane->data, channels);
  return plane;
}

/* Fresh memory is dear, so the pixels go from each tile straight into the plane, which has @least channels until they
 * need the @most. */
static InkPlane *
read_stored (GeglBuffer *buffer, const Babl *format, int least, int most)
{
  const int channels          = babl_format_get_n_components (format),
            size              = babl_format_get_bytes_per_pixel (format) / channels;
  InkPlane           *plane   = ink_plane_new (gegl_buffer_get_width (buffer), gegl_buffer_get_height (buffer), least);
  g_autofree float   *scratch = g_new0 (float, 4 * (gsize) plane->width);
  GeglBufferIterator *tiles = gegl_buffer_iterator_new (buffer, NULL, 0, format, GEGL_ACCESS_READ, GEGL_ABYSS_NONE, 1);

  while (gegl_buffer_iterator_next (tiles))
    for (int y = 0; y < tiles->items[0].roi.height; y++)
      {
        const GeglRectangle tile = tiles->items[0].roi;
        const float *row = as_floats ((char *) tiles->items[0].data + (gsize) y * tile.width * channels * size, size,
                                      tile.width * channels, scratch);

        if (plane->channels < most && ! are_plain (row, channels, tile.width, most))
          {
            g_autoptr (InkPlane) gray = plane;

            plane = widened (gray, tile.y + tile.height, most);
          }
        copy_pixels (row, channels, tile.width, ink_plane_at (plane, tile.x, tile.y + y), plane->channels);
      }
  return plane;
}

/* GEGL would keep a copy of every tile that passes. Two rows of them are enough. */
GeglBuffer *
ink_pixels_open_buffer (GimpDrawable *drawable)
{
  const guint64 row = (guint64) (gimp_drawable_get_width (drawable) + gimp_tile_width ()) * gimp_tile_height () *
                      gimp_drawable_get_bpp (drawable);

  g_object_set (gegl_config (), "tile-cache-size", 2 * row, NULL);
  return gimp_drawable_get_buffer (drawable);
}

static InkPixels *
read_pixels (GimpDrawable *drawable, gboolean exact, int least, int most)
{
  g_autoptr (GeglBuffer) buffer = ink_pixels_open_buffer (drawable);
  g_autofree char       *name   = gimp_item_get_name (GIMP_ITEM (drawable));
  const Babl            *format = gegl_buffer_get_format (buffer);
  const gboolean         floats = ink_format_has_type (format, "float") || ink_format_has_type (format, "half");
  InkPixels             *pixels = g_new (InkPixels, 1);

  ink_memory_use_threads (ink_pixels_job ().threads);
  *pixels =
      (InkPixels) { read_stored (buffer, ink_format_has_usual_type (format) ? format : ink_format_as_floats (format),
                                 least, most),
                    format, exact, floats && (exact || ink_name_is_float_file (name)) };
  return pixels;
}

InkPixels *
ink_pixels_read (GimpDrawable *drawable, gboolean exact)
{
  return read_pixels (drawable, exact, 1, 4);
}

InkPixels *
ink_pixels_read_picture (GimpDrawable *drawable)
{
  return read_pixels (drawable, TRUE, 4, 4);
}

InkPlane *
ink_pixels_read_data (GimpDrawable *drawable, gboolean first_only)
{
  const Babl           *format    = gimp_drawable_get_format (drawable);
  const gboolean        as_it_was = ink_format_is_linear (format) && ink_format_is_srgb (format);
  g_autoptr (InkPixels) pixels    = read_pixels (drawable, TRUE, 1, ! as_it_was ? 4 : first_only ? 1 : 3);

  return as_it_was ? ink_plane_ref (pixels->plane) : ink_pixels_as_data (pixels, 1);
}

void
ink_pixels_free (InkPixels *pixels)
{
  if (pixels)
    ink_plane_unref (pixels->plane);
  g_free (pixels);
}

InkPixelsKind
ink_pixels_kind (const InkPixels *pixels)
{
  return (InkPixelsKind) { ink_format_is_linear (pixels->format), ink_format_is_srgb (pixels->format),
                           ink_format_has_type (pixels->format, "float") ||
                               ink_format_has_type (pixels->format, "half") };
}

InkPlane *
ink_pixels_stored (const InkPixels *pixels)
{
  return ink_plane_ref (pixels->plane);
}

/* Frees @taken. Babl converts only what is not @ready as it is. */
static InkPlane *
convert (InkPixels *taken, gboolean ready, const char *wanted)
{
  g_autoptr (InkPixels) pixels = taken;
  InkPlane             *plane =
      pixels->plane->channels == 1 ? widened (pixels->plane, pixels->plane->height, 4) : ink_plane_ref (pixels->plane);
  const Babl *stored =
      babl_format_with_space (ink_format_is_linear (pixels->format) ? "RGBA float" : "R'G'B'A float", pixels->format);
  const Babl  *fish = ready ? NULL : babl_fish (stored, babl_format (wanted));
  const InkJob job  = ink_pixels_job ();

  INK_PARALLEL_FOR (&job, y, fish ? plane->height : 0)
    {
      g_autofree float *before = g_memdup2 (ink_plane_at (plane, 0, y), 4 * sizeof (float) * plane->width);

      babl_process (fish, before, ink_plane_at (plane, 0, y), plane->width);
    }
  return plane;
}

InkPlane *
ink_pixels_to_color (InkPixels *taken)
{
  const InkPixelsKind kind  = ink_pixels_kind (taken);
  InkPlane           *plane = convert (taken, kind.srgb, "R'G'B'A float");

  const InkJob job = ink_pixels_job ();

  INK_PARALLEL_FOR (&job, y, plane->height)
    ink_srgb_finish_pixels (ink_plane_at (plane, 0, y), plane->width, kind.srgb && kind.linear);
  return plane;
}

InkPlane *
ink_pixels_to_light (InkPixels *taken)
{
  return convert (taken, ink_format_is_srgb (taken->format) && ink_format_is_linear (taken->format), "RGBA float");
}

static int
count_unit_vectors (const InkPlane *plane)
{
  int count = 0;

  for (gsize i = 0; i < ink_plane_pixels (plane); i += 97)
    count += fabsf (ink_rgb_distance (ink_rgb_at (plane->data + 4 * i), (InkRgb) { 0 }) - 1) < 0.01f;
  return count;
}

/* GIMP converts every layer to the image's profile, data too. That is undone, to the steps that the image has. But a
 * profile that was merely assigned to a render has left its numbers alone, which shows in its normals. */
static InkPlane *
before_profile (const InkPixels *pixels)
{
  const InkPixelsKind kind = ink_pixels_kind (pixels);
  const float         top  = ink_format_has_type (pixels->format, "u8")    ? 255
                             : ink_format_has_type (pixels->format, "u16") ? 65535
                                                                           : 0;

  if (kind.srgb || ink_format_is_gray (pixels->format) || (kind.linear && pixels->plane->channels == 1))
    return ink_plane_ref (pixels->plane);

  const InkPixels      copy = { ink_plane_copy (pixels->plane), pixels->format };
  g_autoptr (InkPlane) plane =
      convert (g_memdup2 (&copy, sizeof copy), FALSE, kind.linear ? "RGBA float" : "R'G'B'A float");

  for (gsize i = 0; top > 0 && i < 4 * ink_plane_pixels (plane); i++)
    plane->data[i] = rintf (ink_saturate (plane->data[i]) * top) / top;
  if (pixels->plane->channels == 1)
    return ink_plane_channel (plane, 1);
  return ink_plane_ref (pixels->exact && kind.linear && count_unit_vectors (plane) <= count_unit_vectors (pixels->plane)
                            ? pixels->plane
                            : plane);
}

/* A layer in the precision of its own file holds that file's numbers. One that was added to another's image has been
 * converted: an EXR in a non-linear image shows by its name, and a PNG in a linear one by its levels. */
InkPlane *
ink_pixels_as_data (const InkPixels *pixels, int row_step)
{
  g_autoptr (InkPlane) stored = before_profile (pixels);
  gboolean             gray   = TRUE;

  for (gsize i = 0; stored->channels > 1 && gray && i < 4 * ink_plane_pixels (stored); i += 4)
    gray = ! islessgreater (stored->data[i], stored->data[i + 1]) &&
           ! islessgreater (stored->data[i], stored->data[i + 2]);

  InkPlane      *plane  = ink_plane_new (stored->width, (stored->height + row_step - 1) / row_step, gray ? 1 : 3);
  const gboolean linear = ink_format_is_linear (pixels->format), decode = pixels->from_linear_file && ! linear;
  const InkJob   job = ink_pixels_job ();

  INK_PARALLEL_FOR (&job, y, plane->height)
    {
      const float *in  = ink_plane_at (stored, 0, y * row_step);
      float       *out = ink_plane_at (plane, 0, y);

      if (stored->channels == 1)
        memcpy (out, in, plane->width * sizeof (float));
      for (int c = 0; stored->channels > 1 && c < plane->channels; c++)
        for (int x = 0; x < plane->width; x++)
          out[x * plane->channels + c] = pixels->exact || in[4 * x + 3] > 0 ? in[4 * x + c] : NAN;
      for (int i = 0; decode && i < plane->width * plane->channels; i++)
        out[i] = ink_srgb_decode (out[i]);
    }
  if (linear && ! pixels->exact)
    ink_levels_restore (plane, &job);
  return plane;
}

InkPlane *
ink_pixels_read_selection (GimpImage *image)
{
  g_autoptr (InkPixels) pixels = gimp_selection_is_empty (image)
                                     ? NULL
                                     : ink_pixels_read (GIMP_DRAWABLE (gimp_image_get_selection (image)), FALSE);

  return pixels ? ink_plane_ref (pixels->plane) : NULL;
}

InkRect
ink_pixels_rect (GimpDrawable *drawable)
{
  InkRect rect = { 0, 0, gimp_drawable_get_width (drawable), gimp_drawable_get_height (drawable) };

  gimp_drawable_get_offsets (drawable, &rect.x, &rect.y);
  return rect;
}
