#include "techniques/sketching/ink-edge-map.h"

#include "base/ink-survey.h"
#include "features/ink-focus.h"
#include "features/lines/ink-clutter.h"

static float
nearness_inside (const InkScene *scene, const InkChains *chains, const InkChain *chain, int n)
{
  return *ink_plane_under (scene->depth.nearness, ink_chain_inside (chains, chain, n, 1 + scene->depth.softness));
}

static float
typical_nearness (const InkScene *scene, const InkChains *chains)
{
  g_autoptr (GArray) survey = ink_survey_new ();

  for (guint c = 0; c < chains->chains->len; c++)
    for (guint n = 0; n < ink_chains_get (chains, c)->count; n += 8)
      ink_survey_add (survey, nearness_inside (scene, chains, ink_chains_get (chains, c), n));
  return ink_survey_quantile (survey, 0.6f, 1);
}

/* Takes the color a little inside, clear of anti-aliasing, but not beyond a thin object. */
static InkRgb
color_beside (const InkScene *scene, const InkChains *chains, const InkChain *chain, int n, float side)
{
  const InkVec rim  = ink_chain_inside (chains, chain, n, side * (0.7f + scene->depth.softness));
  const InkVec deep = ink_chain_inside (chains, chain, n, side * (1.9f + scene->depth.softness));
  const InkVec at =
      *ink_plane_under (scene->depth.nearness, deep) < 0.98f * *ink_plane_under (scene->depth.nearness, rim) && side > 0
          ? rim
          : deep;

  return ink_scene_color (scene, (int) at.x, (int) at.y);
}

static float
boldness (InkRgb color)
{
  return ink_rgb_max (color) - 2 * ink_rgb_min (color);
}

/* An edge belongs to the nearer object. Where neither is nearer, it goes to the bolder color. */
static InkRgb
owner_color (const InkScene *scene, const InkChains *chains, const InkChain *chain, int n)
{
  const InkRgb inner = color_beside (scene, chains, chain, n, 1);

  if (ink_chain_link (chains, chain, n)->kind <= INK_EDGE_OCCLUSION)
    return inner;

  const InkRgb outer = color_beside (scene, chains, chain, n, -1);

  return boldness (outer) > boldness (inner) ? outer : inner;
}

static float
own_weight (const InkLink *link, float details)
{
  const float strength = ink_edge_strength (link->level);

  if (link->kind == INK_EDGE_UNDRAWN)
    return 0;

  if (link->kind <= INK_EDGE_OCCLUSION)
    return ink_mix (0.6f, 1, ink_smoothstep (1, 12, strength));
  if (link->kind <= INK_EDGE_INTERSECTION)
    return details * 0.85f;
  if (link->kind >= INK_EDGE_MARKING)
    return details * ink_min (0.75f * link->weight, 1.2f);
  return details * ink_mix (0.45f, 0.85f, ink_smoothstep (0.7f, 2.5f, strength));
}

InkEdgeMap *
ink_edge_map_new (const InkFrame *frame, float details)
{
  InkEdgeMap         *map    = g_new0 (InkEdgeMap, 1);
  const InkLineGraph *graph  = ink_features_lines (frame->features, frame->job);
  const InkChains    *chains = map->chains = graph->chains;

  map->notes  = g_new0 (InkEdgeNote, chains->links->len + 1);
  map->places = ink_buckets_new (frame->scene->width, frame->scene->height, ink_max (6 * frame->unit, 4));
  for (guint i = 0; i < chains->links->len; i++)
    ink_buckets_add (map->places, g_array_index (chains->links, InkLink, i).at);

  const InkPlane *focus   = ink_features_focus (frame->features, frame->job);
  const float     typical = typical_nearness (frame->scene, chains);

  INK_PARALLEL_FOR (frame->job, c, chains->chains->len)
    {
      const InkChain *chain = ink_chains_get (chains, c);

      for (guint n = 0; n < chain->count; n++)
        {
          const InkLink *link = ink_chain_link (chains, chain, n);
          /* Far things get a lighter line, and a thicket of edges only a few of its own. */
          const float nearness = ink_mix (
              0.7f, 1, ink_smoothstep (0.1f, 0.75f, nearness_inside (frame->scene, chains, chain, n) / typical));
          const float room =
              ink_mix (1, link->kind == INK_EDGE_CONTOUR ? 0.6f : 0.3f,
                       ink_smoothstep (0.09f, 0.22f, ink_clutter_at (graph->clutter, frame->unit, link->at)));

          map->notes[chain->first + n] =
              (InkEdgeNote) { own_weight (link, details) * nearness * room *
                                  ink_focus_unmasked (focus, frame->scene, frame->unit, link->at),
                              owner_color (frame->scene, chains, chain, n) };
        }
    }
  return map;
}

void
ink_edge_map_free (InkEdgeMap *map)
{
  g_free (map->notes);
  ink_buckets_free (map->places);
  g_free (map);
}

const InkEdgeNote *
ink_edge_map_nearest (const InkEdgeMap *map, InkVec at, float distance, const InkEdgeNote *otherwise)
{
  const int nearest =
      distance > 0 ? ink_buckets_nearest (map->places, at, ink_min (distance, 4 * map->places->cell)) : -1;

  return nearest < 0 ? otherwise : &map->notes[nearest];
}
