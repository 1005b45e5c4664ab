#include "features/lines/ink-crests.h"

#include "base/ink-gather.h"
#include "features/ink-directions.h"
#include "features/ink-focus.h"
#include "features/lines/ink-smooth.h"

/* A line goes on down to this share of the strength at which it starts. */
#define WEAK 0.33f

/* No place counts for more than so many times that strength toward a line's worth. */
#define MOST_WORTH 2.5f

/* In units: how far a line goes on through weakness. */
#define PATIENCE 6

/* The same beside another line, as a multiple of its smoothing. */
#define OVERLAP 1.6f

/* The cosine of the sharpest turn in one step. */
#define SHARPEST 0.8f

/* In units: a line that is shorter does not cross another. */
#define TICK 36

/* A line must be so many units long for each unit of its weight. */
#define SLENDER 19

/* A crest is near within so many of the spans over which it is felt for. */
#define NEAR_CREST 3

/* No line is smoothed over more than this share of its length. */
#define MOST_SMOOTHED 0.1f

/* The power of its strength by which a line swells. */
#define SWELL 0.55f

/* In a shot, a line fades in between these multiples of the least worth, or it would pop. */
#define FADES_FROM 0.5f
#define FADES_TO 2.6f

#define BANDS 32

#define EITHER_WAY ((InkVec) { 0 })

typedef struct
{
  const InkLineSearch *search;
  const InkPlane      *field;
  const InkCrestRule  *rule;
  guint8              *visits; /* For each cell: whether a line has been tried there. */
} Work;

typedef struct
{
  InkVec at;
  float  strength; /* As a multiple of the rule's. */
} Spot;

void
ink_crests_calm (const InkLineSearch *search, InkPlane *field, float share, float reach, float most)
{
  g_autoptr (InkPlane) mean  = ink_grid_plane (search->grid, 1);
  InkVec              *cells = (InkVec *) field->data;

  INK_PARALLEL_FOR (search->job, row, field->height)
    for (gsize i = (gsize) row * field->width; i < (gsize) (row + 1) * field->width; i++)
      mean->data[i] = ink_min (ink_vec_length (cells[i]), most);
  ink_grid_blur (search->grid, mean, reach * search->unit, search->job);
  INK_PARALLEL_FOR (search->job, row, field->height)
    for (gsize i = (gsize) row * field->width; i < (gsize) (row + 1) * field->width; i++)
      cells[i] =
          ink_vec_scale (cells[i], ink_max (1 - share * mean->data[i] / (ink_vec_length (cells[i]) + 1e-12f), 0));
}

static InkVec
packed_at (const Work *work, InkVec at)
{
  const int     step = work->search->grid->step;
  const float   skew = step % 2 ? 0 : 0.5f;
  const InkCell cell = ink_plane_cell (work->field, (InkVec) { (at.x - skew) / step, (at.y - skew) / step });

  return (InkVec) { ink_cell_value (&cell, 0), ink_cell_value (&cell, 1) };
}

static float
strength_at (const Work *work, InkVec at)
{
  return ink_vec_length (packed_at (work, at)) / work->rule->strong;
}

static guint8 *
visit_at (const Work *work, InkVec at)
{
  const InkGrid *grid = work->search->grid;

  return work->visits + (gsize) (int) ink_clamp (at.y / grid->step, 0, grid->height - 1) * grid->width +
         (int) ink_clamp (at.x / grid->step, 0, grid->width - 1);
}

static void
add_seeds (GArray *seeds, int band, gconstpointer data)
{
  const Work    *work = data;
  const InkGrid *grid = work->search->grid;

  for (int row = grid->height * band / BANDS; row < grid->height * (band + 1) / BANDS; row++)
    for (int column = row % 2; column < grid->width; column += 2)
      {
        const InkVec packed = *(const InkVec *) ink_plane_at (work->field, column, row);

        if (ink_vec_dot (packed, packed) < ink_square (work->rule->strong))
          continue;

        const Spot   seed = { ink_grid_place (grid, column, row), ink_vec_length (packed) / work->rule->strong };
        const InkVec way = ink_direction_unpack (packed, EITHER_WAY), across = ink_vec_scale (way, grid->step);

        if (seed.strength >= strength_at (work, ink_vec_add (seed.at, across)) &&
            seed.strength > strength_at (work, ink_vec_sub (seed.at, across)) &&
            ! ink_claims_beside (work->search->claims, seed.at, ink_vec_right (way),
                                 work->rule->clearance * work->search->unit))
          g_array_append_val (seeds, seed);
      }
}

static int
compare_seeds (gconstpointer a, gconstpointer b)
{
  return (((const Spot *) a)->strength < ((const Spot *) b)->strength) -
         (((const Spot *) a)->strength > ((const Spot *) b)->strength);
}

/* Moves @at toward the crest, and tells whether that is near. */
static gboolean
slide (const Work *work, InkVec *at, InkVec across)
{
  const float step = work->search->grid->step, span = ink_max (step, 1.5f * work->search->unit);
  const float left = strength_at (work, ink_vec_step (*at, across, -span)), own = strength_at (work, *at),
              right  = strength_at (work, ink_vec_step (*at, across, span));
  const float offset = span * (right - left) / (2 * ink_max (2 * own - left - right, 0.02f * own + 1e-9f));

  *at = ink_vec_step (*at, across, ink_clamp (0.5f * offset, -0.4f * step, 0.4f * step));
  return fabsf (offset) < NEAR_CREST * span;
}

/* Appends the spots on the way from @at along @heading. Returns whether it ends on another line. */
static gboolean
follow (const Work *work, InkVec at, InkVec heading, GArray *spots)
{
  const InkLineSearch *search = work->search;
  const float          step   = search->grid->step;
  guint                good   = spots->len;
  float                weak = 0, beside = 0;
  gboolean             meets = FALSE;

  while (weak < PATIENCE * search->unit && beside < OVERLAP * work->rule->smoothing * search->unit && ! meets)
    {
      InkVec         next   = ink_vec_step (at, heading, step);
      const InkVec   across = ink_direction_unpack (packed_at (work, next), EITHER_WAY);
      const float    turn   = ink_vec_dot (ink_vec_right (across), heading);
      const gboolean holds  = fabsf (turn) > SHARPEST && slide (work, &next, across) && strength_at (work, next) > WEAK;

      meets = ink_edges_between (search->grid->fine, at, next) ||
              ! ink_rect_holds (search->scene->known, ink_floor (next.x), ink_floor (next.y));
      /* Its own last cell does not stop it. */
      if (spots->len > 4 && *visit_at (work, next) == 2)
        break;
      if (spots->len > 3)
        *visit_at (work, g_array_index (spots, Spot, spots->len - 4).at) = 2;
      if (holds)
        heading = ink_vec_unit (ink_vec_step (heading, ink_vec_right (across), copysignf (2, turn)));
      weak = holds ? 0 : weak + step;
      beside =
          ink_claims_beside (search->claims, next, heading, work->rule->clearance * search->unit) ? beside + step : 0;
      at = next;
      g_array_append_val (spots, ((Spot) { at, strength_at (work, at) }));
      good = holds && beside == 0 ? spots->len : good;
    }
  meets = meets && good + 1 >= spots->len;
  g_array_set_size (spots, good);
  return meets;
}

static void
reverse (GArray *spots)
{
  for (Spot *a = (Spot *) spots->data, *b = a + spots->len - 1; a < b; a++, b--)
    {
      const Spot swap = *a;

      *a = *b;
      *b = swap;
    }
}

/* One round of a blur along the line. Its ends stay. */
static void
relax (GArray *spots)
{
  Spot *line = (Spot *) spots->data, last = line[0];

  for (guint n = 1; n + 1 < spots->len; n++)
    {
      const Spot own = line[n];

      line[n] = (Spot) { ink_vec_mix (own.at, ink_vec_mix (last.at, line[n + 1].at, 0.5f), 0.5f),
                         (last.strength + 2 * own.strength + line[n + 1].strength) / 4 };
      last    = own;
    }
}

static void
add_line (const Work *work, InkChains *lines, GArray *spots, InkChain chain, float fade)
{
  const InkLineSearch *search = work->search;
  g_autofree InkLink  *links  = g_new0 (InkLink, spots->len);
  const Spot          *line   = (Spot *) spots->data;
  const float          heaviest =
      ink_min (work->rule->heaviest, ink_max (spots->len * search->grid->step / (SLENDER * search->unit), 1));

  /* A short line may be an eyelid, and keeps more of its shape. */
  for (int round = 0; round < 2 * ink_square (ink_min (work->rule->smoothing * search->unit / search->grid->step,
                                                       MOST_SMOOTHED * spots->len));
       round++)
    relax (spots);
  for (guint n = 0; n < spots->len; n++)
    {
      const InkVec way = ink_vec_unit (ink_vec_sub (line[MIN (n + 1, spots->len - 1)].at, line[n - (n > 0)].at));

      links[n] = (InkLink) { line[n].at, work->rule->kind, ink_edge_level (line[n].strength), 1,
                             .weight = fade * ink_min (work->rule->weight * powf (line[n].strength, SWELL), heaviest) *
                                       (search->scene->shot ? ink_smoothstep (0, 1, line[n].strength) : 1) };
      for (int k = 0; k < search->grid->step; k++)
        ink_claims_add (search->claims, ink_vec_step (line[n].at, way, k), way);
    }
  chain.count  = spots->len;
  chain.closed = spots->len * search->grid->step > 30 * search->unit &&
                 ink_vec_distance (line[0].at, line[spots->len - 1].at) < 5 * search->grid->step + 2 * search->unit;
  ink_chains_add (lines, chain, links);
}

void
ink_crests_trace (const InkLineSearch *search, const InkPlane *field, const InkCrestRule *rule)
{
  g_autofree guint8    *visits = g_new0 (guint8, ink_plane_pixels (field));
  const Work            work   = { search, field, rule, visits };
  g_autoptr (GArray)    seeds  = ink_gather (BANDS, sizeof (Spot), add_seeds, &work, search->job);
  g_autoptr (GArray)    spots  = g_array_new (FALSE, FALSE, sizeof (Spot));
  g_autoptr (InkChains) lines  = ink_chains_new ();

  g_array_sort (seeds, compare_seeds);
  for (guint i = 0; i < seeds->len && ! ink_job_canceled (search->job); i++)
    {
      const Spot   seed    = g_array_index (seeds, Spot, i);
      const InkVec heading = ink_vec_right (ink_direction_unpack (packed_at (&work, seed.at), EITHER_WAY));
      const float  detail  = ink_focus_at (search->detail, search->unit, seed.at);
      InkChain     chain   = { 0 };
      float        worth   = 0;

      if (*visit_at (&work, seed.at) ||
          ink_claims_beside (search->claims, seed.at, heading, rule->clearance * search->unit))
        continue;
      g_array_set_size (spots, 0);
      g_array_append_val (spots, seed);
      chain.meets[0] = follow (&work, seed.at, ink_vec_scale (heading, -1), spots);
      reverse (spots);
      chain.meets[1] = follow (&work, seed.at, heading, spots);
      for (const Spot *spot = (Spot *) spots->data; spot < (Spot *) spots->data + spots->len; spot++)
        {
          worth += ink_min (spot->strength, MOST_WORTH) * search->grid->step / search->unit;
          *visit_at (&work, spot->at) = 1;
        }
      /* Paint leaks through a gap in an outline, and makes a tick across it. */
      const float    length = spots->len * search->grid->step / search->unit;
      const gboolean is_tick =
          length < TICK && ink_claims_touch (search->claims, g_array_index (spots, Spot, spots->len / 2).at, 2);

      if (spots->len > 2 && ! is_tick && length > rule->worth / MOST_WORTH && worth * detail >= rule->worth)
        add_line (&work, lines, spots, chain,
                  search->scene->shot ? ink_smoothstep (FADES_FROM, FADES_TO, worth * detail / rule->worth) : 1);
    }
  ink_smooth_chains (lines, 1, search->job);
  ink_chains_add_all (search->chains, lines);
}
