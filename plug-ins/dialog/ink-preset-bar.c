#include "dialog/ink-preset-bar.h"

#include "dialog/ink-thumbnails.h"
#include "ink-arguments.h"
#include "settings/ink-presets.h"

typedef struct
{
  char        *name;
  InkSettings *look; /* NULL if its file is damaged. */
  GtkWidget   *button, *image;
} Entry;

struct _InkPresetBar
{
  const InkRun *run;
  char         *folder;
  GtkWidget    *widget, *row, *delete_item;
  GPtrArray    *entries;
  const Entry  *current; /* The one last chosen or matched, or NULL. */
  InkSource    *source;
  InkWorker    *worker;
  gboolean      updating;
};

static void
free_entry (gpointer data)
{
  Entry *entry = data;

  gtk_widget_destroy (entry->button);
  ink_settings_free (entry->look);
  g_free (entry->name);
  g_free (entry);
}

static gboolean
is_own (const InkPresetBar *bar, const Entry *entry)
{
  return entry && ! ink_presets_built_in (&bar->run->style->schema, entry->name);
}

static void
show_thumbnails (gpointer task, gpointer data)
{
  const InkThumbnails *thumbnails = task;
  const InkPresetBar  *bar        = data;

  /* A newer list is being drawn. */
  if (ink_worker_is_busy (bar->worker))
    return;
  for (guint i = 0, drawn = 0; i < bar->entries->len && drawn < thumbnails->pictures->len; i++)
    {
      const Entry *entry = bar->entries->pdata[i];

      if (! entry->look)
        continue;

      cairo_surface_t *surface =
          gdk_cairo_surface_create_from_pixbuf (thumbnails->pictures->pdata[drawn++], thumbnails->scale_factor, NULL);

      gtk_image_set_from_surface (GTK_IMAGE (entry->image), surface);
      cairo_surface_destroy (surface);
    }
}

static void
draw_thumbnails (InkPresetBar *bar)
{
  if (! bar->source)
    return;

  InkThumbnails *thumbnails =
      ink_thumbnails_new (bar->run->style, bar->source, gtk_widget_get_scale_factor (bar->widget));

  for (guint i = 0; i < bar->entries->len; i++)
    if (((Entry *) bar->entries->pdata[i])->look)
      g_ptr_array_add (thumbnails->looks, ink_settings_copy (((Entry *) bar->entries->pdata[i])->look));
  /* A preset does not say how the passes are read. */
  for (guint i = 0; i < thumbnails->looks->len; i++)
    ((InkCommonParams *) ((InkSettings *) thumbnails->looks->pdata[i])->values)->scene =
        ((const InkCommonParams *) bar->run->settings->values)->scene;
  ink_worker_submit (bar->worker, thumbnails, INK_USUAL_GRACE);
}

static void
mark_match (InkPresetBar *bar)
{
  const InkSettings *settings = bar->run->settings;
  const Entry       *match =
      bar->current && bar->current->look && ink_settings_same_look (bar->current->look, settings) ? bar->current : NULL;

  bar->updating = TRUE;
  for (guint i = 0; i < bar->entries->len; i++)
    {
      const Entry *entry = bar->entries->pdata[i];

      if (! match && ! (bar->current && ! bar->current->look) && entry->look &&
          ink_settings_same_look (entry->look, settings))
        match = bar->current = entry;
      gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (entry->button), entry == match);
    }
  bar->updating = FALSE;
  gtk_widget_set_sensitive (bar->delete_item, is_own (bar, bar->current));
}

static void
choose (GtkWidget *button, InkPresetBar *bar)
{
  if (bar->updating)
    return;

  g_autoptr (InkSettings) settings = ink_settings_copy (bar->run->settings);
  g_autoptr (GError)      error    = NULL;

  bar->current = g_object_get_data (G_OBJECT (button), "entry");
  if (ink_presets_apply (settings, bar->folder, bar->current->name, &error))
    {
      ink_arguments_write (bar->run->config, settings);
      return;
    }
  mark_match (bar);
  ink_show_error (button, error);
}

static void
keep_in_sight (GtkWidget *button, GdkRectangle *place, InkPresetBar *bar)
{
  if (bar->current && bar->current->button == button)
    gtk_adjustment_clamp_page (gtk_container_get_focus_hadjustment (GTK_CONTAINER (bar->row)), place->x,
                               place->x + place->width);
}

static void
add_entry (InkPresetBar *bar, const char *name)
{
  const InkPreset *built_in = ink_presets_built_in (&bar->run->style->schema, name);
  GtkWidget       *box      = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  const char      *text     = built_in ? _ (built_in->label) : name;
  GtkWidget       *label    = g_object_new (GTK_TYPE_LABEL, "label", text, "max-width-chars", 16, "ellipsize",
                                   built_in ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END, NULL);
  g_autofree char *tooltip  = g_strdup_printf (_ ("Draw with the preset “%s”"), name);
  Entry           *entry    = g_new (Entry, 1);

  *entry =
      (Entry) { g_strdup (name), ink_settings_copy (bar->run->settings), gtk_toggle_button_new (), gtk_image_new () };
  if (! ink_presets_apply (entry->look, bar->folder, name, NULL))
    {
      g_clear_pointer (&entry->look, ink_settings_free);
      gtk_image_set_from_icon_name (GTK_IMAGE (entry->image), GIMP_ICON_DIALOG_WARNING, GTK_ICON_SIZE_DND);
    }
  gtk_widget_set_size_request (entry->image, INK_THUMBNAIL_WIDTH, INK_THUMBNAIL_HEIGHT);
  gtk_container_add (GTK_CONTAINER (box), entry->image);
  gtk_container_add (GTK_CONTAINER (box), label);
  g_object_set (entry->button, "child", box, "relief", GTK_RELIEF_NONE, "tooltip-text", tooltip, NULL);
  g_object_set_data (G_OBJECT (entry->button), "entry", entry);
  g_signal_connect (entry->button, "clicked", G_CALLBACK (choose), bar);
  g_signal_connect (entry->button, "size-allocate", G_CALLBACK (keep_in_sight), bar);
  gtk_container_add (GTK_CONTAINER (bar->row), entry->button);
  gtk_widget_show_all (entry->button);
  g_ptr_array_add (bar->entries, entry);
}

/* Lists the presets anew, and chooses @name unless it is NULL. */
static void
reload (InkPresetBar *bar, const char *name)
{
  g_auto (GStrv) names = ink_presets_list (&bar->run->style->schema, bar->folder);

  bar->current = NULL;
  g_ptr_array_set_size (bar->entries, 0);
  for (int i = 0; names[i]; i++)
    add_entry (bar, names[i]);
  draw_thumbnails (bar);
  mark_match (bar);
  for (int i = 0; names[i]; i++)
    if (g_strcmp0 (names[i], name) == 0)
      choose (((Entry *) bar->entries->pdata[i])->button, bar);
}

static void
keep (InkPresetBar *bar, const InkSettings *look, const char *name)
{
  g_autoptr (GError) error = NULL;

  if (! ink_may_save_preset (bar->widget, look->schema, name))
    return;
  if (ink_presets_save (look, bar->folder, name, &error))
    reload (bar, name);
  else
    ink_show_error (bar->widget, error);
}

static void
save_preset (InkPresetBar *bar)
{
  g_autofree char *name =
      ink_ask_name (bar->widget, _ ("Save Preset"), is_own (bar, bar->current) ? bar->current->name : _ ("My look"));

  if (name)
    keep (bar, bar->run->settings, name);
}

static void
import_preset (InkPresetBar *bar)
{
  g_autofree char        *path  = ink_choose_file (bar->widget, _ ("Import Preset"), &INK_PRESET_SUFFIX[1], NULL);
  g_autoptr (InkSettings) look  = ink_settings_new (&bar->run->style->schema);
  g_autoptr (GError)      error = NULL;

  if (! path)
    return;

  g_autofree char *name = ink_presets_name_of_file (path);
  /* Translators: the name for an imported preset that is called like a built-in one. */
  g_autofree char *other_name = g_strdup_printf (_ ("%s (imported)"), name);

  if (ink_presets_read_file (look, path, &error))
    keep (bar, look, ink_presets_built_in (look->schema, name) ? other_name : name);
  else
    ink_show_error (bar->widget, error);
}

static void
export_preset (InkPresetBar *bar)
{
  g_autofree char *suggested =
      g_strconcat (is_own (bar, bar->current) ? bar->current->name : _ ("My look"), INK_PRESET_SUFFIX, NULL);
  g_autofree char   *path  = ink_choose_file (bar->widget, _ ("Export Preset"), &INK_PRESET_SUFFIX[1], suggested);
  g_autoptr (GError) error = NULL;

  if (path && ! ink_presets_write_file (bar->run->settings, path, &error))
    ink_show_error (bar->widget, error);
}

static void
delete_preset (InkPresetBar *bar)
{
  if (ink_delete_preset (bar->widget, &bar->run->style->schema, bar->current->name))
    reload (bar, NULL);
}

static GtkWidget *
add_item (InkPresetBar *bar, GtkWidget *menu, const char *label, const char *tooltip, void (*activate) (InkPresetBar *))
{
  GtkWidget *item = gtk_menu_item_new_with_mnemonic (label);

  gtk_widget_set_tooltip_text (item, tooltip);
  g_signal_connect_swapped (item, "activate", G_CALLBACK (activate), bar);
  gtk_container_add (GTK_CONTAINER (menu), item);
  gtk_widget_show (item);
  return item;
}

static GtkWidget *
make_menu_button (InkPresetBar *bar)
{
  GtkWidget *menu = gtk_menu_new ();

  add_item (bar, menu, _ ("_Save as Preset..."), _ ("Keep the present settings under a name"), save_preset);
  add_item (bar, menu, _ ("_Export to File..."), _ ("Write the present settings to a file that you can share"),
            export_preset);
  add_item (bar, menu, _ ("_Import from File..."), _ ("Add a preset that someone has shared"), import_preset);
  bar->delete_item = add_item (bar, menu, _ ("_Delete Preset..."),
                               _ ("Delete the preset of your own that you chose last"), delete_preset);
  return g_object_new (GTK_TYPE_MENU_BUTTON, "label", _ ("_Presets"), "use-underline", TRUE, "popup", menu, "direction",
                       GTK_ARROW_UP, "valign", GTK_ALIGN_CENTER, "tooltip-text",
                       _ ("Save, share and delete presets of your own"), NULL);
}

InkPresetBar *
ink_preset_bar_new (const InkRun *run)
{
  static const InkWorkerFuncs funcs    = { ink_thumbnails_draw, show_thumbnails, ink_thumbnails_free };
  InkPresetBar               *bar      = g_new (InkPresetBar, 1);
  GtkWidget                  *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "vscrollbar-policy", GTK_POLICY_NEVER,
                                                       "overlay-scrolling", FALSE, "hexpand", TRUE, NULL);

  *bar        = (InkPresetBar) { run, ink_arguments_preset_folder (), gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6),
                                 gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0),
                                 .entries = g_ptr_array_new_with_free_func (free_entry) };
  bar->worker = ink_worker_new (&funcs, 1, bar);
  gtk_container_add (GTK_CONTAINER (scroller), bar->row);
  gtk_container_set_focus_hadjustment (GTK_CONTAINER (bar->row),
                                       gtk_scrolled_window_get_hadjustment (GTK_SCROLLED_WINDOW (scroller)));
  gtk_container_add (GTK_CONTAINER (bar->widget), scroller);
  gtk_container_add (GTK_CONTAINER (bar->widget), make_menu_button (bar));
  reload (bar, NULL);
  return bar;
}

void
ink_preset_bar_free (InkPresetBar *bar)
{
  ink_worker_free (bar->worker);
  g_ptr_array_unref (bar->entries);
  ink_source_unref (bar->source);
  g_free (bar->folder);
  g_free (bar);
}

GtkWidget *
ink_preset_bar_widget (const InkPresetBar *bar)
{
  return bar->widget;
}

void
ink_preset_bar_update (InkPresetBar *bar, const InkSource *source)
{
  mark_match (bar);
  if (! source || source == bar->source)
    return;
  ink_source_unref (bar->source);
  bar->source = ink_source_ref (source);
  draw_thumbnails (bar);
}
