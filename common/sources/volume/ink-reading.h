/* What the reader of each volume format is given. A reader returns NULL with an error that names the file. */
#pragma once

#include "base/ink-error.h"
#include "sources/volume/ink-layout.h"

/* No volume within the limits unpacks to more. */
#define INK_MOST_UNPACKED ((gsize) MIN ((guint64) (4 * INK_MAX_VOXELS), G_MAXSIZE / 2))

typedef struct
{
  const char      *path;
  const char      *name; /* The path, for messages. */
  const InkLayout *layout;
  GPtrArray       *warnings; /* Of texts. */
  const InkJob    *job;
} InkReading;

/* Fails as ink_fail() does, for a reader to return. */
#define ink_refuse(error, ...) (ink_fail (error, INK_ERROR_INPUT, __VA_ARGS__), NULL)

/* The data file that a header calls @name. */
char *ink_reading_find_data (const InkReading *reading, const char *name, GError **error);

/* Which of the series, stacks or channels in @labels is to be read, counted from 0: the only one, or the one that the
 * layout or the user chooses. Else -1, with an error that lists them; or that of a canceled job. */
int ink_reading_choose (const InkReading *reading, const GPtrArray *labels, GError **error);

/* Warns if the slices of @volume, which has places, are unevenly spaced. Their usual gap becomes its spacing. */
void ink_reading_measure_gaps (const InkReading *reading, InkVolume *volume);
