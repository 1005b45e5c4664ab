#include "dialog/ink-script-popover.h"

#include "settings/ink-script.h"
#include "styles/ink-stack.h"

static char *
write_reload (const InkRun *run)
{
  GString *script = g_string_new (
      "(script-fu-use-v3)\n(plug-in-inkpass-reload\n    #:image (vector-ref (gimp-get-images) 0)\n    #:settings ");
  g_autofree char *changes = ink_settings_changes (run->settings, run->remembered);

  ink_script_append_string (script, changes);
  return g_string_free (g_string_append (script, ")\n"), FALSE);
}

static char *
write_script (const InkRun *run)
{
  const char *const indent    = "    ";
  const char       *procedure = run->style->schema.name;
  GString          *script    = g_string_new ("(script-fu-use-v3)\n");

  if (run->model)
    {
      g_string_append_printf (script, "%s\n  (plug-in-inkpass-%s\n%s#:file ",
                              run->stack ? "(let ((image" : "(gimp-display-new", procedure, indent);
      ink_script_append_string (script, run->model->path);
    }
  else
    g_string_append_printf (script,
                            "(let ((image (vector-ref (gimp-get-images) 0)))\n  (plug-in-inkpass-%s\n%s#:image image",
                            procedure, indent);
  for (int role = 0; run->passes && role < INK_N_ROLES; role++)
    if (run->passes->chosen[role] && (role == INK_ROLE_COLOR || INK_ARGUMENT_ROLES & INK_ROLE_BIT (role)))
      {
        g_autofree char *name = gimp_item_get_name (GIMP_ITEM (run->passes->chosen[role]));

        g_string_append_printf (script, "\n%s#:%s (gimp-image-get-layer-by-name image ", indent,
                                role == INK_ROLE_COLOR ? "drawables (vector" : ink_role_choices[role].nick);
        ink_script_append_string (script, name);
        g_string_append (script, role == INK_ROLE_COLOR ? "))" : ")");
      }

  g_autoptr (InkSettings) settings = ink_settings_copy (run->settings);

  /* A script cannot ask for the plotter's file, as OK does. */
  if (ink_run_lacks_plot_file (run))
    ink_settings_set (settings, "plotter", "false", NULL);
  ink_script_append_settings (script, settings, indent);
  if (run->stack)
    g_string_append_printf (script, ")))\n  (plug-in-inkpass-%s #:image image)\n  (gimp-display-new image",
                            ink_stack_item (run->stack, 0)->style->schema.name);
  return g_string_free (g_string_append (script, "))\n"), FALSE);
}

void
ink_script_popover_show (const InkRun *run, GtkWidget *button)
{
  g_autofree char *script = run->remembered ? write_reload (run) : write_script (run);
  g_autofree char *markup = g_markup_printf_escaped ("<b>%s</b>\n\n<tt>%s</tt>", _ ("Copied to the clipboard"), script);
  GtkClipboard    *clipboard = gtk_widget_get_clipboard (button, GDK_SELECTION_CLIPBOARD);
  GtkWidget       *popover   = gtk_popover_new (button);

  gtk_clipboard_set_text (clipboard, script, -1);
  gtk_clipboard_store (clipboard);
  gtk_container_add (GTK_CONTAINER (popover),
                     g_object_new (GTK_TYPE_LABEL, "label", markup, "use-markup", TRUE, "wrap", TRUE, "max-width-chars",
                                   90, "margin", 10, "visible", TRUE, NULL));
  g_signal_connect (popover, "closed", G_CALLBACK (gtk_widget_destroy), NULL);
  gtk_popover_popup (GTK_POPOVER (popover));
}
