/* What the two halves of a sequence share. */
#pragma once

#include "sequence/ink-footage.h"
#include "styles/ink-stack.h"

#define NO_FRAME (-INK_LAST_FRAME - 1)

enum
{
  METHOD_AUTO,
  METHOD_STATELESS,
  METHOD_TRACKED
};

struct _InkSequence
{
  GArray      *stack;   /* One drawing, unless the style is INK_STACK. */
  InkStyle     reader;  /* Of the stack. */
  InkSettings *drawing; /* Those of the lowest. */
  InkSettings *own, *range;
  InkFootage  *footage;
  InkEasel    *easel;
  GPtrArray   *shots; /* An InkShot for each drawing. The footage has the first. */
  GArray      *frames, *all_frames;
  int          first, last; /* Of the shot, whatever is ordered. */

  GArray     *samples;         /* Frames; none until they are chosen. */
  gboolean    shows_something; /* The source of a sample is not blank. */
  gboolean    has_drawn;       /* A sample could be drawn. */
  gboolean    has_learned;
  gboolean    is_still;
  int         next;  /* The frame that the shot's memory is ready for. */
  GHashTable *drawn; /* By the frame: the drawings of samples that are yet to be asked for. */
};

static inline InkShot *
shot_of (const struct _InkSequence *sequence, guint index)
{
  return sequence->shots->pdata[index];
}
