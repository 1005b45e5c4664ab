/* What the command prints about its frames: on a terminal one line that changes, and elsewhere a line for each. */
#pragma once

#include "sequence/ink-progress.h"

/* Sets the functions of @progress, which has its total, and shows that the work begins. */
void ink_terminal_open (InkProgress *progress);

/* Leaves the last line standing. */
void ink_terminal_close (void);
