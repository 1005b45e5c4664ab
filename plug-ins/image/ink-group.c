#include "image/ink-group.h"

#include "base/ink-lap.h"
#include "drawing/ink-raster.h"
#include "image/ink-layers.h"
#include "image/ink-parasites.h"

#define PLACES "places"

#define BAND_PIXELS 2000000

GimpItem *
ink_group_around (GimpItem *item)
{
  while (item && ! ink_parasite_exists (item, INK_PARASITE_DRAWING))
    item = gimp_item_get_parent (item);
  return item;
}

/* Layers go to GIMP in bands, so that an enlargement needs little memory. Sending one keeps a single processor busy, so
 * the next is rendered meanwhile. */
typedef struct
{
  const InkDrawing *drawing;
  guint             layer;
  InkView           view;
  int               threads;
  gboolean          deep;
  guint8           *rest;   /* See ink_raster_layer_deep(). */
  GVariant         *packed; /* Once it is rendered, at a zoom of 1. */
} Band;

static gboolean
is_white_paper (const InkDrawing *drawing, guint index)
{
  return ink_layer_is_paper (ink_drawing_layer (drawing, index)) && drawing->paper.kind == INK_PAPER_WHITE &&
         ! drawing->selection && ! drawing->cover;
}

static GArray *
list_bands (const InkDrawing *drawing, float zoom, int threads, gboolean deep)
{
  const InkRect whole = ink_view_whole (drawing, zoom).rect;
  const int     rows  = gimp_tile_height () * (1 + BAND_PIXELS / whole.width / gimp_tile_height ());
  GArray       *bands = g_array_new (FALSE, FALSE, sizeof (Band));

  for (guint i = 0; i < drawing->layers->len; i++)
    for (int top = 0; top < whole.height; top += rows)
      {
        const Band band = {
          drawing, i, { zoom, { 0, top, whole.width, MIN (rows, whole.height - top) } }, threads, deep
        };

        g_array_append_val (bands, band);
      }
  return bands;
}

static gpointer
render_band (gpointer data)
{
  Band        *band = data;
  const InkJob job  = { band->threads };
  InkBitmap   *pixels =
      is_white_paper (band->drawing, band->layer)
            ? ink_bitmap_new_filled (band->view.rect, 4, 255)
            : ink_bitmap_new_take (band->view.rect, 4,
                                 band->deep
                                       ? ink_raster_layer_deep (band->drawing, band->layer, band->view, &band->rest, &job)
                                       : ink_raster_layer (band->drawing, band->layer, band->view, &job));

  band->packed = band->view.zoom == 1 ? ink_bitmap_pack (pixels) : NULL;
  return pixels;
}

static GThread *
start_band (const GArray *bands, guint index)
{
  return index < bands->len ? g_thread_new ("raster", render_band, &g_array_index (bands, Band, index)) : NULL;
}

GArray *
ink_group_render (GimpImage *image, const InkDrawing *drawing, float zoom, const InkJob *job)
{
  g_autoptr (GArray) bands = list_bands (drawing, zoom, job->threads, ink_layers_are_deep (image));
  GThread           *next  = start_band (bands, 0);
  GArray            *parts = ink_parts_new ();

  for (guint index = 0, done = 0; index < drawing->layers->len; index++)
    {
      const char           *label  = ink_drawing_layer (drawing, index)->label;
      GimpLayer            *layer  = ink_layers_new (image, _ (label));
      g_autoptr (GPtrArray) packed = g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);

      if (is_white_paper (drawing, index))
        gimp_drawable_fill (GIMP_DRAWABLE (layer), GIMP_FILL_WHITE);
      while (done < bands->len && g_array_index (bands, Band, done).layer == index)
        {
          const Band *band = &g_array_index (bands, Band, done++);

          ink_lap ("write");

          g_autoptr (InkBitmap) pixels = g_thread_join (next);

          next = start_band (bands, done);
          ink_lap ("raster");
          if (! is_white_paper (drawing, index))
            ink_layers_write_rows (layer, pixels->rect.y, pixels->rect.height, pixels->data, band->rest);
          g_free (band->rest);
          if (band->packed)
            g_ptr_array_add (packed, band->packed);
          ink_job_report (job, (double) done / bands->len);
        }
      ink_parts_mark (layer, label, packed->len ? ink_bitmap_store ((GVariant **) packed->pdata, packed->len) : NULL);
      ink_parts_add (parts, label, layer);
    }
  return parts;
}

GimpLayer *
ink_group_insert (GimpImage *image, const GArray *parts, const char *name)
{
  GimpLayer *group = GIMP_LAYER (gimp_group_layer_new (image, name));

  gimp_layer_set_mode (group, GIMP_LAYER_MODE_NORMAL);
  ink_layers_set_mixing (group);
  gimp_image_insert_layer (image, group, NULL, 0);
  for (guint i = 0; i < parts->len; i++)
    gimp_image_insert_layer (image, g_array_index (parts, InkPart, i).layer, group, 0);
  gimp_image_set_selected_layers (image, (const GimpLayer *[]) { group, NULL });
  return group;
}

static void
put_rect (GKeyFile *record, const char *key, InkRect rect)
{
  g_key_file_set_integer_list (record, PLACES, key, (int[]) { rect.x, rect.y, rect.width, rect.height }, 4);
}

static InkRect
get_rect (GKeyFile *record, const char *key)
{
  gsize           count   = 0;
  g_autofree int *numbers = g_key_file_get_integer_list (record, PLACES, key, &count, NULL);

  for (gsize i = 0; numbers && i < count; i++)
    numbers[i] = CLAMP (numbers[i], -GIMP_MAX_IMAGE_SIZE, GIMP_MAX_IMAGE_SIZE);
  return numbers && count == 4 ? (InkRect) { numbers[0], numbers[1], numbers[2], numbers[3] } : (InkRect) { 0 };
}

void
ink_group_remember (GimpItem *group, GKeyFile *record, const GArray *parts, const InkDrawing *drawing,
                    const InkPlane *area)
{
  g_autoptr (InkBitmap) shares = area ? ink_bitmap_of_plane (area, 0, 0) : NULL;

  ink_parts_store (parts, group, record);
  put_rect (record, "drawing", (InkRect) { 0, 0, drawing->width, drawing->height });
  ink_parasite_attach (group, INK_PARASITE_DRAWING, record);
  ink_parasite_attach_bytes (group, INK_PARASITE_AREA, shares ? ink_bitmap_store_whole (shares) : NULL);
}

void
ink_group_put_anchor (GKeyFile *record, InkRect render)
{
  put_rect (record, "render", render);
}

InkRect
ink_group_size (GKeyFile *record)
{
  return get_rect (record, "drawing");
}

InkRect
ink_group_anchor (GKeyFile *record)
{
  return get_rect (record, "render");
}

void
ink_group_put_mixed (GKeyFile *record)
{
  g_key_file_set_boolean (record, PLACES, "mixed", TRUE);
}

gboolean
ink_group_is_mixed (GKeyFile *record)
{
  return g_key_file_get_boolean (record, PLACES, "mixed", NULL);
}

/* Takes over @items. */
static void
add_groups (GPtrArray *groups, GimpItem **items, gboolean seen)
{
  for (GimpItem **item = items; *item; item++)
    if (gimp_item_is_group (*item) && (! seen || gimp_item_get_visible (*item)))
      {
        add_groups (groups, gimp_item_get_children (*item), seen);
        if (ink_parasite_exists (*item, INK_PARASITE_DRAWING))
          g_ptr_array_insert (groups, 0, *item);
      }
  g_free (items);
}

GPtrArray *
ink_group_list (GimpImage *image, gboolean seen)
{
  GPtrArray *groups = g_ptr_array_new ();

  add_groups (groups, (GimpItem **) gimp_image_get_layers (image), seen);
  return groups;
}
