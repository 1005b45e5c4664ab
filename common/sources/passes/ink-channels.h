/* Sorts the channels of an EXR into passes. */
#pragma once

#include <glib.h>

typedef struct
{
  char *name;         /* The pass, such as "Depth"; empty for a file's plain R, G, B. */
  char *layer;        /* The view layer that it belongs to, or empty. */
  char *view;         /* The stereo view, or empty. */
  int   count;        /* 1 to 4. */
  int   channels[4];  /* Indices, in the order red, green, blue, alpha or x, y, z, w; -1 for one that the file lacks. */
  gboolean has_alpha; /* Its last channel is coverage. */
} InkChannelGroup;

/* @views are the file's stereo views, the default first; it may be empty. @part is the name of one part among several,
 * or NULL. Returns an array of InkChannelGroup. */
GArray *ink_channels_group (const char *const *names, const char *const *views, const char *part);
