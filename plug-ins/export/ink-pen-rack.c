#include "export/ink-pen-rack.h"

#include "dialog/ink-widgets.h"
#include "ink-arguments.h"
#include "output/ink-export.h"

#define USUAL_WIDTH 0.3f

typedef struct
{
  InkPenRack *rack;
  GtkWidget  *box, *color, *width, *length, *remove;
} Row;

struct _InkPenRack
{
  GObject   *config;
  GtkWidget *widget, *sets, *delete_button, *add_button, *total;
  Row        rows[INK_MOST_PENS];
  InkPens    pens; /* Those that show. */
  gboolean   updating;
};

static void
show_pens (InkPenRack *rack, const InkPens *pens)
{
  rack->pens     = *pens;
  rack->updating = TRUE;
  for (int i = 0; i < INK_MOST_PENS; i++)
    {
      const InkRgb color = pens->colors[i];

      gtk_widget_set_visible (rack->rows[i].box, i < pens->count);
      gtk_widget_set_sensitive (rack->rows[i].remove, pens->count > 1);
      gtk_color_chooser_set_rgba (GTK_COLOR_CHOOSER (rack->rows[i].color), &(GdkRGBA) { color.r, color.g, color.b, 1 });
      gtk_spin_button_set_value (GTK_SPIN_BUTTON (rack->rows[i].width), pens->widths[i]);
    }
  gtk_widget_set_sensitive (rack->add_button, pens->count < INK_MOST_PENS);
  rack->updating = FALSE;
}

/* The user has changed the pens that show, which makes them the user's own. */
static void
take_pens (InkPenRack *rack, InkPens pens)
{
  g_autofree char *text = ink_pens_spell (&pens);

  show_pens (rack, &pens);
  gtk_combo_box_set_active (GTK_COMBO_BOX (rack->sets), -1);
  g_object_set (rack->config, "pen-set", text, NULL);
}

static void
change_pen (const Row *row)
{
  InkPens pens = row->rack->pens;
  GdkRGBA color;

  if (row->rack->updating)
    return;
  gtk_color_chooser_get_rgba (GTK_COLOR_CHOOSER (row->color), &color);
  pens.colors[row - row->rack->rows] = (InkRgb) { color.red, color.green, color.blue };
  pens.widths[row - row->rack->rows] = gtk_spin_button_get_value (GTK_SPIN_BUTTON (row->width));
  take_pens (row->rack, pens);
}

static void
remove_pen (const Row *row)
{
  InkPens pens = row->rack->pens;

  pens.count--;
  for (gssize i = row - row->rack->rows; i < pens.count; i++)
    {
      pens.colors[i] = pens.colors[i + 1];
      pens.widths[i] = pens.widths[i + 1];
    }
  take_pens (row->rack, pens);
}

static void
add_pen (InkPenRack *rack)
{
  InkPens pens = rack->pens;

  pens.colors[pens.count]   = (InkRgb) { 0 };
  pens.widths[pens.count++] = USUAL_WIDTH;
  take_pens (rack, pens);
}

static void
show_text (InkPenRack *rack, const char *text)
{
  InkPens pens;

  if (ink_pens_parse (text, USUAL_WIDTH, &pens, NULL) && pens.count)
    show_pens (rack, &pens);
}

static const char *
chosen_set (const InkPenRack *rack)
{
  return gtk_combo_box_get_active_id (GTK_COMBO_BOX (rack->sets));
}

static void
take_set (InkPenRack *rack)
{
  g_autoptr (InkSettings) set    = ink_settings_new (&ink_pen_set_schema);
  g_autofree char        *folder = ink_arguments_preset_folder ();
  g_autoptr (GError)      error  = NULL;
  const char             *name   = chosen_set (rack);

  gtk_widget_set_sensitive (rack->delete_button, name && ! ink_presets_built_in (&ink_pen_set_schema, name));
  if (name && ink_presets_apply (set, folder, name, &error))
    {
      show_text (rack, ((InkOutputParams *) set->values)->pen_set);
      g_object_set (rack->config, "pen-set", ((InkOutputParams *) set->values)->pen_set, NULL);
    }
  if (error)
    ink_show_error (rack->widget, error);
}

static void
save_set (InkPenRack *rack)
{
  g_autoptr (InkSettings) set    = ink_settings_new (&ink_pen_set_schema);
  g_autofree char        *folder = ink_arguments_preset_folder (), *text = ink_pens_spell (&rack->pens);
  g_autofree char        *name  = ink_ask_name (rack->widget, _ ("Save Pens"), _ ("My pens"));
  g_autoptr (GError)      error = NULL;

  ink_settings_set (set, "pen-set", text, NULL);
  if (name && ink_may_save_preset (rack->widget, set->schema, name) && ink_presets_save (set, folder, name, &error))
    ink_list_presets (rack->sets, set->schema, name);
  if (error)
    ink_show_error (rack->widget, error);
}

static void
delete_set (InkPenRack *rack)
{
  if (ink_delete_preset (rack->widget, &ink_pen_set_schema, chosen_set (rack)))
    ink_list_presets (rack->sets, &ink_pen_set_schema, NULL);
}

static void
make_row (InkPenRack *rack, int index)
{
  Row             *row    = &rack->rows[index];
  g_autofree char *number = g_strdup_printf ("%d", index + 1);

  *row = (Row) { rack, gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6),
                 g_object_new (GTK_TYPE_COLOR_BUTTON, "tooltip-text", _ ("The pen’s color"), NULL),
                 gtk_spin_button_new_with_range (0.01, 20, 0.05),
                 g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, "hexpand", TRUE, "tooltip-text",
                               _ ("The length of this pen’s lines"), NULL) };
  g_object_set (row->width, "digits", 2, "width-chars", 4, "tooltip-text", _ ("The pen’s width in millimeters"), NULL);
  ink_pass_wheel_on (row->width);
  gtk_container_add (GTK_CONTAINER (row->box), g_object_new (GTK_TYPE_LABEL, "label", number, "width-chars", 2, NULL));
  gtk_container_add (GTK_CONTAINER (row->box), row->color);
  gtk_container_add (GTK_CONTAINER (row->box), row->width);
  gtk_container_add (GTK_CONTAINER (row->box), gtk_label_new (_ ("mm")));
  gtk_container_add (GTK_CONTAINER (row->box), row->length);
  row->remove = ink_add_button (row->box, "window-close-symbolic", _ ("Remove"), _ ("Do without this pen"),
                                G_CALLBACK (remove_pen), row);
  g_signal_connect_swapped (row->color, "color-set", G_CALLBACK (change_pen), row);
  g_signal_connect_swapped (row->width, "value-changed", G_CALLBACK (change_pen), row);
  gtk_widget_show_all (row->box);
  g_object_set (row->box, "no-show-all", TRUE, "visible", FALSE, NULL);
  gtk_container_add (GTK_CONTAINER (rack->widget), row->box);
}

InkPenRack *
ink_pen_rack_new (GObject *config)
{
  InkPenRack              *rack   = g_new0 (InkPenRack, 1);
  g_autoptr (GtkSizeGroup) labels = gtk_size_group_new (GTK_SIZE_GROUP_NONE);
  g_autofree char         *text   = NULL;

  rack->config = config;
  rack->widget = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
  rack->sets   = gtk_combo_box_text_new ();
  rack->total  = ink_note_new ("", 36);

  GtkWidget *row = ink_add_row (rack->widget, labels, _ ("_Pens"), rack->sets);

  ink_add_button (row, GIMP_ICON_DOCUMENT_SAVE, _ ("Save"), _ ("Save these pens as a set"), G_CALLBACK (save_set),
                  rack);
  rack->delete_button =
      ink_add_button (row, GIMP_ICON_EDIT_DELETE, _ ("Delete"), _ ("Delete this set"), G_CALLBACK (delete_set), rack);
  for (int i = 0; i < INK_MOST_PENS; i++)
    make_row (rack, i);
  rack->add_button = ink_add_button (rack->widget, NULL, _ ("_Add a Pen"), NULL, G_CALLBACK (add_pen), rack);
  gtk_container_add (GTK_CONTAINER (rack->widget), rack->total);

  g_object_get (config, "pen-set", &text, NULL);
  ink_list_presets (rack->sets, &ink_pen_set_schema, NULL);
  gtk_combo_box_set_active (GTK_COMBO_BOX (rack->sets), text && *text ? -1 : 0);
  gtk_widget_set_sensitive (rack->delete_button, FALSE);
  show_text (rack, text ? text : "");
  g_signal_connect_swapped (rack->sets, "changed", G_CALLBACK (take_set), rack);
  return rack;
}

void
ink_pen_rack_free (InkPenRack *rack)
{
  g_free (rack);
}

GtkWidget *
ink_pen_rack_widget (const InkPenRack *rack)
{
  return rack->widget;
}

void
ink_pen_rack_show (InkPenRack *rack, const InkPlot *plot)
{
  g_autofree char *own                  = NULL;
  float            drawn[INK_MOST_PENS] = { 0 }, all = 0, travel = 0;

  g_object_get (rack->config, "pen-set", &own, NULL);
  if (! own || ! *own)
    show_pens (rack, &plot->pens);
  for (guint i = 0; i < plot->passes->len; i++)
    {
      const InkPlotPass *pass = &g_array_index (plot->passes, InkPlotPass, i);

      drawn[pass->pen] += pass->drawn / 1000;
      all += pass->drawn / 1000;
      travel += pass->travel / 1000;
    }
  for (int i = 0; i < INK_MOST_PENS; i++)
    {
      /* Translators: meters. */
      g_autofree char *length = drawn[i] > 0 ? g_strdup_printf (_ ("%.1f m"), drawn[i]) : g_strdup (_ ("unused"));

      gtk_label_set_text (GTK_LABEL (rack->rows[i].length), length);
    }

  g_autofree char *total = g_strdup_printf (_ ("%.1f m of lines, %.1f m with the pen up"), all, travel);

  gtk_label_set_text (GTK_LABEL (rack->total), total);
}
