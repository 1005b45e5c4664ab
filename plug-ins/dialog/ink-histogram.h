/* A scan's histogram, on which the windows are dragged, and their numbers. */
#pragma once

#include "sources/volume/ink-scan.h"

#include <libgimp/gimpui.h>

/* Bound to the config of the stipple procedure. @scan must outlast it. */
GtkWidget *ink_histogram_new (GimpProcedureConfig *config, const InkScan *scan);
