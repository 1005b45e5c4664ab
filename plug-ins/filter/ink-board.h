/* Several runs on one image, which read its passes once and share their features. */
#pragma once

#include "filter/ink-run.h"
#include "styles/ink-stack.h"

typedef struct
{
  GimpImage *image;
  GPtrArray *runs; /* InkRun */
  InkSource *scan; /* That stipple drawings are drawn from. Left NULL, the image's is read when it is needed. */

  /* Private. */
  InkPasses *reader;
  InkEasel  *easel;
} InkBoard;

InkBoard *ink_board_new (GimpImage *image);
void      ink_board_free (InkBoard *board);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkBoard, ink_board_free)

/* Adds a run that redraws @group, and belongs to the board. Add all before the first is drawn. */
InkRun *ink_board_add_group (InkBoard *board, GimpItem *group, GError **error);

/* The styles and settings of an image's visible drawings of passes. Fails if there are none. */
GArray *ink_board_stack_of_image (GimpImage *image, GError **error);

/* That failure. Returns NULL. */
gpointer ink_board_refuse_empty (GError **error);

/* What @run is drawn from. Its passes may be those of another image than the board's. It belongs to the board, until
 * the next is asked for. */
const InkSource *ink_board_source (InkBoard *board, InkRun *run, GError **error);

/* Limited to the run's area. @settings may be NULL for the run's own. */
InkDrawing *ink_board_draw (InkBoard *board, InkRun *run, const InkSettings *settings, const InkJob *job,
                            GError **error);

/* Lets go of all pixels and features. */
void ink_board_forget (InkBoard *board);

/* The scan that the run's image was made from, as it was then. */
InkSource *ink_board_read_scan (InkRun *run, GError **error);

/* Adds the drawings of @stack to @image, and returns the top group. All are drawn before the first is put in. */
GimpLayer *ink_board_put_stack (GimpImage *image, const GArray *stack, GError **error);
