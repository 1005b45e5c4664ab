#include "sources/passes/ink-dither.h"

/* A pixel is a speck if it is nearer than its neighbors, or farther, by so many pixels' widths. */
#define SPECK 6

/* In pixels: the cells in which specks are counted, and how far a near surface is spread to close its holes. */
#define CELL INK_DITHER_CELL
#define REACH 3

/* What has been mended may be wrong by so many times that. */
#define DOUBT 3

/* So many cells around the dither are mended too. */
#define AROUND 3

/* A veil is looked for so many cells around it, and needs so many votes. */
#define VEIL_AROUND 24
#define VEIL_VOTES 40

/* Its pixels have more strangers around them than this, on average. Its albedo is evened out over so many pixels. */
#define VEIL_STRANGERS 2
#define VEIL_COVER 0.13f /* The share of the pixels that show even a thin one. */
#define VEIL_BLUR 1.3f

/* In pixels: how far what lies behind it is looked for. */
#define VEIL_REACH 9

/* The share of specks around a cell that only chance gives. */
#define DITHERED 0.025f

/* Fewer will do for a surface that is all but clear, or as dark as this. */
#define GRILLE 0.2f

/* That share of them; and the blur by which they are counted, in cells. */
#define FEWER 0.45f
#define BLUR 3

/* If more than this share of them have no like neighbor at all, the near surface is all but clear. */
#define CLEAR 0.38f

/* How many of the eight neighbors of each pixel in a row differ from it. With a @share above 0 they must do so by more
 * than that, and all one way, as those on a steep slope do not. */
INK_HOT static void
count_strangers (const float *restrict values, int width, float share, guint8 *restrict counts)
{
  counts[0] = counts[width - 1] = 0;
  for (int x = 1; x + 1 < width; x++)
    {
      int above = 0, below = 0;

#pragma GCC unroll 9
      for (int k = 0; k < 9; k++)
        {
          const float step = values[x + (k / 3 - 1) * width + k % 3 - 1] - values[x];

          above += step > share * values[x];
          below += -step > share * values[x];
        }
      counts[x] = share > 0 ? MAX (above, below) : above + below;
    }
}

static float
speck_share (const InkScene *scene)
{
  return SPECK / scene->depth.focal;
}

static gboolean
is_black (const InkScene *scene, int x, int y)
{
  const InkRgb color = ink_scene_color (scene, x, y);

  return ink_rgb_max (color) < GRILLE && ink_rgb_max (color) - ink_rgb_min (color) < GRILLE / 5;
}

/* Whether all that differs from a pixel around it lies at one depth. Among leaves it does not; nor in a grille, but
 * that is black. */
static gboolean
has_one_backing (const InkScene *scene, int x, int y)
{
  const float own = *ink_plane_at (scene->depth.nearness, x, y), step = speck_share (scene) * own;
  float       low = G_MAXFLOAT, high = 0;

  for (int k = 0; k < 9; k++)
    {
      const float other = *ink_plane_at (scene->depth.nearness, x + k % 3 - 1, y + k / 3 - 1);

      low  = fabsf (other - own) > step ? ink_min (low, other) : low;
      high = fabsf (other - own) > step ? ink_max (high, other) : high;
    }
  return high - low <= 2 * step || is_black (scene, x, y);
}

/* A speck has at most one like neighbor, so a wire has none. For each cell: the share of specks, and of lone ones. */
static InkPlane *
count_specks (const InkScene *scene, const InkJob *job)
{
  InkPlane *shares = ink_plane_new ((scene->width + CELL - 1) / CELL, (scene->height + CELL - 1) / CELL, 2);

  /* Every other row will do. */
  INK_PARALLEL_FOR (job, row, shares->height)
    for (int y = row * CELL + 1; y < (row + 1) * CELL && y + 1 < scene->height; y += 2)
      {
        g_autofree guint8 *counts = g_new0 (guint8, 2 * (gsize) scene->width);

        count_strangers (ink_plane_at (scene->depth.nearness, 0, y), scene->width, speck_share (scene), counts);
        if (scene->ids)
          count_strangers (ink_plane_at (scene->ids, 0, y), scene->width, 0, counts + scene->width);
        for (int x = 0; x < scene->width; x++)
          for (int lone = 0; lone < MAX (counts[x], counts[x + scene->width]) - 6 && has_one_backing (scene, x, y);
               lone++)
            ink_plane_at (shares, x / CELL, row)[lone] += 2.0f / (CELL * CELL);
      }
  ink_plane_blur (shares, BLUR, job);
  return shares;
}

/* For each cell, the distance in cells to a dithered one that is @clear, or is not; or NULL if there is none. */
static InkPlane *
find_dither (const InkScene *scene, const InkPlane *shares, gboolean clear, const InkJob *job)
{
  g_autoptr (InkPlane) distances = ink_plane_new (shares->width, shares->height, 1);
  gboolean             any       = FALSE;

  for (gsize i = 0; i < ink_plane_pixels (shares); i++)
    {
      const gboolean dark = shares->data[2 * i] > 0 &&
                            is_black (scene, (int) (i % shares->width) * CELL, (int) (i / shares->width) * CELL);

      distances->data[i] = shares->data[2 * i] > (clear || dark ? FEWER : 1) * DITHERED &&
                           (shares->data[2 * i + 1] > CLEAR * shares->data[2 * i]) == clear;
      any |= distances->data[i] > 0;
    }
  if (any)
    ink_plane_distance (distances, job);
  return any ? g_steal_pointer (&distances) : NULL;
}

/* The pixel within @reach that is the nearest, for a @sign of 1, or the farthest. */
static gsize
extreme_around (const InkPlane *nearness, int x, int y, int sign, int reach)
{
  gsize best = (gsize) y * nearness->width + x;

  for (int row = MAX (y - reach, 0); row <= y + reach && row < nearness->height; row++)
    for (int column = MAX (x - reach, 0); column <= x + reach && column < nearness->width; column++)
      if (sign * (*ink_plane_at (nearness, column, row) - nearness->data[best]) > 0 &&
          ink_square (row - y) + ink_square (column - x) <= reach * (reach + 1))
        best = (gsize) row * nearness->width + column;
  return best;
}

static InkVec3
mean_normal (const InkPlane *normals, int x, int y)
{
  InkVec3 sum = { 0 };

  for (int row = y - 2; row <= y + 2; row++)
    for (int column = x - 2; column <= x + 2; column++)
      sum = ink_vec3_step (sum, ink_vec3_at (ink_plane_clamped (normals, column, row)), 1);
  return ink_vec3_length (sum) > 0 ? ink_vec3_unit (sum) : sum;
}

static void
replace (InkPlane **plane, InkPlane *better)
{
  ink_plane_unref (*plane);
  *plane = better;
}

/* Each pixel with few like neighbors takes after the farthest of the others. */
static void
clear_away (InkScene *scene, const InkPlane *distances, const InkJob *job)
{
  const InkPlane *given    = scene->depth.nearness;
  InkPlane       *nearness = ink_plane_copy (given), *ids = scene->ids ? ink_plane_copy (scene->ids) : NULL;

  INK_PARALLEL_FOR (job, row, scene->height - 2)
    {
      g_autofree guint8 *counts = g_new0 (guint8, scene->width);

      count_strangers (ink_plane_at (given, 0, row + 1), scene->width, speck_share (scene), counts);
      for (int x = 0; x < scene->width; x++)
        if (counts[x] > 4 && *ink_plane_at (distances, x / CELL, (row + 1) / CELL) <= 2 * AROUND)
          {
            const gsize from = extreme_around (given, x, row + 1, -1, 1);

            *ink_plane_at (nearness, x, row + 1) = given->data[from];
            if (ids)
              *ink_plane_at (ids, x, row + 1) = scene->ids->data[from];
          }
    }
  replace (&scene->depth.nearness, nearness);
  replace (&scene->ids, ids);
}

/* The near surface is spread, and then drawn back. */
static void
close_up (InkScene *scene, const InkPlane *distances, const InkJob *job)
{
  const InkPlane      *given    = scene->depth.nearness;
  g_autoptr (InkPlane) spread   = ink_plane_copy (given);
  InkPlane            *nearness = ink_plane_copy (given), *doubt = scene->depth.doubt;
  InkPlane            *ids = scene->ids ? ink_plane_copy (scene->ids) : NULL,
           *normals        = scene->normals ? ink_plane_copy (scene->normals) : NULL;

  INK_PARALLEL_FOR (job, y, scene->height)
    for (int x = 0; x < scene->width; x++)
      if (*ink_plane_at (distances, x / CELL, y / CELL) <= AROUND + 1.5f)
        *ink_plane_at (spread, x, y) = given->data[extreme_around (given, x, y, 1, REACH)];
  INK_PARALLEL_FOR (job, y, scene->height)
    for (int x = 0; x < scene->width; x++)
      if (*ink_plane_at (distances, x / CELL, y / CELL) <= AROUND)
        {
          const gsize i = (gsize) y * scene->width + x, back = extreme_around (spread, x, y, -1, REACH);

          nearness->data[i] = spread->data[back];
          doubt->data[i] += DOUBT * speck_share (scene) * nearness->data[i];
          if (ids && nearness->data[i] > given->data[i] * (1 + speck_share (scene)))
            ids->data[i] =
                scene->ids
                    ->data[extreme_around (given, (int) (back % scene->width), (int) (back / scene->width), 1, REACH)];
          if (normals && *ink_plane_at (distances, x / CELL, y / CELL) == 0)
            ink_vec3_put (normals->data + 3 * i, mean_normal (scene->normals, x, y));
        }
  replace (&scene->depth.nearness, nearness);
  /* Its materials are as much a matter of chance. */
  INK_PARALLEL_FOR (job, y, scene->materials ? scene->height : 0)
    for (int x = 0; x < scene->width; x++)
      if (*ink_plane_at (distances, x / CELL, y / CELL) <= AROUND)
        *ink_plane_at (scene->materials, x, y) = 0;
  replace (&scene->ids, ids);
  replace (&scene->normals, normals);
}

static void
count (GHashTable *counts, float id, int more)
{
  gpointer key = GUINT_TO_POINTER ((guint) id + 1);

  g_hash_table_insert (counts, key, GINT_TO_POINTER (GPOINTER_TO_INT (g_hash_table_lookup (counts, key)) + more));
}

/* A sparse tree gets votes too, and must not be taken away. */
static gboolean
is_no_veil (gpointer key, gpointer votes, gpointer objects)
{
  const GArray *table = objects;

  for (guint i = 0; GPOINTER_TO_INT (votes) > VEIL_VOTES && i < table->len; i++)
    if (g_array_index (table, InkObject, i).id + 1 == GPOINTER_TO_UINT (key) &&
        ink_object_kind (&g_array_index (table, InkObject, i), TRUE) == INK_OBJECT_GLASS)
      return FALSE;
  return TRUE;
}

/* Each object's pixels in the dither vote on whether it is a veil of glass: those among strangers for, and the others
 * against. Gives a flag for each pixel of a veil, or NULL. */
static guint8 *
find_veils (const InkScene *scene, const InkPlane *distances)
{
  g_autoptr (GHashTable) votes  = g_hash_table_new (NULL, NULL);
  g_autofree guint8     *counts = g_new0 (guint8, scene->width);

  for (int y = 1; y + 1 < scene->height; y += CELL)
    {
      count_strangers (ink_plane_at (scene->ids, 0, y), scene->width, 0, counts);
      for (int x = 0; x < scene->width; x++)
        if (*ink_plane_at (distances, x / CELL, y / CELL) <= VEIL_AROUND)
          count (votes, *ink_plane_at (scene->ids, x, y), counts[x] - VEIL_STRANGERS);
    }
  g_hash_table_foreach_remove (votes, is_no_veil, scene->objects);

  guint8 *veils = g_hash_table_size (votes) ? g_new0 (guint8, ink_plane_pixels (scene->ids)) : NULL;

  for (int y = 0; veils && y < scene->height; y++)
    for (int x = 0; x < scene->width; x++)
      veils[(gsize) y * scene->width + x] =
          *ink_plane_at (distances, x / CELL, y / CELL) <= VEIL_AROUND &&
          g_hash_table_contains (votes, GUINT_TO_POINTER ((guint) *ink_plane_at (scene->ids, x, y) + 1));
  return veils;
}

static gboolean
touches_veil (const InkScene *scene, const guint8 *veils, int x, int y)
{
  for (int row = MAX (y - 1, 0); row <= y + 1 && row < scene->height; row++)
    for (int column = MAX (x - 1, 0); column <= x + 1 && column < scene->width; column++)
      if (veils[(gsize) row * scene->width + column])
        return TRUE;
  return FALSE;
}

static gboolean
is_veiled (const InkScene *scene, const InkPlane *distances, const guint8 *veils, int x, int y)
{
  return *ink_plane_at (distances, x / CELL, y / CELL) <= VEIL_AROUND && touches_veil (scene, veils, x, y);
}

/* Where the IDs tell of a veil, its pixels take after the farthest around them. What is seen through it is then left to
 * the markings. */
static void
lift_veils (InkScene *scene, const InkPlane *distances, const guint8 *veils, const InkJob *job)
{
  InkPlane *nearness = ink_plane_copy (scene->depth.nearness), *ids = ink_plane_copy (scene->ids);
  InkPlane *normals = scene->normals ? ink_plane_copy (scene->normals) : NULL;

  INK_PARALLEL_FOR (job, y, scene->height)
    {
      for (int x = 0, behind = 0; x < scene->width; x++)
        if (! is_veiled (scene, distances, veils, x, y))
          behind = (int) *ink_plane_at (scene->ids, x, y);
        else
          {
            const gsize i    = (gsize) y * scene->width + x;
            const gsize from = extreme_around (scene->depth.nearness, x, y, -1, VEIL_REACH);

            nearness->data[i] = scene->depth.nearness->data[from];
            ids->data[i]      = veils[from] ? (float) behind : scene->ids->data[from];
            behind            = (int) ids->data[i];
            scene->depth.doubt->data[i] += DOUBT * speck_share (scene) * nearness->data[i];
            if (normals)
              ink_vec3_put (normals->data + 3 * i, mean_normal (scene->normals, x, y));
          }
    }
  replace (&scene->depth.nearness, nearness);
  replace (&scene->ids, ids);
  replace (&scene->normals, normals);
}

static void
even_veils (InkScene *scene, const InkPlane *distances, const guint8 *veils, const InkJob *job)
{
  InkPlane *albedo = ink_plane_copy (scene->albedo);

  ink_plane_blur (albedo, VEIL_BLUR, job);
  INK_PARALLEL_FOR (job, y, scene->height)
    for (int x = 0; x < scene->width; x++)
      if (! is_veiled (scene, distances, veils, x, y))
        *(InkFour *) ink_plane_at (albedo, x, y) = *(InkFour *) ink_plane_at (scene->albedo, x, y);
  replace (&scene->albedo, albedo);
}

/* Its material is as much a matter of chance. So all that it covers gets one of glass, which gives it an outline. */
static void
glaze_veils (InkScene *scene, const guint8 *veils, const InkJob *job)
{
  g_autoptr (InkPlane) cover = ink_plane_new (scene->width, scene->height, 1);
  guint32              glass = 0;

  for (guint i = 0; scene->material_table && i < scene->material_table->len; i++)
    if (ink_object_kind (&g_array_index (scene->material_table, InkObject, i), TRUE) == INK_OBJECT_GLASS)
      glass = g_array_index (scene->material_table, InkObject, i).id;
  for (gsize i = 0; i < ink_plane_pixels (cover); i++)
    cover->data[i] = veils[i];
  ink_plane_blur (cover, 2 * VEIL_BLUR, job);

  g_autoptr (InkPlane) around = ink_plane_copy (cover);

  ink_plane_blur (around, 4 * VEIL_BLUR, job);
  for (gsize i = 0; i < ink_plane_pixels (cover); i++)
    if (cover->data[i] > ink_clamp (0.9f * around->data[i], VEIL_COVER / 2, VEIL_COVER))
      scene->materials->data[i] = glass;
}

void
ink_dither_mend (InkScene *scene, gboolean only_veils, const InkJob *job)
{
  g_autoptr (InkPlane) shares = count_specks (scene, job), dense = find_dither (scene, shares, FALSE, job);

  g_autofree guint8 *veils = dense && scene->objects ? find_veils (scene, dense) : NULL;

  if (veils)
    {
      if (scene->albedo)
        even_veils (scene, dense, veils, job);
      lift_veils (scene, dense, veils, job);
      if (scene->materials)
        glaze_veils (scene, veils, job);
      replace (&shares, count_specks (scene, job));
      replace (&dense, find_dither (scene, shares, FALSE, job));
    }

  if (only_veils)
    return;

  g_autoptr (InkPlane) clear = find_dither (scene, shares, TRUE, job);

  if (clear)
    clear_away (scene, clear, job);
  if (! dense)
    return;
  close_up (scene, dense, job);
  for (gsize i = 0; i < ink_plane_pixels (dense); i++)
    dense->data[i] = dense->data[i] <= AROUND;
  scene->dither = g_steal_pointer (&dense);
}
