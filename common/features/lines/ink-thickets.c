#include "features/lines/ink-thickets.h"

#include "features/ink-focus.h"

/* In units: a cell of the planes; the stretch over which a line's straightness is judged; how far behind a line the
 * mass is looked for; and the least stroke and gap that are left. */
#define CELL 5
#define SPAN 22
#define BEHIND 4
#define LEAST_STROKE 15
#define LEAST_GAP 11

/* The mean leafiness at which a thicket begins, and at which it is dense. */
#define SPARSE 0.25f
#define DENSE 0.4f

/* In cells: the blurs by which that is measured, for a place and for a whole crown; and how far a crown's sprays reach.
 */
#define CLOSE 3
#define WIDE 12
#define SPRAYS 50

/* A crown is thicket over this share of it. A shrub or a wheel is smaller, and keeps its lines as far as there is room.
 */
#define CROWN 0.8f

/* Less of a thicket than this is none. */
#define LEAST 0.05f

/* The cosine between two normals that face the same way. */
#define ALIKE 0.97f

/* In a dense one, a mass stands so many units before the next. */
#define MASS_STEP 210

/* The weight of a line in one; and how much less of a step its underside needs. */
#define WEIGHT 0.7f
#define UNDERSIDE 0.85f

typedef struct
{
  const InkChains *chains;
  const InkScene  *scene;
  float            unit, cell;
} Work;

/* 0 on a long, straight or gently curved line, and 1 on a short or crinkled one. */
static float
unruliness (const Work *work, const InkChain *chain, int n)
{
  const int   span  = MAX (2, (int) (SPAN * work->unit));
  const int   from  = chain->closed ? n - span : CLAMP (n - span, 0, MAX ((int) chain->count - 1 - 2 * span, 0));
  const float chord = ink_vec_distance (ink_chain_link (work->chains, chain, from)->at,
                                        ink_chain_link (work->chains, chain, from + 2 * span)->at);

  return ink_smoothstep (0.97f, 0.85f, chord / (2 * span));
}

/* The median nearness around a cell, in which single leaves and the holes between them are lost. */
static float
mass_at (const Work *work, int column, int row)
{
  enum
  {
    SIDE  = 5,
    COUNT = SIDE * SIDE
  };
  float sorted[COUNT];

  for (int k = 0; k < COUNT; k++)
    {
      const int   down = k / SIDE;
      const float value =
          *ink_plane_under (work->scene->depth.nearness,
                            ink_vec_scale ((InkVec) { column + k % SIDE - 1.5f, row + down - 1.5f }, work->cell));
      int place = k;

      for (; place > 0 && sorted[place - 1] > value; place--)
        sorted[place] = sorted[place - 1];
      sorted[place] = value;
    }
  return sorted[COUNT / 2];
}

static float
mass_outside (const Work *work, const InkPlane *masses, const InkChain *chain, int n, float units)
{
  return *ink_plane_under (
      masses, ink_vec_scale (ink_chain_inside (work->chains, chain, n, -units * work->unit), 1 / work->cell));
}

/* In units: how far the surface inside link @n stands before all that is outside it. */
static float
step_at (const Work *work, const InkPlane *masses, const InkChain *chain, int n)
{
  const InkPlane *nearness = work->scene->depth.nearness;
  const float     own      = ink_max (*ink_plane_under (nearness, ink_chain_inside (work->chains, chain, n, 1)),
                                      *ink_plane_under (nearness, ink_chain_link (work->chains, chain, n)->at));
  const float     behind   = ink_max (
      *ink_plane_under (nearness, ink_chain_inside (work->chains, chain, n, -1.5f)),
      ink_min (mass_outside (work, masses, chain, n, BEHIND), mass_outside (work, masses, chain, n, 3 * BEHIND)));

  return ink_max (own - behind, 0) / (own + 1e-30f) * work->scene->depth.focal / work->unit;
}

/* The share of the ways out of a cell that cross an edge and lead to a surface that faces another way. A street has as
 * many edges as a tree, but the same few ways to face. */
static float
leafiness_at (const Work *work, const InkEdges *edges, InkVec at)
{
  const InkVec3 own   = ink_vec3_at (ink_plane_under (work->scene->normals, at));
  int           leafy = 0, alike = 0;

  for (int way = 0; way < 4 && *ink_plane_under (work->scene->depth.nearness, at) > 0; way++)
    {
      leafy += ink_edges_between (edges, at, ink_vec_step (at, ink_vec_way (way), 2 * work->cell));
      for (int cells = 2; leafy && cells <= 4; cells += 2)
        alike += ink_vec3_dot (
                     own, ink_vec3_at (ink_plane_under (
                              work->scene->normals, ink_vec_step (at, ink_vec_way (way), cells * work->cell)))) > ALIKE;
    }
  return leafy / 4.0f * ink_max (1 - alike / 3.0f, 0);
}

static InkPlane *
new_plane (const Work *work)
{
  return ink_plane_new ((int) (work->scene->width / work->cell) + 1, (int) (work->scene->height / work->cell) + 1, 1);
}

static float
cell_of (float unit)
{
  return ink_max (CELL * unit, 2);
}

static Work
work_of (const InkChains *chains, const InkScene *scene, float unit)
{
  return (Work) { chains, scene, unit, cell_of (unit) };
}

InkPlane *
ink_thickets_find (const InkEdges *edges, const InkScene *scene, const InkPlane *detail, float simplify, float unit,
                   const InkJob *job)
{
  const Work           work    = work_of (NULL, scene, unit);
  g_autoptr (InkPlane) density = new_plane (&work);
  gboolean             any     = FALSE;

  INK_PARALLEL_FOR (job, row, density->height)
    for (int column = 0; column < density->width; column++)
      {
        const InkVec at = { (column + 0.5f) * work.cell, (row + 0.5f) * work.cell };

        *ink_plane_at (density, column, row) =
            leafiness_at (&work, edges, at) * sqrtf (2 * simplify / ink_focus_at (detail, unit, at));
      }
  ink_plane_blur (density, CLOSE, job);
  for (gsize i = 0; i < ink_plane_pixels (density); i++)
    density->data[i] = ink_smoothstep (SPARSE, DENSE, density->data[i]);

  g_autoptr (InkPlane) crowns = ink_plane_copy (density), spread = ink_plane_copy (density);

  ink_plane_blur (spread, CLOSE, job);
  ink_plane_blur (crowns, WIDE, job);
  for (gsize i = 0; i < ink_plane_pixels (crowns); i++)
    crowns->data[i] = crowns->data[i] > CROWN;
  ink_plane_distance (crowns, job);
  for (gsize i = 0; i < ink_plane_pixels (crowns); i++)
    {
      density->data[i] = ink_smoothstep (SPRAYS, SPRAYS / 2.0f, crowns->data[i]) * ink_saturate (3 * spread->data[i]) *
                         ink_min (2 * simplify, 1.6f);
      any |= density->data[i] > LEAST;
    }
  return any ? g_steal_pointer (&density) : NULL;
}

float
ink_thickets_at (const InkPlane *thickets, float unit, InkVec at)
{
  return ink_plane_sample (thickets, ink_vec_scale (at, 1 / cell_of (unit)), 0);
}

InkChains *
ink_thickets_splice (const InkPlane *thickets, const InkChains *outer, const InkChains *inner, float unit)
{
  InkChains *spliced = ink_chains_new ();

  for (int inside = 0; inside < 2; inside++)
    {
      const InkChains *chains = inside ? inner : outer;

      for (guint i = 0; i < chains->chains->len; i++)
        {
          const InkChain    *chain = ink_chains_get (chains, i);
          g_autofree guint8 *kept  = g_new0 (guint8, chain->count);

          for (guint n = 0; n < chain->count; n++)
            kept[n] = (ink_thickets_at (thickets, unit, ink_chain_link (chains, chain, n)->at) > LEAST) == inside;
          ink_chains_add_runs (spliced, chains, chain, kept, TRUE);
        }
    }
  return spliced;
}

InkChains *
ink_thickets_thin (const InkPlane *thickets, const InkChains *chains, const InkScene *scene, float unit,
                   const InkJob *job)
{
  const Work           work   = work_of (chains, scene, unit);
  g_autoptr (InkPlane) masses = new_plane (&work);
  g_autofree guint8   *kept   = g_new0 (guint8, chains->links->len + 1);
  InkChains           *left   = ink_chains_new ();

  INK_PARALLEL_FOR (job, row, masses->height)
    for (int column = 0; column < masses->width; column++)
      if (*ink_plane_at (thickets, column, row) > 0)
        *ink_plane_at (masses, column, row) = mass_at (&work, column, row);
  INK_PARALLEL_FOR (job, i, chains->chains->len)
    {
      const InkChain *chain = ink_chains_get (chains, i);

      for (guint n = 0; n < chain->count; n++)
        {
          InkLink    *link  = ink_chain_link (chains, chain, n);
          const float thick = ink_thickets_at (thickets, unit, link->at);
          /* A hand draws the underside of a mass, and leaves its top to the light. */
          const float below = link->at.y - ink_chain_inside (chains, chain, n, 1).y;

          link->weight *= ink_mix (1, WEIGHT, ink_saturate (thick));
          kept[chain->first + n] = thick < LEAST || (link->kind == INK_EDGE_CONTOUR && ! chain->closed) ||
                                   (link->kind < INK_EDGE_MARKING &&
                                    (unruliness (&work, chain, n) < 0.2f ||
                                     step_at (&work, masses, chain, n) > thick * MASS_STEP * (1 - UNDERSIDE * below)));
        }
      ink_chain_tidy_runs (chain, kept + chain->first, (int) (LEAST_GAP * unit), (int) (LEAST_STROKE * unit));
    }
  for (guint i = 0; i < chains->chains->len; i++)
    ink_chains_add_runs (left, chains, ink_chains_get (chains, i), kept + ink_chains_get (chains, i)->first, FALSE);
  return left;
}

void
ink_thickets_merge (const InkPlane *thickets, InkEdges *edges, const InkScene *scene, float unit, const InkJob *job)
{
  const float    *nearness = scene->depth.nearness->data;
  const InkPlane *parts    = scene->materials ? scene->materials : scene->ids;

  INK_PARALLEL_FOR (job, y, edges->height - 1)
    for (int axis = 0; axis < 2; axis++)
      for (int x = 0; x + 1 < edges->width; x++)
        {
          const gsize i = (gsize) y * edges->width + x, next = i + ink_edges_stride (edges, axis);

          if (edges->cracks[axis][i].kind && ink_thickets_at (thickets, unit, (InkVec) { x, y }) > 0.5f &&
              (! parts || parts->data[i] == parts->data[next]) &&
              fabsf (nearness[i] - nearness[next]) * scene->depth.focal <
                  MASS_STEP * unit * ink_max (nearness[i], nearness[next]))
            edges->cracks[axis][i].kind = INK_EDGE_NONE;
        }
}
