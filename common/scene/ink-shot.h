/* What the frames of an animation share. Each frame's source points to it. */
#pragma once

#include "base/ink-math.h"

/* A point of a surface, on which a mark hangs. */
typedef struct
{
  InkVec  at;
  guint32 id;
  float   fade; /* 0..1 */

  /* By which it is found again. */
  guint32 object;
  float   key[3];

  /* For the mark's own use. */
  gboolean leaving;
  int      number;
  float    phase;
  InkVec   heading;
  struct
  {
    InkVec at, heading;
    float  phase;
  } start; /* Of a line: where it was traced from. */
} InkAnchor;

/* Each use of anchors has a list of its own. */
typedef enum
{
  INK_FOR_HATCHING, /* And one more for each further family. */
  INK_FOR_BARK = 3,
  INK_FOR_DOTS,
  INK_FOR_PRIMITIVES,
  INK_FOR_GRASS,
  INK_FOR_HIGHLIGHTS,
  INK_FOR_SCRIBBLE, /* And one more for each further coat. */
  INK_N_PURPOSES = INK_FOR_SCRIBBLE + 9
} InkPurpose;

typedef struct
{
  gboolean tracked;  /* Anchors are carried on from the last frame. Else they follow from the passes alone. */
  gboolean learning; /* See ink_shot_settle(). */
  GArray  *before[INK_N_PURPOSES], *after[INK_N_PURPOSES]; /* InkAnchor; any may be NULL. */

  /* Private. */
  GHashTable *values;
  GMutex      lock;
} InkShot;

InkShot *ink_shot_new (void);
void     ink_shot_free (InkShot *shot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkShot, ink_shot_free)

/* Makes an automatic choice once for the shot: while it is learning, the first @value that is offered for @what and
 * @object is kept, and from then on that is returned. Otherwise, and if @shot is NULL, @value is. */
float ink_shot_settle (InkShot *shot, const char *what, guint32 object, float value);

/* Takes over this frame's anchors. */
void ink_shot_keep (InkShot *shot, InkPurpose purpose, GArray *anchors);

/* Goes on to the next frame; or back to before the first. */
void ink_shot_advance (InkShot *shot);
void ink_shot_rewind (InkShot *shot);

/* How much a tracked mark fades in or out in one frame. */
#define INK_FADE_STEP 0.34f
