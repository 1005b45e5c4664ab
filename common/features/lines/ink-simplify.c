/* After Grabli et al., "Density Measure for Line-Drawing Simplification" (2004). */
#include "features/lines/ink-simplify.h"

#include "features/ink-focus.h"
#include "features/ink-zones.h"
#include "features/lines/ink-claims.h"

/* In units, at the usual simplifying: how far apart parallel lines stay; the shortest line that stands alone; the
 * shortest loop; and the cell in which ink is counted. */
#define APART 1.7f
#define CRUMB 11
#define LEAST_LOOP 20
#define CELL 7

/* The length of line for each unit of area above which no more is added. */
#define FULL 0.28f

/* What is left of a dither is mostly crumbs, so lines are judged this much more strictly there. */
#define DITHERED 3

/* In a shot, a line fades in over so many crumbs' lengths, or it would pop. */
#define FADES_IN 4

/* A line as heavy as this, such as a brow, covers others and gives way to none. */
#define BOLD 2

/* A step in depth of so many times the threshold makes a silhouette. */
#define SILHOUETTE 40

/* A line that is held at both ends may be this share of a crumb. */
#define HELD 0.55f

/* In units: lines between these lengths keep up to so many times as far from others. */
#define SHORT_LINE 20
#define LONG_LINE 50
#define SHORT_APART 2.2f

/* A line stays if this share of it has no company, or so many units. */
#define ALONE 0.55f
#define ALONE_LENGTH 26

/* In units: the least gap in a line, to which a silhouette adds this share; and the least stretch that is left of it.
 */
#define LEAST_GAP 8
#define SILHOUETTE_GAP 1.2f
#define LEAST_RUN 11

/* In units: a long line that runs into another at a sharp angle has its company for up to this far. */
#define MERGING 14

/* A horizon has less than this share of the subject's nearness, and slopes by less than this. */
#define HORIZON 0.2f
#define LEVEL 0.3f

typedef struct
{
  const InkChains *chains;
  InkClaims       *claims;
  InkPlane        *ink;
  float            unit, cell;
} Work;

typedef struct
{
  guint chain;
  float importance, silhouette; /* The second is a share of its links. */
} Rank;

static Rank
rank_of (const Work *work, guint index)
{
  static const float saliences[INK_N_EDGE_KINDS] = {
    [INK_EDGE_CONTOUR] = 20,  [INK_EDGE_OCCLUSION] = 1.2f, [INK_EDGE_BORDER] = 1,  [INK_EDGE_INTERSECTION] = 1,
    [INK_EDGE_CREASE] = 0.6f, [INK_EDGE_MARKING] = 0.7f,   [INK_EDGE_FORM] = 0.5f, [INK_EDGE_GLINT] = 1,
  };
  const InkChain *chain = ink_chains_get (work->chains, index);
  const guint8    steep = ink_edge_level (SILHOUETTE);
  Rank            rank  = { index };

  for (guint n = 0; n < chain->count; n++)
    {
      const InkLink *link = ink_chain_link (work->chains, chain, n);
      const float    step = link->kind <= INK_EDGE_OCCLUSION ? ink_smoothstep (INK_EDGE_STRONG, steep, link->level) : 0;

      rank.importance += (saliences[link->kind] + 2 * step) * ink_min (link->weight, 3);
      rank.silhouette += (step == 1) / (float) chain->count;
    }
  /* Kind counts for more than length does. */
  rank.importance = chain->filled ? G_MAXFLOAT : rank.importance / sqrtf (chain->count);
  return rank;
}

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  return (((const Rank *) a)->importance < ((const Rank *) b)->importance) -
         (((const Rank *) a)->importance > ((const Rank *) b)->importance);
}

static float
ink_around (const Work *work, InkVec at)
{
  const int column = (int) (at.x / work->cell), row = (int) (at.y / work->cell);
  float     sum = 0;

  for (int k = 0; k < 9; k++)
    sum += *ink_plane_clamped (work->ink, column + k % 3 - 1, row + k / 3 - 1);
  return sum / 9;
}

/* A piece of the outline against the background, however short. */
static gboolean
is_contour (const InkChains *chains, const InkChain *chain)
{
  return ! chain->closed && chain->meets[0] && chain->meets[1] &&
         ink_chain_link (chains, chain, chain->count / 2)->kind == INK_EDGE_CONTOUR;
}

/* The far end of a gray floor, under a gray sky, is no part of a picture. */
static void
drop_studio_horizon (InkChains *chains, const InkChain *chain, const InkScene *scene)
{
  for (guint n = 0; scene->color && n < chain->count; n++)
    {
      InkLink *link = ink_chain_link (chains, chain, n);

      if (link->kind != INK_EDGE_CONTOUR || fabsf (ink_chain_tangent (chains, chain, n).y) > LEVEL)
        continue;

      const InkRgb floor = ink_scene_color (scene, (int) link->at.x, (int) link->at.y + 2),
                   sky   = ink_scene_color (scene, (int) link->at.x, (int) link->at.y - 2);
      const float below  = *ink_plane_under (scene->depth.nearness, (InkVec) { link->at.x, link->at.y + 2 });

      if (below > 0 && below < HORIZON * scene->typical &&
          ink_max (ink_rgb_max (floor) - ink_rgb_min (floor), ink_rgb_max (sky) - ink_rgb_min (sky)) < INK_GRAYISH)
        link->kind = INK_EDGE_UNDRAWN;
    }
}

static gboolean
is_worth_drawing (const Work *work, const InkChain *chain, Rank rank, float strictness)
{
  const float length = chain->count / work->unit;
  float       crowd  = 0;
  int         held = 0, count = 0;

  if (chain->closed && length < LEAST_LOOP * strictness)
    return FALSE;
  for (int end = 0; end < 2; end++)
    held += ink_claims_touch (work->claims, ink_chain_link (work->chains, chain, end ? chain->count - 1 : 0)->at, 1.5f);
  /* A short line may still close a shape. */
  if (! chain->closed && length < CRUMB * strictness *
                                      (held == 2 ? HELD
                                       : held    ? 0.85f
                                                 : 1.2f) *
                                      (1 - 0.3f * rank.silhouette))
    return FALSE;
  for (guint n = 0; n < chain->count; n += 4, count++)
    crowd += ink_around (work, ink_chain_link (work->chains, chain, n)->at);
  return rank.silhouette > 0.5f || crowd / count * strictness < FULL * (held == 2 ? 1.2f : 1);
}

/* Or a gap would open in the shape that the two lines close. */
static void
keep_merging_ends (const Work *work, const InkChain *chain, guint8 *kept)
{
  for (int end = 0; end < 2 && ! chain->closed; end++)
    {
      guint lost = 0;

      while (lost < chain->count && ! kept[end ? chain->count - 1 - lost : lost])
        lost++;
      if (lost < MERGING * work->unit && 4 * lost < chain->count)
        memset (kept + (end ? chain->count - lost : 0), 1, lost);
    }
}

/* Lays down the links of @chain that have no line beside them, its own earlier ones included, and marks them as @kept.
 */
static void
lay_down (const Work *work, const InkChain *chain, guint8 *kept, float silhouette, float strictness)
{
  const float brief = ink_smoothstep (LONG_LINE, SHORT_LINE, chain->count / work->unit);
  const float apart = ink_max (
      APART * ink_mix (1, SHORT_APART, brief) * ink_max (work->unit, 0.9f * brief) * ink_min (strictness, 2), 0.8f);
  const int lag   = 3 + (int) apart;
  int       alone = 0;

  for (int n = 0; n < (int) chain->count + lag; n++)
    {
      if (n < (int) chain->count)
        {
          const InkLink *link = ink_chain_link (work->chains, chain, n);

          kept[n] = link->kind != INK_EDGE_UNDRAWN &&
                    (chain->filled || link->weight > BOLD ||
                     ! ink_claims_beside (work->claims, link->at, ink_chain_tangent (work->chains, chain, n),
                                          link->kind == INK_EDGE_CONTOUR ? ink_min (apart, 1.5f * work->unit) : apart));
        }
      if (n >= lag && kept[n - lag])
        ink_claims_add (work->claims, ink_chain_link (work->chains, chain, n - lag)->at,
                        ink_chain_tangent (work->chains, chain, n - lag));
    }
  for (guint n = 0; n < chain->count; n++)
    alone += kept[n];

  g_autofree guint8 *claimed = g_memdup2 (kept, chain->count);

  /* What is left of a short line that mostly had company is a crumb. */
  if (alone < ALONE * chain->count && alone < ALONE_LENGTH * work->unit * strictness)
    memset (kept, 0, chain->count);
  ink_chain_tidy_runs (chain, kept, 2 + (int) (LEAST_GAP * (1 + SILHOUETTE_GAP * silhouette) * work->unit),
                       2 + (int) (LEAST_RUN * work->unit * strictness * (1 - 0.6f * silhouette)));
  keep_merging_ends (work, chain, kept);
  for (guint n = 0; n < chain->count; n++)
    if (claimed[n] && ! kept[n])
      ink_claims_remove (work->claims, ink_chain_link (work->chains, chain, n)->at,
                         ink_chain_tangent (work->chains, chain, n));
  for (guint n = 0; n < chain->count; n++)
    *(float *) ink_plane_under (work->ink,
                                ink_vec_scale (ink_chain_link (work->chains, chain, n)->at, 1 / work->cell)) +=
        kept[n] * ! chain->filled * work->unit / ink_square (work->cell);
}

InkChains *
ink_simplify (InkChains *chains, const InkScene *scene, const InkPlane *detail, float simplify, float unit)
{
  const float           cell   = ink_max (CELL * unit, 3);
  g_autoptr (InkClaims) claims = ink_claims_new (scene->width, scene->height);
  g_autoptr (InkPlane)  ink    = ink_plane_new ((int) (scene->width / cell) + 1, (int) (scene->height / cell) + 1, 1);
  const Work            work   = { chains, claims, ink, unit, cell };
  g_autoptr (GArray)    ranks  = g_array_sized_new (FALSE, FALSE, sizeof (Rank), chains->chains->len);
  g_autofree guint8    *kept   = g_new0 (guint8, chains->links->len + 1);
  InkChains            *left   = ink_chains_new ();

  for (guint i = 0; i < chains->chains->len; i++)
    {
      drop_studio_horizon (chains, ink_chains_get (chains, i), scene);

      const Rank rank = rank_of (&work, i);

      g_array_append_val (ranks, rank);
    }
  g_array_sort (ranks, compare_ranks);
  for (const Rank *rank = (Rank *) ranks->data; rank < (Rank *) ranks->data + ranks->len; rank++)
    {
      const InkChain *chain  = ink_chains_get (chains, rank->chain);
      const InkVec    middle = ink_chain_link (chains, chain, chain->count / 2)->at;
      const float     strictness =
          2 * simplify / ink_focus_at (detail, unit, middle) * (ink_scene_is_dithered (scene, middle) ? DITHERED : 1);

      if (! chain->filled && ! is_contour (chains, chain) && ! is_worth_drawing (&work, chain, *rank, strictness))
        continue;
      for (guint n = 0; scene->shot && ! chain->filled && ! is_contour (chains, chain) && n < chain->count; n++)
        ink_chain_link (chains, chain, n)->weight *=
            ink_smoothstep (0, FADES_IN * CRUMB * strictness * unit, chain->count);
      lay_down (&work, chain, kept + chain->first, rank->silhouette, strictness);
      ink_chains_add_runs (left, chains, chain, kept + chain->first, TRUE);
    }
  return left;
}
