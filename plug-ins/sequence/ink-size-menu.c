#include "sequence/ink-size-menu.h"

#include "base/ink-error.h"

static const struct
{
  const char *label, *settings;
} sizes[] = {
  /* A small picture gets a larger scale than its own, at which hatching would be a flat gray. */
  { "640 × 360", "width=640 height=360 scale=0.55" },
  { "720 × 720", "width=720 height=720" },
  { "1280 × 720", "width=1280 height=720" },
  { "3840 × 2160", "width=3840 height=2160" },
};

/* The index of the size that @text holds, or -1. */
static int
find_size (const char *text)
{
  for (gsize i = 0; text && i < G_N_ELEMENTS (sizes); i++)
    if (g_str_has_prefix (text, sizes[i].settings) && ! g_ascii_isgraph (text[strlen (sizes[i].settings)]))
      return (int) i;
  return -1;
}

static void
write_size (GtkComboBox *menu, GObject *config)
{
  g_autofree char *before = NULL;

  g_object_get (config, "settings", &before, NULL);

  const int old = find_size (before), chosen = gtk_combo_box_get_active (menu) - 1;

  if (chosen == old)
    return;

  const char      *rest  = ! before ? "" : before + (old < 0 ? 0 : strlen (sizes[old].settings));
  g_autofree char *after = g_strconcat (chosen < 0 ? "" : sizes[chosen].settings, *rest == ' ' ? "" : " ", rest, NULL);

  g_object_set (config, "settings", g_strstrip (after), NULL);
}

static void
show_size (GObject *config, G_GNUC_UNUSED GParamSpec *property, GtkComboBox *menu)
{
  g_autofree char *text = NULL;

  g_object_get (config, "settings", &text, NULL);
  gtk_combo_box_set_active (menu, find_size (text) + 1);
}

GtkWidget *
ink_size_menu_new (GObject *config)
{
  GtkWidget *menu = gtk_combo_box_text_new ();

  gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (menu), _ ("Default"));
  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (menu), sizes[i].label);
  gtk_widget_set_tooltip_text (menu, _ ("The size of a turntable’s frames. A render keeps its own"));
  show_size (config, NULL, GTK_COMBO_BOX (menu));
  g_signal_connect_object (config, "notify::settings", G_CALLBACK (show_size), menu, G_CONNECT_DEFAULT);
  g_signal_connect (menu, "changed", G_CALLBACK (write_size), config);
  return menu;
}
