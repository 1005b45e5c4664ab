#include "dialog/ink-controls.h"

#include "dialog/ink-brush-button.h"
#include "dialog/ink-file-button.h"
#include "dialog/ink-light-ball.h"
#include "dialog/ink-search.h"

#define SPACING 4
#define COLUMN_WIDTH 310

InkControls *
ink_controls_new (void)
{
  InkControls *controls = g_new (InkControls, 1);

  *controls = (InkControls) { gtk_box_new (GTK_ORIENTATION_VERTICAL, 2 * SPACING),
                              gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL),
                              NULL,
                              gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL),
                              g_hash_table_new (g_str_hash, g_str_equal),
                              g_ptr_array_new () };
  return controls;
}

void
ink_controls_free (InkControls *controls)
{
  g_object_unref (controls->labels);
  g_object_unref (controls->switches);
  g_hash_table_unref (controls->sections);
  g_ptr_array_unref (controls->rows);
  g_free (controls);
}

static void
scroll_to_section (GtkWidget *expander, const GdkRectangle *place)
{
  GtkAdjustment *scroll = gtk_container_get_focus_vadjustment (GTK_CONTAINER (gtk_widget_get_parent (expander)));

  g_signal_handlers_disconnect_by_func (expander, scroll_to_section, NULL);
  if (scroll)
    gtk_adjustment_clamp_page (scroll, place->y, place->y + place->height);
}

/* A section that is opened comes into sight, once it has its new size. */
static void
on_expanded (GtkExpander *expander)
{
  if (gtk_expander_get_expanded (expander) && gtk_widget_has_focus (GTK_WIDGET (expander)))
    g_signal_connect_after (expander, "size-allocate", G_CALLBACK (scroll_to_section), NULL);
}

GtkWidget *
ink_controls_section (InkControls *controls, const char *section)
{
  GtkWidget *box = g_hash_table_lookup (controls->sections, section ? section : "");

  if (box)
    return box;
  box = gtk_box_new (GTK_ORIENTATION_VERTICAL, SPACING);
  g_hash_table_insert (controls->sections, (gpointer) (section ? section : ""), box);
  if (section)
    {
      GtkWidget *expander = gtk_expander_new (_ (section));

      gimp_label_set_attributes (GTK_LABEL (gtk_expander_get_label_widget (GTK_EXPANDER (expander))), PANGO_ATTR_WEIGHT,
                                 PANGO_WEIGHT_BOLD, -1);
      g_signal_connect (expander, "notify::expanded", G_CALLBACK (on_expanded), NULL);
      gtk_widget_set_margin_top (box, SPACING);
      gtk_container_add (GTK_CONTAINER (expander), box);
      gtk_container_add (GTK_CONTAINER (controls->widget), expander);
    }
  else
    gtk_container_add (GTK_CONTAINER (controls->widget), box);
  return box;
}

static GtkWidget *
make_slider (GObject *config, const InkParam *param)
{
  const double  *range = param->slider[1] > 0 ? param->slider : param->legal, span = range[1] - range[0];
  const gboolean steep  = range[0] > 0 && range[1] > 100 * range[0];
  const int      digits = param->type == INK_PARAM_INT ? 0 : span < 0.1 ? 4 : span < 1 ? 3 : span <= 20 ? 2 : 1;
  const double   step   = param->type == INK_PARAM_INT ? 1 : pow (10, floor (log10 (span / (steep ? 200 : 50))));
  GtkWidget     *slider = gimp_prop_spin_scale_new (config, param->name, step, 10 * step, digits);

  gimp_spin_scale_set_label (GIMP_SPIN_SCALE (slider), _ (param->label));
  gimp_spin_scale_set_scale_limits (GIMP_SPIN_SCALE (slider), range[0], range[1]);
  gimp_spin_scale_set_gamma (GIMP_SPIN_SCALE (slider), steep ? 3 : 1);
  return slider;
}

static void
new_seed (GObject *config)
{
  g_object_set (config, "seed", g_random_int_range (2, 100000), NULL);
}

static void
take_color (GimpColorButton *button, GObject *config)
{
  const char *name  = g_object_get_data (G_OBJECT (button), "property");
  GeglColor  *color = gimp_color_button_get_color (button), *old = NULL;

  g_object_get (config, name, &old, NULL);
  if (! old || ! ink_same_color (color, old))
    g_object_set (config, name, color, NULL);
  g_object_unref (color);
  g_clear_object (&old);
}

/* The button of GIMP 3.0.4 follows its property, but does not set it. */
static GtkWidget *
make_color_button (GObject *config, const InkParam *param)
{
  GtkWidget *button = gimp_prop_color_select_new (config, param->name, 40, 16, GIMP_COLOR_AREA_FLAT);

  gimp_color_button_set_update (GIMP_COLOR_BUTTON (button), TRUE);
  g_object_set_data (G_OBJECT (button), "property", (gpointer) param->name);
  g_signal_connect_object (button, "color-changed", G_CALLBACK (take_color), config, 0);
  return button;
}

static GtkWidget *
make_control (GObject *config, const InkParam *param)
{
  switch (param->type)
    {
    case INK_PARAM_BOOLEAN:
      return gimp_prop_check_button_new (config, param->name, _ (param->label));
    case INK_PARAM_CHOICE:
      return gimp_prop_choice_combo_box_new (config, param->name);
    case INK_PARAM_COLOR:
      return make_color_button (config, param);
    case INK_PARAM_TEXT:
      return param->holds == INK_HOLDS_FILE    ? ink_file_button_new (config, param->name)
             : param->holds == INK_HOLDS_BRUSH ? ink_brush_button_new (config, param->name)
                                               : gimp_prop_entry_new (config, param->name, -1);
    default:
      return g_str_equal (param->name, "seed") ? gimp_prop_spin_button_new (config, param->name, 1, 10, 0)
                                               : make_slider (config, param);
    }
}

/* A switch may be followed on its line by the controls that depend on it. */
static void
add_to_line (InkControls *controls, GtkWidget *box, GtkWidget *control, gboolean beside)
{
  if (beside)
    {
      g_autoptr (GList) others = gtk_container_get_children (GTK_CONTAINER (controls->last_line));

      gtk_size_group_add_widget (controls->switches, others->data);
    }
  else
    {
      controls->last_line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, SPACING);
      gtk_container_add (GTK_CONTAINER (box), controls->last_line);
    }
  gtk_box_pack_start (GTK_BOX (controls->last_line), control, GIMP_IS_SPIN_SCALE (control), TRUE, 0);
}

static gboolean
is_of_cover (const InkParam *param)
{
  return g_str_equal (param->name, "objects") || g_str_equal (param->name, "except");
}

GtkWidget *
ink_controls_add_one (InkControls *controls, GimpProcedureConfig *config, const InkParam *param, const char *section)
{
  GtkWidget       *box     = ink_controls_section (controls, section);
  GtkWidget       *control = make_control (G_OBJECT (config), param), *row = control;
  g_autofree char *tooltip = g_strdup_printf (_ ("%s.\nIn scripts: %s"), _ (param->help), param->name);

  gimp_help_set_help_data (control, tooltip, NULL);
  ink_pass_wheel_on (control);

  if (GIMP_IS_SPIN_SCALE (control) || GTK_IS_CHECK_BUTTON (control) || param->beside)
    add_to_line (controls, box, control, param->beside);
  else
    row = ink_add_row (box, controls->labels, _ (param->label), control);
  if (GTK_IS_ENTRY (control))
    gtk_entry_set_width_chars (GTK_ENTRY (control), param->beside ? 4 : 6);
  if (param->holds == INK_HOLDS_OBJECTS && controls->picker)
    ink_object_picker_attach (controls->picker, control, is_of_cover (param));
  if (is_of_cover (param))
    gtk_entry_set_placeholder_text (GTK_ENTRY (control),
                                    g_str_equal (param->name, "objects") ? _ ("Everything") : _ ("Nothing"));
  if (g_str_equal (param->name, "seed"))
    ink_add_button (row, NULL, _ ("_New Seed"), _ ("Draw it again with other strokes"), G_CALLBACK (new_seed), config);
  return row;
}

/* With those that share its row. A style that shades has a ball for its light, with both angles beneath it. */
static void
add_setting (InkControls *controls, GimpProcedureConfig *config, const InkSettings *settings, int index,
             const char *section)
{
  const InkSetting *height = ink_settings_find (settings, "light-height", NULL),
                   *angle  = ink_settings_find (settings, "light-angle", NULL);
  const InkParam *param    = settings->items[index].param;

  if (controls->rows->pdata[index] || param->hidden || (height && &settings->items[index] == angle))
    return;
  if (&settings->items[index] == height)
    {
      gtk_container_add (GTK_CONTAINER (ink_controls_section (controls, section)),
                         ink_light_ball_new (G_OBJECT (config)));
      controls->rows->pdata[angle - settings->items] = ink_controls_add_one (controls, config, angle->param, section);
    }
  controls->rows->pdata[index] = ink_controls_add_one (controls, config, param, section);
  if (index + 1 < settings->count && settings->items[index + 1].param->beside)
    add_setting (controls, config, settings, index + 1, section);
}

void
ink_controls_add (InkControls *controls, GimpProcedureConfig *config, const InkSettings *settings, const char *main,
                  InkStage last)
{
  g_auto (GStrv) names = g_strsplit (main ? main : "", " ", -1);

  g_ptr_array_set_size (controls->rows, settings->count);
  for (char **name = names; *name; name++)
    add_setting (controls, config, settings, (int) (ink_settings_find (settings, *name, NULL) - settings->items), NULL);
  for (int i = 0; i < settings->count; i++)
    if (settings->items[i].param->stage <= last)
      add_setting (controls, config, settings, i,
                   settings->items[i].param->section || ! main ? settings->items[i].param->section : N_ ("General"));
}

GtkWidget *
ink_controls_column (InkControls *controls, GtkWindow *window)
{
  GtkWidget *column =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "overlay-scrolling", FALSE,
                    "width-request", COLUMN_WIDTH, "hexpand", FALSE, "child", controls->widget, NULL);

  gtk_widget_set_margin_end (controls->widget, SPACING);
  gtk_container_set_focus_vadjustment (GTK_CONTAINER (controls->widget),
                                       gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (column)));
  if (g_hash_table_size (controls->sections) < 2)
    return column;

  g_autoptr (GtkAccelGroup) keys   = gtk_accel_group_new ();
  GtkWidget                *search = ink_search_new (controls->widget);

  gtk_container_add_with_properties (GTK_CONTAINER (controls->widget), search, "position", 1, NULL);
  gtk_window_add_accel_group (window, keys);
  gtk_widget_add_accelerator (search, "grab-focus", keys, GDK_KEY_f, GDK_CONTROL_MASK, 0);
  return column;
}

void
ink_controls_update (InkControls *controls, const InkSettings *settings)
{
  for (int i = 0; i < settings->count; i++)
    {
      GtkWidget     *row     = controls->rows->pdata[i];
      const gboolean applies = ink_settings_applies (settings, settings->items[i].param);

      /* GIMP's sliders do not gray out by themselves. */
      if (row)
        g_object_set (row, "sensitive", applies, "opacity", applies || ! GIMP_IS_SPIN_SCALE (row) ? 1.0 : 0.45, NULL);
    }
}
