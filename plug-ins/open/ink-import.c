#include "open/ink-import.h"

#include "base/ink-srgb.h"
#include "image/ink-origins.h"
#include "image/ink-parasites.h"
#include "image/ink-pixels.h"
#include "ink-arguments.h"
#include "sources/passes/ink-original.h"

/* A pass as linear RGB or RGBA, zero outside its own rectangle. */
static void
fill_tile (float *out, int channels, InkRect tile, const InkFound *found)
{
  const gboolean  picture = ink_role_is_picture (found->tag.role);
  const InkPlane *plane   = picture && found->in_srgb ? found->in_srgb : found->plane;
  const InkRect   part    = ink_rect_intersect (tile, (InkRect) { found->x, found->y, plane->width, plane->height });
  const int       stored = plane->channels, step = stored > 2;
  const gboolean  decode = picture && ! found->linear && ! found->in_srgb;

  if (part.width < tile.width || part.height < tile.height)
    memset (out, 0, sizeof (float) * channels * tile.width * tile.height);
  for (int y = part.y; y < part.y + part.height && part.width > 0; y++)
    {
      const float *in = ink_plane_at (plane, part.x - found->x, y - found->y), *in_row = in;
      float       *row = out + ((y - tile.y) * tile.width + part.x - tile.x) * channels;

      if (stored == channels)
        memcpy (row, in, sizeof (float) * channels * part.width);
      for (int x = 0; stored != channels && x < part.width; x++, in += stored)
        {
          row[x * channels]     = in[0];
          row[x * channels + 1] = in[step];
          row[x * channels + 2] = in[2 * step];
          if (channels == 4)
            row[x * channels + 3] = stored % 2 ? 1 : in[stored - 1];
        }
      for (int x = 0; decode && x < part.width; x++)
        for (int c = 0; c < 3; c++)
          row[x * channels + c] = x && in_row[x * stored + c * step] == in_row[(x - 1) * stored + c * step]
                                      ? row[(x - 1) * channels + c]
                                      : ink_srgb_decode (row[x * channels + c]);
    }
}

/* A new layer holds zeros, and a tile that is not sent costs nothing. */
static gboolean
is_blank (const InkFound *found, InkRect tile)
{
  static const float zero = 0;
  const InkRect      part =
      ink_rect_intersect (tile, (InkRect) { found->x, found->y, found->plane->width, found->plane->height });

  for (int y = part.y; y < part.y + part.height && part.width > 0; y++)
    {
      const guint8 *row = (guint8 *) ink_plane_at (found->plane, part.x - found->x, y - found->y);

      if (memcmp (row, (const guint8 *) &zero, sizeof zero) != 0 ||
          memcmp (row, row + sizeof zero, sizeof zero * (part.width * found->plane->channels - 1)) != 0)
        return FALSE;
    }
  return TRUE;
}

/* The layer covers the frame, and whatever the file has beyond it. */
static GimpLayer *
make_layer (GimpImage *image, const char *name, const InkFound *found)
{
  const int      left = MIN (found->x, 0), top = MIN (found->y, 0);
  const InkRect  whole  = { left, top, MAX (found->x + found->plane->width, found->frame_width) - left,
                            MAX (found->y + found->plane->height, found->frame_height) - top };
  const gboolean padded = whole.width > found->plane->width || whole.height > found->plane->height;
  const int  channels   = found->plane->channels % 2 == 0 || (padded && ink_role_is_picture (found->tag.role)) ? 4 : 3;
  const int  tile_width = gimp_tile_width (), tile_height = gimp_tile_height ();
  GimpLayer *layer              = gimp_layer_new (image, name, whole.width, whole.height,
                                     channels == 4 ? GIMP_RGBA_IMAGE : GIMP_RGB_IMAGE, 100, GIMP_LAYER_MODE_NORMAL);
  g_autoptr (GeglBuffer) buffer = ink_pixels_open_buffer (GIMP_DRAWABLE (layer));
  g_autofree float      *floats = g_new (float, (gsize) channels *tile_width *tile_height);

  for (int y = 0; y < whole.height; y += tile_height)
    for (int x = 0; x < whole.width; x += tile_width)
      {
        const InkRect tile = ink_rect_intersect (whole, (InkRect) { left + x, top + y, tile_width, tile_height });

        if ((channels == 3 || found->plane->channels % 2 == 0) && ! found->in_srgb && is_blank (found, tile))
          continue;
        fill_tile (floats, channels, tile, found);
        gegl_buffer_set (buffer, GEGL_RECTANGLE (x, y, tile.width, tile.height), 0, NULL, floats, GEGL_AUTO_ROWSTRIDE);
      }
  gimp_layer_set_offsets (layer, left, top);
  return layer;
}

static void
put_camera (GKeyFile *record, const InkRender *render)
{
  const InkCamera *camera     = &render->camera;
  const InkVec3   *view       = camera->to_view.row;
  double           to_world[] = { view[0].x, view[1].x, view[2].x, view[0].y, view[1].y,
                                  view[2].y, view[0].z, view[1].z, view[2].z };

  if (! camera->fitted)
    return;
  g_key_file_set_string (record, "camera", "projection", camera->orthographic ? "orthographic" : "perspective");
  if (! camera->orthographic)
    g_key_file_set_double (record, "camera", "focal-length",
                           ink_lens_millimeters (camera->focal, render->width, render->height));
  g_key_file_set_double_list (record, "camera", "rotation", to_world, G_N_ELEMENTS (to_world));
}

/* Runs beside the sending of the layers, which leaves a core idle. */
static gpointer
describe_source (gpointer data)
{
  const InkRender       *render = data;
  g_autoptr (GHashTable) seen   = g_hash_table_new (g_str_hash, g_str_equal);
  GKeyFile              *record = ink_parasite_new ();

  for (guint i = 0; i < render->passes->len; i++)
    {
      char *path = ((InkFound *) render->passes->pdata[i])->path;

      if (g_hash_table_add (seen, path))
        ink_origins_note (record, g_hash_table_size (seen), path);
    }
  put_camera (record, render);
  return record;
}

/* Runs while the layer is sent. */
static gpointer
pack_original (gpointer data)
{
  const InkFound      *found = data;
  const gboolean       plain = found->plane->channels == 1 || found->tag.role == INK_ROLE_NORMAL;
  g_autoptr (InkPlane) plane = plain
                                   ? ink_plane_ref (found->plane)
                                   : ink_found_sample (found, found->tag.role, found->frame_width, found->frame_height);

  return ink_original_store (plane, found->tag.role);
}

/* With an original, if it is @chosen for its role and fills the frame. */
static GimpLayer *
make_pass_layer (GimpImage *image, const char *name, const InkFound *found, gboolean chosen)
{
  const gboolean kept = chosen && ink_role_has_original (found->tag.role) && found->x == 0 && found->y == 0 &&
                        found->plane->width == found->frame_width && found->plane->height == found->frame_height;
  GThread   *packing = kept ? g_thread_new ("pack", pack_original, (gpointer) found) : NULL;
  GimpLayer *layer   = make_layer (image, name, found);

  if (packing)
    ink_parasite_attach_original (GIMP_ITEM (layer), g_thread_join (packing), ink_depth_mark (found->plane));
  return layer;
}

GimpImage *
ink_import_image (InkRender *render)
{
  GimpImage *image =
      gimp_image_new_with_precision (render->width, render->height, GIMP_RGB, GIMP_PRECISION_FLOAT_LINEAR);
  const InkFound       *first      = render->passes->pdata[0];
  GThread              *describing = g_thread_new ("describe", describe_source, (gpointer) render);
  g_autoptr (GPtrArray) layers     = g_ptr_array_new ();
  double                across, down;

  gimp_image_undo_disable (image);
  for (guint i = 0; i < render->passes->len; i++)
    {
      InkFound        *found = render->passes->pdata[i];
      g_autofree char *name  = ink_render_name_of (render, found);
      g_autofree char *set   = g_strconcat (found->layer, "/", found->view, NULL);
      GimpLayer       *layer = make_pass_layer (image, name, found, found == render->chosen[found->tag.role]);

      g_clear_pointer (&found->plane, ink_plane_unref);
      g_clear_pointer (&found->in_srgb, ink_plane_unref);
      ink_parasite_attach_tag (GIMP_ITEM (layer), found->resolved, set);
      ink_parasite_attach_objects (GIMP_ITEM (layer), found == render->chosen[INK_ROLE_ID]         ? render->objects
                                                      : found == render->chosen[INK_ROLE_MATERIAL] ? found->manifest
                                                                                                   : NULL);
      gimp_item_set_visible (GIMP_ITEM (layer), i == 0);
      gimp_image_insert_layer (image, layer, NULL, i);
      g_ptr_array_add (layers, layer);
      gimp_progress_update ((i + 1.0) / render->passes->len);
    }

  g_autoptr (GKeyFile) record = g_thread_join (describing);

  ink_parasite_attach_to_image (image, INK_PARASITE_SOURCE, record);
  gimp_image_get_resolution (image, &across, &down);
  gimp_image_set_resolution (image, across / first->pixel_aspect, down);
  gimp_image_set_selected_layers (image, (const GimpLayer *[]) { layers->pdata[0], NULL });
  gimp_image_undo_enable (image);
  gimp_image_clean_all (image);
  return image;
}

static void
add_source (GimpImage *image, const InkSource *source)
{
  int position = 0;

  for (const InkPass *pass = source->passes; pass < source->passes + INK_N_ROLES; pass++)
    if (pass->plane)
      {
        const InkFound found = {
          .plane = pass->plane, .frame_width = source->width, .frame_height = source->height, .tag = pass->tag
        };
        GimpLayer *layer = make_pass_layer (image, pass->name, &found, TRUE);

        ink_parasite_attach_tag (GIMP_ITEM (layer), pass->tag, "/");
        ink_parasite_attach_objects (GIMP_ITEM (layer), pass->tag.role == INK_ROLE_ID ? source->objects : NULL);
        if (pass->tag.role == INK_ROLE_DEPTH)
          ink_parasite_attach_mesh (GIMP_ITEM (layer), source);
        gimp_item_set_visible (GIMP_ITEM (layer), position == 0);
        gimp_image_insert_layer (image, layer, NULL, position++);
      }
}

GimpImage *
ink_import_source (const InkSource *source)
{
  GimpImage *image =
      gimp_image_new_with_precision (source->width, source->height, GIMP_RGB, GIMP_PRECISION_FLOAT_LINEAR);

  gimp_image_undo_disable (image);
  add_source (image, source);

  g_autofree GimpLayer **layers = gimp_image_get_layers (image);

  gimp_image_set_selected_layers (image, (const GimpLayer *[]) { layers[0], NULL });
  gimp_image_undo_enable (image);
  return image;
}

GimpValueArray *
ink_import_return (GimpProcedure *procedure, GimpImage *image, GError *error)
{
  GimpValueArray *values = ink_arguments_return (procedure, image != NULL, error);

  if (image)
    GIMP_VALUES_SET_IMAGE (values, 1, image);
  return values;
}
