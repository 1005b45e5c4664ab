/* Where the command finds its own files, and what the user keeps in GIMP. */
#pragma once

#include <glib.h>

/* The folder that holds its modules and catalogs. */
char *ink_places_own (void);

/* That of the user's presets, in GIMP's newest profile that has any. */
char *ink_places_presets (void);

/* The folders of MyPaint brushes that are set in GIMP's newest profile, as a search path; or NULL. */
char *ink_places_brushes (void);
