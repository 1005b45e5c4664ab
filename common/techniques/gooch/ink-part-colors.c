#include "techniques/gooch/ink-part-colors.h"

/* Okabe and Ito's colors, which stay apart for color-blind readers, the darker ones lightened to bear shading; and a
 * gray. */
static const InkRgb palette[] = { { 0.9f, 0.62f, 0.05f }, { 0.34f, 0.71f, 0.91f }, { 0.05f, 0.66f, 0.49f },
                                  { 0.86f, 0.39f, 0.1f }, { 0.8f, 0.47f, 0.65f },  { 0.94f, 0.89f, 0.3f },
                                  { 0.1f, 0.46f, 0.76f }, { 0.68f, 0.68f, 0.7f } };

#define COLORS ((int) G_N_ELEMENTS (palette))
#define ACCENT "#e03a1e"

static int
larger_first (gconstpointer a, gconstpointer b, gpointer data)
{
  const guint *first = (guint *) data + *(const guint *) a, *second = (guint *) data + *(const guint *) b;

  return (int) (second[1] - second[0]) - (int) (first[1] - first[0]);
}

/* The color that it touches least; of those, the one that has been used least. @picks count from 1. */
static int
pick_color (const InkGrid *grid, const guint8 *picks, const guint *cells, guint count, const guint *uses)
{
  guint contacts[COLORS + 1] = { 0 };
  int   best                 = 1;

  for (guint i = 0; i < count; i++)
    for (int way = 0; way < 8; way++)
      {
        const int step   = (way & 1 ? 1 : -1) * (way & 4 ? 3 : 1);
        const int column = cells[i] % grid->width + (way & 2 ? 0 : step),
                  row    = cells[i] / grid->width + (way & 2 ? step : 0);

        if (ink_rect_holds ((InkRect) { 0, 0, grid->width, grid->height }, column, row))
          contacts[picks[row * grid->width + column]]++;
      }
  for (int color = 2; color <= COLORS; color++)
    if (contacts[color] < contacts[best] || (contacts[color] == contacts[best] && uses[color] < uses[best]))
      best = color;
  return best;
}

static void
paint (InkPlane *colors, gsize cell, InkRgb color)
{
  memcpy (colors->data + 4 * cell, (float[]) { color.r, color.g, color.b, 1 }, 4 * sizeof (float));
}

/* A floor or a wall takes up much of the picture's border. */
static gboolean
is_backdrop (const InkGrid *grid, const guint *cells, guint count)
{
  int on_border = 0;

  for (guint i = 0; i < count; i++)
    {
      const int column = cells[i] % grid->width, row = cells[i] / grid->width;

      on_border += column == 0 || row == 0 || column == grid->width - 1 || row == grid->height - 1;
    }
  return on_border > 0.4 * (grid->width + grid->height);
}

static void
color_all (InkPlane *colors, const InkScene *scene, const InkRelief *relief)
{
  const InkPatches  *patches          = relief->patches;
  g_autofree guint8 *picks            = g_new0 (guint8, ink_plane_pixels (colors));
  g_autoptr (GArray) order            = g_array_sized_new (FALSE, FALSE, sizeof (guint), patches->count);
  guint              uses[COLORS + 1] = { 0 };

  for (guint i = 0; i < patches->count; i++)
    g_array_append_val (order, i);
  g_array_sort_with_data (order, larger_first, patches->starts);
  for (guint i = 0; i < patches->count; i++)
    {
      const guint  object = g_array_index (order, guint, i);
      const guint *cells  = patches->cells + patches->starts[object],
                  count   = patches->starts[object + 1] - patches->starts[object];
      const int best =
          is_backdrop (relief->grid, cells, count) ? 0 : pick_color (relief->grid, picks, cells, count, uses);

      /* A part that the shot did not show while it learned must not change its color either. */
      const int stray = scene->shot && ! scene->shot->learning && scene->has_ids && count && best
                            ? 1 + (int) (ink_scene_object (scene, ink_grid_place_of (relief->grid, *cells)) % COLORS)
                            : best;
      const int color = (int) ink_patches_settle (scene, relief->grid, patches, object, "part color", stray);

      uses[color] += count;
      for (guint k = 0; k < count; k++)
        {
          picks[cells[k]] = color;
          if (color)
            paint (colors, cells[k], palette[color - 1]);
        }
    }
}

/* A cut face is of one piece with its part. */
static void
color_cuts (InkPlane *colors, const InkPlane *ids, const GArray *table)
{
  g_autoptr (GHashTable) wholes = g_hash_table_new (NULL, NULL), cells = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < table->len; i++)
    if (g_array_index (table, InkObject, i).kind == INK_OBJECT_CUT)
      g_hash_table_insert (wholes, GUINT_TO_POINTER (g_array_index (table, InkObject, i).id),
                           GUINT_TO_POINTER (g_array_index (table, InkObject, i).whole));
  for (int cuts = FALSE; cuts <= TRUE && g_hash_table_size (wholes); cuts++)
    for (gsize cell = 0; cell < ink_plane_pixels (ids); cell++)
      {
        gpointer id = GUINT_TO_POINTER ((guint) ids->data[cell]), whole = g_hash_table_lookup (wholes, id);
        float   *own = colors->data + 4 * cell, *first = g_hash_table_lookup (cells, whole ? whole : id);

        if (! first && (whole != NULL) == cuts)
          g_hash_table_insert (cells, whole ? whole : id, own);
        else if (whole && cuts)
          memmove (own, first, 4 * sizeof (float));
      }
}

static gboolean
color_group (InkPlane *colors, const InkPlane *ids, const GArray *table, const char *group, GError **error)
{
  static const InkParam param = { "own-colors", INK_PARAM_COLOR };
  g_auto (GStrv)        halves =
      g_regex_split_simple ("(?<!material):(.*)", group, G_REGEX_CASELESS | G_REGEX_DOTALL | G_REGEX_RAW, 0);
  g_autoptr (InkObjectList) list = NULL;
  InkRgb                    color;

  if (! *halves)
    return TRUE;
  if (! ink_param_parse (&param, halves[1] ? g_strstrip (halves[0]) : ACCENT, &color, error))
    return FALSE;
  list = ink_object_list_parse (param.name, halves[halves[1] != NULL], table, error);
  if (! list)
    return FALSE;
  for (gsize cell = 0; cell < ink_plane_pixels (ids); cell++)
    if (ink_object_list_group (list, (guint) ids->data[cell]))
      paint (colors, cell, color);
  return TRUE;
}

InkPlane *
ink_part_colors_find (const InkFrame *frame, gboolean all, const char *chosen, GError **error)
{
  const InkRelief     *relief = ink_features_relief (frame->features, frame->job);
  g_autoptr (InkPlane) colors = ink_grid_plane (relief->grid, 4);
  g_autoptr (InkPlane) ids =
      *chosen || all ? ink_grid_pick (relief->grid, ink_features_objects (frame->features, frame->job)) : NULL;
  g_auto (GStrv) groups = g_strsplit (chosen, ";", -1);

  if (all)
    color_all (colors, frame->scene, relief);
  if (all && frame->scene->objects)
    color_cuts (colors, ids, frame->scene->objects);
  for (char **group = groups; ids && *group; group++)
    if (! color_group (colors, ids, frame->scene->objects, *group, error))
      return NULL;
  return g_steal_pointer (&colors);
}
