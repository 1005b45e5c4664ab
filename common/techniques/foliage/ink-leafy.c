#include "techniques/foliage/ink-leafy.h"

#include "base/ink-gather.h"
#include "techniques/foliage/ink-botany.h"
#include "techniques/foliage/ink-puffs.h"

/* Roughness is judged as in a picture of this many lines, and of half as many for larger leaves. */
#define LINES 540.0f
#define JUMP 0.004f
#define MOST_LISTED 40

/* In units: the cells in which railings are looked for, and the blur of that. What is not green and runs on over this
 * share is no plant. */
#define RAIL_CELL 6
#define RAIL_BLUR 20
#define RAILING 0.4f

/* Nor is what lies more than so many units from a place that it covers by this share; or by the next, if it has a color
 * other than green. */
#define SPRAYS 150
#define DENSE 0.5f
#define VERY_DENSE 0.85f

/* On a mesh with so many leaves, a light color whose channels are this close says nothing against a plant. */
#define MANY_LEAVES 200
#define UNPAINTED 0.1f
#define DARKEST_UNPAINTED 0.4f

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
  guint pixels, leafy, steps; /* The last are those within the object itself. */
  guint leaves;               /* In its mesh. */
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

  /* A mesh may give each leaf an ID of its own. */
  if (tally->leaves == 1 && tally->pixels < ink_square (lines / 15))
    return TRUE;
  return tally->leaves ? (looks_leafy && tally->leafy > 0.4f * tally->pixels) || tally->leafy > 0.9f * tally->pixels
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
    tally_of (tallies, g_array_index (scene->leaves, InkLeaf, i).id)->leaves++;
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

/* Rails, bars and grass on open ground are rough too. */
static void
take_out_rails (const InkFrame *frame, InkPlane *leafy)
{
  const InkScene      *scene = frame->scene;
  const int            step  = MAX (2, (int) (RAIL_CELL * frame->unit));
  g_autoptr (InkPlane) votes = ink_plane_new (scene->width / step + 1, scene->height / step + 1, 4);

  INK_PARALLEL_FOR (frame->job, row, votes->height)
    for (int column = 0; column < votes->width; column++)
      {
        const InkVec at = { (column + 0.5f) * step, (row + 0.5f) * step };

        if (*ink_plane_under (leafy, at) == 0)
          continue;

        const InkRgb   color = ink_botany_color (scene, at);
        const gboolean green = ink_botany_is_green (color) || (scene->leaves && scene->leaves->len > MANY_LEAVES &&
                                                               ink_rgb_max (color) - ink_rgb_min (color) < UNPAINTED &&
                                                               ink_rgb_min (color) > DARKEST_UNPAINTED);

        *(InkRgb *) ink_plane_at (votes, column, row) =
            (InkRgb) { green ? -RAILING : ink_botany_runs_on (scene, at, frame->unit), 1, green || ! scene->color };
      }
  ink_plane_blur (votes, RAIL_BLUR * frame->unit / step, frame->job);
  g_autoptr (InkPlane) cores = ink_plane_new (votes->width, votes->height, 1);

  for (gsize i = 0; i < ink_plane_pixels (cores); i++)
    {
      const float *vote = votes->data + 4 * i;

      cores->data[i] = vote[0] < RAILING * vote[1] && vote[1] > (2 * vote[2] > vote[1] ? DENSE : VERY_DENSE);
    }
  ink_plane_distance (cores, frame->job);
  INK_PARALLEL_FOR (frame->job, y, leafy->height)
    for (int x = 0; x < leafy->width; x++)
      {
        const float *vote = ink_plane_at (votes, x / step, y / step);

        if (vote[0] > RAILING * vote[1] || *ink_plane_at (cores, x / step, y / step) * step > SPRAYS * frame->unit)
          *ink_plane_at (leafy, x, y) = 0;
      }
}

static void
ask_names (const InkFrame *frame, InkPlane *leafy)
{
  g_autoptr (InkBotany) botany = ink_botany_new (frame->scene);

  INK_PARALLEL_FOR (frame->job, y, ink_botany_has_names (botany) ? leafy->height : 0)
    for (int x = 0; x < leafy->width; x++)
      {
        const InkNamed part = *ink_plane_at (frame->scene->depth.nearness, x, y) > 0
                                  ? ink_botany_naming (botany, x, y).part
                                  : INK_NAMED_NOTHING;

        if (part)
          *ink_plane_at (leafy, x, y) = part == INK_NAMED_LEAVES;
      }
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
  if (by_mask)
    return;
  if (scene->leaves)
    add_real_leaves (scene, leafy, frame->job);
  if (scene->has_ids)
    ask_ids (scene, leafy, frame->job);

  take_out_rails (frame, leafy);
  if (scene->color || scene->albedo)
    ink_puffs_find (scene, leafy, frame->unit, frame->job);
  ask_names (frame, leafy);
}

InkPlane *
ink_leafy_guess (const InkFrame *frame)
{
  InkPlane *leafy = ink_plane_new (frame->scene->width, frame->scene->height, 1);

  choose_by_place (frame, FALSE, leafy);
  return leafy;
}

InkPlane *
ink_leafy_find (const InkFrame *frame, GError **error)
{
  const InkFoliageParams   *params = frame->params;
  g_autoptr (InkPlane)      leafy  = ink_plane_new (frame->scene->width, frame->scene->height, 1);
  g_autoptr (InkObjectList) named  = ink_object_list_parse ("foliage-ids", params->ids, frame->scene->objects, error);
  const InkObjectList      *list   = named && ! ink_object_list_is_empty (named) ? named : NULL;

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
  for (gsize i = 0; frame->cover && i < ink_plane_pixels (leafy); i++)
    leafy->data[i] *= frame->cover->chosen->data[i];
  return g_steal_pointer (&leafy);
}
