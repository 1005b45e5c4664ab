#include "image/ink-passes.h"

#include "base/ink-limits.h"
#include "image/ink-color-layer.h"
#include "image/ink-group.h"
#include "image/ink-parasites.h"
#include "image/ink-pixels.h"
#include "sources/passes/ink-ids.h"

#include "sources/passes/ink-recognize.h"
#include "sources/passes/ink-restore.h"

#define LAYERS "layers"
#define NAMES "names"
/* In an image with more layers than this whose names say nothing, the rest are not looked into. */
#define MOST_UNNAMED 12
#define BYTES_PER_PIXEL 16
/* Above that of any name. */
#define TAGGED_RANK 50

/* What has been learned of a layer. */
typedef struct
{
  char      *set; /* Of a layer with a tag; else NULL. */
  InkTag     tag;
  InkPixels *pixels; /* Kept from the look into it until it is used. */
  InkPlane  *color, *data;
} Known;

static void
free_known (gpointer data)
{
  Known *known = data;

  g_free (known->set);
  ink_pixels_free (known->pixels);
  ink_plane_unref (known->color);
  ink_plane_unref (known->data);
  g_free (known);
}

static Known *
known_of (InkPasses *passes, GimpDrawable *drawable)
{
  Known *known = g_hash_table_lookup (passes->known, drawable);

  if (! known)
    {
      known      = g_new0 (Known, 1);
      known->set = ink_parasite_read_tag (GIMP_ITEM (drawable), &known->tag);
      g_hash_table_insert (passes->known, drawable, known);
    }
  return known;
}

static void
gather_layers (GPtrArray *found, GimpItem **items)
{
  for (GimpItem **item = items; *item; item++)
    if (! gimp_item_is_group (*item))
      g_ptr_array_add (found, *item);
    else if (! ink_parasite_exists (*item, INK_PARASITE_DRAWING))
      gather_layers (found, gimp_item_get_children (*item));
  g_free (items);
}

InkPasses *
ink_passes_new (GimpImage *image, guint roles, guint spare)
{
  InkPasses *passes = g_new (InkPasses, 1);

  *passes = (InkPasses) { image, roles, spare, .candidates = g_ptr_array_new (),
                          .known = g_hash_table_new_full (NULL, NULL, NULL, free_known) };
  gather_layers (passes->candidates, (GimpItem **) gimp_image_get_layers (image));
  return passes;
}

void
ink_passes_free (InkPasses *passes)
{
  if (! passes)
    return;
  g_ptr_array_unref (passes->candidates);
  g_hash_table_unref (passes->known);
  ink_source_unref (passes->source);
  ink_plane_unref (passes->area);
  g_free (passes);
}

static gboolean
check_size (GimpDrawable *drawable, GError **error)
{
  g_autofree char *name = gimp_item_get_name (GIMP_ITEM (drawable));

  return ink_limits_check (name, gimp_drawable_get_width (drawable), gimp_drawable_get_height (drawable),
                           BYTES_PER_PIXEL, error);
}

/* A layer with a tag is read here only as a picture. */
static const InkPixels *
read_pixels (Known *known, GimpDrawable *drawable, GError **error)
{
  if (! known->pixels && check_size (drawable, error))
    known->pixels = known->set ? ink_pixels_read_picture (drawable) : ink_pixels_read (drawable, FALSE);
  return known->pixels;
}

static const InkPlane *
read_data (InkPasses *passes, GimpDrawable *drawable, GError **error)
{
  Known *known = known_of (passes, drawable);

  if (! known->data && known->set && check_size (drawable, error))
    known->data =
        ink_pixels_read_data (drawable, ink_role_is_ids (known->tag.role) && known->tag.encoding == INK_ID_CRYPTOMATTE);
  else if (! known->data && ! known->set && read_pixels (known, drawable, error))
    known->data = ink_pixels_as_data (known->pixels, 1);
  g_clear_pointer (&known->pixels, ink_pixels_free);
  return known->data;
}

static const InkPlane *
read_picture (InkPasses *passes, InkRole role, GError **error)
{
  GimpDrawable   *drawable = passes->chosen[role], *depth = passes->chosen[INK_ROLE_DEPTH];
  const InkPlane *surfaces = depth && role == INK_ROLE_COLOR ? read_data (passes, depth, NULL) : NULL;
  Known          *known    = known_of (passes, drawable);

  if (! known->color && read_pixels (known, drawable, error))
    known->color = role == INK_ROLE_COLOR ? ink_color_layer_read (drawable, g_steal_pointer (&known->pixels),
                                                                  known->set ? &known->tag : NULL, surfaces)
                                          : ink_pixels_to_color (g_steal_pointer (&known->pixels));
  g_clear_pointer (&known->pixels, ink_pixels_free);
  return known->color;
}

/* Pixels are read only where they can change the answer, or will be needed anyway. */
static InkRoleGuess
guess_layer (InkPasses *passes, GimpDrawable *drawable, int *unnamed)
{
  g_autofree char  *name     = gimp_item_get_name (GIMP_ITEM (drawable));
  const InkNameHint hint     = ink_names_read (name);
  const gboolean    named    = hint.rank && ! hint.terse;
  const gboolean    doubtful = (hint.tag.role == INK_ROLE_DEPTH || hint.tag.role == INK_ROLE_NORMAL) &&
                            passes->roles & INK_ROLE_BIT (hint.tag.role);

  if (known_of (passes, drawable)->set)
    return (InkRoleGuess) { known_of (passes, drawable)->tag, TAGGED_RANK };
  if (named && ! doubtful)
    return (InkRoleGuess) { hint.tag, 1 + hint.rank };

  if (gimp_item_is_text_layer (GIMP_ITEM (drawable)) || (! named && (*unnamed)++ >= MOST_UNNAMED))
    return (InkRoleGuess) { { INK_ROLE_OTHER } };

  const InkPixels     *pixels = read_pixels (known_of (passes, drawable), drawable, NULL);
  g_autoptr (InkPlane) rows =
      pixels ? ink_pixels_as_data (pixels, 1 + gimp_drawable_get_height (drawable) / 200) : NULL;

  return rows ? ink_recognize (name, rows) : (InkRoleGuess) { { INK_ROLE_OTHER } };
}

static gboolean
is_chosen (const InkPasses *passes, gconstpointer drawable)
{
  for (int role = 0; role < INK_N_ROLES; role++)
    if (passes->chosen[role] == drawable)
      return TRUE;
  return FALSE;
}

/* A flat-colored render looks like IDs, and a gray one like depth; selecting it says that it is the render. */
static gboolean
may_be_color (const InkRoleGuess *guesses, int count, int index)
{
  const InkRoleGuess *guess = &guesses[index];

  if (guess->tag.role == INK_ROLE_COLOR || guess->tag.role == INK_ROLE_ALBEDO ||
      (guess->tag.role == INK_ROLE_OTHER && guess->rank < TAGGED_RANK))
    return TRUE;
  return guess->rank <= 1 &&
         (guess->gray ? ink_recognize_pick (guesses, count, INK_ROLE_DEPTH) != index
                      : guess->tag.role == INK_ROLE_ID && ink_recognize_pick (guesses, count, INK_ROLE_COLOR) < 0);
}

static int
pick_color (const InkRoleGuess *guesses, int count, int selected)
{
  const int best = ink_recognize_pick (guesses, count, INK_ROLE_COLOR);

  if (selected >= 0 && may_be_color (guesses, count, selected))
    return selected;
  for (int i = 0; best < 0 && i < count; i++)
    if (guesses[i].rank > 0 && may_be_color (guesses, count, i))
      return i;
  return best;
}

/* Of several view layers or stereo views, the passes that go with the color come first. */
static void
favor_set (InkPasses *passes, InkRoleGuess *guesses)
{
  const char *set = passes->chosen[INK_ROLE_COLOR] ? known_of (passes, passes->chosen[INK_ROLE_COLOR])->set : NULL;

  for (guint i = 0; set && i < passes->candidates->len; i++)
    guesses[i].rank += g_strcmp0 (known_of (passes, passes->candidates->pdata[i])->set, set) == 0;
}

/* Of several ID passes, an empty one gives way. */
static int
pick_ids (InkPasses *passes, InkRoleGuess *guesses, int count)
{
  const int best = ink_recognize_pick (guesses, count, INK_ROLE_ID);

  if (best < 0)
    return best;
  guesses[best] = (InkRoleGuess) { { INK_ROLE_OTHER } };

  const InkPlane *ids = ink_recognize_pick (guesses, count, INK_ROLE_ID) < 0
                            ? NULL
                            : read_data (passes, passes->candidates->pdata[best], NULL);

  return ids && ink_ids_are_blank (ids) ? pick_ids (passes, guesses, count) : best;
}

/* An ID pass that is left over serves, if it is one of materials. */
static int
pick_materials (const InkPasses *passes, const InkRoleGuess *guesses, int count)
{
  int best = ink_recognize_pick (guesses, count, INK_ROLE_MATERIAL);

  for (int i = 0; i < count && best < 0; i++)
    {
      g_autofree char *name =
          guesses[i].tag.role == INK_ROLE_ID ? gimp_item_get_name (passes->candidates->pdata[i]) : NULL;

      best = name && ink_names_tell_of_materials (name) ? i : -1;
    }
  return best;
}

void
ink_passes_complete (InkPasses *passes, GimpDrawable *selected)
{
  const int                count   = passes->candidates->len;
  GimpDrawable           **layers  = (GimpDrawable **) passes->candidates->pdata;
  g_autofree InkRoleGuess *guesses = g_new0 (InkRoleGuess, count + 1);
  int                      unnamed = 0, selected_index = -1;

  for (int i = 0; i < count; i++)
    {
      guesses[i] = (InkRoleGuess) { { INK_ROLE_OTHER } };
      if (! is_chosen (passes, layers[i]))
        guesses[i] = guess_layer (passes, layers[i], &unnamed);
      else if (layers[i] == passes->chosen[INK_ROLE_DEPTH])
        guesses[i] = (InkRoleGuess) { { INK_ROLE_DEPTH }, G_MAXFLOAT };
      if (layers[i] == selected && ! is_chosen (passes, selected))
        selected_index = i;
    }
  /* A group may be the render. A layer that a script gives as both color and depth is a mistake to be reported. */
  if (selected && ! passes->chosen[INK_ROLE_COLOR] &&
      (gimp_item_is_group (GIMP_ITEM (selected)) || selected == passes->chosen[INK_ROLE_DEPTH]))
    passes->chosen[INK_ROLE_COLOR] = selected;

  for (int role = 0; role < INK_N_ROLES; role++)
    if (passes->roles & ~passes->declined & INK_ROLE_BIT (role) && ! passes->chosen[role])
      {
        favor_set (passes, guesses);

        const int best = role == INK_ROLE_COLOR      ? pick_color (guesses, count, selected_index)
                         : role == INK_ROLE_ID       ? pick_ids (passes, guesses, count)
                         : role == INK_ROLE_MATERIAL ? pick_materials (passes, guesses, count)
                                                     : ink_recognize_pick (guesses, count, role);

        if (best < 0)
          continue;
        passes->chosen[role] = layers[best];
        guesses[best]        = (InkRoleGuess) { { INK_ROLE_OTHER } };
      }
}

static gboolean
add_pass (InkPasses *passes, InkSource *source, InkRole role, GError **error)
{
  GimpDrawable    *drawable = passes->chosen[role];
  g_autofree char *name     = gimp_item_get_name (GIMP_ITEM (drawable));
  const Known     *known    = known_of (passes, drawable);
  const InkTag     tag      = ink_tag_as (known->set ? known->tag : ink_names_read (name).tag, role);
  int              x, y;

  if (role == INK_ROLE_DEPTH && drawable == passes->chosen[INK_ROLE_COLOR])
    return ink_fail (error, INK_ERROR_INPUT,
                     _ ("The layer “%s” is both the color and the depth. As depth, choose the gray layer that holds "
                        "the render’s Z or mist pass."),
                     name);

  const InkPlane *plane =
      ink_role_is_picture (role) ? read_picture (passes, role, error) : read_data (passes, drawable, error);

  if (! plane)
    return FALSE;
  gimp_drawable_get_offsets (drawable, &x, &y);
  ink_source_set (source, tag, name, plane, x, y);
  if (ink_role_is_ids (role))
    *(role == INK_ROLE_ID ? &source->objects : &source->materials) = ink_parasite_read_objects (GIMP_ITEM (drawable));
  return TRUE;
}

static void
restore (const InkPasses *passes, InkSource *source)
{
  const InkJob job                    = ink_pixels_job ();
  InkPlane    *originals[INK_N_ROLES] = { NULL };

  for (int role = 0; role < INK_N_ROLES; role++)
    if (source->passes[role].plane)
      originals[role] = ink_parasite_read_original (GIMP_ITEM (passes->chosen[role]));
  if (originals[INK_ROLE_DEPTH])
    {
      ink_parasite_read_mesh (GIMP_ITEM (passes->chosen[INK_ROLE_DEPTH]), ink_depth_mark (originals[INK_ROLE_DEPTH]),
                              source);
      ink_source_restore (source, originals, &job);
    }
  for (int role = 0; role < INK_N_ROLES; role++)
    ink_plane_unref (originals[role]);
}

static gboolean
add_passes (InkPasses *passes, InkSource *source, guint roles, GError **error)
{
  for (int role = 0; role < INK_N_ROLES; role++)
    {
      const guint spare = source->passes[INK_ROLE_DEPTH].plane ? passes->spare : 0;

      if (passes->chosen[role] && roles & passes->roles & ~spare & INK_ROLE_BIT (role) &&
          ! add_pass (passes, source, role, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
add_late_passes (InkSource *source, gpointer data, GError **error)
{
  InkPasses     *passes = data;
  const gboolean added  = ink_passes_check (passes, error) && add_passes (passes, source, INK_LATE_ROLES, error);

  if (added)
    source->complete = NULL;
  g_hash_table_remove_all (passes->known);
  return added;
}

/* With @lazy, the late passes are left to the decoder, if they need no restoring. */
static gboolean
fill_source (InkPasses *passes, InkSource *source, gboolean lazy, GError **error)
{
  if (! add_passes (passes, source, ~INK_LATE_ROLES, error))
    return FALSE;

  GimpItem       *layer   = GIMP_ITEM (passes->chosen[INK_ROLE_DEPTH]);
  const InkPlane *depth   = source->passes[INK_ROLE_DEPTH].plane;
  const gboolean  changed = depth && ink_parasite_is_changed (layer, depth);

  source->complete      = lazy && ! changed ? add_late_passes : NULL;
  source->complete_data = passes;
  if (! source->complete && ! add_passes (passes, source, INK_LATE_ROLES, error))
    return FALSE;
  if (changed)
    restore (passes, source);
  else if (depth)
    {
      ink_parasite_read_mesh (layer, ink_depth_mark (depth), source);
      ink_source_place_lines (source);
    }
  return TRUE;
}

static gboolean
is_unused (gpointer drawable, G_GNUC_UNUSED gpointer known, gpointer passes)
{
  return ! is_chosen (passes, drawable);
}

void
ink_passes_limit (InkPasses *passes, const InkPlane *area)
{
  if (area == passes->area)
    return;
  ink_plane_unref (passes->area);
  passes->area = ink_plane_ref (area);
  g_clear_pointer (&passes->source, ink_source_unref);
}

static const InkSource *
read_source (InkPasses *passes, gboolean lazy, GError **error)
{
  if (passes->source && memcmp (passes->in_source, passes->chosen, sizeof passes->chosen) == 0)
    return passes->source;
  if (! ink_passes_check (passes, error))
    return NULL;

  g_autoptr (InkSource) source =
      ink_source_new (gimp_image_get_width (passes->image), gimp_image_get_height (passes->image));
  g_autofree char *name = gimp_image_get_name (passes->image);

  if (! ink_limits_check (name, source->width, source->height, BYTES_PER_PIXEL, error))
    return NULL;

  double across, down;

  gimp_image_get_resolution (passes->image, &across, &down);
  source->resolution = (float) down;
  g_hash_table_foreach_remove (passes->known, is_unused, passes);
  if (! fill_source (passes, source, lazy, error))
    return NULL;
  source->selection = passes->whole ? NULL : ink_pixels_read_selection (passes->image);
  if (! source->selection && passes->area && passes->area->width == source->width &&
      passes->area->height == source->height)
    source->selection = ink_plane_ref (passes->area);

  memcpy (passes->in_source, passes->chosen, sizeof passes->chosen);
  ink_source_unref (passes->source);
  passes->source = g_steal_pointer (&source);
  return passes->source;
}

const InkSource *
ink_passes_source (InkPasses *passes, GError **error)
{
  return read_source (passes, FALSE, error);
}

InkSource *
ink_passes_take_source (InkPasses *passes, GError **error)
{
  if (! read_source (passes, TRUE, error))
    return NULL;
  g_hash_table_remove_all (passes->known);
  return g_steal_pointer (&passes->source);
}

gboolean
ink_passes_check (const InkPasses *passes, GError **error)
{
  if (! gimp_image_is_valid (passes->image))
    return ink_fail (error, INK_ERROR_INPUT, _ ("The image has been closed. Open it and run the filter again."));
  for (int role = 0; role < INK_N_ROLES; role++)
    if (passes->chosen[role] && ! gimp_item_is_valid (GIMP_ITEM (passes->chosen[role])))
      return ink_fail (error, INK_ERROR_INPUT, _ ("The layer for the %s pass has been deleted. Choose another."),
                       ink_role_choices[role].nick);
  return TRUE;
}

/* A hash, so that a name does not stay in the image once the user has changed it. */
static guint
name_hash (gpointer layer)
{
  g_autofree char *name = gimp_item_get_name (layer);

  return g_str_hash (name);
}

void
ink_passes_store (const InkPasses *passes, GKeyFile *record)
{
  for (int role = 0; role < INK_N_ROLES; role++)
    if (passes->chosen[role])
      {
        g_key_file_set_uint64 (record, LAYERS, ink_role_choices[role].nick,
                               gimp_item_get_tattoo (GIMP_ITEM (passes->chosen[role])));
        g_key_file_set_uint64 (record, NAMES, ink_role_choices[role].nick, name_hash (passes->chosen[role]));
      }
    else if (passes->declined & INK_ROLE_BIT (role))
      g_key_file_set_uint64 (record, LAYERS, ink_role_choices[role].nick, 0);
}

/* A layer keeps its tattoo when it is renamed, and its name when the image is duplicated. */
static GimpDrawable *
find_stored (const InkPasses *passes, guint tattoo, guint name, gboolean copied)
{
  GimpLayer *layer = gimp_image_get_layer_by_tattoo (passes->image, tattoo);

  if (layer && ! ink_group_around (GIMP_ITEM (layer)) && (! copied || name_hash (layer) == name))
    return GIMP_DRAWABLE (layer);
  for (guint i = 0; i < passes->candidates->len; i++)
    if (name_hash (passes->candidates->pdata[i]) == name)
      return passes->candidates->pdata[i];
  return NULL;
}

void
ink_passes_restore (InkPasses *passes, GKeyFile *record, gboolean copied)
{
  for (int role = 0; role < INK_N_ROLES; role++)
    if (! passes->chosen[role] && g_key_file_has_key (record, LAYERS, ink_role_choices[role].nick, NULL))
      {
        const guint tattoo = g_key_file_get_uint64 (record, LAYERS, ink_role_choices[role].nick, NULL);
        const guint name   = g_key_file_get_uint64 (record, NAMES, ink_role_choices[role].nick, NULL);

        if (tattoo)
          passes->chosen[role] = find_stored (passes, tattoo, name, copied);
        else
          passes->declined |= INK_ROLE_BIT (role);
      }
}
