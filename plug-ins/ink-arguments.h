/* A parameter table as the arguments of a GIMP procedure. */
#pragma once

#include <libgimp/gimp.h>

#include "settings/ink-settings.h"

/* Adds "settings", "preset" if the schema has presets, and an argument for each parameter. */
void ink_arguments_add (GimpProcedure *procedure, const InkSchema *schema);

void ink_arguments_add_run_mode (GimpProcedure *procedure);

/* Offers it for every image, whatever is selected. */
void ink_arguments_add_menu (GimpProcedure *procedure, const char *label, const char *path);

/* For one that works on a whole image: adds "run-mode" and "image", and puts it into Inkpass's menu unless @label is
 * NULL. Taking fails if no image was given. */
void       ink_arguments_add_image (GimpProcedure *procedure, const char *label);
GimpImage *ink_arguments_take_image (GimpProcedureConfig *config, GimpRunMode *mode, GError **error);

/* What a procedure returns. If it is neither @done nor has an @error, which this takes over, it was canceled. */
GimpValueArray *ink_arguments_return (GimpProcedure *procedure, gboolean done, GError *error);

/* Applies a call to @settings: its preset, then the arguments that differ from their defaults, then its settings text.
 */
gboolean ink_arguments_resolve (GimpProcedureConfig *config, InkSettings *settings, GError **error);

/* Copies every value, in one direction or the other. Writing also clears "preset" and "settings". */
void ink_arguments_read (GimpProcedureConfig *config, InkSettings *settings);
void ink_arguments_write (GimpProcedureConfig *config, const InkSettings *settings);

/* Where the user's presets are kept. */
char *ink_arguments_preset_folder (void);

/* Tells the core where GIMP keeps MyPaint brushes. Reading does that too. */
void ink_arguments_learn_brushes (void);
