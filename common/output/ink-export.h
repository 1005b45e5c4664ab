/* Writes a drawing to a file for print, in the format that the file's name asks for. */
#pragma once

#include "output/ink-output.h"
#include "settings/ink-settings.h"

#define INK_EXPORT_EXTENSIONS "pdf,svg,png,tif,tiff"

/* Its values are InkOutputParams. */
extern const InkSchema ink_export_schema;

/* Of one setting, "pen-set": a set of pens is saved as its preset. */
extern const InkSchema ink_pen_set_schema;

/* Fails unless @path has such an extension, and its folder exists. */
gboolean ink_export_check (const char *path, GError **error);

gboolean ink_export_is_vector (const char *path);

/* The size in print of a drawing that is @own millimeters large by itself. */
InkVec ink_export_size (const InkOutputParams *params, InkVec own);

/* Replaces the file whole, or not at all. */
gboolean ink_export_write (const InkDrawing *drawing, const InkOutputParams *params, InkVec own, const char *path,
                           const InkJob *job, GError **error);

/* If the "pen-set" of @settings is the name of a set in @folder, puts its pens there. */
gboolean ink_export_look_up_pens (InkSettings *settings, const char *folder, GError **error);
