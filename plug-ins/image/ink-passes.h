/* Which of an image's layers serves as which pass, and the source made of them. */
#pragma once

#include <libgimp/gimp.h>

#include "sources/ink-source.h"

typedef struct
{
  GimpImage    *image;
  guint         roles; /* INK_ROLE_BIT() of those that are wanted. */
  guint         spare; /* Of those, the ones that depth makes unnecessary. */
  GimpDrawable *chosen[INK_N_ROLES];
  guint         declined;   /* Roles that the user wants left empty. */
  gboolean      whole;      /* The source is not to be limited to the selection. */
  GPtrArray    *candidates; /* GimpLayer, from the top: all but those of Inkpass's own drawings. */

  /* Private. */
  GHashTable   *known;
  InkPlane     *area;
  InkSource    *source;
  GimpDrawable *in_source[INK_N_ROLES];
} InkPasses;

InkPasses *ink_passes_new (GimpImage *image, guint roles, guint spare);
void       ink_passes_free (InkPasses *passes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkPasses, ink_passes_free)

/* Finds a layer for each wanted role that has none, by its tag, its name or its content. @selected, which may be NULL,
 * is the color unless it is plainly another pass. */
void ink_passes_complete (InkPasses *passes, GimpDrawable *selected);

/* While nothing is selected, the source is limited to @area, which may be NULL, as if that were. */
void ink_passes_limit (InkPasses *passes, const InkPlane *area);

/* Reads the chosen layers. It belongs to @passes, and is the same source for as long as the choice is. */
const InkSource *ink_passes_source (InkPasses *passes, GError **error);

/* The same for the last time: the caller gets the reference, and @passes lets go of all pixels. The source may be yet
 * to be completed, so it must be decoded on the main thread, while @passes lasts. */
InkSource *ink_passes_take_source (InkPasses *passes, GError **error);

/* Fails if the image has been closed, or a chosen layer removed, since @passes was made. */
gboolean ink_passes_check (const InkPasses *passes, GError **error);

/* Stores the choice in a record, and takes up a stored one for the roles that have no layer yet. A record that has been
 * @copied may hold the tattoos of another image. */
void ink_passes_store (const InkPasses *passes, GKeyFile *record);
void ink_passes_restore (InkPasses *passes, GKeyFile *record, gboolean copied);
