#include "image/ink-outputs.h"

#include "base/ink-limits.h"
#include "drawing/ink-raster.h"
#include "image/ink-group.h"
#include "image/ink-vector-layers.h"
#include "output/ink-svg.h"

InkVec
ink_outputs_print_size (GimpImage *image)
{
  double across, down;

  gimp_image_get_resolution (image, &across, &down);
  return (InkVec) { INK_MILLIMETERS_PER_INCH * gimp_image_get_width (image) / across,
                    INK_MILLIMETERS_PER_INCH * gimp_image_get_height (image) / down };
}

gboolean
ink_outputs_prepare (GimpImage *image, const InkDrawing *drawing, const InkOutputParams *params, const char *title,
                     const InkJob *job, GError **error)
{
  const InkRect    large = ink_view_whole (drawing, params->enlarge).rect;
  g_autofree char *copy  = g_strdup_printf ("enlarge=%g", params->enlarge);

  if (params->vector_layers && ! ink_vector_layers_exist ())
    return ink_fail (
        error, INK_ERROR_SETTINGS,
        _ ("This GIMP has no vector layers, which came with 3.2. Turn “vector-layers” off, and “paths” on."));
  return (params->enlarge <= 1 || ink_limits_check (copy, large.width, large.height, 1, error)) &&
         (! *params->svg || ink_svg_write (drawing, params, ink_outputs_print_size (image), title, job, error));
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

  g_autoptr (GArray) parts = ink_group_render (copy, drawing, params->enlarge, job);
  GimpLayer         *group = ink_group_insert (copy, parts, name);

  gimp_image_undo_enable (copy);
  return group;
}
