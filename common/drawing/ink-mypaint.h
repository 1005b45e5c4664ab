/* Draws strokes with a MyPaint brush, through libmypaint. */
#pragma once

#include "drawing/ink-dabs.h"
#include "drawing/ink-marks.h"

typedef struct _InkMyPaint InkMyPaint;

/* @brush is as for ink_mypaint_find(). */
InkMyPaint *ink_mypaint_load (const char *brush, GError **error);

/* From the text of a .myb file, which errors call @name. */
InkMyPaint *ink_mypaint_parse (GBytes *text, const char *name, GError **error);
void        ink_mypaint_free (InkMyPaint *brush);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkMyPaint, ink_mypaint_free)

/* The brush is scaled to each stroke's width, times @breadth, and takes its color. */
InkDabs *ink_mypaint_draw (const InkMyPaint *brush, const InkMarks *marks, float breadth, const InkJob *job);
