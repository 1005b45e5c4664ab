#include "dialog/ink-search.h"

#include <libgimp/gimpui.h>

#include "base/ink-error.h"

#define WAS_OPEN "was-open"

static void
gather_text (GtkWidget *widget, gpointer text)
{
  g_autofree char *tooltip = gtk_widget_get_tooltip_text (widget);
  const char      *label   = GTK_IS_LABEL (widget)         ? gtk_label_get_text (GTK_LABEL (widget))
                             : GIMP_IS_SPIN_SCALE (widget) ? gimp_spin_scale_get_label (GIMP_SPIN_SCALE (widget))
                                                           : NULL;

  g_string_append_printf (text, " %s %s", label ? label : "", tooltip ? tooltip : "");
  if (GTK_IS_CONTAINER (widget))
    gtk_container_foreach (GTK_CONTAINER (widget), gather_text, text);
}

static gboolean
has_words (GtkWidget *row, const char *title, const char *words)
{
  g_autoptr (GString) text = g_string_new (title);

  gather_text (row, text);
  g_string_replace (text, "_", "", 0);
  return g_str_match_string (words, text->str, TRUE);
}

/* Returns whether any of its rows shows. */
static gboolean
search_section (GtkExpander *expander, const char *words)
{
  g_autoptr (GList) rows  = gtk_container_get_children (GTK_CONTAINER (gtk_bin_get_child (GTK_BIN (expander))));
  const int         saved = GPOINTER_TO_INT (g_object_get_data (G_OBJECT (expander), WAS_OPEN));
  const gboolean    open  = saved ? saved > 0 : gtk_expander_get_expanded (expander);
  gboolean          found = FALSE;

  for (const GList *row = rows; row; row = row->next)
    {
      gtk_widget_set_visible (row->data, ! *words || has_words (row->data, gtk_expander_get_label (expander), words));
      found |= gtk_widget_get_visible (row->data);
    }
  g_object_set_data (G_OBJECT (expander), WAS_OPEN, GINT_TO_POINTER (! *words ? 0 : open ? 1 : -1));
  g_object_set (expander, "visible", found, "expanded", *words || open, NULL);
  return found;
}

static void
search (GtkWidget *entry, GtkWidget *column)
{
  g_autoptr (GList) children = gtk_container_get_children (GTK_CONTAINER (column));
  g_autofree char  *words    = g_strstrip (g_strdup (gtk_entry_get_text (GTK_ENTRY (entry))));
  gboolean          found    = FALSE;

  for (const GList *child = children; child; child = child->next)
    if (GTK_IS_EXPANDER (child->data))
      found |= search_section (child->data, words);
  (found ? gtk_style_context_remove_class : gtk_style_context_add_class) (gtk_widget_get_style_context (entry),
                                                                          GTK_STYLE_CLASS_ERROR);
}

GtkWidget *
ink_search_new (GtkWidget *column)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Search more settings (Ctrl+F)"),
                                   "margin-top", 4, NULL);

  g_signal_connect (entry, "changed", G_CALLBACK (search), column);
  return entry;
}
