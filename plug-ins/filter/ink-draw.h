/* Puts a run's drawing into its image: as a new group, or in place of the old. Scripts and the dialog both end here. */
#pragma once

#include "filter/ink-run.h"

/* Draws, tells the user what there is to tell, and returns what the procedure is to return. */
GimpValueArray *ink_draw_and_return (InkRun *run, GimpProcedure *procedure, GimpRunMode mode);

/* Declares that return value. */
void ink_draw_add_return_value (GimpProcedure *procedure);

/* What a drawing's group keeps of the run. */
GKeyFile *ink_draw_record (const InkRun *run);

/* The layers of version 1 do not say what was drawn on them, so that is drawn again with these settings. NULL for a run
 * that replaces no such group. */
InkSettings *ink_draw_former_settings (const InkRun *run);

/* Puts @whole into the image as one undo step, and returns its group. @former is what those settings draw, or NULL.
 */
GimpLayer *ink_draw_put (InkRun *run, const InkDrawing *whole, const InkDrawing *former, const InkJob *job,
                         GError **error);
