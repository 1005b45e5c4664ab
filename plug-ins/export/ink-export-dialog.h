/* Shows the page or the plotted sheet, and asks for its format, its size and its file. */
#pragma once

#include <libgimp/gimp.h>

#include "drawing/ink-drawing.h"
#include "settings/ink-settings.h"

typedef struct _InkExportOrder InkExportOrder;

struct _InkExportOrder
{
  GimpProcedureConfig *config;
  GimpImage           *image;
  InkVec               size; /* The image's own in print, in millimeters. */
  InkDrawing          *page;
  char                *remark; /* See ink_page_gather(). */
  gboolean (*write) (const InkExportOrder *order, const InkSettings *settings, const char *path, GError **error);
};

/* Returns whether a file has been written. */
gboolean ink_export_dialog_run (const InkExportOrder *order);
