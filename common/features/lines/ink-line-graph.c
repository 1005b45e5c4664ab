#include "features/lines/ink-line-graph.h"

#include "features/ink-finishes.h"
#include "features/ink-focus.h"
#include "features/lines/ink-bridges.h"
#include "features/lines/ink-clutter.h"
#include "features/lines/ink-darks.h"
#include "features/lines/ink-exact-chains.h"
#include "features/lines/ink-facets.h"
#include "features/lines/ink-forms.h"
#include "features/lines/ink-glints.h"
#include "features/lines/ink-markings.h"
#include "features/lines/ink-ruler.h"
#include "features/lines/ink-simplify.h"
#include "features/lines/ink-smooth.h"
#include "features/lines/ink-thickets.h"
#include "features/lines/ink-tufts.h"
#include "features/lines/ink-wires.h"

/* In units: the cells in which soft lines are looked for, and the smoothing that rounds a mesh's facets. */
#define SOFT_CELL 2.2f
#define FACETS 9

/* The folds between facets are shallower than so many times the crease angle. */
#define SHALLOW 1.5f

/* The weight of a line where there is to be no detail at all. */
#define FAINTEST 0.25f

/* The clutter, blurred by so many of its cells, between which a subject becomes busy; and the weight of its lines then.
 */
#define BUSY_BLUR 9
#define CALM 0.015f
#define BUSY 0.06f
#define FINEST 0.68f

/* The same for a line that crinkles within so many units. */
#define CRINKLED 0.55f
#define CRINKLE 20

/* On a calm one, a crease or a step below this level is an eyelid or a mouth, and has this weight. */
#define SMALL_STEP (INK_EDGE_STRONG + 32)
#define TELLING 1.3f

typedef struct
{
  InkLineGraph        *graph;
  InkOutlineFinder     finder;
  const InkLineParams *params;
  const InkPlane      *detail, *thickets; /* The second may be NULL. */
  const InkEdges      *edges;             /* The solid ones. */
  const InkCamera     *camera;
  InkLineSearch        search; /* For soft lines. */
} Work;

static void
replace (const Work *work, InkChains *better)
{
  ink_chains_free (work->graph->chains);
  work->graph->chains = better;
}

static void
bridge (const Work *work)
{
  replace (work, ink_bridges_build (work->graph->chains, work->finder.scene, work->finder.unit, work->finder.job));
}

/* Makes long lines of the outlines, before others are looked for beside them. */
static void
mend (const Work *work)
{
  const InkOutlineFinder *finder = &work->finder;
  InkLineGraph           *graph  = work->graph;

  /* In a thicket, a mesh's exact edges are shreds, and those of its passes hang together. */
  if (work->thickets && finder->scene->exact)
    {
      g_autoptr (InkChains) traced = ink_outline_finder_trace (finder, work->edges);

      replace (work, ink_thickets_splice (work->thickets, graph->outlines, traced, finder->unit));
    }
  if (finder->scene->has_normals)
    replace (work, ink_facets_remove (graph->chains, finder->scene, SHALLOW * work->params->crease_angle * INK_DEGREE,
                                      finder->unit, finder->job));
  bridge (work);
  if (! finder->scene->exact)
    return;
  replace (work, ink_exact_sift (graph->chains, work->edges, finder->unit));
  ink_smooth_facets (graph->chains, finder->scene->normals, ink_max (FACETS * finder->unit, 1), finder->job);
}

/* Takes over @found. */
static void
add (const Work *work, InkChains *found)
{
  ink_outline_finder_choose (&work->finder, found);
  ink_chains_add_all (work->graph->chains, found);
  ink_chains_free (found);
}

/* These three take a Work, and run as errands: tracing keeps only one thread busy. */
static gpointer
measure_markings (gpointer data)
{
  return ink_markings_measure (&((const Work *) data)->search);
}

static gpointer
measure_forms (gpointer data)
{
  return ink_forms_measure (&((const Work *) data)->search, ((const Work *) data)->camera);
}

static gpointer
find_darks (gpointer data)
{
  const Work *work = data;

  return ink_darks_find (work->finder.scene, work->edges, work->finder.unit, work->finder.job);
}

static InkErrand *
start_if (gboolean wanted, GThreadFunc func, const Work *work)
{
  return wanted ? ink_errand_start (work->finder.job->threads, func, (gpointer) work) : NULL;
}

static void
find_outlines (const Work *work, const InkEdges *drawn)
{
  InkLineGraph *graph = work->graph;

  graph->outlines = ink_outline_finder_run (&work->finder, drawn, ink_line_params_crease (work->params),
                                            work->params->hidden ? &graph->hidden : NULL);
  graph->chains   = ink_chains_copy (graph->outlines);
  if (work->params->simplify > 0)
    mend (work);
}

/* Each kind keeps clear of those before it. */
static void
find_all_kinds (Work work, const InkEdges *drawn)
{
  const InkOutlineFinder *finder = &work.finder;
  const gboolean         *wanted = work.params->kinds, is_flat = ink_scene_is_flat (finder->scene);
  g_autoptr (InkGrid)   grid = ink_grid_with_step (work.edges, MAX (1, (int) (SOFT_CELL * finder->unit)), finder->job);
  g_autoptr (InkClaims) claims = ink_claims_new (finder->scene->width, finder->scene->height);
  g_autoptr (InkPlane)  glass  = wanted[INK_EDGE_MARKING] ? ink_finishes_glass (finder->scene, finder->job) : NULL;

  work.search = (InkLineSearch) { finder->scene, grid,        ink_chains_new (),
                                  claims,        work.detail, glass,
                                  finder->unit,  finder->job, ! work.params->darks && ! is_flat };

  InkErrand *markings = start_if (wanted[INK_EDGE_MARKING], measure_markings, &work);

  find_outlines (&work, drawn);
  ink_claims_add_chains (claims, work.graph->chains);

  InkPaintwork *paintwork = ink_errand_finish (markings);
  InkErrand    *forms     = start_if (wanted[INK_EDGE_FORM] && ! is_flat, measure_forms, &work);

  if (wanted[INK_EDGE_MARKING])
    {
      ink_markings_trace (&work.search, paintwork);
      ink_glints_find (&work.search);
    }

  g_autoptr (InkPlane) bends = ink_errand_finish (forms);

  if (bends)
    ink_forms_trace (&work.search, bends);
  add (&work, work.search.chains);
}

/* Of a short stretch: its chord over its length. It is that of the straighter side, so that a corner is no crinkle. */
static float
straightness_at (const InkChains *chains, const InkChain *chain, int n, float unit)
{
  const int reach = (int) (CRINKLE * unit) + 2;
  float     most  = 0;

  for (int way = -1; way < 2; way += 2)
    {
      const int other = chain->closed ? n + way * reach : CLAMP (n + way * reach, 0, (int) chain->count - 1);

      most = ink_max (
          most, ink_vec_distance (ink_chain_link (chains, chain, n)->at, ink_chain_link (chains, chain, other)->at) /
                    ink_max (abs (other - n), ink_min (reach, chain->count / 2.0f)));
    }
  return most;
}

/* A busy subject is drawn with a finer pen throughout, and so is a crinkled line. */
static void
refine (const Work *work)
{
  const InkChains     *chains  = work->graph->chains;
  g_autoptr (InkPlane) clutter = ink_clutter_measure (chains, work->finder.scene, work->finder.unit, work->finder.job);
  float                sum     = 0;

  ink_plane_blur (clutter, BUSY_BLUR, work->finder.job);
  for (guint i = 0; i < chains->chains->len; i++)
    for (guint n = 0; n < ink_chains_get (chains, i)->count && ! ink_chains_get (chains, i)->filled; n++)
      {
        InkLink    *link = ink_chain_link (chains, ink_chains_get (chains, i), n);
        const float here =
            ink_min (2 * work->params->simplify, 1) * ink_clutter_at (clutter, work->finder.unit, link->at);
        const gboolean tells =
            link->kind == INK_EDGE_CREASE || (link->kind == INK_EDGE_OCCLUSION && link->level < SMALL_STEP);

        link->weight *=
            ink_mix (CRINKLED, 1,
                     ink_smoothstep (0.7f, 0.9f,
                                     straightness_at (chains, ink_chains_get (chains, i), n, work->finder.unit))) *
            ink_mix (tells ? TELLING : 1, FINEST, ink_smoothstep (CALM, BUSY, here));
        sum += here;
      }
  work->graph->fineness =
      ink_shot_settle (work->finder.scene->shot, "fineness", 0,
                       ink_mix (1, FINEST, ink_smoothstep (BUSY / 2, 1.5f * BUSY, sum / (chains->links->len + 1))));
}

static void
leave_out (const Work *work)
{
  const InkOutlineFinder *finder = &work->finder;

  if (work->thickets)
    replace (work, ink_thickets_thin (work->thickets, work->graph->chains, finder->scene, finder->unit, finder->job));
  ink_wires_collapse (work->graph->chains, finder->scene, finder->unit, finder->job);
  replace (work, ink_ruler_apply (work->graph->chains, finder->scene, finder->unit, finder->job));
  replace (work, ink_simplify (work->graph->chains, finder->scene, work->detail, work->params->simplify, finder->unit));
  bridge (work);
  refine (work);
}

static void
weigh_by_focus (const Work *work)
{
  const GArray *links = work->graph->chains->links;

  for (guint i = 0; i < links->len; i++)
    {
      InkLink *link = &g_array_index (links, InkLink, i);

      link->weight *=
          ink_mix (FAINTEST, 1, ink_focus_unmasked (work->detail, work->finder.scene, work->finder.unit, link->at));
    }
}

InkLineGraph *
ink_line_graph_new (const InkLineSources *sources, const InkJob *job)
{
  const InkScene      *scene  = sources->scene;
  const InkLineParams *params = sources->params;
  const gboolean       paints = params->kinds[INK_EDGE_MARKING] && scene->color;
  InkLineGraph        *graph  = g_new0 (InkLineGraph, 1);

  graph->fineness = 1;
  if (scene->volume)
    {
      graph->chains = ink_volume_curves_find (scene->volume, &params->curves, sources->unit, job);
      return graph;
    }
  graph->thickets = sources->edges->thickets;

  const Work work = { graph,           { scene, sources->choice, sources->unit, job },
                      params,          sources->detail,
                      graph->thickets, sources->edges->solid,
                      sources->camera };

  if (params->kinds[INK_EDGE_MARKING] || params->kinds[INK_EDGE_FORM])
    find_all_kinds (work, sources->edges->drawn);
  else
    find_outlines (&work, sources->edges->drawn);

  InkErrand *darks = start_if (paints && params->darks && scene->albedo, find_darks, &work);

  if (params->simplify > 0)
    leave_out (&work);
  graph->clutter = ink_clutter_measure (graph->chains, scene, sources->unit, job);
  if (darks)
    add (&work, ink_errand_finish (darks));
  if (paints && graph->thickets)
    add (&work, ink_tufts_find (scene, graph->thickets, sources->unit, job));
  if (params->kinds[INK_EDGE_SHADOW] && scene->color)
    ink_outline_finder_add_shadows (&work.finder, work.edges, graph->chains);
  weigh_by_focus (&work);
  return graph;
}

void
ink_line_graph_free (InkLineGraph *graph)
{

  ink_chains_free (graph->outlines);
  ink_chains_free (graph->chains);
  ink_chains_free (graph->hidden);
  ink_plane_unref (graph->clutter);

  g_free (graph);
}
