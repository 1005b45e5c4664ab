/* A pass as it was found in a file. */
#pragma once

#include "sources/passes/ink-exposure.h"
#include "sources/passes/ink-primaries.h"
#include "sources/passes/ink-recognize.h"

typedef struct
{
  char        *name;         /* The pass's own, or its file's. */
  char        *layer, *view; /* Its view layer and stereo view, or empty. */
  char        *path;
  InkPlane    *plane; /* The file's numbers: gray or RGB, with a second or fourth channel if it has one. */
  int          x, y;  /* Of its top left corner in the frame. */
  int          frame_width, frame_height;
  double       pixel_aspect;
  gboolean     linear; /* As a picture, it holds linear light and not sRGB. */
  gboolean     light;  /* That light is in floating point, and so has not been exposed. */
  InkPrimaries primaries;
  GBytes      *profile;  /* ICC, in their place; or NULL. */
  InkPlane    *in_srgb;  /* For a picture with a profile or primaries of its own: linear sRGB and alpha. Else NULL. */
  GArray      *manifest; /* Of a Cryptomatte: its object table. Else NULL. */

  InkRoleGuess guess;    /* What it seems to be. */
  InkTag       tag;      /* That, with the user's corrections. */
  InkTag       resolved; /* That, with what was left automatic worked out. */
  gboolean     corrected;
} InkFound;

/* Takes over @plane, which fills the frame. */
InkFound *ink_found_new (const char *path, const char *name, InkPlane *plane);
void      ink_found_free (InkFound *found);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkFound, ink_found_free)

/* Guesses its role from its name and content. Of a file's passes whose names say nothing, only @lone ones are judged.
 */
void ink_found_recognize (InkFound *found, gboolean lone);

/* Takes the user's word. A pass that is given a role becomes the one that filters take for it. */
void ink_found_correct (InkFound *found, InkTag tag);

/* The whole frame in @width by @height picked pixels, as an InkPass holds the @role. */
InkPlane *ink_found_sample (const InkFound *found, InkRole role, int width, int height);

/* The same in its own size. Either may be its very plane. */
InkPlane *ink_found_whole (const InkFound *found, InkRole role, const InkJob *job);

/* The same for the color, exposed if it is light. */
InkPlane *ink_found_develop (const InkFound *found, int width, int height, InkMetering metering, const InkJob *job);

/* A picture of it for the eye, as sRGB with alpha. */
InkPlane *ink_found_preview (const InkFound *found, int width, int height);
