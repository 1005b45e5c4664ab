/* Stacks by name: Inkpass's own, and the user's, which are files in @folder/stack/. See docs/formats.md. */
#pragma once

#include "styles/ink-stack.h"

#define INK_STACK "stack"
#define INK_MOST_DRAWINGS 64

/* It has no settings. For listing, finding and deleting stacks as ink-presets.h does presets. */
extern const InkSchema ink_stack_schema;

/* @name may also be the path of a file. */
GArray *ink_stack_load (const char *folder, const char *name, GError **error);

/* Saves all but how the passes are read, and the output. A @name that ends as a preset file's does is a path. */
gboolean ink_stack_save (const GArray *stack, const char *folder, const char *name, GError **error);
