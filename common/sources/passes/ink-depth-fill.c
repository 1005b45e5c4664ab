#include "sources/passes/ink-depth-fill.h"

#include "base/ink-survey.h"

/* Neighbors whose distances differ by less than this share are of one surface. */
#define ONE_SURFACE 0.03f

/* A filled pixel may be wrong by this share, so that no crease is seen in it. */
#define DOUBT 0.008f

/* Shares of the picture, above which all zeros are background, or one patch of them is the sky. */
#define MOST_HOLES 0.35
#define LARGEST_HOLE 0.06

/* The least value that can be a renderer's mark of the background, and the largest finite half float, which is one. */
#define LEAST_MARK 1e8f
#define HALF_MARK 65504

/* No surface is so many times as far as the usual one, and also more than this share of the mark. */
#define FARTHEST 30
#define LEAST_SHARE 1e-7f

/* In pixels. */
#define FILTER_REACH 2

typedef enum
{
  OUTSIDE,
  KNOWN,
  WANTED,
  QUEUED,
} State;

typedef struct
{
  InkPlane *values;
  guint8   *states;
} Filling;

/* Returns how many of the eight there are. */
static int
list_neighbors (const InkPlane *plane, guint pixel, guint neighbors[8])
{
  const int x = (int) (pixel % plane->width), y = (int) (pixel / plane->width);
  int       count = 0;

  for (int row = MAX (y - 1, 0); row <= MIN (y + 1, plane->height - 1); row++)
    for (int column = MAX (x - 1, 0); column <= MIN (x + 1, plane->width - 1); column++)
      if (row != y || column != x)
        neighbors[count++] = (guint) row * plane->width + column;
  return count;
}

/* The mean over the surface that most neighbors are of, and of two the farther, so that a step stays one. Or 0. */
static float
continue_surface (const Filling *filling, guint pixel)
{
  const float *values = filling->values->data;
  guint        neighbors[8];
  const int    count = list_neighbors (filling->values, pixel, neighbors);
  float        best  = 0;
  int          most  = 0;

  for (int i = 0; i < count; i++)
    {
      const float own = values[neighbors[i]];
      float       sum = 0;
      int         kin = 0;

      for (int k = 0; filling->states[neighbors[i]] == KNOWN && k < count; k++)
        if (filling->states[neighbors[k]] == KNOWN && fabsf (values[neighbors[k]] - own) <= ONE_SURFACE * own)
          {
            sum += values[neighbors[k]];
            kin++;
          }
      if (kin > most || (kin && kin == most && sum / kin > best))
        best = sum / kin;
      most = MAX (most, kin);
    }
  return best;
}

/* Adds those neighbors of @pixel that are in the state @from. */
static void
queue_neighbors (const Filling *filling, guint pixel, State from, GArray *queue)
{
  guint neighbors[8];

  for (int i = list_neighbors (filling->values, pixel, neighbors); i-- > 0;)
    if (filling->states[neighbors[i]] == from)
      {
        filling->states[neighbors[i]] = QUEUED;
        g_array_append_val (queue, neighbors[i]);
      }
}

/* Ring by ring from the known pixels. What cannot be reached from one keeps its value. Returns the doubts. */
static InkPlane *
fill (const Filling *filling)
{
  InkPlane          *doubts = ink_plane_new (filling->values->width, filling->values->height, 1);
  g_autoptr (GArray) queue  = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint pixel = 0; pixel < ink_plane_pixels (doubts); pixel++)
    if (filling->states[pixel] == WANTED)
      {
        doubts->data[pixel] = DOUBT;
        if (continue_surface (filling, pixel) > 0)
          {
            filling->states[pixel] = QUEUED;
            g_array_append_val (queue, pixel);
          }
      }
  for (guint start = 0, end; (end = queue->len) > start; start = end)
    {
      for (guint i = start; i < end; i++)
        filling->values->data[g_array_index (queue, guint, i)] =
            continue_surface (filling, g_array_index (queue, guint, i));
      for (guint i = start; i < end; i++)
        {
          filling->states[g_array_index (queue, guint, i)] = KNOWN;
          queue_neighbors (filling, g_array_index (queue, guint, i), WANTED, queue);
        }
    }
  return doubts;
}

static void
spare_large_patches (const Filling *filling)
{
  const gsize        count = ink_plane_pixels (filling->values);
  g_autoptr (GArray) all   = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint pixel = 0; pixel < count; pixel++)
    if (filling->states[pixel] == WANTED)
      {
        const guint start = all->len;

        filling->states[pixel] = QUEUED;
        g_array_append_val (all, pixel);
        for (guint i = start; i < all->len; i++)
          queue_neighbors (filling, g_array_index (all, guint, i), WANTED, all);
        if (all->len - start <= LARGEST_HOLE * count)
          continue;
        for (guint i = start; i < all->len; i++)
          filling->states[g_array_index (all, guint, i)] = OUTSIDE;
        g_array_set_size (all, start);
      }
  for (guint i = 0; i < all->len; i++)
    filling->states[g_array_index (all, guint, i)] = WANTED;
}

InkPlane *
ink_depth_fill_holes (const InkPlane *values, const InkPlane *color, InkPlane **doubts)
{
  const gsize        count  = ink_plane_pixels (values);
  g_autofree guint8 *states = g_new0 (guint8, count);
  gsize              zeros  = 0;

  for (gsize i = 0; i < count; i++)
    {
      zeros += values->data[i] == 0;
      states[i] = values->data[i] > 0 && values->data[i] < LEAST_MARK                  ? KNOWN
                  : values->data[i] == 0 && ! (color && color->data[4 * i + 3] < 0.5f) ? WANTED
                                                                                       : OUTSIDE;
    }
  if (zeros == 0 || zeros > MOST_HOLES * count)
    return NULL;

  const Filling filling = { ink_plane_copy (values), states };

  spare_large_patches (&filling);
  *doubts = fill (&filling);
  return filling.values;
}

/* Returns the background's mark, and sets @usual to a surface's distance; or 0 if there is no mark that could mix. */
static float
find_mark (const InkPlane *values, float *usual)
{
  g_autoptr (GArray) marks = ink_survey_new (), surfaces = ink_survey_new ();
  const int          step = ink_survey_step (values->width, values->height, 20000);

  for (int y = 0; y < values->height; y += step)
    for (int x = 0; x < values->width; x += step)
      {
        const float value = *ink_plane_at (values, x, y);

        if (value >= LEAST_MARK || fabsf (value - HALF_MARK) < 1)
          ink_survey_add (marks, value < LEAST_MARK ? HALF_MARK : ink_min (value, G_MAXFLOAT));
        else if (value > 0)
          ink_survey_add (surfaces, value);
      }
  *usual = ink_survey_quantile (surfaces, 0.4f, 0);
  return *usual > 0 ? ink_survey_quantile (marks, 0.6f, 0) : 0;
}

InkPlane *
ink_depth_fill_rims (const InkPlane *values, InkPlane **doubts)
{
  const gsize count = ink_plane_pixels (values);
  float       usual;
  const float mark     = find_mark (values, &usual),
              farthest = ink_max (FARTHEST * usual, ink_min (LEAST_SHARE * mark, 1e6f));
  gsize mixed          = 0;

  /* A renderer's own far surfaces stay well below the mark. */
  for (gsize i = 0; mark > 0 && i < count; i++)
    mixed += (values->data[i] > 0.1f * mark) & (values->data[i] < 0.9f * mark);
  if (mixed < 8 || farthest > 0.1f * mark)
    return NULL;

  g_autofree guint8 *states  = g_new (guint8, count);
  const Filling      filling = { ink_plane_copy (values), states };

  for (gsize i = 0; i < count; i++)
    {
      const float value = values->data[i];

      states[i] = ! (value < mark / 2) ? OUTSIDE : value > 0 && value < farthest ? KNOWN : WANTED;
      if (states[i] != KNOWN)
        filling.values->data[i] = states[i] == OUTSIDE ? mark : usual;
    }
  *doubts = fill (&filling);
  return filling.values;
}

/* Of the values within the reach of a scaling filter. */
static InkVec
range_around (const InkPlane *values, int x, int y)
{
  InkVec range = { G_MAXFLOAT, 0 };

  for (int dy = -FILTER_REACH; dy <= FILTER_REACH; dy++)
    for (int dx = -FILTER_REACH; dx <= FILTER_REACH; dx++)
      range = (InkVec) { ink_min (*ink_plane_clamped (values, x + dx, y + dy), range.x),
                         ink_max (*ink_plane_clamped (values, x + dx, y + dy), range.y) };
  return range;
}

InkPlane *
ink_depth_fill_rims_on_zero (const InkPlane *values, InkPlane **doubts)
{
  g_autofree guint8 *states  = g_new0 (guint8, ink_plane_pixels (values));
  const Filling      filling = { ink_plane_new (values->width, values->height, 1), states };

  for (int y = 0; y < values->height; y++)
    for (int x = 0; x < values->width; x++)
      {
        const float  own   = *ink_plane_at (values, x, y);
        const InkVec range = own > 0 ? range_around (values, x, y) : (InkVec) { 0 };

        if (own > 0 && (range.x > 0 || own > range.y / 2))
          {
            states[(gsize) y * values->width + x] = range.x > 0 ? KNOWN : WANTED;
            *ink_plane_at (filling.values, x, y)  = range.x > 0 ? own : range.y;
          }
      }
  *doubts = fill (&filling);
  return filling.values;
}
