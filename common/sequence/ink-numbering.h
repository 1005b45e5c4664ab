/* File names in which a run of # stands for the frame's number. */
#pragma once

#include <glib.h>

/* Frames are numbered from the negative of this up to it. */
#define INK_LAST_FRAME 9999999

/* Whether it has a run of two or more. Only the last run in the name itself counts, and none in its folders. */
gboolean ink_numbering_is_pattern (const char *path);

/* The number is padded with zeros to the run's length. Any other path stays as it is. */
char *ink_numbering_fill (const char *path, int frame);

/* Whether @name, without a folder, fits @pattern, for which a single # will do. Its number may be negative, and is
 * either padded to the run's length or not at all. */
gboolean ink_numbering_read (const char *pattern, const char *name, int *frame);

/* The least and the greatest number for which there is a file. FALSE if there is none. */
gboolean ink_numbering_span (const char *pattern, int *first, int *last);

/* @path with # in place of the last digits in its name. */
char *ink_numbering_guess (const char *path);

/* The files of one pass or model, in all frames. */
typedef struct
{
  char       *before, *after; /* The number. */
  int         digits;         /* To which it is padded. */
  GHashTable *paths;          /* By GINT_TO_POINTER() of the frame. NULL if @before is the file of every frame. */
} InkSeries;

/* One that has no files yet; the files that fit @pattern, or NULL if none does; and one file for every frame. */
InkSeries *ink_series_new (const char *before, const char *after, int digits);
InkSeries *ink_series_find (const char *pattern);
InkSeries *ink_series_still (const char *path);
void       ink_series_free (InkSeries *series);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkSeries, ink_series_free)

/* The frame's file, or the name that it should have. */
char *ink_series_path (const InkSeries *series, int frame);

/* Widens @first and @last to hold the numbers of its files. */
void ink_series_span (const InkSeries *series, int *first, int *last);
