/* The row of presets, and the menu that saves, shares and deletes the user's own. */
#pragma once

#include "dialog/ink-widgets.h"
#include "filter/ink-run.h"

typedef struct _InkPresetBar InkPresetBar;

/* Choosing a preset writes to the run's config. */
InkPresetBar *ink_preset_bar_new (const InkRun *run);
void          ink_preset_bar_free (InkPresetBar *bar);

GtkWidget *ink_preset_bar_widget (const InkPresetBar *bar);

/* Marks the preset that the run's settings match, and redraws the thumbnails if @source is a new one. */
void ink_preset_bar_update (InkPresetBar *bar, const InkSource *source);
