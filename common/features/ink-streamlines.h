/* Evenly spaced lines along a field of directions, after Jobard and Lefer, "Creating Evenly-Spaced Streamlines of
 * Arbitrary Density" (1997). They stop at edges. */
#pragma once

#include "drawing/ink-marks.h"
#include "features/ink-directions.h"

typedef struct
{
  const InkRelief *relief;
  const InkPlane  *directions;
  const InkPlane  *need; /* On the grid. Lines run only where it is above @least. */
  float            least;
  float            spacing; /* In the scene's pixels. */
  guint32          seed;

  /* In a shot that is tracked, last frame's lines are drawn first. Else NULL. */
  const InkScene *scene;
  InkPurpose      purpose;
} InkFlow;

/* What is known at each point of a line. */
typedef struct
{
  float gap; /* The mean one to the neighboring lines. If they are nested, the pitch of the coarsest lattice that holds
                it. */
  float need;

  /* In a shot: where it lies in its line's noise, whichever part of the line is in sight. */
  float along;
  float octave; /* The logarithm of the pixels in a unit of that. */
  float fade;
} InkFlowNote;

typedef struct
{
  InkMarks *lines;   /* Center lines. */
  GArray   *notes;   /* InkFlowNote */
  GArray   *numbers; /* An int for each line: that of its neighbor, plus or minus one. NULL if they are nested. */
  gboolean  in_shot, nested;
} InkStreamlines;

/* Clear the result with ink_streamlines_clear(). With a scene, it also leaves this frame's anchors in the shot. */
InkStreamlines ink_streamlines_trace (const InkFlow *flow, const InkJob *job);
void           ink_streamlines_clear (InkStreamlines *streamlines);
