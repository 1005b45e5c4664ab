/* What a view of a mesh has to tell beside its passes, for a figure. The list is a GArray of InkNote. */
#pragma once

#include "scene/ink-attached-list.h"

/* Their numbers are stored. */
typedef enum
{
  INK_NOTE_PART,   /* The part @id is there. All that are alike have one @value. */
  INK_NOTE_MAIN,   /* Of several views, callouts point into that between these corners. */
  INK_NOTE_GHOST,  /* A step along an edge of a ghosted part. The @value is 1 on its silhouette. */
  INK_NOTE_TRAIL,  /* What is seen of the way that a part has come, or of an axis. */
  INK_NOTE_SYMBOL, /* A step along the symbol that tells the first angle from the third. */
} InkNoteKind;

typedef struct
{
  guint32 kind, id, value;
  InkVec  from, to;
} InkNote;

GArray *ink_notes_new (void);

static inline const InkNote *
ink_note (const GArray *notes, guint index)
{
  return &g_array_index (notes, InkNote, index);
}

/* As for ink_exact_store() and ink_exact_load(). */
GBytes *ink_notes_store (const GArray *notes, const InkPlane *depth);
GArray *ink_notes_load (GBytes *bytes, InkDepthMark mark);
