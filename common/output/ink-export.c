#include "output/ink-export.h"

#include "base/ink-file.h"
#include "base/ink-limits.h"
#include "drawing/ink-raster.h"
#include "output/ink-deliver.h"
#include "output/ink-encode.h"
#include "output/ink-pdf.h"
#include "output/ink-plot.h"
#include "output/ink-svg-picture.h"
#include "output/ink-svg.h"
#include "output/ink-vectors.h"
#include "settings/ink-presets.h"

/* Not the image's name, which may be that of a scan. */
#define TITLE N_ ("Drawing")

/* The picture, a group and a layer of it, and the file. */
#define BYTES_PER_PIXEL 14

/* clang-format off */
static const InkParam size_params[] = {
  { "print-width", INK_DOUBLE (InkOutputParams, print_width), .initial = "0", .legal = { 0, 10000 }, .slider = { 0, 600 },
    .stage = INK_STAGE_OUTPUT, .label = N_("_Width (mm)"),
    .help = N_("The drawing’s width in print, in millimeters. At 0 it has the image’s print size, and a plot fills its sheet") },
  { "dpi", INK_DOUBLE (InkOutputParams, dpi), .initial = "300", .legal = { 1, 9600 }, .slider = { 72, 1200 },
    .stage = INK_STAGE_OUTPUT, .label = N_("_Dots per inch"), .help = N_("The resolution of a PNG or TIFF, and of the washes in a PDF or SVG") },
  { NULL },
};

static const InkParam pen_set_params[] = {
  { "pen-set", INK_TEXT (InkOutputParams, pen_set), .initial = "", .stage = INK_STAGE_PEN, .hidden = TRUE, .label = N_("Pens"),
    .help = N_("The plotter’s pens, with their widths in millimeters: “black 0.3, #c02020 0.5”; or the name of a saved set. Left empty, they are chosen to suit the drawing") },
  { NULL },
};
/* clang-format on */

static const InkParamTable tables[]         = { { size_params }, { ink_plot_params }, { pen_set_params }, { NULL } };
static const InkParamTable pen_set_tables[] = { { pen_set_params }, { NULL } };
static const InkPreset     pen_sets[]       = { { "automatic", N_ ("Automatic"), "" },
                                                { "three", N_ ("Black, red and blue"),
                                                  "pen-set='#000000 0.3, #c8281e 0.3, #1e50b4 0.3'" },
                                                { NULL } };

const InkSchema ink_export_schema  = { "export", sizeof (InkOutputParams), tables };
const InkSchema ink_pen_set_schema = { "pens", sizeof (InkOutputParams), pen_set_tables, NULL, pen_sets };

gboolean
ink_export_look_up_pens (InkSettings *settings, const char *folder, GError **error)
{
  const char             *name  = ((const InkOutputParams *) settings->values)->pen_set;
  g_autofree char        *path  = ink_presets_find_file (&ink_pen_set_schema, folder, name);
  g_autoptr (InkSettings) set   = ink_settings_new (&ink_pen_set_schema);
  g_autoptr (GError)      cause = NULL;

  if (path || ink_presets_is_file (name) || ink_presets_built_in (&ink_pen_set_schema, name))
    return ink_presets_apply (set, folder, name, error) &&
           ink_settings_set (settings, "pen-set", ((const InkOutputParams *) set->values)->pen_set, error);
  return ink_pens_parse (name, 1, &(InkPens) { 0 }, &cause) ||
         ink_fail (error, INK_ERROR_SETTINGS,
                   _ ("“%s” is no saved set of pens, and no list such as “black 0.3, #c02020 0.5”.\n%s"), name,
                   cause->message);
}

gboolean
ink_export_check (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path), *folder = g_path_get_dirname (path);

  if (! ink_file_has_extension (path, INK_EXPORT_EXTENSIONS))
    return ink_fail (error, INK_ERROR_OUTPUT,
                     _ ("“%s” names no format that Export writes. End the name in .pdf, .svg, .png or .tif."), name);
  return g_file_test (folder, G_FILE_TEST_IS_DIR) || ink_deliver_fail (path, _ ("Its folder does not exist."), error);
}

gboolean
ink_export_is_vector (const char *path)
{
  return ink_file_has_extension (path, "pdf,svg");
}

InkVec
ink_export_size (const InkOutputParams *params, InkVec own)
{
  return params->print_width > 0 ? ink_vec_scale (own, params->print_width / own.x) : own;
}

/* Drops the alpha of a picture that has no use for it, in place. Returns the channels that are left. */
static int
drop_needless_alpha (guint8 *pixels, gsize count)
{
  for (gsize i = 0; i < count; i++)
    if (pixels[4 * i + 3] < 255)
      return 4;
  for (gsize i = 0; i < count; i++)
    memmove (pixels + 3 * i, pixels + 4 * i, 3);
  return 3;
}

static GBytes *
encode_pixels (const InkDrawing *drawing, InkView view, float dpi, InkVec size, const char *path, const InkJob *job,
               GError **error)
{
  g_autofree guint8 *pixels   = ink_raster_all (drawing, view, job);
  const int          channels = drop_needless_alpha (pixels, (gsize) view.rect.width * view.rect.height);
  const InkVec       both     = { dpi, dpi * size.x * drawing->height / (size.y * drawing->width) };

  return ink_encode ((InkPicture) { pixels, view.rect.width, view.rect.height, channels, both }, path, error);
}

static gboolean
check_pixels (const InkDrawing *drawing, float zoom, const InkOutputParams *params, InkVec size, GError **error)
{
  g_autofree char *what = g_strdup_printf ("print-width=%.0f dpi=%.0f", size.x, params->dpi);

  return ink_limits_check (what, lroundf (ink_clamp (drawing->width * zoom, 1, 1e9f)),
                           lroundf (ink_clamp (drawing->height * zoom, 1, 1e9f)), BYTES_PER_PIXEL, error);
}

/* Whether a vector file of it would hold a rendered picture. */
static gboolean
has_paint (const InkDrawing *drawing)
{
  for (guint i = 0; i < drawing->layers->len; i++)
    {
      const InkLayer *layer = ink_drawing_layer (drawing, i);

      if (layer->group ? has_paint (layer->group) : ! layer->picture && ! ink_vectors_have_shapes (drawing, layer))
        return TRUE;
    }
  return FALSE;
}

static gboolean
write_page (const InkDrawing *drawing, const InkOutputParams *params, InkVec size, const char *path, const InkJob *job,
            GError **error)
{
  const float zoom = (float) (MAX (round (size.x * params->dpi / INK_MILLIMETERS_PER_INCH), 1) / drawing->width);

  if ((! ink_export_is_vector (path) || has_paint (drawing)) && ! check_pixels (drawing, zoom, params, size, error))
    return FALSE;

  g_autoptr (GBytes) content =
      ink_file_has_extension (path, "svg")
          ? g_string_free_to_bytes (ink_svg_picture (drawing, size, ink_max (zoom, 1), _ (TITLE), job))
      : ink_file_has_extension (path, "pdf")
          ? ink_pdf_write (drawing, size, ink_max (zoom, 1), _ (TITLE), job, error)
          : encode_pixels (drawing, ink_view_whole (drawing, zoom), params->dpi, size, path, job, error);

  return content && ink_deliver (&(InkDelivery) { path, content }, 1, error);
}

gboolean
ink_export_write (const InkDrawing *drawing, const InkOutputParams *params, InkVec own, const char *path,
                  const InkJob *job, GError **error)
{
  if (! ink_export_check (path, error))
    return FALSE;
  if (! params->plotter)
    return write_page (drawing, params, ink_export_size (params, own), path, job, error);
  if (ink_file_has_extension (path, "svg"))
    {
      InkOutputParams with_file = *params;

      with_file.svg = (char *) path;
      return ink_svg_write (drawing, &with_file, own, _ (TITLE), job, error);
    }

  g_autoptr (InkPlot)    plot  = ink_plot_new (drawing, params, own, job, error);
  g_autoptr (InkDrawing) sheet = plot ? ink_plot_picture (plot, FALSE) : NULL;

  return sheet && write_page (sheet, params, plot->sheet, path, job, error);
}
