#include "drawing/ink-raster.h"

#include "base/ink-gather.h"
#include "base/ink-memory.h"
#include "drawing/ink-media.h"

/* In a bilevel picture, a pixel is inked from this coverage on. A little less than half keeps thin lines whole. */
#define INKED 0.42f

/* How fast a cover's value is taken to fall for each pixel. Its paint reaches a little beyond it, so that nothing shows
 * through where two covers meet. */
#define COVER_FALL 0.4f

/* For each tile, the strokes that may touch it: indices[starts[tile]] up to indices[starts[tile + 1]]. */
typedef struct
{
  guint *starts, *indices;
} Bins;

static int
tiles_in (int pixels)
{
  return (pixels + INK_TILE - 1) / INK_TILE;
}

static InkRect
tiles_under (InkPoint a, InkPoint b, InkRect rect, float zoom, float spread)
{
  const float reach = 0.5f * spread * ink_max (a.width, b.width) * zoom + 1;
  const int   left  = ink_floor (ink_clamp ((ink_min (a.at.x, b.at.x) * zoom - reach - rect.x) / INK_TILE, 0, 1e6f));
  const int   top   = ink_floor (ink_clamp ((ink_min (a.at.y, b.at.y) * zoom - reach - rect.y) / INK_TILE, 0, 1e6f));
  const int   right = ink_floor (
      ink_clamp ((ink_max (a.at.x, b.at.x) * zoom + reach - rect.x) / INK_TILE, -1, tiles_in (rect.width) - 1));
  const int bottom = ink_floor (
      ink_clamp ((ink_max (a.at.y, b.at.y) * zoom + reach - rect.y) / INK_TILE, -1, tiles_in (rect.height) - 1));

  return (InkRect) { left, top, right + 1 - left, bottom + 1 - top };
}

typedef struct
{
  guint tile, stroke;
} Visit;

typedef struct
{
  const InkMarks *marks;
  InkRect         rect;
  float           zoom, spread;
} Sorting;

static void
add_visits (GArray *visits, int index, gconstpointer data)
{
  const Sorting   *sorting = data;
  const InkStroke *stroke  = ink_marks_stroke (sorting->marks, index);
  const InkPoint  *points  = ink_marks_points (sorting->marks, stroke);
  InkRect          last    = { 0 };

  for (guint k = stroke->count > 1; k < stroke->count; k++)
    {
      const InkRect under =
          tiles_under (points[k ? k - 1 : 0], points[k], sorting->rect, sorting->zoom, sorting->spread);

      for (int y = under.y; y < under.y + under.height; y++)
        for (int x = under.x; x < under.x + under.width; x++)
          if (! ink_rect_holds (last, x, y))
            g_array_append_val (visits, ((Visit) { y * tiles_in (sorting->rect.width) + x, index }));
      last = under;
    }
}

/* A stroke that comes back to a tile is listed there twice in a row. */
static Bins
sort_into_tiles (const InkLayer *layer, InkRect rect, float zoom, const InkJob *job)
{
  const int          count = tiles_in (rect.width) * tiles_in (rect.height);
  g_autoptr (GArray) visits =
      ink_gather (layer->marks->strokes->len, sizeof (Visit), add_visits,
                  &(Sorting) { layer->marks, rect, zoom, ink_medium_spread (layer->medium) }, job);
  guint *starts = g_new0 (guint, count + 2), *indices = g_new (guint, visits->len + 1);

  for (guint i = 0; i < visits->len; i++)
    starts[g_array_index (visits, Visit, i).tile + 2]++;

  for (int tile = 0; tile < count; tile++)
    starts[tile + 2] += starts[tile + 1];
  for (guint i = 0; i < visits->len; i++)
    indices[starts[g_array_index (visits, Visit, i).tile + 1]++] = g_array_index (visits, Visit, i).stroke;
  return (Bins) { starts, indices };
}

INK_HOT static void
wipe (InkTile *tile)
{
  for (int y = 0; y < INK_TILE; y++)
    for (int x = 0; x < INK_TILE_STRIDE; x++)
      {
        tile->r[y][x] = tile->g[y][x] = tile->b[y][x] = 1;
        tile->alpha[y][x]                             = 0;
      }
}

/* A glaze becomes the most transparent color that looks the same on white. */
INK_HOT static void
store_row (const InkTile *tile, int y, const float *selected, guint8 *out)
{
  guint32 pixels[INK_TILE];

  for (int x = 0; x < INK_TILE; x++)
    {
      const InkRgb  seen  = { tile->r[y][x], tile->g[y][x], tile->b[y][x] };
      const float   alpha = ink_max (tile->alpha[y][x], 1 - ink_rgb_min (seen)), inverse = 1 / ink_max (alpha, 1e-6f);
      const guint32 opacity = ink_to_byte (alpha * selected[x]);
      const guint32 color   = ink_to_byte (1 + (seen.r - 1) * inverse) | ink_to_byte (1 + (seen.g - 1) * inverse) << 8 |
                            ink_to_byte (1 + (seen.b - 1) * inverse) << 16;

      pixels[x] = GUINT32_TO_LE (opacity ? color | opacity << 24 : 0);
    }
  memcpy (out, pixels, 4 * (gsize) tile->rect.width);
}

static inline guint32
rest_of (float value)
{
  return (guint8) (gint8) ink_min ((ink_saturate (value) * 255 - ink_to_byte (value)) * 256, 127);
}

INK_HOT static void
store_rest (const InkTile *tile, int y, const float *selected, guint8 *out)
{
  guint32 pixels[INK_TILE];

  for (int x = 0; x < INK_TILE; x++)
    {
      const InkRgb  seen  = { tile->r[y][x], tile->g[y][x], tile->b[y][x] };
      const float   alpha = ink_max (tile->alpha[y][x], 1 - ink_rgb_min (seen)), inverse = 1 / ink_max (alpha, 1e-6f);
      const guint32 rest = rest_of (1 + (seen.r - 1) * inverse) | rest_of (1 + (seen.g - 1) * inverse) << 8 |
                           rest_of (1 + (seen.b - 1) * inverse) << 16 | rest_of (alpha * selected[x]) << 24;

      pixels[x] = GUINT32_TO_LE (ink_to_byte (alpha * selected[x]) ? rest : 0);
    }
  memcpy (out, pixels, 4 * (gsize) tile->rect.width);
}

static void
make_bilevel (InkTile *tile, int y, float *selected)
{
  for (int x = 0; x < tile->rect.width; x++)
    {
      const InkRgb seen = { tile->r[y][x], tile->g[y][x], tile->b[y][x] };
      const float  dark = 1 - ink_rgb_luma (seen), alpha = ink_max (tile->alpha[y][x], dark);

      tile->alpha[y][x] = alpha > INKED;
      tile->r[y][x] = tile->g[y][x] = tile->b[y][x] = alpha <= INKED || dark < alpha / 4;
      selected[x]                                   = selected[x] > 0.5f;
    }
}

/* How much of a layer shows in a row of output pixels. A picture or a group is as it is, wherever its drawing
 * reaches. */
static void
find_shares (const InkDrawing *drawing, const InkLayer *layer, float zoom, InkRect row, float *shares)
{
  const gboolean  drawn    = ! layer->picture && ! layer->group;
  const InkPlane *planes[] = { layer->veil, drawn ? drawing->selection : NULL };
  const float     fine = zoom * drawing->zoom, gain = ink_max (fine, 1) / COVER_FALL;

  for (int x = 0; x < row.width; x++)
    shares[x] = 1 - layer->faded;
  for (gsize i = 0; i < G_N_ELEMENTS (planes); i++)
    for (int x = 0; planes[i] && x < row.width; x++)
      shares[x] *= ink_plane_sample (planes[i], (InkVec) { (row.x + x + 0.5f) / zoom, (row.y + 0.5f) / zoom }, 0);
  for (int x = 0; drawing->cover && drawn && ! layer->spills && x < row.width; x++)
    shares[x] *=
        ink_saturate (1 + gain * (ink_plane_sample (drawing->cover,
                                                    (InkVec) { (row.x + x + 0.5f) / fine, (row.y + 0.5f) / fine }, 0) -
                                  0.5f));
}

static void
store (InkTile *tile, const InkDrawing *drawing, const InkLayer *layer, InkView view, guint8 *pixels, guint8 *rest)
{
  float selected[INK_TILE] = { 0 };

  for (int y = 0; y < tile->rect.height; y++)
    {
      find_shares (drawing, layer, view.zoom, (InkRect) { tile->rect.x, tile->rect.y + y, tile->rect.width }, selected);

      const gsize start = 4 * ((gsize) (tile->rect.y + y - view.rect.y) * view.rect.width + tile->rect.x - view.rect.x);

      if (drawing->bilevel && view.zoom >= 1)
        make_bilevel (tile, y, selected);
      store_row (tile, y, selected, pixels + start);
      if (rest)
        store_rest (tile, y, selected, rest + start);
    }
}

/* Returns whether it may have left anything. */
static gboolean
render_tile (const InkDrawing *drawing, const InkLayer *layer, const guint *strokes, guint count, InkTile *tile)
{
  wipe (tile);
  if (layer->dabs)
    return ink_dabs_render (layer->dabs, tile);
  if (layer->words)
    return ink_words_render (layer->words, tile->zoom / drawing->zoom, tile);
  if (layer->flats)
    return ink_flats_render (layer->flats, tile->zoom / drawing->zoom, tile);
  if (layer->marks)
    (layer->medium.kind == INK_MEDIUM_PEN ? ink_brush_render : ink_media_render) (layer->marks, strokes, count,
                                                                                  layer->medium, &drawing->paper, tile);
  else if (layer->shading)
    ink_shading_render (layer->shading, tile);
  else if (layer->wash)
    ink_wash_render (layer->wash, &drawing->paper, tile);
  else
    ink_paper_render (&drawing->paper, tile);
  return TRUE;
}

static guint8 *
render_layer (const InkDrawing *drawing, guint index, InkView view, guint8 *rest, const InkJob *job)
{
  const InkLayer *layer   = ink_drawing_layer (drawing, index);
  const int       columns = tiles_in (view.rect.width);
  const float     zoom    = view.zoom * drawing->zoom;
  const Bins bins   = layer->marks && ! layer->dabs ? sort_into_tiles (layer, view.rect, zoom, job) : (Bins) { NULL };
  guint8    *pixels = ink_alloc_large ((gsize) view.rect.width * view.rect.height, 4);

  INK_PARALLEL_FOR (job, i, columns * tiles_in (view.rect.height))
    {
      const guint count = bins.starts ? bins.starts[i + 1] - bins.starts[i] : 0;

      if (bins.starts && count == 0)
        continue;

      InkTile tile;

      tile.rect =
          ink_rect_intersect (view.rect, (InkRect) { view.rect.x + i % columns * INK_TILE,
                                                     view.rect.y + i / columns * INK_TILE, INK_TILE, INK_TILE });
      tile.zoom = zoom;
      if (render_tile (drawing, layer, count ? bins.indices + bins.starts[i] : NULL, count, &tile))
        store (&tile, drawing, layer, view, pixels, rest);
    }
  g_free (bins.starts);
  g_free (bins.indices);
  return pixels;
}

static guint8 *
render_picture (const InkLayer *layer, InkView view)
{
  const InkVec  corner = { layer->x * view.zoom - view.rect.x, layer->y * view.zoom - view.rect.y };
  const int     left = (int) lroundf (corner.x), top = (int) lroundf (corner.y);
  const InkRect part = ink_rect_intersect (
      (InkRect) { 0, 0, view.rect.width, view.rect.height },
      (InkRect) { left, top, (int) lroundf (corner.x + gdk_pixbuf_get_width (layer->picture) * view.zoom) - left,
                  (int) lroundf (corner.y + gdk_pixbuf_get_height (layer->picture) * view.zoom) - top });
  guint8 *pixels = ink_alloc_large ((gsize) view.rect.width * view.rect.height, 4);

  if (part.width < 1 || part.height < 1)
    return pixels;

  g_autoptr (GdkPixbuf) scaled = gdk_pixbuf_new_from_data (pixels, GDK_COLORSPACE_RGB, TRUE, 8, view.rect.width,
                                                           view.rect.height, 4 * view.rect.width, NULL, NULL);

  gdk_pixbuf_scale (layer->picture, scaled, part.x, part.y, part.width, part.height, corner.x, corner.y, view.zoom,
                    view.zoom, view.zoom == 1 ? GDK_INTERP_NEAREST : GDK_INTERP_BILINEAR);
  return pixels;
}

guint8 *
ink_raster_layer (const InkDrawing *drawing, guint index, InkView view, const InkJob *job)
{
  const InkLayer *layer = ink_drawing_layer (drawing, index);

  if (! layer->picture && ! layer->group)
    return render_layer (drawing, index, view, NULL, job);

  guint8 *pixels = layer->group ? ink_raster_all (layer->group, view, job) : render_picture (layer, view);

  INK_PARALLEL_FOR (job, y, layer->veil || layer->faded > 0 ? view.rect.height : 0)
    {
      g_autofree float *shares = g_new0 (float, view.rect.width);
      guint8           *row    = pixels + 4 * (gsize) y * view.rect.width;

      find_shares (drawing, layer, view.zoom, (InkRect) { view.rect.x, view.rect.y + y, view.rect.width }, shares);
      for (int x = 0; x < view.rect.width; x++)
        row[4 * x + 3] = ink_to_byte (shares[x] * row[4 * x + 3] / 255);
    }
  return pixels;
}

guint8 *
ink_raster_layer_deep (const InkDrawing *drawing, guint index, InkView view, guint8 **rest, const InkJob *job)
{
  const InkLayer *layer = ink_drawing_layer (drawing, index);

  *rest = layer->wash || layer->shading ? ink_alloc_large ((gsize) view.rect.width * view.rect.height, 4) : NULL;
  return *rest ? render_layer (drawing, index, view, *rest, job) : ink_raster_layer (drawing, index, view, job);
}

static inline guint32
put_over (guint32 under, guint32 over)
{
  const float top = (int) (over >> 24) / 255.0f, bottom = (int) (under >> 24) / 255.0f * (1 - top),
              share = top / ink_max (top + bottom, 1e-6f);
  guint32 mixed     = (guint32) ink_to_byte (top + bottom) << 24;

  for (int shift = 0; shift < 24; shift += 8)
    mixed |= (guint32) (int) (ink_mix ((int) (under >> shift & 255), (int) (over >> shift & 255), share) + 0.5f)
             << shift;
  return mixed;
}

/* Most runs of a layer of lines are empty. */
INK_HOT static void
put_row_over (guint32 *restrict under, const guint32 *restrict over, int count)
{
  for (int first = 0; first < count; first += INK_TILE / 2)
    {
      const int end   = MIN (first + INK_TILE / 2, count);
      guint32   inked = 0;

      for (int x = first; x < end; x++)
        inked |= over[x];
      for (int x = inked ? first : end; x < end; x++)
        under[x] = GUINT32_TO_LE (put_over (GUINT32_FROM_LE (under[x]), GUINT32_FROM_LE (over[x])));
    }
}

void
ink_raster_lay_over (guint8 *under, const guint8 *over, InkRect size, const InkJob *job)
{
  INK_PARALLEL_FOR (job, y, size.height)
    put_row_over ((guint32 *) (gpointer) under + (gsize) y * size.width,
                  (const guint32 *) (gconstpointer) over + (gsize) y * size.width, size.width);
}

guint8 *
ink_raster_all (const InkDrawing *drawing, InkView view, const InkJob *job)
{
  const gsize stride = 4 * (gsize) view.rect.width;
  guint8     *pixels =
      drawing->layers->len ? ink_raster_layer (drawing, 0, view, job) : g_malloc0_n (view.rect.height, stride);

  for (guint index = 1; index < drawing->layers->len; index++)
    {
      g_autofree guint8 *layer = ink_raster_layer (drawing, index, view, job);

      ink_raster_lay_over (pixels, layer, view.rect, job);
    }
  return pixels;
}

GdkPixbuf *
ink_raster_wrap (guint8 *pixels, InkRect size)
{
  g_autoptr (GBytes) bytes = g_bytes_new_take (pixels, 4 * (gsize) size.width * size.height);

  return gdk_pixbuf_new_from_bytes (bytes, GDK_COLORSPACE_RGB, TRUE, 8, size.width, size.height, 4 * size.width);
}
