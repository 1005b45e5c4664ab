/* Evens out dots, which push each other apart. */
#pragma once

#include "drawing/ink-marks.h"

/* Whether dot @index may move to @to. */
typedef gboolean (*InkRepelFunc) (guint index, const InkPoint *dot, InkVec to, gconstpointer data);

/* One round. A dot's width is the distance that it wants to keep, of which @usual is a small one. */
void ink_repel (InkPoint *dots, guint count, InkVec size, float usual, InkRepelFunc may_move, gconstpointer data,
                const InkJob *job);
