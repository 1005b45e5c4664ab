/* A text header of "Name: value" or "Name = value" lines. Letter case, line ends and blank lines do not matter. */
#pragma once

#include "sources/volume/ink-reading.h"

typedef struct
{
  GHashTable *values;
  gsize       length; /* In bytes. */
} InkHeader;

/* Reads up to and with the line called @last, which may be NULL. */
InkHeader *ink_header_parse (GBytes *bytes, const char *last);
void       ink_header_free (InkHeader *header);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkHeader, ink_header_free)

/* The value of the first of @names that there is, or "". They are in lower case, with commas between. */
const char *ink_header_get (const InkHeader *header, const char *names);

/* Reads up to @most numbers, and returns how many. A comma between digits is a decimal mark where no commas part them.
 */
int ink_header_numbers (const InkHeader *header, const char *names, double *numbers, int most);

/* Whole numbers, as sizes. What is missing is 1, and what is no size is 0. */
int ink_header_sizes (const InkHeader *header, const char *names, gint64 sizes[4]);

/* Takes the spacing from a line with three numbers, or up to @axes. Any other line gives a warning. */
void ink_header_read_spacing (const InkHeader *header, const char *names, int axes, const InkReading *reading,
                              InkVolume *volume);

/* Whether the value is True, Yes or 1. */
gboolean ink_header_is_true (const InkHeader *header, const char *names);

/* Whether the value starts with @word, in any letter case. */
gboolean ink_header_is (const InkHeader *header, const char *names, const char *word);
