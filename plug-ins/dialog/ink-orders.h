/* The previews of a run and of a stack. Each keeps its own copy of the settings. */
#pragma once

#include "dialog/ink-context.h"
#include "dialog/ink-preview.h"
#include "filter/ink-run.h"
#include "styles/ink-stack.h"

/* @context may be NULL. The order gets its @objects only if asked. @easel draws the stack of a mesh's run. */
InkOrder *ink_order_of_run (InkEasel *easel, const InkRun *run, const InkSource *source, const InkContext *context,
                            gboolean objects);
InkOrder *ink_order_of_stack (InkEasel *easel, const GArray *stack, const InkSource *source, const InkContext *context);
