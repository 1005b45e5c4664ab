#include "image/ink-outputs.h"

#include "base/ink-error.h"
#include "base/ink-limits.h"
#include "drawing/ink-raster.h"
#include "image/ink-group.h"
#include "image/ink-parasites.h"
#include "output/ink-svg-picture.h"
#include "output/ink-svg.h"

#define PARASITE_PATH "inkpass-path"
#define INCH 25.4

gboolean
ink_outputs_prepare (GimpImage *image, const InkDrawing *drawing, const InkOutputParams *params, const InkJob *job,
                     GError **error)
{
  const InkRect    large = ink_view_whole (drawing, params->enlarge).rect;
  g_autofree char *name  = gimp_image_get_name (image);
  g_autofree char *copy  = g_strdup_printf ("enlarge=%g", params->enlarge);
  double           across, down;

  if (params->enlarge > 1 && ! ink_limits_check (copy, large.width, large.height, 1, error))
    return FALSE;
  gimp_image_get_resolution (image, &across, &down);
  return ! *params->svg ||
         ink_svg_write (drawing, params, (InkVec) { INCH * drawing->width / across, INCH * drawing->height / across },
                        name, job, error);
}

static void
remove_paths (GimpImage *image, guint group)
{
  g_autofree GimpPath **paths = gimp_image_get_paths (image);

  for (GimpPath **path = paths; *path; path++)
    {
      g_autoptr (GKeyFile) record = ink_parasite_read (GIMP_ITEM (*path), PARASITE_PATH, NULL);

      if (record && g_key_file_get_uint64 (record, INK_RECORD_HEAD, "group", NULL) == group)
        gimp_image_remove_path (image, *path);
    }
}

/* Adding strokes one by one to a path in an image takes GIMP minutes where importing them takes milliseconds. */
void
ink_outputs_add_paths (GimpImage *image, const InkDrawing *drawing, GimpItem *group)
{
  g_autoptr (GKeyFile) record = ink_record_new ();

  remove_paths (image, gimp_item_get_tattoo (group));
  g_key_file_set_uint64 (record, INK_RECORD_HEAD, "group", gimp_item_get_tattoo (group));
  for (guint i = 0; i < drawing->layers->len; i++)
    {
      const InkLayer       *layer = ink_drawing_layer (drawing, i);
      g_autoptr (GString)   svg   = layer->marks ? ink_svg_center_lines (drawing, layer->marks) : NULL;
      g_autofree GimpPath **paths = NULL;

      if (svg && gimp_image_import_paths_from_string (image, svg->str, -1, TRUE, FALSE, &paths) && paths[0])
        {
          gimp_item_set_name (GIMP_ITEM (paths[0]), _ (layer->label));
          ink_parasite_attach (GIMP_ITEM (paths[0]), PARASITE_PATH, record);
        }
    }
}

GimpLayer *
ink_outputs_enlarge (GimpImage *image, const InkDrawing *drawing, const InkOutputParams *params, const char *name,
                     const InkJob *job)
{
  const InkRect large = ink_view_whole (drawing, params->enlarge).rect;
  GimpImage    *copy  = gimp_image_new (large.width, large.height, GIMP_RGB);
  double        across, down;

  gimp_image_undo_disable (copy);
  gimp_image_get_resolution (image, &across, &down);
  gimp_image_set_resolution (copy, across * params->enlarge, down * params->enlarge);

  g_autoptr (GPtrArray) layers = ink_group_render (copy, drawing, params->enlarge, job);
  GimpLayer            *group  = ink_group_insert (copy, layers, name, NULL, NULL);

  gimp_image_undo_enable (copy);
  return group;
}
