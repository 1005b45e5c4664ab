#include "dialog/ink-pickers.h"

static const char *const tooltips[INK_N_ROLES] = {
  [INK_ROLE_COLOR]     = N_ ("The layer that holds the render itself"),
  [INK_ROLE_DEPTH]     = N_ ("The layer that holds the render’s depth, Z or mist pass"),
  [INK_ROLE_NORMAL]    = N_ ("The layer that holds the render’s normals, which give cleaner folds than depth does"),
  [INK_ROLE_UV]        = N_ ("The layer that holds the render’s texture coordinates"),
  [INK_ROLE_ID]        = N_ ("The layer that holds a number or a flat color for each object"),
  [INK_ROLE_MATERIAL]  = N_ ("The layer that holds a number or a flat color for each material"),
  [INK_ROLE_ALBEDO]    = N_ ("The layer that holds the surfaces’ own colors, without light and shade"),
  [INK_ROLE_OCCLUSION] = N_ ("The layer that holds the render’s ambient occlusion"),
  [INK_ROLE_MASK]      = N_ (
      "A layer that says how much to draw: as usual where it is white or transparent, and nothing where it is black"),
};

static void
choose (GtkComboBox *list, InkPasses *passes)
{
  const InkRole    role   = GPOINTER_TO_INT (g_object_get_data (G_OBJECT (list), "role"));
  const GPtrArray *layers = g_object_get_data (G_OBJECT (list), "layers");

  passes->chosen[role] = layers->pdata[gtk_combo_box_get_active (list)];
  passes->declined     = (passes->declined & ~INK_ROLE_BIT (role)) | (passes->chosen[role] ? 0 : INK_ROLE_BIT (role));
}

static GtkWidget *
make_list (InkPasses *passes, InkRole role)
{
  GtkWidget        *list   = gtk_combo_box_text_new ();
  GPtrArray        *layers = g_ptr_array_copy (passes->candidates, NULL, NULL);
  g_autoptr (GList) cells  = gtk_cell_layout_get_cells (GTK_CELL_LAYOUT (list));

  g_ptr_array_insert (layers, 0, NULL);
  if (! g_ptr_array_find (layers, passes->chosen[role], NULL))
    g_ptr_array_add (layers, passes->chosen[role]);
  for (guint i = 0; i < layers->len; i++)
    {
      g_autofree char *name = i ? gimp_item_get_name (layers->pdata[i]) : g_strdup (_ ("(None)"));

      gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (list), name);
      if (layers->pdata[i] == passes->chosen[role])
        gtk_combo_box_set_active (GTK_COMBO_BOX (list), i);
    }
  g_object_set (cells->data, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  gtk_combo_box_set_popup_fixed_width (GTK_COMBO_BOX (list), FALSE);
  ink_pass_wheel_on (list);
  gtk_widget_set_tooltip_text (list, _ (tooltips[role]));
  g_object_set_data (G_OBJECT (list), "role", GINT_TO_POINTER (role));
  g_object_set_data_full (G_OBJECT (list), "layers", layers, (GDestroyNotify) g_ptr_array_unref);
  g_signal_connect (list, "changed", G_CALLBACK (choose), passes);
  return list;
}

void
ink_pickers_add (InkControls *controls, InkHistory *history, InkPasses *passes, GCallback changed, gpointer data)
{
  for (int role = 0; role < INK_N_ROLES; role++)
    if (passes->roles & INK_ROLE_BIT (role) && tooltips[role])
      {
        GtkWidget *list = make_list (passes, role);

        ink_add_row (ink_controls_section (controls, N_ ("Passes")), controls->labels, _ (ink_role_choices[role].label),
                     list);
        g_signal_connect_swapped (list, "changed", changed, data);
        ink_history_watch (history, list, "active");
      }
}
