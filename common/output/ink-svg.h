/* Writes a drawing's SVG files. */
#pragma once

#include "output/ink-output.h"

/* Writes to @params->svg, which is a name as for ink_file_expand(). @millimeters is the picture's size in print.
 *
 * A pen's file takes the place only of one that Inkpass wrote for a pen and that nobody has changed, and such files of
 * pens that are no longer used are deleted. No file is replaced until all are written. */
gboolean ink_svg_write (const InkDrawing *drawing, const InkOutputParams *params, InkVec millimeters, const char *title,
                        const InkJob *job, GError **error);

/* The same for a frame, which is stamped with @fingerprint. With @overwrite, pens' files replace any others. */
gboolean ink_svg_write_frame (const InkDrawing *drawing, const InkOutputParams *params, InkVec millimeters,
                              const char *title, const char *fingerprint, gboolean overwrite, const InkJob *job,
                              GError **error);

/* Adds to @paths those of the pens' files that writing to @path may make, replace or delete. */
void ink_svg_list_pen_files (const char *path, const InkOutputParams *params, GPtrArray *paths);

/* Whether a pen's file that was written with @path is gone. */
gboolean ink_svg_lacks_pen_file (const char *path);
