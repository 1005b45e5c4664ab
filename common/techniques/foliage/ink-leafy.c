#include "techniques/foliage/ink-leafy.h"

#include "base/ink-gather.h"

/* Roughness is judged as in a picture of this many lines, and of half as many for larger leaves. */
#define LINES 540.0f
#define JUMP 0.004f
#define MOST_LISTED 40

static gboolean
jumps (const InkScene *scene, int x, int y, int step)
{
  const InkPlane *nearness = scene->depth.nearness;
  const float own = *ink_plane_at (nearness, x, y), least = JUMP * own + 3 * *ink_plane_at (scene->depth.doubt, x, y);
  const float across = *ink_plane_clamped (nearness, x - step, y) + *ink_plane_clamped (nearness, x + step, y);
  const float down   = *ink_plane_clamped (nearness, x, y - step) + *ink_plane_clamped (nearness, x, y + step);

  return ink_max (fabsf (across - 2 * own), fabsf (down - 2 * own)) > least;
}

/* Sets all pixels to @to that hang together with those in @stack and have a value from @low to @high. */
static void
spread (InkPlane *plane, GArray *stack, float low, float high, float to)
{
  for (guint i = 0; i < stack->len; i++)
    for (int way = 0; way < 4; way++)
      {
        const int from = g_array_index (stack, int, i);
        float    *next = ink_plane_clamped (plane, from % plane->width + (way == 0) - (way == 1),
                                            from / plane->width + (way == 2) - (way == 3));

        if (*next >= low && *next <= high)
          {
            *next = to;
            g_array_append_val (stack, (int) { (int) (next - plane->data) });
          }
      }
}

/* On a grid of @step: 1 in the regions that are fairly rough and have a wide core that is very rough. The teeth of a
 * gear or the bars of a railing are rough too, but only in a narrow band. */
static InkPlane *
find_rough (const InkScene *scene, int step, const InkJob *job)
{
  const float        fine  = MIN (scene->width, scene->height) / LINES / step;
  InkPlane          *rough = ink_plane_new (scene->width / step + 1, scene->height / step + 1, 1);
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (int));

  INK_PARALLEL_FOR (job, y, scene->height / step)
    for (int x = 0; x < scene->width / step; x++)
      *ink_plane_at (rough, x, y) = jumps (scene, x * step, y * step, step);

  g_autoptr (InkPlane) wide = ink_plane_copy (rough);

  ink_plane_blur (rough, ink_max (5 * fine, 2), job);
  ink_plane_blur (wide, ink_max (16 * fine, 6), job);
  for (int i = 0; i < (int) ink_plane_pixels (rough); i++)
    if (wide->data[i] > 0.42f)
      g_array_append_val (stack, i);
    else if (wide->data[i] < 0.13f)
      rough->data[i] = 0;
  spread (rough, stack, 0.13f, 1.5f, 2);
  for (gsize i = 0; i < ink_plane_pixels (rough); i++)
    rough->data[i] = rough->data[i] == 2;
  return rough;
}

/* The solid pixels of an inner row that touch a leafy one. @data holds the planes of leafiness and nearness. */
static void
add_shore (GArray *shore, int row, gconstpointer data)
{
  const InkPlane *const *planes = data;
  const float           *leafy = planes[0]->data, *nearness = planes[1]->data;
  const int              width = planes[0]->width;

  for (int i = (row + 1) * width; i < (row + 2) * width; i++)
    if (leafy[i] == 0 && nearness[i] > 0 && leafy[i - 1] + leafy[i + 1] + leafy[i - width] + leafy[i + width] > 0)
      g_array_append_val (shore, i);
}

/* Takes out what runs on smoothly from outside: the ground, a wall, the trunk and its boughs. */
static void
take_out_solids (const InkScene *scene, InkPlane *leafy, const InkJob *job)
{
  const float *nearness    = scene->depth.nearness->data,
              jump         = 0.4f * JUMP * LINES / ink_max (MIN (scene->width, scene->height), LINES);
  const int          width = scene->width, pixels = (int) ink_plane_pixels (leafy), steps[] = { 1, -1, width, -width };
  g_autoptr (GArray) stack = ink_gather (MAX (scene->height - 2, 0), sizeof (int), add_shore,
                                         (const InkPlane *[]) { leafy, scene->depth.nearness }, job);

  for (guint i = 0; i < stack->len; i++)
    for (int way = 0; way < 4; way++)
      {
        const int from = g_array_index (stack, int, i), to = from + steps[way], before = from - steps[way];

        if (MIN (to, before) >= 0 && MAX (to, before) < pixels && leafy->data[to] > 0 && leafy->data[before] == 0 &&
            fabsf (nearness[to] + nearness[before] - 2 * nearness[from]) <
                0.25f * jump * nearness[from] + scene->depth.doubt->data[from])
          {
            leafy->data[to] = 0;
            g_array_append_val (stack, to);
          }
      }

  /* Where a solid turns away, its last pixel or two are too steep for that. */
  for (guint round = 0, first = 0; round < 2; round++)
    for (const guint end = stack->len; first < end; first++)
      for (int way = 0; way < 4; way++)
        {
          const int from = g_array_index (stack, int, first), to = from + steps[way];

          if (to >= 0 && to < pixels && leafy->data[to] > 0 &&
              fabsf (nearness[to] - nearness[from]) < 5 * jump * nearness[from])
            {
              leafy->data[to] = 0;
              g_array_append_val (stack, to);
            }
        }
}

typedef struct
{
  guint    pixels, leafy, steps; /* The last are those within the object itself. */
  gboolean has_leaves;           /* In its mesh. */
} Tally;

static Tally *
tally_of (GHashTable *tallies, guint id)
{
  Tally *tally = g_hash_table_lookup (tallies, GUINT_TO_POINTER (id));

  if (! tally)
    g_hash_table_insert (tallies, GUINT_TO_POINTER (id), tally = g_new0 (Tally, 1));
  return tally;
}

static GHashTable *
count_objects (const InkScene *scene, const InkPlane *ids, const InkPlane *leafy)
{
  GHashTable  *tallies  = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  const float *nearness = scene->depth.nearness->data;
  Tally       *tally    = NULL;

  for (gsize i = 0; i < ink_plane_pixels (ids); i++)
    if (nearness[i] > 0)
      {
        const gboolean same = i > 0 && nearness[i - 1] > 0 && ids->data[i] == ids->data[i - 1];

        tally = same && tally ? tally : tally_of (tallies, (guint) ids->data[i]);
        tally->pixels++;
        tally->leafy += leafy->data[i] > 0;
        tally->steps += same && fabsf (nearness[i] - nearness[i - 1]) > JUMP * nearness[i];
      }
  return tallies;
}

/* Twigs are rough only against the leaves, and leaves against each other. An object that is one leaf is small. */
static gboolean
is_plant (const Tally *tally, gboolean looks_leafy, float lines)
{
  const gboolean is_rough = tally->steps * lines > 35.0f * tally->pixels || tally->pixels < ink_square (lines / 30);

  return tally->has_leaves ? looks_leafy || tally->leafy < 0.5f * tally->pixels || tally->leafy > 0.9f * tally->pixels
                           : is_rough && tally->leafy > (looks_leafy ? 0.4f : 0.85f) * tally->pixels;
}

/* A low shrub or a crown's tip may be too small or too dense to look rough, but a mesh tells where its leaves are. */
static void
add_real_leaves (const InkScene *scene, InkPlane *leafy, const InkJob *job)
{
  const int            step = MAX (1, lroundf (MIN (scene->width, scene->height) / LINES * 4));
  g_autoptr (InkPlane) near = ink_plane_new (scene->width / step + 1, scene->height / step + 1, 1);

  for (guint i = 0; i < scene->leaves->len; i++)
    {
      const InkVec at = g_array_index (scene->leaves, InkLeaf, i).at;

      for (int k = 0; k < 9; k++)
        *ink_plane_clamped (near, (int) at.x / step + k % 3 - 1, (int) at.y / step + k / 3 - 1) = 1;
    }
  INK_PARALLEL_FOR (job, y, leafy->height)
    for (int x = 0; x < leafy->width; x++)
      if (*ink_plane_at (near, x / step, y / step) > 0 && *ink_plane_at (scene->depth.nearness, x, y) > 0)
        *ink_plane_at (leafy, x, y) = 1;
  take_out_solids (scene, leafy, job);
}

static void
ask_ids (const InkScene *scene, InkPlane *leafy, const InkJob *job)
{
  g_autoptr (GHashTable) tallies = count_objects (scene, scene->ids, leafy);
  const float            lines   = MIN (scene->width, scene->height);

  for (guint i = 0; scene->leaves && i < scene->leaves->len; i++)
    tally_of (tallies, g_array_index (scene->leaves, InkLeaf, i).id)->has_leaves = TRUE;
  if (scene->leaves)
    add_real_leaves (scene, leafy, job);
  INK_PARALLEL_FOR (job, y, leafy->height)
    {
      const float *ids = ink_plane_at (scene->ids, 0, y), *nearness = ink_plane_at (scene->depth.nearness, 0, y);
      float       *row = ink_plane_at (leafy, 0, y);

      for (int x = 0, end = 0; x < leafy->width; x = end)
        {
          const Tally   *tally      = g_hash_table_lookup (tallies, GUINT_TO_POINTER ((guint) ids[x]));
          const gboolean verdicts[] = { tally && is_plant (tally, FALSE, lines),
                                        tally && is_plant (tally, TRUE, lines) };

          for (; end == x || (end < leafy->width && ids[end] == ids[x]); end++)
            row[end] = nearness[end] > 0 && verdicts[row[end] > 0];
        }
    }
}

static int
by_number (gconstpointer a, gconstpointer b)
{
  return (GPOINTER_TO_UINT (a) > GPOINTER_TO_UINT (b)) - (GPOINTER_TO_UINT (a) < GPOINTER_TO_UINT (b));
}

static char *
describe_ids (const InkScene *scene, const InkPlane *leafy)
{
  if (! scene->has_ids)
    return g_strdup (_ ("There is no ID pass."));

  g_autoptr (GHashTable) tallies = count_objects (scene, scene->ids, leafy);
  g_autoptr (GPtrArray)  ids     = g_hash_table_get_keys_as_ptr_array (tallies);
  g_autoptr (GString)    list    = g_string_new (NULL);

  g_ptr_array_sort_values (ids, by_number);
  for (guint i = 0; i < MIN (ids->len, MOST_LISTED); i++)
    g_string_append_printf (list, "%s%u", i ? ", " : "", GPOINTER_TO_UINT (ids->pdata[i]));
  return g_strdup_printf (_ ("The ID pass holds %s%s."), list->str, ids->len > MOST_LISTED ? " …" : "");
}

/* A range may have gaps, but must hold something. */
static gboolean
choose_by_ids (const InkFrame *frame, const InkObjectList *list, InkPlane *leafy, GError **error)
{
  const InkPlane        *ids     = ink_features_objects (frame->features, frame->job);
  g_autoptr (GHashTable) tallies = count_objects (frame->scene, ids, leafy);
  g_autoptr (GPtrArray)  present = g_hash_table_get_keys_as_ptr_array (tallies);

  for (guint i = 0; i < list->ranges->len; i++)
    {
      const InkIdRange range = g_array_index (list->ranges, InkIdRange, i);
      guint            k     = 0;

      while (k < present->len &&
             (GPOINTER_TO_UINT (present->pdata[k]) < range.low || GPOINTER_TO_UINT (present->pdata[k]) > range.high))
        k++;
      if (k == present->len)
        {
          g_autofree char *known = describe_ids (frame->scene, leafy);

          return ink_fail (error, INK_ERROR_SETTINGS,
                           _ ("“foliage-ids” names %u, which is not in the picture. %s Correct it, or leave it empty."),
                           (guint) range.low, known);
        }
    }
  INK_PARALLEL_FOR (frame->job, y, leafy->height)
    for (int x = 0; x < leafy->width; x++)
      *ink_plane_at (leafy, x, y) = *ink_plane_at (frame->scene->depth.nearness, x, y) > 0 &&
                                    ink_object_list_group (list, (guint) *ink_plane_at (ids, x, y));
  return TRUE;
}

static void
choose_by_place (const InkFrame *frame, gboolean by_mask, InkPlane *leafy)
{
  const InkScene      *scene = frame->scene;
  const int            step  = MAX (1, lroundf (MIN (scene->width, scene->height) / LINES));
  g_autoptr (InkPlane) rough = by_mask ? NULL : find_rough (scene, step, frame->job);

  INK_PARALLEL_FOR (frame->job, y, leafy->height)
    for (int x = 0; x < leafy->width; x++)
      *ink_plane_at (leafy, x, y) =
          *ink_plane_at (scene->depth.nearness, x, y) > 0 &&
          (rough ? *ink_plane_at (rough, x / step, y / step) : *ink_plane_at (scene->mask, x, y)) > 0.5f;
  take_out_solids (scene, leafy, frame->job);
  if (rough && scene->has_ids)
    ask_ids (scene, leafy, frame->job);
}

InkPlane *
ink_leafy_find (const InkFrame *frame, GError **error)
{
  const InkFoliageParams   *params = frame->params;
  g_autoptr (InkPlane)      leafy  = ink_plane_new (frame->scene->width, frame->scene->height, 1);
  g_autoptr (InkObjectList) named  = ink_object_list_parse ("foliage-ids", params->ids, frame->scene->objects, error);
  const InkObjectList      *list   = frame->objects                                ? frame->objects
                                     : named && ! ink_object_list_is_empty (named) ? named
                                                                                   : NULL;

  if (! named)
    return NULL;
  if (! list && params->by_mask && ! frame->scene->mask)
    {
      ink_fail (error, INK_ERROR_INPUT,
                _ ("Foliage is to be chosen by the mask, but there is none. Paint the plants white on a layer called "
                   "“mask”."));
      return NULL;
    }
  if (! list)
    choose_by_place (frame, params->by_mask, leafy);
  else if (! choose_by_ids (frame, list, leafy, error))
    return NULL;
  for (gsize i = 0; i < ink_plane_pixels (leafy); i++)
    if (leafy->data[i] > 0)
      return g_steal_pointer (&leafy);

  g_autofree char *known = describe_ids (frame->scene, leafy);

  ink_fail (error, INK_ERROR_INPUT,
            _ ("No foliage was found in this scene. %s Name the plants in “foliage-ids”, pick them in the preview, or "
               "paint them on a mask."),
            known);
  return NULL;
}
