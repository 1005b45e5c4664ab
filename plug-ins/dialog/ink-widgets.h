/* Small things that every dialog needs. */
#pragma once

#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

#include "settings/ink-presets.h"

/* Adds a button to @box. It shows @icon if that is not NULL, and else @label; @clicked gets @data first. */
GtkWidget *ink_add_button (GtkWidget *box, const char *icon, const char *label, const char *tooltip, GCallback clicked,
                           gpointer data);

/* A box whose buttons are joined. */
GtkWidget *ink_button_row_new (void);

/* Adds a row to @box with @label on the left, as wide as the others in @labels, and returns the row. */
GtkWidget *ink_add_row (GtkWidget *box, GtkSizeGroup *labels, const char *label, GtkWidget *control);

/* Makes the wheel scroll the column that @control is in, and not change a control that happens to pass under it. */
void ink_pass_wheel_on (GtkWidget *control);

/* Tells of @error in a window of its own, over that of @near. */
void ink_show_error (GtkWidget *near, const GError *error);

/* Asks whether to do what the button @action says. */
gboolean ink_confirm (GtkWidget *near, const char *question, const char *action);

/* Asks for a file to open, or with a @suggested name or path, to save. Returns its path, or NULL. @near and
 * @extensions may be NULL. */
char *ink_choose_file (GtkWidget *near, const char *title, const char *extensions, const char *suggested);

/* The same for one or more files to open. @folder, where it starts, may be NULL. */
GStrv ink_choose_files (GtkWidget *near, const char *title, const char *folder);

/* Asks for a name to save something under. Returns it, or NULL. */
char *ink_ask_name (GtkWidget *near, const char *title, const char *suggested);

/* A label that wraps, at about so many characters. */
GtkWidget *ink_note_new (const char *text, int characters);

/* Fills a dialog with @picture on the left and @column on the right, and makes it as large as suits the screen. */
void ink_fill_dialog (GtkWidget *dialog, GtkWidget *picture, GtkWidget *column);

/* Whether the user's preset @name may be written: there is none yet, or the user says so. */
gboolean ink_may_save_preset (GtkWidget *near, const InkSchema *schema, const char *name);

/* Asks first. Returns whether it is gone. */
gboolean ink_delete_preset (GtkWidget *near, const InkSchema *schema, const char *name);

/* Fills a GtkComboBoxText with the schema's presets, whose names are their IDs, and chooses @name or else the first. */
void ink_list_presets (GtkWidget *list, const InkSchema *schema, const char *name);

/* As far as a setting can tell. */
gboolean ink_same_color (GeglColor *a, GeglColor *b);
