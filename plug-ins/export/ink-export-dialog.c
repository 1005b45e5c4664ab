#include "export/ink-export-dialog.h"

#include "base/ink-file.h"
#include "dialog/ink-controls.h"
#include "dialog/ink-help.h"
#include "dialog/ink-preview.h"
#include "export/ink-pen-rack.h"
#include "ink-arguments.h"
#include "output/ink-export.h"

#define NOTE_WIDTH 36
#define PLOT "plot"

static const struct
{
  const char *id, *label, *suffix, *extensions;
} formats[] = {
  { "pdf", N_ ("PDF, with vector lines"), "pdf", "pdf" },
  { "svg", N_ ("SVG, with vector lines"), "svg", "svg" },
  { "png", N_ ("PNG picture"), "png", "png" },
  { "tiff", N_ ("TIFF picture"), "tif", "tif,tiff" },
  { PLOT, N_ ("SVG for a pen plotter"), "svg", "svg" },
};

typedef struct
{
  const InkExportOrder *order;
  InkSettings          *settings;
  InkPreview           *preview;
  InkControls          *controls;
  InkPenRack           *rack;
  GtkWidget            *window, *formats, *size, *dpi, *travel;
  GPtrArray            *for_plots, *for_custom; /* Rows that show only then. */
  guint                 pending;
} Dialog;

typedef struct
{
  InkOrder order;
  const InkExportOrder *export;
  InkSettings *settings;
  gboolean     travel;
  InkPlot     *plot; /* Once it is drawn; NULL for a page. */
} Order;

static InkDrawing *
draw (InkOrder *order, const InkJob *job, GError **error)
{
  Order                 *own    = (Order *) order;
  const InkOutputParams *params = own->settings->values;

  if (! params->plotter)
    return ink_drawing_ref (own->export->page);

  g_autoptr (InkPlot) plot = ink_plot_new (own->export->page, params, own->export->size, job, error);

  if (! plot || g_cancellable_set_error_if_cancelled (job->cancellable, error))
    return NULL;
  own->plot = g_steal_pointer (&plot);
  return ink_plot_picture (own->plot, own->travel);
}

static void
clear_order (gpointer order)
{
  ink_settings_free (((Order *) order)->settings);
  ink_plot_free (((Order *) order)->plot);
}

static void
on_drawn (gpointer data, const InkOrder *order, const GError *error)
{
  const Dialog *dialog = data;

  gtk_dialog_set_response_sensitive (GTK_DIALOG (dialog->window), GTK_RESPONSE_OK, error == NULL);
  if (! error && ((const Order *) order)->plot)
    ink_pen_rack_show (dialog->rack, ((const Order *) order)->plot);
}

static int
format_of (const Dialog *dialog)
{
  return MAX (gtk_combo_box_get_active (GTK_COMBO_BOX (dialog->formats)), 0);
}

static void
show_rows (const GPtrArray *rows, gboolean shown)
{
  for (guint i = 0; i < rows->len; i++)
    gtk_widget_set_visible (rows->pdata[i], shown);
}

static void
show_size (const Dialog *dialog)
{
  const InkOutputParams *params = dialog->settings->values;
  const InkVec           size   = ink_export_size (params, dialog->order->size),
               pixels           = ink_vec_scale (size, params->dpi / INK_MILLIMETERS_PER_INCH);
  g_autofree char *text =
      params->plotter && params->print_width == 0 ? g_strdup (_ ("At a width of 0, the drawing fills the sheet."))
      : params->plotter || g_str_equal (formats[format_of (dialog)].id, "pdf") ||
              g_str_equal (formats[format_of (dialog)].id, "svg")
          ? g_strdup_printf (_ ("%.1f × %.1f mm"), size.x, size.y)
          : g_strdup_printf (_ ("%.1f × %.1f mm, %.0f × %.0f pixels"), size.x, size.y, pixels.x, pixels.y);

  gtk_label_set_text (GTK_LABEL (dialog->size), text);
}

static void
refresh (gpointer data)
{
  Dialog                *dialog = data;
  const InkOutputParams *params = dialog->settings->values;
  const InkDrawing      *page   = dialog->order->page;

  dialog->pending = 0;
  ink_arguments_read (dialog->order->config, dialog->settings);
  show_rows (dialog->for_plots, params->plotter);
  show_rows (dialog->for_custom,
             ink_settings_applies (dialog->settings, ink_settings_find (dialog->settings, "sheet-width", NULL)->param));
  gtk_widget_set_visible (dialog->dpi, ! params->plotter);
  show_size (dialog);

  const Order order = { { draw, clear_order,
                          params->plotter ? ink_plot_picture_size (ink_output_sheet (params, dialog->order->size))
                                          : (InkRect) { 0, 0, page->width, page->height } },
                        dialog->order,
                        ink_settings_copy (dialog->settings),
                        gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (dialog->travel)) };

  ink_preview_show (dialog->preview, ink_order_new (&order, sizeof order));
}

static void
schedule_refresh (Dialog *dialog)
{
  if (! dialog->pending)
    dialog->pending = g_idle_add_once (refresh, dialog);
}

/* A page starts at the image's own width, and a plot fills its sheet. */
static void
take_format (Dialog *dialog)
{
  const gboolean plots = g_str_equal (formats[format_of (dialog)].id, PLOT);
  gboolean       plotted;
  double         width;

  g_object_get (dialog->order->config, "plotter", &plotted, "print-width", &width, NULL);
  width = plots != plotted ? 0 : width;
  g_object_set (dialog->order->config, "format", formats[format_of (dialog)].id, "plotter", plots, "print-width",
                width > 0 || plots ? width : MIN (round (10.0 * dialog->order->size.x) / 10, 10000.0), NULL);
}

/* Returns its line. */
static GtkWidget *
add_control (Dialog *dialog, const char *name)
{
  GtkWidget *row = ink_controls_add_one (dialog->controls, dialog->order->config,
                                         ink_settings_find (dialog->settings, name, NULL)->param, NULL);

  return GTK_IS_BOX (row) ? row : gtk_widget_get_parent (row);
}

static GtkWidget *
add_widget (const Dialog *dialog, GtkWidget *widget)
{
  gtk_container_add (GTK_CONTAINER (ink_controls_section (dialog->controls, NULL)), widget);
  return widget;
}

static GtkWidget *
make_column (Dialog *dialog)
{
  static const char *const last[] = { "plot-tones", "pen-layers", "pen-files" };

  dialog->formats = gtk_combo_box_text_new ();
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (dialog->formats), formats[i].id, _ (formats[i].label));
  ink_add_row (ink_controls_section (dialog->controls, NULL), dialog->controls->labels, _ ("_Format"), dialog->formats);
  g_ptr_array_add (dialog->for_plots, add_control (dialog, "sheet"));
  g_ptr_array_add (dialog->for_custom, add_control (dialog, "sheet-width"));
  g_ptr_array_add (dialog->for_custom, add_control (dialog, "sheet-height"));
  g_ptr_array_add (dialog->for_plots, add_control (dialog, "sheet-margin"));
  add_control (dialog, "print-width");
  dialog->dpi    = add_control (dialog, "dpi");
  dialog->size   = add_widget (dialog, ink_note_new ("", NOTE_WIDTH));
  dialog->travel = gtk_check_button_new_with_mnemonic (_ ("Show the tra_vel with the pen up"));
  gtk_widget_set_margin_bottom (dialog->size, 8);
  g_ptr_array_add (dialog->for_plots, add_widget (dialog, ink_pen_rack_widget (dialog->rack)));
  g_ptr_array_add (dialog->for_plots, add_widget (dialog, dialog->travel));
  for (gsize i = 0; i < G_N_ELEMENTS (last); i++)
    g_ptr_array_add (dialog->for_plots, add_control (dialog, last[i]));
  if (dialog->order->remark)
    add_widget (dialog, ink_note_new (dialog->order->remark, NOTE_WIDTH));
  g_signal_connect_swapped (dialog->formats, "changed", G_CALLBACK (take_format), dialog);
  g_signal_connect_swapped (dialog->travel, "toggled", G_CALLBACK (schedule_refresh), dialog);
  return ink_controls_column (dialog->controls, GTK_WINDOW (dialog->window));
}

/* Beside the image's file and named after it, if it has one. */
static char *
suggest_file (GimpImage *image, const char *suffix)
{
  g_autoptr (GFile) file  = gimp_image_is_valid (image) ? gimp_image_get_file (image) : NULL;
  const char       *path  = file ? g_file_peek_path (file) : NULL;
  g_autofree char  *stem  = path ? ink_file_stem (path) : g_strdup (_ ("Drawing")),
                  *name   = g_strconcat (stem, ".", suffix, NULL);
  g_autofree char *folder = path ? g_path_get_dirname (path) : NULL;

  return folder ? g_build_filename (folder, name, NULL) : g_steal_pointer (&name);
}

/* A name that says no format gets the chosen one's. */
static char *
ask_for_file (const Dialog *dialog)
{
  const int        format    = format_of (dialog);
  g_autofree char *suggested = suggest_file (dialog->order->image, formats[format].suffix);
  g_autofree char *path =
      ink_choose_file (dialog->window, _ ("Export the Drawings To"), formats[format].extensions, suggested);

  if (! path || ink_file_has_extension (path, INK_EXPORT_EXTENSIONS))
    return g_steal_pointer (&path);

  g_autofree char *whole    = g_strconcat (path, ".", formats[format].suffix, NULL),
                  *name     = g_filename_display_basename (whole);
  g_autofree char *question = g_strdup_printf (_ ("There is a file called “%s” already. Replace it?"), name);

  return ! g_file_test (whole, G_FILE_TEST_EXISTS) || ink_confirm (dialog->window, question, _ ("_Replace"))
             ? g_steal_pointer (&whole)
             : NULL;
}

static gboolean
write_file (Dialog *dialog)
{
  g_autoptr (GError) error = NULL;

  /* A number that is still being typed counts once it loses the focus. */
  gtk_window_set_focus (GTK_WINDOW (dialog->window), NULL);

  g_autofree char *path = ask_for_file (dialog);

  if (! path)
    return FALSE;
  ink_arguments_read (dialog->order->config, dialog->settings);
  gimp_progress_init (_ ("Exporting the drawings"));
  gimp_progress_pulse ();

  const gboolean written = dialog->order->write (dialog->order, dialog->settings, path, &error);

  gimp_progress_end ();
  if (error)
    ink_show_error (dialog->window, error);
  return written;
}

gboolean
ink_export_dialog_run (const InkExportOrder *order)
{
  gimp_ui_init ("inkpass");

  g_autoptr (InkSettings) settings  = ink_settings_new (&ink_export_schema);
  g_autoptr (GPtrArray)   for_plots = g_ptr_array_new (), for_custom = g_ptr_array_new ();
  g_autofree char        *format = NULL;
  Dialog                  dialog = { order,
                                     settings,
                                     .controls = ink_controls_new (),
                                     ink_pen_rack_new (G_OBJECT (order->config)),
                                     .for_plots = for_plots,
                                     for_custom };
  int                     response;

  g_object_get (order->config, "format", &format, NULL);
  dialog.window  = gimp_dialog_new (_ ("Inkpass Export"), "inkpass-export", NULL, 0, ink_help_show, "output",
                                    _ ("_Cancel"), GTK_RESPONSE_CANCEL, _ ("_Export..."), GTK_RESPONSE_OK, NULL);
  dialog.preview = ink_preview_new (INK_PREVIEW_PLAIN, on_drawn, &dialog);
  ink_fill_dialog (dialog.window, ink_preview_widget (dialog.preview), make_column (&dialog));
  g_signal_connect_swapped (order->config, "notify", G_CALLBACK (schedule_refresh), &dialog);
  if (! gtk_combo_box_set_active_id (GTK_COMBO_BOX (dialog.formats), format) || ! format)
    gtk_combo_box_set_active (GTK_COMBO_BOX (dialog.formats), 0);
  schedule_refresh (&dialog);
  while ((response = gimp_dialog_run (GIMP_DIALOG (dialog.window))) == GTK_RESPONSE_OK && ! write_file (&dialog))
    continue;

  g_signal_handlers_disconnect_by_data (order->config, &dialog);
  g_clear_handle_id (&dialog.pending, g_source_remove);
  ink_preview_free (dialog.preview);
  gtk_widget_destroy (dialog.window);
  ink_pen_rack_free (dialog.rack);
  ink_controls_free (dialog.controls);
  gdk_display_flush (gdk_display_get_default ());
  return response == GTK_RESPONSE_OK;
}
