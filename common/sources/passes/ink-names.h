/* What the name of a layer, a file or an EXR pass says about it, for the renderers in docs/passes.md. */
#pragma once

#include "sources/ink-source.h"

typedef struct
{
  InkTag   tag;   /* Its role is INK_ROLE_OTHER if the name says nothing. */
  int      rank;  /* Of two passes with one role, the higher is the better. 0 if the name says nothing. */
  gboolean terse; /* A single letter or "image", which in a file's name may mean anything. */
  int      stem;  /* How many bytes of the name come before the words that tell the role. */
} InkNameHint;

/* Letter case, separators, frame numbers and a file's extension do not matter. */
InkNameHint ink_names_read (const char *name);

/* Whether it is that of an ID pass with a number for each material. */
gboolean ink_names_tell_of_materials (const char *name);
