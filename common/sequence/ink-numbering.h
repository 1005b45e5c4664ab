/* File names in which a run of # stands for the frame's number. */
#pragma once

#include <glib.h>

/* Only the last run in the name itself counts, and none in its folders. */
gboolean ink_numbering_is_pattern (const char *path);

/* The number is padded with zeros to the run's length. Any other path stays as it is. */
char *ink_numbering_fill (const char *path, int frame);

/* The least and the greatest number for which there is a file. FALSE if there is none. */
gboolean ink_numbering_span (const char *pattern, int *first, int *last);

/* @path with # in place of the last digits in its name. */
char *ink_numbering_guess (const char *path);
