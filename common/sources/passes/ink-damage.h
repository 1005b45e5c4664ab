/* Tells when a pass has lost something on its way here. */
#pragma once

#include "sources/ink-source.h"

/* What is wrong with the pass and how to mend it, translated; or NULL if nothing seems to be. */
char *ink_damage_describe (const InkPass *pass);

/* The same for all of a source's passes, a line each. */
char *ink_damage_describe_all (const InkSource *source);
