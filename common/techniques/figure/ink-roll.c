#include "techniques/figure/ink-roll.h"

/* In units: a point is as good as any once it is this far from its part's edge, and needs at least so much:
 * a sliver of a structure is taken for the outline of the one before it. */
#define DEEP_ENOUGH 24
#define LEAST_DEPTH 1.2f
#define LEAST_DEPTH_IN_SCAN 3.5f

/* What a leader as long as the picture is high counts against a point that is deep enough. */
#define LENGTH_WEIGHT 1.7f

/* A floor or a wall takes up this share of the picture's border. */
#define BACKDROP 0.2f

typedef struct
{
  InkItem     item;
  const char *name; /* That of its first part. */
  gboolean    differ;
  float       merit;
  guint       on_border;
} Kind;

typedef struct
{
  const InkFrame *frame;
  GHashTable     *wholes, *names; /* By ID. */
  GHashTable     *kinds;          /* By the likeness, or else by the name or the ID. */
  GHashTable     *parts;          /* Their kinds, by their IDs. */
} Work;

static void
read_table (const Work *work)
{
  const GArray *table = work->frame->scene->objects;

  for (guint i = 0; table && i < table->len; i++)
    {
      const InkObject *object = &g_array_index (table, InkObject, i);

      if (object->whole)
        g_hash_table_insert (work->wholes, GUINT_TO_POINTER (object->id), GUINT_TO_POINTER (object->whole));
      if (! object->is_material && *object->name)
        g_hash_table_insert (work->names, GUINT_TO_POINTER (object->id), object->name);
    }
}

static void
enroll (const Work *work, guint id, guint likeness)
{
  const char *name = g_hash_table_lookup (work->names, GUINT_TO_POINTER (id));
  char       *key  = likeness ? g_strdup_printf ("like %u", likeness)
                     : name   ? g_strconcat ("named ", name, NULL)
                              : g_strdup_printf ("%u", id);
  Kind       *kind = g_hash_table_lookup (work->kinds, key);

  if (kind)
    g_free (key);
  else
    g_hash_table_insert (work->kinds, key,
                         kind = g_memdup2 (&(Kind) { { id }, name, .merit = -G_MAXFLOAT }, sizeof (Kind)));
  kind->differ |= g_strcmp0 (kind->name, name) != 0;
  kind->item.id = MIN (kind->item.id, id);
  kind->item.count++;
  g_hash_table_insert (work->parts, GUINT_TO_POINTER (id), kind);
}

/* Returns the view that is called out. */
static InkRect
read_notes (const Work *work)
{
  const InkScene *scene = work->frame->scene;
  InkRect         main  = { 0, 0, scene->width, scene->height };

  for (guint i = 0; scene->notes && i < scene->notes->len; i++)
    {
      const InkNote *note = ink_note (scene->notes, i);

      if (note->kind == INK_NOTE_PART)
        enroll (work, note->id, note->value);
      else if (note->kind == INK_NOTE_MAIN)
        main = ink_rect_intersect (main,
                                   (InkRect) { ink_min (note->from.x, note->to.x), ink_min (note->from.y, note->to.y),
                                               fabsf (note->to.x - note->from.x), fabsf (note->to.y - note->from.y) });
    }
  return main;
}

/* The part under each pixel of @main. Where a mesh has listed its parts, its ground is none of them. */
static InkPlane *
map_parts (const Work *work, InkRect main)
{
  const InkScene *scene  = work->frame->scene;
  const InkPlane *ids    = ink_features_objects (work->frame->features, work->frame->job);
  const gboolean  listed = g_hash_table_size (work->parts) > 0;
  InkPlane       *parts  = ink_plane_new (scene->width, scene->height, 1);
  guint           last = 0, part = 0;

  for (int y = main.y; y < main.y + main.height; y++)
    for (int x = main.x; x < main.x + main.width; x++)
      {
        const guint id = *ink_plane_at (scene->depth.nearness, x, y) > 0 ? (guint) *ink_plane_at (ids, x, y) : 0;

        if (id != last)
          {
            const guint whole = GPOINTER_TO_UINT (g_hash_table_lookup (work->wholes, GUINT_TO_POINTER (id)));

            part = whole ? whole : id;

            const gboolean is_new = part && ! g_hash_table_contains (work->parts, GUINT_TO_POINTER (part));

            if (is_new && listed)
              part = 0;
            else if (is_new)
              enroll (work, part, 0);
          }
        last                        = id;
        *ink_plane_at (parts, x, y) = part;
        if (part && (x == 0 || y == 0 || x == scene->width - 1 || y == scene->height - 1))
          ((Kind *) g_hash_table_lookup (work->parts, GUINT_TO_POINTER (part)))->on_border += ! listed;
      }
  return parts;
}

/* NULL for the background and for a backdrop. */
static Kind *
kind_at (const Work *work, const InkPlane *parts, int x, int y)
{
  Kind *kind = *ink_plane_at (parts, x, y) > 0
                   ? g_hash_table_lookup (work->parts, GUINT_TO_POINTER ((guint) *ink_plane_at (parts, x, y)))
                   : NULL;

  return kind && kind->on_border < BACKDROP * 2 * (parts->width + parts->height) ? kind : NULL;
}

static void
add_to_hull (InkRoll *roll, InkVec at)
{
  for (int side = 0; side < INK_HULL_SIDES; side++)
    roll->hull[side] = ink_max (roll->hull[side], ink_vec_dot (ink_hull_way (side), at));
}

/* All of a scan is its subject, and not only its structures. So are a mesh's ghosts. */
static void
find_hull (InkRoll *roll, const Work *work, const InkPlane *parts, InkRect main)
{
  const InkScene *scene = work->frame->scene;

  for (int side = 0; side < INK_HULL_SIDES; side++)
    roll->hull[side] = -G_MAXFLOAT;
  for (guint i = 0; scene->notes && i < scene->notes->len; i++)
    {
      const InkNote *note = ink_note (scene->notes, i);

      if (note->kind == INK_NOTE_GHOST && note->value && ink_rect_holds (main, (int) note->to.x, (int) note->to.y))
        add_to_hull (roll, note->to);
    }
  for (int y = 0; y < parts->height; y++)
    for (int end = 0; end < 2; end++)
      for (int x = end ? parts->width - 1 : 0; x >= 0 && x < parts->width; x += end ? -1 : 1)
        if (scene->volume ? *ink_plane_at (scene->depth.nearness, x, y) > 0 : kind_at (work, parts, x, y) != NULL)
          {
            add_to_hull (roll, (InkVec) { x + 0.5f, y + 0.5f });
            break;
          }
}

static InkPlane *
measure_depths (const InkPlane *parts, const InkJob *job)
{
  InkPlane *depths = ink_plane_new (parts->width, parts->height, 1);

  INK_PARALLEL_FOR (job, y, parts->height)
    for (int x = 0; x < parts->width; x++)
      for (int k = 0; k < 4; k++)
        if (! ink_rect_holds ((InkRect) { 1, 1, parts->width - 2, parts->height - 2 }, x, y) ||
            *ink_plane_at (parts, x + (k == 0) - (k == 1), y + (k == 2) - (k == 3)) != *ink_plane_at (parts, x, y))
          *ink_plane_at (depths, x, y) = 1;
  ink_plane_distance (depths, job);
  return depths;
}

static void
find_points (const InkRoll *roll, const Work *work, const InkPlane *parts, gboolean sideways)
{
  const InkFrame      *frame  = work->frame;
  g_autoptr (InkPlane) depths = measure_depths (parts, frame->job);
  InkVec               ways[INK_HULL_SIDES];

  for (int side = 0; side < INK_HULL_SIDES; side++)
    ways[side] = ink_hull_way (side);
  for (int y = 0; y < parts->height; y++)
    for (int x = 0; x < parts->width; x++)
      {
        const InkVec at    = { x + 0.5f, y + 0.5f };
        const float  depth = (*ink_plane_at (depths, x, y) + 0.5f) / frame->unit;
        Kind        *kind  = kind_at (work, parts, x, y);
        float        way   = G_MAXFLOAT;

        if (! kind || (frame->cover && *ink_plane_at (frame->cover->chosen, x, y) == 0))
          continue;
        kind->item.area++;
        if (depth < (frame->scene->volume ? LEAST_DEPTH_IN_SCAN : LEAST_DEPTH) ||
            sqrtf (ink_min (depth / DEEP_ENOUGH, 1)) < kind->merit)
          continue;
        for (int side = 0; side < INK_HULL_SIDES; side += sideways ? INK_HULL_SIDES / 2 : 2)
          way = ink_min (way, roll->hull[side] - ink_vec_dot (ways[side], at));

        const float merit =
            sqrtf (ink_min (depth / DEEP_ENOUGH, 1)) - LENGTH_WEIGHT * way / MIN (parts->width, parts->height);

        if (merit > kind->merit)
          {
            kind->merit      = merit;
            kind->item.point = at;
          }
      }
}

/* A name is shown on one line. */
static char *
name_of (const Work *work, const Kind *kind)
{
  g_autofree char *name = ! kind->name   ? g_strdup ("")
                          : kind->differ ? ink_object_stem (kind->name)
                                         : g_strdup (kind->name);

  for (char *letter = name; *letter; letter++)
    *letter = g_ascii_iscntrl (*letter) || *letter == '_' ? ' ' : *letter;
  if (*g_strstrip (name) && ! (work->frame->scene->volume && ! name[strspn (name, "0123456789")]))
    return g_steal_pointer (&name);
  return g_strdup_printf (work->frame->scene->volume ? _ ("Label %u") : _ ("Part %u"), kind->item.id);
}

static void
clear_item (gpointer item)
{
  g_free (((InkItem *) item)->name);
}

static int
by_id (gconstpointer a, gconstpointer b)
{
  return ((const InkItem *) a)->id < ((const InkItem *) b)->id ? -1 : 1;
}

InkRoll
ink_roll_call (const InkFrame *frame, gboolean sideways)
{
  g_autoptr (GHashTable) wholes = g_hash_table_new (NULL, NULL), names = g_hash_table_new (NULL, NULL),
                         kinds   = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                         by_part = g_hash_table_new (NULL, NULL);
  const Work     work            = { frame, wholes, names, kinds, by_part };
  InkRoll        roll            = { g_array_new (FALSE, FALSE, sizeof (InkItem)) };
  GHashTableIter each;
  Kind          *kind;

  read_table (&work);

  const InkRect        main  = read_notes (&work);
  g_autoptr (InkPlane) parts = map_parts (&work, main);

  find_hull (&roll, &work, parts, main);
  find_points (&roll, &work, parts, sideways);
  g_array_set_clear_func (roll.items, clear_item);
  for (g_hash_table_iter_init (&each, kinds); g_hash_table_iter_next (&each, NULL, (gpointer *) &kind);)
    if (kind->merit > -G_MAXFLOAT)
      {

        kind->item.name = name_of (&work, kind);
        g_array_append_val (roll.items, kind->item);
      }
  g_array_sort (roll.items, by_id);
  return roll;
}

static int
larger_first (gconstpointer a, gconstpointer b)
{
  return (((const InkItem *) a)->area < ((const InkItem *) b)->area) -
         (((const InkItem *) a)->area > ((const InkItem *) b)->area);
}

void
ink_roll_shorten (InkRoll *roll, guint most)
{
  g_array_sort (roll->items, larger_first);
  g_array_set_size (roll->items, MIN (roll->items->len, most));
  g_array_sort (roll->items, by_id);
}
