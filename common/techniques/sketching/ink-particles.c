#include "techniques/sketching/ink-particles.h"

#include "base/ink-random.h"

/* A pixel of a picture of 540 lines, in units: what the method's pixel counts are measured in. */
#define PIXEL 2
#define SHARPEST_TURN (53 * INK_DEGREE)
/* Beyond this change of tint, an edge outlines another object. */
#define OTHER_TINT 0.085f

enum
{
  FOR_PHASE,
  FOR_LENGTH,
  FOR_SPLIT,
  FOR_DIFFUSION,
  FOR_JITTER = 5
};

typedef struct
{
  const InkFrame          *frame;
  const InkEdgeMap        *map;
  const InkParticleParams *params;
  guint32                  seed;
} Work;

typedef struct
{
  const InkChain *chain;
  int             link; /* The nearest on its chain. */
  InkVec          at;
  InkRgb          tint;
  guint32         id;
} Particle;

static const InkEdgeNote *
note_of (const Work *work, const Particle *particle)
{
  return &work->map->notes[ink_chain_index (particle->chain, particle->link)];
}

static InkVec
edge_point (const Work *work, const Particle *particle, int ahead)
{
  return ink_chain_link (work->map->chains, particle->chain, particle->link + ahead)->at;
}

static void
find_nearest_link (const Work *work, Particle *particle)
{
  for (int way = -1; way <= 1; way += 2)
    while (ink_vec_distance (edge_point (work, particle, way), particle->at) <
           ink_vec_distance (edge_point (work, particle, 0), particle->at))
      particle->link += way;
  if (! particle->chain->closed)
    particle->link = CLAMP (particle->link, 0, (int) particle->chain->count - 1);
}

static InkPoint
point_of (const Work *work, const Particle *particle)
{
  const float weight = note_of (work, particle)->weight;

  return (InkPoint) { particle->at, ink_mix (0.45f, 1, weight), ink_mix (0.45f, 1, weight) };
}

static gboolean
has_tint (const Particle *particle, const InkEdgeNote *note)
{
  return ink_rgb_distance (ink_rgb_tint (note->color), particle->tint) < OTHER_TINT;
}

/* Off the path is too far from the edge, beyond its end, or nearer to the outline of another color. */
static gboolean
is_on_path (const Work *work, const Particle *particle, float leash)
{
  const InkEdgeNote *own      = note_of (work, particle);
  const InkVec       offset   = ink_vec_sub (particle->at, edge_point (work, particle, 0));
  const float        distance = ink_vec_length (offset);

  return distance <= leash &&
         fabsf (ink_vec_dot (offset, ink_chain_tangent (work->map->chains, particle->chain, particle->link))) <
             1 + work->frame->unit &&
         has_tint (particle, own) &&
         has_tint (particle, ink_edge_map_nearest (work->map, particle->at, distance - work->frame->unit, own));
}

/* Pushes the particle along its chain, forward or back as @way says. Returns the number of points that count. */
static int
push (const Work *work, Particle particle, int way, gboolean onward, int segments, InkPoint *points)
{
  const InkParticleParams *params = work->params;
  const float              unit = work->frame->unit, force = params->force * unit;
  const float              leash   = PIXEL * unit * (1.5f + params->diffusions / 2.0f + 6 * params->jitter);
  const gboolean           slanted = params->slant != 0;
  const int                ahead   = way * MAX (1, (int) lroundf (force));
  const guint32            id      = ink_hash (particle.id, FOR_JITTER + onward);
  InkVec                   heading =
      ink_vec_turn (ink_vec_scale (ink_chain_tangent (work->map->chains, particle.chain, particle.link), way),
                    params->slant * INK_DEGREE);
  float drift = params->jitter * ink_random_normal (particle.id, FOR_JITTER);
  int   kept  = 0;

  for (int k = 0; k < segments && k - kept <= params->forgiveness; k++)
    {
      const InkVec   chord    = ink_vec_sub (edge_point (work, &particle, ahead), edge_point (work, &particle, 0));
      const InkVec   field    = slanted || ink_vec_length (chord) < 0.1f ? heading : ink_vec_unit (chord);
      const gboolean cornered = ink_vec_dot (field, heading) < cosf (SHARPEST_TURN);
      const float    gap      = ink_vec_cross (field, ink_vec_sub (edge_point (work, &particle, 0), particle.at));

      /* The particle has mass: it keeps some of its heading, and cannot take a sharp corner. */
      heading     = cornered ? heading : ink_vec_unit (ink_vec_mix (field, heading, 0.15f));
      particle.at = ink_vec_step (particle.at, ink_vec_turn (heading, drift), force);
      if (! cornered && ! slanted)
        particle.at = ink_vec_step (particle.at, ink_vec_right (field), gap * params->pull);
      drift = 0.8f * drift + 0.6f * params->jitter * ink_random_normal (id, k);
      particle.link += cornered || slanted ? 0 : ahead;
      if (! particle.chain->closed)
        particle.link = CLAMP (particle.link, 0, (int) particle.chain->count - 1);
      find_nearest_link (work, &particle);
      points[k] = point_of (work, &particle);
      if (slanted || (! cornered && is_on_path (work, &particle, leash)))
        kept = k + 1;
    }
  return kept;
}

/* Diffusing the edge map with a 3 x 3 mean and picking a pixel by its value is the same as picking an edge pixel and
 * taking a random step to one of nine for each diffusion. This way the particle knows which edge it came from. */
static InkVec
diffuse (const Work *work, InkVec at, guint32 id)
{
  const float spread = PIXEL * work->frame->unit * sqrtf (work->params->diffusions * 2 / 3.0f);

  return ink_vec_step (
      at, (InkVec) { ink_random_normal (id, FOR_DIFFUSION), ink_random_normal (id, FOR_DIFFUSION + 1) }, spread);
}

/* The mean of the colors that the stroke's edge has, so that one noisy pixel does not decide. */
static InkRgb
color_of (const Work *work, const Particle *particle)
{
  InkRgb color = note_of (work, particle)->color;

  for (int ahead = -6, count = 1; ahead <= 6; ahead += 2)
    {
      const InkEdgeNote *note = &work->map->notes[ink_chain_index (particle->chain, particle->link + ahead)];

      if (has_tint (particle, note))
        color = ink_rgb_mix (color, note->color, 1.0f / ++count);
    }
  return color;
}

/* It runs along the chain in the direction @way. */
static void
add_stroke (InkMarks *marks, const Work *work, Particle particle, int way, float fade, GArray *curve)
{
  const InkParticleParams *params = work->params;
  InkPoint                 path[3 * INK_MOST_SEGMENTS + 3], back[2 * INK_MOST_SEGMENTS];

  const InkVec anchor = edge_point (work, &particle, 0);

  particle.at = diffuse (work, anchor, particle.id);
  find_nearest_link (work, &particle);
  particle.tint = ink_rgb_tint (note_of (work, &particle)->color);
  if (! is_on_path (work, &particle, G_MAXFLOAT))
    {
      /* It has landed by another object's outline, where its color would be wrong: it starts on its own edge. */
      particle.at = edge_point (work, &particle, 0);
    }

  /* A stroke does not go around a small loop more than once. */
  const float wanted   = params->segments * ink_random_range (particle.id, FOR_LENGTH, 0.5f, 1.4f);
  const float room     = particle.chain->closed ? particle.chain->count / (params->force * work->frame->unit) : wanted;
  const int   segments = MAX (1, (int) lroundf (ink_min (wanted, room)));
  const int   backward = (int) (segments * ink_random_range (particle.id, FOR_SPLIT, 0.3f, 0.7f) + 0.5f);
  const int   before   = push (work, particle, -way, FALSE, backward, back);
  int         count    = 0;

  while (count < before)
    {
      path[count] = back[before - 1 - count];
      count++;
    }
  path[count++] = point_of (work, &particle);
  count += push (work, particle, way, TRUE, segments - backward, path + count);

  /* Strokes shorter than a pixel are meant as dots; a long stroke that was cut back to nothing is not. */
  const gboolean dot = params->segments * params->force < 1;

  if (count < 2 && ! dot)
    return;
  for (int i = 0; i < count; i++)
    path[i].pressure *= fade;
  g_array_set_size (curve, 0);
  ink_points_round (curve, dot ? path + before : path, dot ? 1 : count, ink_max (3 * work->frame->unit, 2));
  ink_marks_add (marks,
                 (InkStroke) { .id       = particle.id,
                               .color    = color_of (work, &particle),
                               .sort     = ink_chain_link (work->map->chains, particle.chain, particle.link)->kind,
                               .anchored = work->frame->scene->shot != NULL,
                               .anchor   = anchor },
                 (InkPoint *) curve->data, curve->len);
}

/* Starts are picked by weight, one in each equal share of it, so that no stretch of an edge is missed. A stroke takes
 * its identity from the place where it starts. */
static void
run_chain (InkMarks *marks, guint index, gconstpointer data)
{
  const Work        *work  = data;
  const InkChain    *chain = ink_chains_get (work->map->chains, index);
  const float        rate  = work->params->density / 100 / (PIXEL * work->frame->unit);
  const InkVec       first = ink_chain_link (work->map->chains, chain, 0)->at;
  g_autoptr (GArray) curve = ink_points_new ();
  float              owed  = ink_random (ink_hash_cell (work->seed, (int) first.x, (int) first.y), FOR_PHASE);

  for (guint n = 0; n < chain->count && ! chain->filled; n++)
    {
      const InkVec at = ink_chain_link (work->map->chains, chain, n)->at;

      owed += rate * work->map->notes[chain->first + n].weight * ink_frame_line_mask (work->frame, at);
      for (guint32 id = ink_hash_cell (work->seed, (int) (2 * at.x), (int) (2 * at.y)); owed >= 1;
           id         = ink_hash (id, FOR_PHASE))
        {
          add_stroke (marks, work, (Particle) { chain, n, .id = id }, 1, 1, curve);
          owed--;
        }
    }
}

/* In a shot, a stroke starts wherever the edge crosses a grid that moves with its object, and is known by the grid's
 * line. */
static void
run_chain_in_shot (InkMarks *marks, guint index, gconstpointer data)
{
  const Work        *work   = data;
  const InkChains   *chains = work->map->chains;
  const InkChain    *chain  = ink_chains_get (chains, index);
  const float        rate   = work->params->density / 100 / (PIXEL * work->frame->unit) / 1.15f;
  g_autoptr (GArray) curve  = ink_points_new ();

  for (guint n = 0; n + ! chain->closed < chain->count && ! chain->filled; n++)
    {
      const InkLink *link  = ink_chain_link (chains, chain, n);
      const InkVec   step  = ink_vec_sub (ink_chain_link (chains, chain, n + 1)->at, link->at),
                   tangent = ink_chain_tangent (chains, chain, n);
      const float   weight = work->map->notes[chain->first + n].weight * ink_frame_line_mask (work->frame, link->at);
      InkVec        beside;
      const guint32 object = ink_scene_owner (work->frame->scene, link->at, &beside);

      for (int axis = 0; axis < 2; axis++)
        {
          const float from = rate * (axis ? beside.y : beside.x), to = from + rate * (axis ? step.y : step.x);
          const int   way = to > from ? 1 : -1, side = link->kind <= INK_EDGE_OCCLUSION ? link->side * way : 0;

          for (int line = ink_floor (ink_min (from, to)) + 1; line <= ink_floor (ink_max (from, to)); line++)
            {
              const guint32 id   = ink_hash_cell (ink_hash (work->seed, object), line, 3 * axis + side);
              const float   fade = ink_smoothstep (0.15f, 0.5f, fabsf (axis ? tangent.y : tangent.x)) *
                                 ink_saturate (5 * (1.2f * weight - ink_random (id, FOR_PHASE)));

              if (fade > 0)
                add_stroke (marks, work, (Particle) { chain, n, .id = id }, way, fade, curve);
            }
        }
    }
}

InkMarks *
ink_particles_run (const InkFrame *frame, const InkEdgeMap *map, const InkParticleParams *params, guint32 seed)
{
  return ink_marks_build (map->chains->chains->len, frame->scene->shot ? run_chain_in_shot : run_chain,
                          &(Work) { frame, map, params, seed }, frame->job);
}
