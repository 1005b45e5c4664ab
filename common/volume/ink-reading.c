#include "volume/ink-reading.h"

#include "base/ink-file.h"

char *
ink_reading_find_data (const InkReading *reading, const char *name, GError **error)
{
  g_autofree char *packed = g_strconcat (name, ".gz", NULL);
  g_autofree char *shown  = g_filename_display_name (name);
  char            *path   = ink_file_find_companion (reading->path, name, reading->reads);

  path = path ? path : ink_file_find_companion (reading->path, packed, reading->reads);
  return path ? path
              : ink_refuse (error, _ ("“%s” keeps its data in “%s”, which is missing. Put that file beside it."),
                            reading->name, shown);
}
