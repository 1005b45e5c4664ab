/* The lists in which the user chooses a layer for each pass. */
#pragma once

#include "dialog/ink-controls.h"
#include "dialog/ink-history.h"
#include "image/ink-passes.h"

/* Adds a list to the section "Passes" for each role that @passes wants. A choice is written to @passes, and then
 * @changed is called with @data. */
void ink_pickers_add (InkControls *controls, InkHistory *history, InkPasses *passes, GCallback changed, gpointer data);
