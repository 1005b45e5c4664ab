/* The sequence that the procedure's arguments order. */
#pragma once

#include "sequence/ink-sequence.h"

#include <libgimp/gimp.h>

InkSequence *ink_order_sequence (GimpProcedureConfig *config, GError **error);
