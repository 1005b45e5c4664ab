/* A MyPaint brush file. One that is accepted must draw. */
#include "ink-fuzz.h"

#include "drawing/ink-mypaint.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GBytes)     text  = g_bytes_new (data, size);
  g_autoptr (GError)     error = NULL;
  g_autoptr (InkMyPaint) brush = ink_mypaint_parse (text, "twig.myb", &error);
  g_autoptr (InkMarks)   marks = ink_marks_new ();

  fuzz_check_outcome (brush != NULL, error);
  ink_marks_add (marks, (InkStroke) { 0 }, (InkPoint[]) { { { 0, 0 }, 1, 1 }, { { 9, 2 }, 3, 1 }, { { 12, 9 }, 0, 0 } },
                 3);
  if (brush)
    ink_dabs_unref (ink_mypaint_draw (brush, marks, 1, &(InkJob) { 1 }));
  return 0;
}
