#include "model/ink-open-volume.h"

#include "dialog/ink-histogram.h"
#include "dialog/ink-widgets.h"
#include "filter/ink-draw.h"
#include "image/ink-group.h"
#include "image/ink-lettering.h"
#include "image/ink-outputs.h"
#include "image/ink-paths.h"
#include "image/ink-pixels.h"
#include "model/ink-layout-dialog.h"
#include "model/ink-series-dialog.h"
#include "open/ink-import.h"
#include "sources/volume/ink-volume-file.h"
#include "styles/ink-registry.h"
#include "styles/ink-stipple.h"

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

/* The choice becomes a setting, so that a redraw or a copied script reads the same. */
static int
ask_for_series (const char *const *labels, gpointer layout)
{
  return ((InkLayout *) layout)->series = ink_series_dialog_run (labels);
}

static void
add_extra (InkRun *run)
{
  const InkScan *scan = run->model->model;
  GtkWidget     *box = run->extra = ink_histogram_new (run->config, scan);
  GtkWidget     *note             = ink_note_new (
      scan->volume->anatomical ? _ ("Left and right are the patient’s.")
                               : _ ("Left and right are as seen from the front: the file names no patient’s sides."),
      30);

  gimp_label_set_attributes (GTK_LABEL (note), PANGO_ATTR_STYLE, PANGO_STYLE_ITALIC, -1);
  gtk_container_add (GTK_CONTAINER (box), note);
}

static InkSource *
read_scan (InkRun *run, const char *path, gboolean interactive, GPtrArray *warnings, GError **error)
{
  const InkJob       job    = ink_pixels_job ();
  InkLayout         *layout = &((InkStippleParams *) run->settings->values)->view.layout;
  g_autofree char   *name   = g_filename_display_name (path);
  g_autoptr (GError) cause  = NULL;

  if (interactive && ! ask_for_layout (path, layout, error))
    return NULL;

  InkLayout asking = *layout;

  asking.ask      = interactive ? ask_for_series : NULL;
  asking.ask_data = layout;

  InkVolume *volume = ink_volume_read (path, &asking, warnings, &job, &cause);
  InkScan   *scan   = volume ? ink_scan_new (volume, name, &job, &cause) : NULL;

  if (cause && ! g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_propagate_error (error, g_steal_pointer (&cause));

  return scan ? ink_source_of_model (scan, (GDestroyNotify) ink_scan_free, path) : NULL;
}

static gboolean
make_passes (InkRun *run, GimpImage **image, GError **error)
{
  const InkJob            job    = ink_pixels_job ();
  const InkStippleParams *params = run->settings->values;
  g_autoptr (InkDrawing)  drawing =
      params->isosurface ? ink_pipeline_draw (run->pipeline, run->model, run->settings, 0, &job, error) : NULL;
  g_autoptr (InkSource) passes = drawing ? ink_stipple_passes (run->pipeline, params, &job) : NULL;

  if (passes)
    g_clear_pointer (&passes->passes[INK_ROLE_POSITION].plane, ink_plane_unref);
  *image = passes ? ink_import_source (passes) : NULL;
  return drawing || ! params->isosurface;
}

static GimpImage *
make_image (InkRun *run, GError **error)
{
  const InkJob           job     = ink_pixels_job ();
  const InkOutputParams *output  = ink_run_output (run);
  g_autoptr (InkDrawing) drawing = ink_pipeline_draw (run->pipeline, run->model, run->settings, 0, &job, error);
  GimpImage             *passes  = NULL;

  if (! drawing || ! make_passes (run, &passes, error))
    return NULL;

  GimpImage *image = passes ? passes : gimp_image_new (drawing->width, drawing->height, GIMP_RGB);

  if (! ink_outputs_prepare (image, drawing, output, _ (run->style->title), &job, error))
    {
      gimp_image_delete (image);
      return NULL;
    }
  gimp_image_undo_disable (image);

  const GArray          *words;
  g_autoptr (InkDrawing) pixels = ink_lettering_split (drawing, &words);
  g_autoptr (GArray)     parts  = ink_group_render (image, pixels, 1, &job);
  g_autoptr (GKeyFile)   record = ink_draw_record (run);
  GimpItem              *group  = GIMP_ITEM (ink_group_insert (image, parts, _ (run->style->title)));

  ink_lettering_put (group, words);
  ink_group_remember (group, record, parts, drawing, NULL);
  ink_paths_add (group, parts, drawing, output);
  gimp_image_undo_enable (image);
  if (output->enlarge == 1)
    return image;

  /* The enlarged copy is the result. Paths and passes stay in the image that it was made from. */
  GimpLayer *large = ink_outputs_enlarge (image, drawing, output, _ (run->style->title), &job);

  if (! passes && ! ink_output_has_paths (output))
    gimp_image_delete (image);
  else
    run->original = image;
  if (run->original && run->extra)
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
  .choose = ink_series_choose_source,
  .read   = read_scan,
  .make_image  = make_image,
  .make_passes = make_passes,
  .add_extra   = add_extra,
};
