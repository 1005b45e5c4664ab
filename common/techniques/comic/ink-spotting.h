/* Decides what each pixel of a comic gets: a tone or color of its own, a shadow, or black. */
#pragma once

#include "features/ink-shapes.h"
#include "features/ink-swatches.h"
#include "techniques/comic/ink-comic-params.h"
#include "techniques/ink-technique.h"

/* In the order of their layers. */
typedef enum
{
  INK_SPOTS_OWN,     /* 1 for a light tone and 2 for a dark one; or 1 + the index of a swatch. */
  INK_SPOTS_SHADOWS, /* 1 on the subject, and 2 on the ground. */
  INK_SPOTS_BLACKS,
  INK_N_SPOTS
} InkSpotsKind;

typedef struct
{
  InkLabels   maps[INK_N_SPOTS];
  InkSwatches swatches; /* There are none unless it is in color. */
} InkSpots;

/* The frame's parameters are InkComicParams. */
InkSpots *ink_spots_find (const InkFrame *frame);
void      ink_spots_free (InkSpots *spots);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkSpots, ink_spots_free)
