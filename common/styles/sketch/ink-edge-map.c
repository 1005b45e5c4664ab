#include "styles/sketch/ink-edge-map.h"

#include "base/ink-survey.h"

static int
cell_of (const InkEdgeMap *map, InkVec at)
{
  return (int) ink_clamp (at.y / map->cell, 0, map->rows - 1) * map->columns +
         (int) ink_clamp (at.x / map->cell, 0, map->columns - 1);
}

static void
sort_into_cells (InkEdgeMap *map, const InkFrame *frame)
{
  const GArray *links = map->chains->links;

  map->cell    = ink_max (10 * frame->unit, 4);
  map->columns = (int) (frame->scene->width / map->cell) + 1;
  map->rows    = (int) (frame->scene->height / map->cell) + 1;
  map->starts  = g_new0 (guint, map->columns * map->rows + 2);
  map->members = g_new0 (guint, links->len + 1);
  for (guint i = 0; i < links->len; i++)
    map->starts[cell_of (map, g_array_index (links, InkLink, i).at) + 2]++;
  for (int cell = 0; cell < map->columns * map->rows; cell++)
    map->starts[cell + 2] += map->starts[cell + 1];
  for (guint i = 0; i < links->len; i++)
    map->members[map->starts[cell_of (map, g_array_index (links, InkLink, i).at) + 1]++] = i;
}

/* The length of edge around each cell, for each unit of area. */
static InkPlane *
measure_clutter (const InkEdgeMap *map, const InkFrame *frame)
{
  InkPlane *clutter = ink_plane_new (map->columns, map->rows, 1);

  for (int cell = 0; cell < map->columns * map->rows; cell++)
    clutter->data[cell] = (map->starts[cell + 1] - map->starts[cell]) * frame->unit / ink_square (map->cell);
  ink_plane_blur (clutter, 2, frame->job);
  return clutter;
}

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

  if (link->kind <= INK_EDGE_OCCLUSION)
    return ink_mix (0.6f, 1, ink_smoothstep (1, 12, strength));
  if (link->kind <= INK_EDGE_INTERSECTION)
    return details * 0.85f;
  return details * ink_mix (0.45f, 0.85f, ink_smoothstep (0.7f, 2.5f, strength));
}

InkEdgeMap *
ink_edge_map_new (const InkFrame *frame, const InkEdges *edges, float details)
{
  InkEdgeMap *map    = g_new0 (InkEdgeMap, 1);
  InkChains  *chains = map->chains =
      ink_chains_trace (edges, frame->scene, ink_clamp (3 * frame->unit, 2, 8), frame->job);

  map->notes = g_new0 (InkEdgeNote, chains->links->len + 1);
  sort_into_cells (map, frame);

  g_autoptr (InkPlane) clutter = measure_clutter (map, frame);
  const float          typical = typical_nearness (frame->scene, chains);

  INK_PARALLEL_FOR (frame->job, c, chains->chains->len)
    {
      const InkChain *chain = ink_chains_get (chains, c);

      for (guint n = 0; n < chain->count; n++)
        {
          const InkLink *link = ink_chain_link (chains, chain, n);
          /* Far things get a lighter line, and a thicket of edges only a few of its own. */
          const float nearness = ink_mix (
              0.5f, 1, ink_smoothstep (0.1f, 0.75f, nearness_inside (frame->scene, chains, chain, n) / typical));
          const float room = ink_mix (
              1, link->kind == INK_EDGE_CONTOUR ? 0.6f : 0.3f,
              ink_smoothstep (0.09f, 0.22f, ink_plane_sample (clutter, ink_vec_scale (link->at, 1 / map->cell), 0)));

          map->notes[chain->first + n] = (InkEdgeNote) { own_weight (link, details) * nearness * room,
                                                         owner_color (frame->scene, chains, chain, n) };
        }
    }
  return map;
}

void
ink_edge_map_free (InkEdgeMap *map)
{
  ink_chains_free (map->chains);
  g_free (map->notes);
  g_free (map->starts);
  g_free (map->members);
  g_free (map);
}

const InkEdgeNote *
ink_edge_map_nearest (const InkEdgeMap *map, InkVec at, float distance, const InkEdgeNote *otherwise)
{
  const float reach = ink_min (distance, 2 * map->cell);
  const int   first = cell_of (map, (InkVec) { at.x - reach, at.y - reach }),
            last    = cell_of (map, (InkVec) { at.x + reach, at.y + reach });
  const int across  = last % map->columns - first % map->columns + 1;
  float     least   = distance * distance;

  for (int cell = first; cell <= last; cell += map->columns)
    for (guint i = map->starts[cell]; i < map->starts[cell + across]; i++)
      {
        const InkVec offset = ink_vec_sub (g_array_index (map->chains->links, InkLink, map->members[i]).at, at);

        if (ink_vec_dot (offset, offset) < least)
          {
            least     = ink_vec_dot (offset, offset);
            otherwise = &map->notes[map->members[i]];
          }
      }
  return otherwise;
}
