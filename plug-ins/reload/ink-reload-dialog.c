#include "reload/ink-reload-dialog.h"

#include "dialog/ink-dialog.h"
#include "dialog/ink-help.h"
#include "dialog/ink-widgets.h"

#define RESPONSE_OTHER 1
#define NOTE_WIDTH 64

static GStrv
choose_other (GtkWidget *near, const InkModelKind *kind, const char *beside)
{
  g_autofree char *folder = beside ? g_path_get_dirname (beside) : NULL, *path = kind ? kind->choose () : NULL;

  if (! kind)
    return ink_choose_files (near, _ ("Choose a Render or Its Passes"), folder);
  return path ? g_strdupv ((char *[]) { path, NULL }) : NULL;
}

static char *
describe (const char *const *files)
{
  GString *text = g_string_new (
      _ ("The drawings are redrawn from these files, or from a new render that you choose. Your retouching is kept."));

  g_string_append_c (text, '\n');
  for (; *files; files++)
    {
      g_autofree char *name = g_filename_display_name (*files);

      g_string_append_printf (text, "\n%s", name);
    }
  return g_string_free (text, FALSE);
}

gboolean
ink_reload_dialog_ask_files (const InkModelKind *kind, const char *const *files, const GError *cause, GStrv *other)
{
  g_autofree char *text = files ? describe (files) : g_strdup (cause->message);
  GtkWidget       *note = ink_note_new (text, NOTE_WIDTH);
  GtkWidget       *window =
      gimp_dialog_new (_ ("Reload Source"), "inkpass-reload", NULL, 0, ink_help_show, "revising", _ ("_Cancel"),
                       GTK_RESPONSE_CANCEL, files ? _ ("_New Render...") : _ ("_Find It..."), RESPONSE_OTHER, NULL);
  int response = GTK_RESPONSE_CANCEL;

  if (files)
    gimp_dialog_add_button (GIMP_DIALOG (window), _ ("_Read Again"), GTK_RESPONSE_OK);
  gimp_window_set_transient (GTK_WINDOW (window));
  g_object_set (note, "margin", 16, "width-chars", NOTE_WIDTH, "visible", TRUE, NULL);
  gtk_container_add (GTK_CONTAINER (gtk_dialog_get_content_area (GTK_DIALOG (window))), note);
  while (! *other && (response = gimp_dialog_run (GIMP_DIALOG (window))) == RESPONSE_OTHER)
    *other = choose_other (window, kind, files ? *files : NULL);
  gtk_widget_destroy (window);
  gdk_display_flush (gdk_display_get_default ());
  return *other || response == GTK_RESPONSE_OK;
}

typedef struct
{
  const InkModelKind *kind;
  GtkWidget          *button;
  GStrv              *other;
} Changing;

static void
change_file (const Changing *changing)
{
  *changing->other = choose_other (changing->button, changing->kind, NULL);
  if (*changing->other)
    gtk_dialog_response (GTK_DIALOG (gtk_widget_get_toplevel (changing->button)), GTK_RESPONSE_CANCEL);
}

gboolean
ink_reload_dialog_ask_view (const InkModelKind *kind, InkRun *run, GStrv *other)
{
  g_autofree char *name = g_filename_display_basename (run->model->path);
  GtkWidget       *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4), *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  Changing         changing = { kind, NULL, other };

  gtk_container_add (GTK_CONTAINER (row), g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "hexpand", TRUE,
                                                        "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
  changing.button =
      ink_add_button (row, NULL, _ ("Another File..."), _ ("Draw another model, or a new version of this one"),
                      G_CALLBACK (change_file), &changing);
  gtk_container_add (GTK_CONTAINER (box), row);
  if (kind->add_extra)
    kind->add_extra (run);
  if (run->extra)
    gtk_container_add (GTK_CONTAINER (box), run->extra);
  run->extra = box;
  return ink_dialog_run (run);
}
