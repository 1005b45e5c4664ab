#include "model/ink-layout-dialog.h"

#include "base/ink-inflate.h"
#include "dialog/ink-help.h"
#include "dialog/ink-widgets.h"
#include "image/ink-pixels.h"
#include "sources/volume/ink-raw-guess.h"
#include "sources/volume/ink-raw.h"

#include <libgimp/gimpui.h>

#define SIDE 250

/* The first parameters of a layout: three sizes and the offset, then two choices. */
#define NUMBERS 4
#define FIELDS 6

typedef struct
{
  const char *name;
  GBytes     *bytes;
  GArray     *guesses;
  InkLayout   layout;
  gboolean    filling;
  GtkWidget  *window, *fields[FIELDS], *pictures[3], *message;
} Dialog;

static int *
value_of (InkLayout *layout, int field)
{
  return G_STRUCT_MEMBER_P (layout, ink_layout_params[field].offset);
}

/* Through the middle, across @axis, stretched to its own least and greatest value. */
static GdkPixbuf *
picture_of_slice (const InkVolume *volume, int axis)
{
  const int  u = axis == 0, v = axis == 2 ? 1 : 2, longer = MAX (volume->size[u], volume->size[v]);
  const int  width = MAX (SIDE * volume->size[u] / longer, 1), height = MAX (SIDE * volume->size[v] / longer, 1);
  GdkPixbuf *picture        = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, width, height);
  g_autofree double *values = g_new0 (double, width *height);
  double             least = G_MAXDOUBLE, most = -G_MAXDOUBLE;

  for (int i = 0; i < width * height; i++)
    {
      gsize at[3] = { 0 };

      at[axis]  = volume->size[axis] / 2;
      at[u]     = i % width * volume->size[u] / width;
      at[v]     = i / width * volume->size[v] / height;
      values[i] = ink_voxel_value (volume->type, (const guint8 *) g_bytes_get_data (volume->bytes, NULL) +
                                                     ((at[2] * volume->size[1] + at[1]) * volume->size[0] + at[0]) *
                                                         ink_voxel_size (volume->type));
      least     = isfinite (values[i]) ? MIN (least, values[i]) : least;
      most      = isfinite (values[i]) ? MAX (most, values[i]) : most;
    }
  for (int i = 0; i < width * height; i++)
    memset (gdk_pixbuf_get_pixels (picture) + i / width * gdk_pixbuf_get_rowstride (picture) + i % width * 3,
            ink_to_byte (sqrt ((values[i] - least) / (most - least))), 3);
  return picture;
}

static void
refresh (Dialog *dialog)
{
  g_autoptr (GError) error = NULL;

  if (dialog->filling)
    return;
  for (int i = 0; i < FIELDS; i++)
    *value_of (&dialog->layout, i) = i < NUMBERS
                                         ? gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (dialog->fields[i]))
                                         : gtk_combo_box_get_active (GTK_COMBO_BOX (dialog->fields[i]));

  g_autoptr (InkVolume) volume = ink_raw_lay_out (dialog->name, dialog->bytes, &dialog->layout, &error);

  for (int axis = 0; axis < 3; axis++)
    {
      g_autoptr (GdkPixbuf) picture = volume ? picture_of_slice (volume, 2 - axis) : NULL;

      gtk_image_set_from_pixbuf (GTK_IMAGE (dialog->pictures[axis]), picture);
    }
  gtk_label_set_text (GTK_LABEL (dialog->message), error
                                                       ? error->message
                                                       : _ ("The layout is right if all three slices show a clean "
                                                            "shape. Streaks, stripes or noise mean that it is wrong."));
  gtk_dialog_set_response_sensitive (GTK_DIALOG (dialog->window), GTK_RESPONSE_OK, volume != NULL);
}

static void
show_layout (Dialog *dialog, InkLayout layout)
{
  dialog->filling = TRUE;
  for (int i = 0; i < FIELDS; i++)
    if (i < NUMBERS)
      gtk_spin_button_set_value (GTK_SPIN_BUTTON (dialog->fields[i]), *value_of (&layout, i));
    else
      gtk_combo_box_set_active (GTK_COMBO_BOX (dialog->fields[i]), *value_of (&layout, i));
  dialog->filling = FALSE;
  refresh (dialog);
}

static void
take_guess (GtkComboBox *list, Dialog *dialog)
{
  show_layout (dialog, g_array_index (dialog->guesses, InkGuess, gtk_combo_box_get_active (list)).layout);
}

static GtkWidget *
make_guesses (Dialog *dialog)
{
  GtkWidget *list = gtk_combo_box_text_new ();

  for (guint i = 0; i < dialog->guesses->len; i++)
    {
      const InkLayout *guess = &g_array_index (dialog->guesses, InkGuess, i).layout;
      g_autofree char *text  = g_strdup_printf ("%d × %d × %d, %s", guess->size[0], guess->size[1], guess->size[2],
                                                _ (ink_voxel_choices[guess->type].label));

      gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (list), text);
    }
  g_object_set (list, "active", dialog->guesses->len ? 0 : -1, "sensitive", dialog->guesses->len > 0, NULL);
  g_signal_connect (list, "changed", G_CALLBACK (take_guess), dialog);
  return list;
}

static GtkWidget *
make_column (Dialog *dialog)
{
  GtkWidget               *column = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
  g_autoptr (GtkSizeGroup) labels = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);

  gtk_widget_set_margin_bottom (ink_add_row (column, labels, _ ("_Best guesses"), make_guesses (dialog)), 10);
  for (int i = 0; i < FIELDS; i++)
    {
      const InkParam *param = &ink_layout_params[i];
      GtkWidget      *field = dialog->fields[i] =
          i < NUMBERS ? gimp_spin_button_new_with_range (i < 3, param->legal[1], 1) : gtk_combo_box_text_new ();

      for (const InkChoice *choice = param->choices; choice && choice->nick; choice++)
        gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (field), _ (choice->label));
      g_signal_connect_swapped (field, i < NUMBERS ? "value-changed" : "changed", G_CALLBACK (refresh), dialog);
      ink_add_row (column, labels, _ (param->label), field);
    }
  return column;
}

static void
build (Dialog *dialog)
{
  GtkWidget *content =
                g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, "margin", 12, NULL),
            *row         = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10);
  g_autofree char *title = g_strdup_printf (_ ("Layout of %s"), dialog->name);

  dialog->window  = gimp_dialog_new (title, "inkpass-layout", NULL, 0, ink_help_show, "volumes", _ ("_Cancel"),
                                     GTK_RESPONSE_CANCEL, _ ("_OK"), GTK_RESPONSE_OK, NULL);
  dialog->message = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "max-width-chars", 100, "xalign", 0.0, "yalign", 0.0,
                                  "height-request", 40, NULL);
  gimp_window_set_transient (GTK_WINDOW (dialog->window));
  for (int axis = 0; axis < 3; axis++)
    {
      dialog->pictures[axis] = g_object_new (GTK_TYPE_IMAGE, "width-request", SIDE, "height-request", SIDE, NULL);
      gtk_container_add (GTK_CONTAINER (row), dialog->pictures[axis]);
    }
  gtk_container_add (GTK_CONTAINER (row), make_column (dialog));
  gtk_container_add (GTK_CONTAINER (content), row);
  gtk_container_add (GTK_CONTAINER (content), dialog->message);
  gtk_container_add (GTK_CONTAINER (gtk_dialog_get_content_area (GTK_DIALOG (dialog->window))), content);
  gtk_widget_show_all (content);
}

gboolean
ink_layout_dialog_run (const char *path, InkLayout *layout, GError **error)
{
  const InkJob       job     = ink_pixels_job ();
  g_autoptr (GBytes) bytes   = ink_inflate_file (path, INK_MOST_UNPACKED, error);
  g_autoptr (GArray) guesses = bytes ? ink_raw_guess (bytes, layout, &job) : NULL;
  g_autofree char   *name    = g_filename_display_basename (path);
  Dialog             dialog  = { name, bytes, guesses, *layout };
  InkLayout          named   = *layout;

  if (! bytes)
    return FALSE;
  ink_layout_read_name (&named, path);
  build (&dialog);
  show_layout (&dialog, guesses->len ? g_array_index (guesses, InkGuess, 0).layout : named);

  const gboolean accepted = gimp_dialog_run (GIMP_DIALOG (dialog.window)) == GTK_RESPONSE_OK;

  gtk_window_set_focus (GTK_WINDOW (dialog.window), NULL);
  gtk_widget_destroy (dialog.window);
  *layout = dialog.layout;
  return accepted;
}
