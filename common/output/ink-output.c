#include "output/ink-output.h"

#include "base/ink-file.h"

static const InkChoice sheet_choices[] = {
  { "a5", N_ ("A5") },
  { "a4", N_ ("A4") },
  { "a3", N_ ("A3") },
  { "a2", N_ ("A2") },
  { "a1", N_ ("A1") },
  { "letter", N_ ("US Letter") },
  { "tabloid", N_ ("US Tabloid") },
  { "custom", N_ ("Custom") },
  { NULL },
};

static const InkVec sheets[] = { { 148, 210 }, { 210, 297 },       { 297, 420 },      { 420, 594 },
                                 { 594, 841 }, { 215.9f, 279.4f }, { 279.4f, 431.8f } };

#define OUTPUT .stage = INK_STAGE_OUTPUT, .per_picture = TRUE, .section = N_ ("Output")
#define PLOTTER OUTPUT, .only_if = "plotter=true"

/* clang-format off */
const InkParam ink_output_params[] = {
  { "paths", INK_BOOLEAN (InkOutputParams, paths), .initial = "false", OUTPUT,
    .label = N_("Add paths"), .help = N_("Also add each kind of line to the image as a path") },
  { "vector-layers", INK_BOOLEAN (InkOutputParams, vector_layers), .initial = "false", OUTPUT,
    .label = N_("Vector layers (GIMP 3.2)"), .help = N_("Add the paths, and show each kind of line as a vector layer of one width and color") },
  { "enlarge", INK_DOUBLE (InkOutputParams, enlarge), .initial = "1", .legal = { 1, 8 }, OUTPUT,
    .label = N_("Enlarged copy"), .help = N_("Above 1, also make a new image that holds the same drawing this many times as large") },
  { "svg", INK_TEXT (InkOutputParams, svg), .holds = INK_HOLDS_FILE, .initial = "", OUTPUT,
    .label = N_("SV_G file"), .help = N_("Also write the drawing to this SVG file") },
  { NULL },
};

const InkParam ink_plot_params[] = {
  { "plotter", INK_BOOLEAN (InkOutputParams, plotter), .initial = "false", OUTPUT,
    .label = N_("For a pen plotter"), .help = N_("Put only center lines into the SVG, fitted to a sheet and ordered for short pen travel") },
  { "sheet", INK_CHOICE (InkOutputParams, sheet, sheet_choices), .initial = "a4", PLOTTER,
    .label = N_("Sheet"), .help = N_("The plotter’s paper. A standard size is turned to suit the picture") },
  { "sheet-width", INK_DOUBLE (InkOutputParams, sheet_width), .initial = "297", .legal = { 10, 5000 },
    .slider = { 50, 1200 }, OUTPUT, .only_if = "sheet=custom",
    .label = N_("Width (mm)"), .help = N_("The width of a custom sheet, in millimeters") },
  { "sheet-height", INK_DOUBLE (InkOutputParams, sheet_height), .initial = "210", .legal = { 10, 5000 },
    .slider = { 50, 1200 }, OUTPUT, .only_if = "sheet=custom",
    .label = N_("Height (mm)"), .help = N_("The height of a custom sheet, in millimeters") },
  { "sheet-margin", INK_DOUBLE (InkOutputParams, sheet_margin), .initial = "15", .legal = { 0, 500 },
    .slider = { 0, 60 }, PLOTTER,
    .label = N_("Margin (mm)"), .help = N_("The least bare paper on each side of the sheet, in millimeters") },
  { "pen-width", INK_DOUBLE (InkOutputParams, pen_width), .initial = "0.3", .legal = { 0.01, 20 },
    .slider = { 0.05, 2 }, PLOTTER,
    .label = N_("Pen width (mm)"), .help = N_("The width of the plotter’s pens, in millimeters. Lines that end within half of it are joined") },
  { "pens", INK_INT (InkOutputParams, pens), .initial = "6", .legal = { 1, 16 }, PLOTTER,
    .label = N_("Most colors"), .help = N_("The most colors of pen to use; each stroke takes the nearest") },
  { "plot-tones", INK_BOOLEAN (InkOutputParams, tones), .initial = "true", PLOTTER,
    .label = N_("Tones as lines"), .help = N_("Hatch the washes, shading and flat tones, which a pen cannot paint. Otherwise they are left out") },
  { "pen-layers", INK_BOOLEAN (InkOutputParams, pen_layers), .initial = "false", PLOTTER,
    .label = N_("A pen for each kind of line"), .help = N_("Keep the kinds of line apart even where they have one color, for pens of different widths") },
  { "pen-files", INK_BOOLEAN (InkOutputParams, pen_files), .initial = "false", PLOTTER,
    .label = N_("A file for each pen"), .help = N_("Also write each pen’s lines to a file of their own, numbered NAME-1.svg and so on") },
  { NULL },
};
/* clang-format on */

gboolean
ink_output_check (const InkOutputParams *params, GError **error)
{
  g_autofree char *name = g_filename_display_name (params->svg), *base = g_path_get_basename (params->svg);

  if (*params->svg && strchr (base, '.') && ! ink_file_has_extension (base, "svg"))
    return ink_fail (error, INK_ERROR_SETTINGS,
                     _ ("“%s” is not an SVG file’s name, and “svg” writes no other format. End the name in .svg. For "
                        "another format, convert that file, or use File > Export As."),
                     name);
  if (params->plotter && ! *params->svg)
    return ink_fail (error, INK_ERROR_SETTINGS,
                     _ ("“plotter” is on, but there is no file for the plot. Name an SVG file in “svg”, or turn "
                        "“plotter” off."));
  return TRUE;
}

InkVec
ink_output_sheet (const InkOutputParams *params, InkVec shape)
{
  if (params->sheet >= (int) G_N_ELEMENTS (sheets))
    return (InkVec) { params->sheet_width, params->sheet_height };

  const InkVec upright = sheets[params->sheet];

  return shape.x > shape.y ? (InkVec) { upright.y, upright.x } : upright;
}

typedef struct
{
  const InkDrawing *drawing;
  const InkPlane   *veil;
  float             least, most;
} Showing;

static gboolean
shows (gconstpointer data, InkVec at)
{
  const Showing    *showing = data;
  const InkDrawing *drawing = showing->drawing;
  const float       share   = showing->veil ? ink_plane_sample (showing->veil, at, 0) : 1;

  return at.x >= 0 && at.y >= 0 && at.x <= drawing->width && at.y <= drawing->height &&
         (! drawing->selection || ink_plane_sample (drawing->selection, at, 0) >= 0.5f) && share >= showing->least &&
         share < showing->most;
}

InkMarks *
ink_output_veiled_marks (const InkDrawing *drawing, const InkLayer *layer, float least, float most)
{
  g_autoptr (InkMarks) scaled =
      ink_marks_scaled (layer->marks, (InkVec) { drawing->zoom, drawing->zoom }, (InkVec) { 0 });

  return ink_marks_cut (scaled, shows, &(Showing) { drawing, layer->veil, least, most },
                        layer->veil || drawing->selection ? 2 : G_MAXFLOAT);
}
