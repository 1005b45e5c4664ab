/* Tells what a user has done to a layer from what Inkpass drew there, so that it can be laid over another drawing. */
#pragma once

#include "retouch/ink-bitmap.h"

/* The layer as it is now is @paint over the original, of which @kept is left. Either is NULL if it would do nothing. */
typedef struct
{
  InkBitmap *paint, *kept;
} InkRetouch;

/* All three have one rectangle, and so has the result. Only pixels with a share in @where are taken.
 *
 * An eraser leaves no trace on a transparent pixel, nor black paint on a black line. Such pixels are taken to have been
 * treated like the nearest that do tell, so that the retouch has no holes when the lines come to lie elsewhere. */
InkRetouch ink_retouch_find (const InkBitmap *original, const InkBitmap *now, const InkBitmap *where);
void       ink_retouch_clear (InkRetouch *retouch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkRetouch, ink_retouch_clear)

/* Whether two pixels differ by more than a trip through another precision explains. */
gboolean ink_retouch_differs (const guint8 *a, const guint8 *b);

/* Draws @fresh into @pixels by the shares in @selected, but no more strongly than the greater of @selected and
 * @covered. So a soft edge stays as it is, however often it is redrawn. All four have one rectangle. */
void ink_retouch_renew (InkBitmap *pixels, const InkBitmap *fresh, const InkBitmap *selected, const InkBitmap *covered);
