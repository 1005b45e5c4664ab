#include "model/ink-open-volume.h"

#include "base/ink-error.h"
#include "dialog/ink-histogram.h"
#include "dialog/ink-widgets.h"
#include "filter/ink-draw.h"
#include "image/ink-group.h"
#include "image/ink-outputs.h"
#include "image/ink-paths.h"
#include "image/ink-pixels.h"
#include "model/ink-layout-dialog.h"
#include "open/ink-import.h"
#include "styles/stipple/ink-stipple.h"
#include "volume/ink-volume-file.h"

/* The file chooser cannot offer files and folders at once; any file of a series stands for its folder. */
static char *
choose (void)
{
  return ink_choose_file (NULL, _ ("Open Volume, or Any Slice of One"), NULL, NULL);
}

/* A layout that the name gives is trusted. One that was guessed is shown first. */
static gboolean
ask_for_layout (const char *path, InkLayout *layout, GError **error)
{
  InkLayout    named = *layout;
  const InkJob job   = ink_pixels_job ();

  if (! ink_volume_is_raw (path, layout))
    return TRUE;
  ink_layout_read_name (&named, path);

  g_autoptr (InkVolume) volume = ink_layout_has_size (&named) ? ink_volume_read (path, layout, NULL, &job, NULL) : NULL;

  return volume || ink_layout_dialog_run (path, layout, error);
}

static InkSource *
read_scan (InkRun *run, const char *path, gboolean interactive, GPtrArray *warnings, GError **error)
{
  const InkJob     job    = ink_pixels_job ();
  InkLayout       *layout = &((InkStippleParams *) run->settings->values)->layout;
  g_autofree char *name   = g_filename_display_name (path);
  InkVolume       *volume = ! interactive || ask_for_layout (path, layout, error)
                                ? ink_volume_read (path, layout, warnings, &job, error)
                                : NULL;
  InkScan         *scan   = volume ? ink_scan_new (volume, name, &job, error) : NULL;

  if (scan && interactive)
    run->extra = ink_histogram_new (run->config, scan);
  return scan ? ink_source_of_model (scan, (GDestroyNotify) ink_scan_free, path) : NULL;
}

static GimpImage *
make_image (InkRun *run, GError **error)
{
  const InkJob            job     = ink_pixels_job ();
  const InkStippleParams *params  = run->settings->values;
  const InkOutputParams  *output  = &params->common.output;
  g_autoptr (InkDrawing)  drawing = ink_pipeline_draw (run->pipeline, run->model, run->settings, 0, &job, error);
  g_autoptr (InkSource)   passes =
      drawing && params->isosurface ? ink_stipple_passes (ink_pipeline_analysis (run->pipeline), params, &job) : NULL;

  if (! drawing)
    return NULL;

  if (passes)
    g_clear_pointer (&passes->passes[INK_ROLE_POSITION].plane, ink_plane_unref);

  GimpImage *image = passes ? ink_import_source (passes) : gimp_image_new (drawing->width, drawing->height, GIMP_RGB);

  if (! ink_outputs_prepare (image, drawing, output, _ (run->style->title), &job, error))
    {
      gimp_image_delete (image);
      return NULL;
    }
  gimp_image_undo_disable (image);

  g_autoptr (GArray)   parts  = ink_group_render (image, drawing, 1, &job);
  g_autoptr (GKeyFile) record = ink_draw_record (run);
  GimpItem            *group  = GIMP_ITEM (ink_group_insert (image, parts, _ (run->style->title)));

  ink_group_remember (group, record, parts, drawing, NULL);
  if (output->paths)
    ink_paths_add (group, drawing);
  gimp_image_undo_enable (image);
  if (output->enlarge == 1)
    return image;

  /* The enlarged copy is the result. Paths and passes stay in the image that it was made from. */
  GimpLayer *large = ink_outputs_enlarge (image, drawing, output, _ (run->style->title), &job);

  if (! passes && ! output->paths)
    gimp_image_delete (image);
  else if (run->extra)
    gimp_display_new (image);
  return gimp_item_get_image (GIMP_ITEM (large));
}

const InkModelKind ink_model_volume = {
  .style      = &ink_style_stipple,
  .loader     = "file-inkpass-volume-load",
  .extensions = INK_VOLUME_EXTENSIONS,
  .menu_label = N_ ("Open _Volume..."),
  .format     = N_ ("Volume scan"),
  .help   = N_ ("Reads raw voxels, NRRD, NIfTI, MetaImage, DICOM and stacks of slice images, from a file or a folder. "
                  "The image holds dots and curves on layers of their own."),
  .page   = "stipple",
  .choose = choose,
  .read   = read_scan,
  .make_image = make_image,
};
