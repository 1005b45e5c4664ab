#include "features/ink-zones.h"

#include "base/ink-gather.h"
#include "base/ink-noise.h"
#include "base/ink-survey.h"
#include "features/lines/ink-lattice.h"

/* Regions are found on a coarse grid, where gaps in their outlines close. */
#define GRID_LINES 150
#define WALL (-1)

typedef struct
{
  const InkScene *scene;
  int             cell, columns, rows;
  int            *region; /* For each cell: WALL, 0 before it is reached, or its region's number. */
  guint8         *zone;   /* For each cell; 0 in walls. */
} Grid;

static float
nearness_of (const Grid *grid, int column, int row)
{
  return *ink_plane_clamped (grid->scene->depth.nearness, column * grid->cell + grid->cell / 2,
                             row * grid->cell + grid->cell / 2);
}

static void
mark_walls (Grid *grid, const InkEdges *edges, const InkJob *job)
{
  const int reach = MAX (1, grid->cell / 2);

  INK_PARALLEL_FOR (job, y, edges->height)
    {
      const InkCrack *right = edges->cracks[0] + (gsize) y * edges->width,
                     *below = edges->cracks[1] + (gsize) y * edges->width;

      for (int x = 0; x < edges->width; x++)
        for (int k = 0; right[x].kind | below[x].kind && k < 4; k++)
          {
            int *region =
                &grid->region[CLAMP (y + (k & 2 ? reach : -reach), 0, edges->height - 1) / grid->cell * grid->columns +
                              CLAMP (x + (k & 1 ? reach : -reach), 0, edges->width - 1) / grid->cell];

#pragma omp atomic write
            *region = WALL;
          }
    }
}

static InkRgb
color_of (const Grid *grid, int column, int row)
{
  return ink_scene_color (grid->scene, column * grid->cell + grid->cell / 2, row * grid->cell + grid->cell / 2);
}

/* Where one thing stands on another, there is no step in depth, and their hues may be alike. But the slope breaks; or,
 * where depth is too coarse to show that, the brightness does. Shadows that this cuts off are taken back as pockets. */
static void
mark_bends (Grid *grid, const InkJob *job)
{
  INK_PARALLEL_FOR (job, row, grid->rows - 1)
    for (int column = 1; row > 0 && column + 1 < grid->columns; column++)
      {
        const float  own    = nearness_of (grid, column, row);
        const InkVec before = { own - nearness_of (grid, column - 1, row), own - nearness_of (grid, column, row - 1) };
        const InkVec after  = { nearness_of (grid, column + 1, row) - own, nearness_of (grid, column, row + 1) - own };
        const float  doubt  = *ink_plane_clamped (grid->scene->depth.doubt, column * grid->cell + grid->cell / 2,
                                                  row * grid->cell + grid->cell / 2);

        const gboolean coarse = 10 * doubt > ink_vec_length (before);
        const float    contrast =
            coarse ? ink_max (ink_rgb_distance (color_of (grid, column - 1, row), color_of (grid, column + 1, row)),
                                 ink_rgb_distance (color_of (grid, column, row - 1), color_of (grid, column, row + 1)))
                      : 0;

        if (own > 0 && (contrast > 0.3f ||
                        ink_vec_distance (before, after) >
                            0.3f * ink_max (ink_vec_length (before), ink_vec_length (after)) + 3 * doubt + 2e-4f * own))
          grid->region[row * grid->columns + column] = WALL;
      }
}

static void
flood (Grid *grid, int start, int number, GArray *cells)
{
  g_array_set_size (cells, 0);
  g_array_append_val (cells, start);
  grid->region[start] = number;
  for (guint i = 0; i < cells->len; i++)
    for (int way = 0; way < 4; way++)
      {
        const int cell   = g_array_index (cells, int, i);
        const int column = cell % grid->columns + (way == 0) - (way == 2),
                  row    = cell / grid->columns + (way == 1) - (way == 3);
        const int next   = row * grid->columns + column;

        if (ink_rect_holds ((InkRect) { 0, 0, grid->columns, grid->rows }, column, row) && grid->region[next] == 0)
          {
            grid->region[next] = number;
            g_array_append_val (cells, next);
          }
      }
}

/* On a plane, depth falls away in one direction everywhere, whatever its encoding. A figure cut by the frame does not.
 */
static gboolean
is_backdrop (const Grid *grid, const GArray *cells)
{
  InkVec doubled  = { 0 };
  guint  on_frame = 0, sloping = 0, empty = 0;

  for (guint i = 0; i < cells->len; i++)
    {
      const int column   = g_array_index (cells, int, i) % grid->columns,
                row      = g_array_index (cells, int, i) / grid->columns;
      const InkVec slope = { nearness_of (grid, column + 1, row) - nearness_of (grid, column - 1, row),
                             nearness_of (grid, column, row + 1) - nearness_of (grid, column, row - 1) };
      const InkVec way   = ink_vec_unit (slope);

      on_frame += column == 0 || row == 0 || column == grid->columns - 1 || row == grid->rows - 1;
      empty += nearness_of (grid, column, row) == 0;
      if (slope.x != 0 || slope.y != 0)
        {
          doubled = ink_vec_add (doubled, (InkVec) { way.x * way.x - way.y * way.y, 2 * way.x * way.y });
          sloping++;
        }
    }
  return empty * 2 > cells->len || (on_frame > GRID_LINES / 12 && cells->len > 0.015f * grid->columns * grid->rows &&
                                    ink_vec_length (doubled) + (cells->len - sloping) > 0.8f * cells->len);
}

/* Whether the backdrop to the left and right of a cell, carried on behind what lies between, arrives at that cell. */
static gboolean
continues_backdrop (const Grid *grid, int column, int row)
{
  const guint8 *zones = grid->zone + row * grid->columns;
  int           left = column, right = column;

  while (left >= 0 && zones[left] != INK_ZONE_BACKDROP)
    left--;
  while (right < grid->columns && zones[right] != INK_ZONE_BACKDROP)
    right++;
  if (left < 0 && right == grid->columns)
    return FALSE;
  left  = left < 0 ? right : left;
  right = right == grid->columns ? left : right;

  const float own      = nearness_of (grid, column, row);
  const float expected = ink_mix (nearness_of (grid, left, row), nearness_of (grid, right, row),
                                  left == right ? 0 : (float) (column - left) / (right - left));
  const float slope    = fabsf (nearness_of (grid, column, row + 1) - own);

  return fabsf (own - expected) <= 0.004f * own + ink_min (slope, 0.03f * own) &&
         ink_rgb_distance (ink_rgb_tint (color_of (grid, column, row)), ink_rgb_tint (color_of (grid, left, row))) <
             0.09f;
}

/* The ground that shows between a figure's legs is backdrop too. */
static gboolean
is_pocket (const Grid *grid, const GArray *cells)
{
  const guint step  = 1 + cells->len / 40;
  int         votes = 0;

  for (guint i = 0; i < cells->len; i += step)
    votes += continues_backdrop (grid, g_array_index (cells, int, i) % grid->columns,
                                 g_array_index (cells, int, i) / grid->columns)
                 ? 1
                 : -3;
  return votes > 0;
}

static void
judge_regions (Grid *grid, gboolean (*test) (const Grid *, const GArray *))
{
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (int));
  const int          count = grid->columns * grid->rows;

  for (int start = 0; start < count; start++)
    if (grid->region[start] != WALL)
      grid->region[start] = 0;
  for (int start = 0; start < count; start++)
    if (grid->region[start] == 0 && grid->zone[start] != INK_ZONE_BACKDROP)
      {
        flood (grid, start, start + 1, cells);

        const InkZone zone = test (grid, cells) ? INK_ZONE_BACKDROP : INK_ZONE_SUBJECT;

        for (guint i = 0; i < cells->len; i++)
          grid->zone[g_array_index (cells, int, i)] = zone;
      }
}

typedef struct
{
  guint8         *zones;
  const InkEdges *edges;
} Growth;

/* Set in the zone of a pixel that is being reached in this step. */
#define FRESH 0x80

/* The pixel beside one, or that itself if an edge or the picture's border is in the @way. */
static inline guint32
neighbor (const InkEdges *edges, InkCorner at, int way)
{
  const InkCorner next = ink_corner_next (at, way);
  const guint32   own = (guint32) at.y * edges->width + at.x, other = (guint32) next.y * edges->width + next.x;

  return ink_rect_holds ((InkRect) { 0, 0, edges->width, edges->height }, next.x, next.y) &&
                 ! edges->cracks[way % 2][MIN (own, other)].kind
             ? other
             : own;
}

/* The pixels of a row that have a zone, and a neighbor that has none. */
static void
add_shore (GArray *shore, int y, gconstpointer data)
{
  const Growth *growth = data;
  const guint8 *row    = growth->zones + (gsize) y * growth->edges->width;

  for (const guint8 *hit = row; (hit = memchr (hit, 0, row + growth->edges->width - hit)); hit++)
    for (int way = 0; way < 4; way++)
      if (growth->zones[neighbor (growth->edges, (InkCorner) { hit - row, y }, way)])
        g_array_append_val (shore, (InkCorner[]) { ink_corner_next ((InkCorner) { hit - row, y }, way) }[0]);
}

/* Lets the zones grow into the walls, up to the edges themselves. */
static void
grow (guint8 *zones, const InkEdges *edges, int steps, const InkJob *job)
{
  g_autoptr (GArray) shore = ink_gather (edges->height, sizeof (InkCorner), add_shore, &(Growth) { zones, edges }, job);

  for (guint first = 0; steps > 0; steps--)
    {
      for (const guint end = shore->len; first < end; first++)
        for (int way = 0; way < 4; way++)
          {
            const InkCorner at = g_array_index (shore, InkCorner, first), next = ink_corner_next (at, way);
            guint8         *zone = &zones[neighbor (edges, at, way)];

            if (! *zone)
              g_array_append_val (shore, next);
            if (! *zone || *zone & FRESH)
              *zone = MAX (*zone, zones[(gsize) at.y * edges->width + at.x] | FRESH);
          }
      for (guint k = first; k < shore->len; k++)
        zones[(gsize) g_array_index (shore, InkCorner, k).y * edges->width + g_array_index (shore, InkCorner, k).x] &=
            ~FRESH;
    }
}

/* The background's usual color if that is white, gray or black; else one that nothing is close to. */
static InkRgb
find_blank_color (const InkScene *scene)
{
  const int step = ink_survey_step (scene->width, scene->height, 2000);
  float     typical[3];

  for (int c = 0; c < 3; c++)
    {
      g_autoptr (GArray) values = ink_survey_new ();

      for (int y = 0; scene->color && y < scene->height; y += step)
        for (int x = 0; x < scene->width; x += step)
          if (*ink_plane_at (scene->depth.nearness, x, y) == 0)
            ink_survey_add (values,
                            ink_mix (1, ink_plane_at (scene->color, x, y)[c], ink_plane_at (scene->color, x, y)[3]));
      typical[c] = ink_survey_quantile (values, 0.5f, 1);
    }
  return ink_rgb_max (ink_rgb_at (typical)) - ink_rgb_min (ink_rgb_at (typical)) < INK_GRAYISH ? ink_rgb_at (typical)
                                                                                               : (InkRgb) { 9, 9, 9 };
}

/* Anti-aliasing tints the first pixels of the background, so it is judged a little further out as well. */
static gboolean
is_blank (const InkScene *scene, InkRgb blank, int x, int y)
{
  if (! scene->color || ink_plane_at (scene->color, x, y)[3] < 0.9f)
    return TRUE;
  for (int k = 0; ink_rgb_max (blank) <= 1 && k < 5; k++)
    if (ink_rgb_distance (ink_scene_color (scene, x + 2 * ((k == 1) - (k == 2)), y + 2 * ((k == 3) - (k == 4))),
                          blank) < 0.12f)
      return TRUE;
  return FALSE;
}

guint8 *
ink_zones_find (const InkScene *scene, const InkEdges *edges, const InkJob *job)
{
  const int          cell    = MAX (2, MIN (scene->width, scene->height) / GRID_LINES);
  const int          columns = (scene->width + cell - 1) / cell, rows = (scene->height + cell - 1) / cell;
  g_autofree int    *cell_regions = g_new0 (int, columns *rows);
  g_autofree guint8 *cell_zones   = g_new0 (guint8, columns * rows);
  Grid               grid         = { scene, cell, columns, rows, cell_regions, cell_zones };
  guint8            *zones        = g_new0 (guint8, (gsize) scene->width * scene->height);
  const InkRgb       blank        = find_blank_color (scene);
  int                subject      = 0;

  mark_walls (&grid, edges, job);
  mark_bends (&grid, job);
  judge_regions (&grid, is_backdrop);
  judge_regions (&grid, is_pocket);
  for (int i = 0; i < columns * rows; i++)
    subject += cell_zones[i] != INK_ZONE_BACKDROP;

  /* A picture of nothing but a wall or a landscape has that for its subject. */
  const gboolean has_subject = subject > 0.03f * columns * rows;

  INK_PARALLEL_FOR (job, y, scene->height)
    for (int column = 0; column < columns; column++)
      memset (zones + (gsize) y * scene->width + column * cell,
              has_subject ? cell_zones[y / cell * columns + column] : INK_ZONE_SUBJECT,
              MIN (cell, scene->width - column * cell));
  grow (zones, edges, 3 * cell, job);
  /* What they have not reached is a small part of the subject. */
  INK_PARALLEL_FOR (job, y, scene->height)
    {
      const float *nearness = ink_plane_at (scene->depth.nearness, 0, y);
      guint8      *row      = zones + (gsize) y * scene->width;

      for (int x = 0, width = scene->width; x < width; x++)
        row[x] = nearness[x] != 0                ? (row[x] ? row[x] : INK_ZONE_SUBJECT)
                 : is_blank (scene, blank, x, y) ? INK_ZONE_BLANK
                                                 : INK_ZONE_BACKDROP;
    }
  return zones;
}

gboolean
ink_zones_have_horizon (const guint8 *zones, const InkScene *scene)
{
  const InkPlane *nearness = scene->depth.nearness;
  int             columns = 0, horizons = 0;

  for (int x = 0; x < scene->width; x += 1 + scene->width / 50, columns++)
    {
      int y = 0;

      while (y + 1 < scene->height && *ink_plane_at (nearness, x, y) == 0)
        y++;
      horizons += y > 0 && zones[(gsize) MIN (y + 2, scene->height - 1) * scene->width + x] == INK_ZONE_BACKDROP &&
                  *ink_plane_at (nearness, x, y) < 0.35f * *ink_plane_at (nearness, x, scene->height - 1);
    }
  return horizons * 8 > columns;
}

float
ink_zones_frame_depth (const InkScene *scene, InkVec at, float margin, float unit, guint32 seed)
{
  const float side = MIN (scene->width, scene->height), inset = margin * side,
              radius = ink_min (3.5f * inset, 0.5f * side - inset);
  const InkVec out   = { fabsf (at.x - scene->width / 2.0f) - scene->width / 2.0f + inset + radius,
                         fabsf (at.y - scene->height / 2.0f) - scene->height / 2.0f + inset + radius };
  const float  depth = radius - ink_vec_length ((InkVec) { ink_max (out.x, 0), ink_max (out.y, 0) }) -
                      ink_min (ink_max (out.x, out.y), 0);

  if (margin <= 0)
    return 1000;
  return (depth + (depth < 6 * inset ? 0.85f * inset * ink_noise_clouds (seed, 5.5f * at.x / side, 5.5f * at.y / side) *
                                           ink_smoothstep (6 * inset, 4 * inset, depth)
                                     : 0)) /
         unit;
}

float
ink_zones_presence (const InkScene *scene, InkVec at, float margin, guint32 seed)
{
  const float fade = margin * MIN (scene->width, scene->height);

  return fade > 0 ? ink_smoothstep (-0.9f * fade, 2.2f * fade, ink_zones_frame_depth (scene, at, margin, 1, seed)) : 1;
}
