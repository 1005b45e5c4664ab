/* A control for each parameter, bound to the procedure's config: the main ones first, the rest in expanders. */
#pragma once

#include "dialog/ink-object-picker.h"
#include "dialog/ink-widgets.h"
#include "settings/ink-settings.h"

typedef struct
{
  GtkWidget       *widget;
  GtkSizeGroup    *labels;
  InkObjectPicker *picker; /* To set before object lists are added; or NULL. */

  /* Private. */
  GtkSizeGroup *switches;
  GHashTable   *sections;
  GPtrArray    *rows;
  GtkWidget    *last_line;
} InkControls;

InkControls *ink_controls_new (void);
void         ink_controls_free (InkControls *controls);

/* The box of a section, as parameters name it, or for NULL that of the main controls. It is made on first use. */
GtkWidget *ink_controls_section (InkControls *controls, const char *section);

/* Returns the row that was added to @section. */
GtkWidget *ink_controls_add_one (InkControls *controls, GimpProcedureConfig *config, const InkParam *param,
                                 const char *section);

/* All of @settings up to the stage @last. The main ones are those named in @main, with spaces between them; or for
 * NULL, those without a section. */
void ink_controls_add (InkControls *controls, GimpProcedureConfig *config, const InkSettings *settings,
                       const char *main, InkStage last);

/* Puts a search under the main controls, to which Ctrl+F leads in @window; and returns all in a column that scrolls. */
GtkWidget *ink_controls_column (InkControls *controls, GtkWindow *window);

/* Grays out what has no effect. */
void ink_controls_update (InkControls *controls, const InkSettings *settings);
