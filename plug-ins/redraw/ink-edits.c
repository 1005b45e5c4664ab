#include "redraw/ink-edits.h"

#include "drawing/ink-raster.h"
#include "image/ink-appearance.h"
#include "image/ink-flatten.h"
#include "image/ink-lettering.h"
#include "image/ink-parasites.h"
#include "redraw/ink-plan.h"

/* A part of the drawing, words, a picture, or a part with paint over it. */
typedef struct
{
  const char *part, *name; /* Interned. The first may be NULL. */
  GdkPixbuf  *picture;
  InkPlane   *mask, *kept; /* Its masks, and those with what the eraser has left of the part. Either may be NULL. */
  float       faded;
  GArray     *words;
} Entry;

struct _InkEdits
{
  const char *name;
  float       faded;
  GArray     *entries; /* From the bottom up. */
  GPtrArray  *known;   /* The labels of all parts that the group has had. */
};

typedef struct
{
  InkEdits *edits;
  GArray   *parts;
  GKeyFile *stored, *record;
  gboolean  preview;
} Reading;

static const char *
name_of (GimpItem *item)
{
  g_autofree char *name = gimp_item_get_name (item);

  return g_intern_string (name);
}

static float
faded_of (GimpItem *layer)
{
  return 1 - (float) gimp_layer_get_opacity (GIMP_LAYER (layer)) / 100;
}

/* Takes over @taken. Either may be NULL for all. */
static InkPlane *
multiply (InkPlane *taken, const InkPlane *other)
{
  for (gsize i = 0; taken && other && i < ink_plane_pixels (taken); i++)
    taken->data[i] *= other->data[i];
  return taken ? taken : ink_plane_ref (other);
}

static const char *
part_of (const Reading *reading, GimpItem *layer)
{
  for (guint i = 0; i < reading->parts->len; i++)
    if (GIMP_ITEM (g_array_index (reading->parts, InkPart, i).layer) == layer)
      return g_intern_string (g_array_index (reading->parts, InkPart, i).label);
  return NULL;
}

static Entry
read_layer (const Reading *reading, GimpItem *layer, const InkPlane *mask)
{
  const char         *part    = part_of (reading, layer);
  g_auto (InkRetouch) retouch = { NULL };
  const gboolean      plain   = part &&
                         ink_plan_find_retouch (GIMP_LAYER (layer), reading->stored, reading->record, &retouch) &&
                         ! ink_appearance_has_filters (GIMP_DRAWABLE (layer));

  if (! plain && ! (part && reading->preview))
    {
      g_autoptr (GPtrArray) alone = g_ptr_array_new_from_array ((gpointer[]) { layer }, 1, NULL, NULL, NULL);

      return (Entry) { NULL, name_of (layer), ink_flatten (gimp_item_get_image (layer), alone), ink_plane_ref (mask) };
    }

  InkPlane *own = multiply (ink_flatten_mask (GIMP_LAYER (layer)), mask);

  return (Entry) { part,
                   name_of (layer),
                   retouch.paint ? ink_raster_wrap (g_steal_pointer (&retouch.paint->data), retouch.paint->rect) : NULL,
                   own,
                   multiply (retouch.kept ? ink_bitmap_to_plane (retouch.kept) : NULL, own),
                   faded_of (layer) };
}

/* Text layers that follow each other are one entry. */
static gboolean
read_text (const Reading *reading, GimpItem *layer, float faded)
{
  GArray            *entries = reading->edits->entries;
  const Entry       *last    = entries->len ? &g_array_index (entries, Entry, entries->len - 1) : NULL;
  const gboolean     joins   = last && last->words && last->faded == faded;
  g_autoptr (GArray) words   = joins ? g_array_ref (last->words) : ink_words_new ();

  if (! gimp_item_is_text_layer (layer) || ink_appearance_has_filters (GIMP_DRAWABLE (layer)) ||
      ! ink_lettering_read (layer, words))
    return FALSE;
  if (! joins)
    g_array_append_val (entries, ((Entry) { .faded = faded, .words = g_steal_pointer (&words) }));
  return TRUE;
}

/* @mask is that of the groups around @group, and @faded theirs within the drawing. */
static void
read_group (const Reading *reading, GimpItem *group, const InkPlane *mask, float faded)
{
  g_autoptr (GPtrArray) layers = ink_flatten_visible (NULL, group);
  g_autoptr (InkPlane)  own    = multiply (ink_flatten_mask (GIMP_LAYER (group)), mask);

  for (guint i = 0; i < layers->len; i++)
    {
      GimpItem *layer = layers->pdata[i];

      /* A preview shows the new words in place of the old. */
      if ((reading->preview && ink_lettering_is_group (layer)) ||
          (! own && read_text (reading, layer, 1 - (1 - faded) * (1 - faded_of (layer)))))
        continue;
      if (gimp_item_is_group (layer) && ! ink_parasite_exists (layer, INK_PARASITE_DRAWING) &&
          (reading->preview || ! ink_appearance_has_filters (GIMP_DRAWABLE (layer))))
        {
          read_group (reading, layer, own, 1 - (1 - faded) * (1 - faded_of (layer)));
          continue;
        }

      Entry entry = read_layer (reading, layer, own);

      entry.faded = 1 - (1 - faded) * (1 - entry.faded);
      g_array_append_val (reading->edits->entries, entry);
    }
}

static void
clear_entry (gpointer data)
{
  Entry *entry = data;

  g_clear_object (&entry->picture);
  g_clear_pointer (&entry->words, g_array_unref);
  ink_plane_unref (entry->mask);
  ink_plane_unref (entry->kept);
}

InkEdits *
ink_edits_read (GimpItem *group, GKeyFile *record, gboolean preview)
{
  g_autoptr (GKeyFile) stored = ink_parasite_read (group, INK_PARASITE_DRAWING, NULL);
  g_autoptr (GArray)   parts  = ink_parts_find (group, stored);
  InkEdits            *edits  = g_atomic_rc_box_new (InkEdits);

  *edits =
      (InkEdits) { name_of (group), faded_of (group), g_array_new (FALSE, FALSE, sizeof (Entry)), g_ptr_array_new () };
  g_array_set_clear_func (edits->entries, clear_entry);
  for (guint i = 0; i < parts->len; i++)
    g_ptr_array_add (edits->known, (gpointer) g_intern_string (g_array_index (parts, InkPart, i).label));
  if (! preview)
    g_ptr_array_add (edits->known, (gpointer) INK_WORDS_LABEL);
  read_group (&(Reading) { edits, parts, stored, record, preview }, group, NULL, 0);
  return edits;
}

static void
clear (gpointer edits)
{
  g_array_unref (((InkEdits *) edits)->entries);
  g_ptr_array_unref (((InkEdits *) edits)->known);
}

void
ink_edits_unref (InkEdits *edits)
{
  if (edits)
    g_atomic_rc_box_release_full (edits, clear);
}

/* Adds the parts from @next up to @end that the group has not had, and moves @next on. */
static void
add_new_parts (const InkEdits *edits, const InkDrawing *drawing, guint *next, guint end, InkDrawing *edited)
{
  for (; *next < end; ++*next)
    if (! g_ptr_array_find_with_equal_func (edits->known, ink_drawing_layer (drawing, *next)->label, g_str_equal, NULL))
      ink_drawing_add_layer (edited, ink_drawing_layer (drawing, *next));
}

void
ink_edits_apply (const InkEdits *edits, const InkDrawing *drawing, InkDrawing *stack)
{
  g_autoptr (InkDrawing) edited = ink_drawing_new_like (drawing, drawing->selection);
  guint                  next   = 0;

  for (guint i = 0; i < edits->entries->len; i++)
    {
      const Entry *entry = &g_array_index (edits->entries, Entry, i);
      const int    index = entry->part ? ink_drawing_find (drawing, entry->part) : -1;

      if (index >= 0)
        {
          InkLayer layer = *ink_drawing_layer (drawing, index);

          add_new_parts (edits, drawing, &next, index, edited);
          layer.veil  = entry->kept;
          layer.faded = entry->faded;
          ink_drawing_add_layer (edited, &layer);
        }
      if (entry->words)
        ink_drawing_add_layer (
            edited, &(InkLayer) { INK_WORDS_LABEL, .spills = TRUE, .words = entry->words, .faded = entry->faded });
      if (entry->picture)

        ink_drawing_add_layer (
            edited, &(InkLayer) { entry->name, .picture = entry->picture, .veil = entry->mask, .faded = entry->faded });
    }
  add_new_parts (edits, drawing, &next, drawing->layers->len, edited);
  ink_drawing_add_layer (stack, &(InkLayer) { edits->name, .group = edited, .faded = edits->faded });
}

void
ink_edits_list_pixels (const InkEdits *edits, GPtrArray *names)
{
  for (guint i = 0; i < edits->entries->len; i++)
    if (g_array_index (edits->entries, Entry, i).picture)
      g_ptr_array_add (names, g_strdup (g_array_index (edits->entries, Entry, i).name));
}
