#include "image/ink-group.h"

#include "base/ink-lap.h"
#include "drawing/ink-raster.h"
#include "image/ink-parasites.h"
#include "image/ink-pixels.h"

/* Marks a layer that Inkpass drew, and says which part of the drawing it is. */
#define PARASITE_LAYER "inkpass-layer"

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
} Band;

static gboolean
is_white_paper (const InkDrawing *drawing, guint index)
{
  return ink_layer_is_paper (ink_drawing_layer (drawing, index)) && drawing->paper.kind == INK_PAPER_WHITE &&
         ! drawing->selection;
}

static GArray *
list_bands (const InkDrawing *drawing, float zoom, int threads)
{
  const InkRect whole = ink_view_whole (drawing, zoom).rect;
  const int     rows  = gimp_tile_height () * (1 + BAND_PIXELS / whole.width / gimp_tile_height ());
  GArray       *bands = g_array_new (FALSE, FALSE, sizeof (Band));

  for (guint i = 0; i < drawing->layers->len; i++)
    for (int top = 0; top < whole.height && ! is_white_paper (drawing, i); top += rows)
      {
        const Band band = { drawing, i, { zoom, { 0, top, whole.width, MIN (rows, whole.height - top) } }, threads };

        g_array_append_val (bands, band);
      }
  return bands;
}

static gpointer
render_band (gpointer data)
{
  const Band *band = data;

  return ink_raster_layer (band->drawing, band->layer, band->view, &(InkJob) { band->threads });
}

static GThread *
start_band (const GArray *bands, guint index)
{
  return index < bands->len ? g_thread_new ("raster", render_band, &g_array_index (bands, Band, index)) : NULL;
}

static GimpLayer *
new_layer (GimpImage *image, const InkDrawing *drawing, guint index)
{
  const char          *label  = ink_drawing_layer (drawing, index)->label;
  g_autoptr (GKeyFile) record = ink_record_new ();
  GimpLayer           *layer  = ink_pixels_new_layer (image, _ (label));

  if (is_white_paper (drawing, index))
    gimp_drawable_fill (GIMP_DRAWABLE (layer), GIMP_FILL_WHITE);
  g_key_file_set_string (record, INK_RECORD_HEAD, "part", label);
  ink_parasite_attach (GIMP_ITEM (layer), PARASITE_LAYER, record);
  return layer;
}

GPtrArray *
ink_group_render (GimpImage *image, const InkDrawing *drawing, float zoom, const InkJob *job)
{
  g_autoptr (GArray) bands  = list_bands (drawing, zoom, job->threads);
  GThread           *next   = start_band (bands, 0);
  GPtrArray         *layers = g_ptr_array_new ();

  for (guint i = 0; i < drawing->layers->len; i++)
    g_ptr_array_add (layers, new_layer (image, drawing, i));
  for (guint i = 0; i < bands->len; i++)
    {
      const Band *band = &g_array_index (bands, Band, i);

      ink_lap ("write");

      g_autofree guint8 *pixels = g_thread_join (next);

      next = start_band (bands, i + 1);
      ink_lap ("raster");
      ink_pixels_write_rows (layers->pdata[band->layer], band->view.rect.y, band->view.rect.height, pixels);
      ink_job_report (job, (i + 1.0) / bands->len);
    }
  return layers;
}

static char *
part_of (gpointer item)
{
  g_autoptr (GKeyFile) record = ink_parasite_read (item, PARASITE_LAYER, NULL);

  return record ? g_key_file_get_string (record, INK_RECORD_HEAD, "part", NULL) : NULL;
}

/* What the user has set on a layer carries over to the one that replaces it. */
static void
inherit (GimpLayer *layer, GimpLayer *old)
{
  gimp_layer_set_opacity (layer, gimp_layer_get_opacity (old));
  gimp_item_set_visible (GIMP_ITEM (layer), gimp_item_get_visible (GIMP_ITEM (old)));
  if (gimp_layer_get_mode (old) != gimp_layer_get_mode (layer))
    gimp_layer_set_mode (layer, gimp_layer_get_mode (old));
}

/* Layers that the user has added to the group stay. Returns the position that the lowest of Inkpass's own had. */
static int
remove_own_layers (GimpImage *image, GimpItem *group, const GPtrArray *successors)
{
  g_autofree GimpItem **children = gimp_item_get_children (group);
  int                   kept = 0, position = -1;

  for (GimpItem **child = children; *child; child++)
    {
      g_autofree char *part = part_of (*child);

      kept += ! part;
      if (! part)
        continue;
      for (guint i = 0; i < successors->len; i++)
        {
          g_autofree char *other = part_of (successors->pdata[i]);

          if (g_strcmp0 (part, other) == 0)
            inherit (successors->pdata[i], GIMP_LAYER (*child));
        }
      position = kept;
      gimp_image_remove_layer (image, GIMP_LAYER (*child));
    }
  return position < 0 ? kept : position;
}

GimpLayer *
ink_group_insert (GimpImage *image, const GPtrArray *layers, const char *name, GKeyFile *record, GimpItem *old)
{
  GimpLayer *group    = old ? GIMP_LAYER (old) : GIMP_LAYER (gimp_group_layer_new (image, name));
  const int  position = old ? remove_own_layers (image, old, layers) : 0;

  if (! old)
    {
      gimp_layer_set_mode (group, GIMP_LAYER_MODE_NORMAL);
      gimp_layer_set_composite_space (group, GIMP_LAYER_COLOR_SPACE_RGB_NON_LINEAR);
      gimp_image_insert_layer (image, group, NULL, 0);
    }
  if (record)
    ink_parasite_attach (GIMP_ITEM (group), INK_PARASITE_DRAWING, record);
  for (guint i = 0; i < layers->len; i++)
    gimp_image_insert_layer (image, layers->pdata[i], group, position);
  gimp_image_set_selected_layers (image, (const GimpLayer *[]) { group, NULL });
  return group;
}
