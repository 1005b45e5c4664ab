#include "scene/ink-notes.h"

/* Floats are stored as their bits. */
#define TYPE "(uuuuuuu)"

GArray *
ink_notes_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (InkNote));
}

GBytes *
ink_notes_store (const GArray *notes, const InkPlane *depth)
{
  return ink_attached_list_store (TYPE, notes->data, notes->len, sizeof (InkNote), depth);
}

static gboolean
lies_in (InkVec at, InkDepthMark mark)
{
  return at.x >= -1 && at.y >= -1 && at.x <= mark.width + 1 && at.y <= mark.height + 1;
}

GArray *
ink_notes_load (GBytes *bytes, InkDepthMark mark)
{
  g_autoptr (GVariant) list  = ink_attached_list_load (TYPE, bytes, mark);
  gsize                count = 0;
  const InkNote       *all   = list ? g_variant_get_fixed_array (list, &count, sizeof (InkNote)) : NULL;
  GArray              *notes = count ? ink_notes_new () : NULL;

  for (gsize i = 0; i < count; i++)
    if (lies_in (all[i].from, mark) && lies_in (all[i].to, mark))
      g_array_append_val (notes, all[i]);
  return notes;
}
