/* Small things that every dialog needs. */
#pragma once

#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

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

/* Asks for a file to open, or with a @suggested name, to save. Returns its path, or NULL. @near and
 * @extensions may be NULL. */
char *ink_choose_file (GtkWidget *near, const char *title, const char *extensions, const char *suggested);
