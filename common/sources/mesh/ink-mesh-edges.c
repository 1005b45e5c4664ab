#include "sources/mesh/ink-mesh-edges.h"

#include "base/ink-gather.h"
#include "sources/mesh/ink-segments.h"

#define CHUNKS 64

/* The weight of a face's far corner, where its texture is asked about an edge: the very rim may wrap around. */
#define INSET 0.004

/* A surface that is less than so many pixels behind an edge is taken for its own. */
#define OWN_DEPTH 6

/* An edge that is so many pixels behind all that is around it needs no closer look. */
#define BURIED 40

/* Which side of the edge a corner is seen on: INK_EXACT_RIGHT, INK_EXACT_LEFT, or neither if its face is edge-on. */
static guint8
side_of (InkVec3 across, InkVec3 arm)
{
  const double product = ink_vec3_dot (across, arm);

  return product * product <= 1e-12 * ink_vec3_dot (across, across) * ink_vec3_dot (arm, arm) ? 0
         : product > 0                                                                        ? INK_EXACT_RIGHT
                                                                                              : INK_EXACT_LEFT;
}

/* An edge is a silhouette if both its faces are seen on one side of it, which is so however they are wound. */
static guint8
classify (const InkZBuffer *buffer, const InkMeshEdge *edge, const InkVec3 ends[2])
{
  const InkVec3 to_eye =
      buffer->eye.orthographic ? buffer->eye.to_view.row[2] : ink_vec3_sub (buffer->eye.place, ends[0]);
  const InkVec3 across = ink_vec3_cross (ink_vec3_sub (ends[1], ends[0]), to_eye);
  guint8        sides  = 0;

  for (int k = 0; k < 2 && edge->corners[1] != INK_BRANCHED; k++)
    if (edge->corners[k] != INK_BORDER)
      sides |= side_of (across, ink_vec3_sub (ink_mesh_corner (buffer->mesh, edge->corners[k]), ends[0]));
  return sides == (INK_EXACT_LEFT | INK_EXACT_RIGHT) ? 0 : sides;
}

/* The four pixels around the point name the faces that may cover it, and the ray through it is tried against each. So
 * the offset can be a fraction of a pixel, and lines neither break on grazing faces nor leak through thin walls. */
static gboolean
is_hidden (const InkZBuffer *buffer, InkVec3 at)
{
  const double pixel = 1 / ink_eye_scale (&buffer->eye, at.z);
  guint32      faces[4], last = G_MAXUINT32;
  double       farthest = -G_MAXDOUBLE;

  for (int k = 0; k < 4; k++)
    {
      const int x = CLAMP (ink_floor (at.x - 0.5) + k % 2, 0, buffer->eye.width - 1),
                y = CLAMP (ink_floor (at.y - 0.5) + k / 2, 0, buffer->eye.height - 1);

      faces[k] = ink_zbuffer_is_clear (buffer, ink_zbuffer_face (buffer, x, y)) ? 0 : ink_zbuffer_face (buffer, x, y);
      farthest = faces[k] ? MAX (farthest, ink_zbuffer_distance (buffer, x, y)) : G_MAXDOUBLE;
    }
  if (farthest < at.z - BURIED * pixel)
    return TRUE;

  const InkRay ray  = ink_eye_ray (&buffer->eye, (InkVec) { at.x, at.y });
  gboolean     open = farthest > at.z - 1.5 * pixel;

  for (int k = 0; k < 4; k++)
    {
      const guint32 face = faces[k];

      if (! face || face == last)
        continue;
      last = face;

      const InkHit hit    = ink_zbuffer_hit (buffer, face, ray);
      const double inside = MIN (hit.weights.x, MIN (hit.weights.y, hit.weights.z));

      if (inside > 1e-3 && hit.distance < at.z - 0.3 * pixel &&
          ! ink_zbuffer_cuts (buffer, ink_face_triangle (face), ink_vec3_step (ray.from, ray.way, hit.distance)))
        return TRUE;
      open |= fabs (hit.distance - at.z) < 0.3 * pixel;
    }
  return ! open;
}

/* The point at the share @t of the way in the picture. */
static InkVec3
between (const InkEye *eye, const InkVec3 ends[2], double t)
{
  InkVec3 at = ink_vec3_step (ends[0], ink_vec3_sub (ends[1], ends[0]), t);

  if (! eye->orthographic)
    at.z = 1 / ((1 - t) / ends[0].z + t / ends[1].z);
  return at;
}

/* An edge in one view. */
typedef struct
{
  const InkZBuffer *buffer;
  guint32           corners[2];
  InkVec3           ends[2]; /* In the picture, with their distances. */
  gboolean          culled, has_holes;
} View;

typedef enum
{
  SEEN,
  VEILED,
  HIDDEN,
  ABSENT
} State;

static gboolean
is_cut_out (const View *view, InkVec3 at)
{
  const InkMesh *mesh = view->buffer->mesh;
  const InkRay   ray  = ink_eye_ray (&view->buffer->eye, (InkVec) { at.x, at.y });
  const InkVec3  from = ink_mesh_corner (mesh, view->corners[0]),
                along = ink_vec3_sub (ink_mesh_corner (mesh, view->corners[1]), from);
  const double share =
      ink_vec3_dot (ink_vec3_sub (ink_vec3_step (ray.from, ray.way, at.z), from), along) / ink_vec3_dot (along, along);
  double weights[3] = { INSET, INSET, INSET };

  weights[view->corners[0] % 3] = 1 - share;
  weights[view->corners[1] % 3] = share;
  return ink_mesh_has_hole (mesh, view->corners[0] / 3, (InkVec3) { weights[0], weights[1], weights[2] });
}

/* An edge has been clipped to a cut of one plane already. */
static gboolean
is_missing (const View *view, InkVec3 at)
{
  if (ink_cut_is_quarter (&view->buffer->cut))
    {
      const InkRay ray = ink_eye_ray (&view->buffer->eye, (InkVec) { at.x, at.y });

      if (ink_zbuffer_cuts (view->buffer, view->corners[0] / 3, ink_vec3_step (ray.from, ray.way, at.z)))
        return TRUE;
    }
  return view->has_holes && is_cut_out (view, at);
}

/* By more than a pane and its frame are thick, in pixels. */
#define BEHIND_GLASS 12

static gboolean
is_behind_glass (const InkZBuffer *buffer, InkVec3 at)
{
  if (! buffer->panes)
    return FALSE;

  const gsize pixel = (gsize) ink_clamp (at.y, 0, buffer->eye.height - 1) * buffer->eye.width +
                      (int) ink_clamp (at.x, 0, buffer->eye.width - 1);
  const double level = buffer->pane_levels[pixel];

  return buffer->panes[pixel] &&
         (buffer->eye.orthographic ? -level : 1 / level) < at.z - BEHIND_GLASS / ink_eye_scale (&buffer->eye, at.z);
}

/* The back of a solid has hidden lines, but a wall that is culled to open a room has none. */
static State
state_at (const View *view, double t)
{
  const InkVec3 at = between (&view->buffer->eye, view->ends, t);

  if (is_missing (view, at))
    return ABSENT;
  return is_hidden (view->buffer, at)         ? HIDDEN
         : view->culled                       ? ABSENT
         : is_behind_glass (view->buffer, at) ? VEILED
                                              : SEEN;
}

/* Splits an edge where it goes out of sight or comes back. */
static void
add_stretches (GArray *segments, const View *view, InkSegment whole, gboolean keep_hidden)
{
  const int steps = 1 + (int) ink_vec_distance (whole.ends[0], whole.ends[1]);
  State     state = state_at (view, 0.5 / steps);

  for (int step = 1; step <= steps; step++)
    {
      const State next = step < steps ? state_at (view, (step + 0.5) / steps) : state;
      InkSegment  part = whole;
      double      t    = (double) step / steps;

      if (step < steps && next == state)
        continue;
      if (step < steps)
        {
          for (int halving = 2; halving < 4; halving++)
            t += (state_at (view, t) == state ? 1.0 : -1.0) / (steps << halving);
          whole.ends[0] = part.ends[1] = ink_vec_mix ((InkVec) { view->ends[0].x, view->ends[0].y }, whole.ends[1], t);
          whole.vertices[0] = part.vertices[1] = INK_NO_VERTEX;
        }
      part.flags |= state == HIDDEN ? INK_EXACT_HIDDEN : state == VEILED ? INK_EXACT_VEILED : 0;
      if (state <= VEILED || (keep_hidden && state == HIDDEN))
        g_array_append_val (segments, part);
      state = next;
    }
}

static gboolean
is_culled (const InkZBuffer *buffer, const InkMeshEdge *edge)
{
  return ink_zbuffer_is_culled (buffer, edge->corners[0] / 3) && edge->corners[1] != INK_BRANCHED &&
         (edge->corners[1] == INK_BORDER || ink_zbuffer_is_culled (buffer, edge->corners[1] / 3));
}

/* Fills in @view and @segment, unless the edge is no line or out of the picture. */
static gboolean
look_at (const InkZBuffer *buffer, const InkMeshEdge *edge, int least_crease, View *view, InkSegment *segment)
{
  const guint32 corners[2] = { ink_corner_next (edge->corners[0], 1), ink_corner_next (edge->corners[0], 2) };
  const InkVec3 whole[2]   = { ink_mesh_corner (buffer->mesh, corners[0]), ink_mesh_corner (buffer->mesh, corners[1]) };
  InkVec3       ends[2]    = { whole[0], whole[1] };

  if (ink_mesh_is_absent (buffer->mesh, corners[0] / 3) ||
      (buffer->mesh->shows_ghosts && ! (ink_mesh_state (buffer->mesh, corners[0] / 3) & INK_PART_GHOST)))
    return FALSE;
  *segment = (InkSegment) { .flags = classify (buffer, edge, whole), .angle = edge->angle };
  if ((! segment->flags && edge->angle < least_crease) || ! ink_zbuffer_clip (buffer, corners[0] / 3, ends))
    return FALSE;
  *view = (View) { buffer,
                   { corners[0], corners[1] },
                   .culled    = is_culled (buffer, edge),
                   .has_holes = ink_material_has_holes (ink_mesh_material (buffer->mesh, corners[0] / 3)) };
  for (int k = 0; k < 2; k++)
    {
      segment->vertices[k] = ends[k].x == whole[k].x && ends[k].y == whole[k].y && ends[k].z == whole[k].z
                                 ? buffer->mesh->vertices[corners[k]]
                                 : INK_NO_VERTEX;
      view->ends[k]        = ink_eye_project (&buffer->eye, ends[k]);
      segment->ends[k]     = (InkVec) { view->ends[k].x, view->ends[k].y };
    }
  return ink_vec_distance (segment->ends[0], segment->ends[1]) > 1e-3f;
}

typedef struct
{
  const InkZBuffer *buffer;
  gboolean          keep_hidden;
} Work;

static void
add_chunk (GArray *segments, int chunk, gconstpointer data)
{
  const Work   *work  = data;
  const GArray *edges = work->buffer->mesh->edges;

  for (gsize i = (gsize) edges->len * chunk / CHUNKS; i < (gsize) edges->len * (chunk + 1) / CHUNKS; i++)
    {
      View       view;
      InkSegment segment;

      if (look_at (work->buffer, &g_array_index (edges, InkMeshEdge, i), INK_LEAST_CREASE, &view, &segment))
        add_stretches (segments, &view, segment, work->keep_hidden);
    }
}

typedef struct
{
  gsize   pixel;
  guint32 face;
  float   level;
} Patch;

/* In each row or column that a silhouette crosses, one of the two pixels beside it should show its surface. */
static void
add_patches (GArray *patches, const View *view, guint32 face)
{
  const InkZBuffer *buffer = view->buffer;
  const gboolean    steep  = fabs (view->ends[1].y - view->ends[0].y) > fabs (view->ends[1].x - view->ends[0].x);
  const double      from = steep ? view->ends[0].y : view->ends[0].x, to = steep ? view->ends[1].y : view->ends[1].x;

  for (int step = (int) ceil (MIN (from, to) - 0.5); step + 0.5 < MAX (from, to); step++)
    {
      const InkVec3 at   = between (&buffer->eye, view->ends, (step + 0.5 - from) / (to - from));
      const double  far  = at.z + OWN_DEPTH / ink_eye_scale (&buffer->eye, at.z);
      gboolean      lost = at.x >= 0 && at.y >= 0 && at.x < buffer->eye.width && at.y < buffer->eye.height;

      for (int k = 0; k < 2 && lost; k++)
        {
          const int x = CLAMP (steep ? ink_floor (at.x - 0.5) + k : step, 0, buffer->eye.width - 1),
                    y = CLAMP (steep ? step : ink_floor (at.y - 0.5) + k, 0, buffer->eye.height - 1);

          lost = ! ink_zbuffer_face (buffer, x, y) || ink_zbuffer_distance (buffer, x, y) > far;
        }
      if (lost && ! is_missing (view, at))
        g_array_append_val (patches, ((Patch) { (gsize) at.y * buffer->eye.width + (int) at.x, face,
                                                buffer->eye.orthographic ? -at.z : 1 / at.z }));
    }
}

static void
patch_chunk (GArray *patches, int chunk, gconstpointer data)
{
  const InkZBuffer *buffer = data;
  const GArray     *edges  = buffer->mesh->edges;

  for (gsize i = (gsize) edges->len * chunk / CHUNKS; i < (gsize) edges->len * (chunk + 1) / CHUNKS; i++)
    {
      const InkMeshEdge *edge = &g_array_index (edges, InkMeshEdge, i);
      View               view;
      InkSegment         segment;

      if (look_at (buffer, edge, G_MAXINT, &view, &segment) && ! view.culled &&
          ! ink_zbuffer_is_clear (buffer, edge->corners[0] / 3 + 1))
        add_patches (patches, &view, edge->corners[ink_zbuffer_is_culled (buffer, edge->corners[0] / 3)] / 3 + 1);
    }
}

void
ink_mesh_edges_keep_wires (InkZBuffer *buffer, const InkJob *job)
{
  g_autoptr (GArray) patches = ink_gather (CHUNKS, sizeof (Patch), patch_chunk, buffer, job);

  for (const Patch *patch = (Patch *) patches->data; patch < (Patch *) patches->data + patches->len; patch++)
    if (! buffer->faces[patch->pixel] || patch->level > buffer->levels[patch->pixel])
      {
        buffer->faces[patch->pixel]  = patch->face;
        buffer->levels[patch->pixel] = patch->level;
      }
}

GArray *
ink_mesh_edges_trace (const InkZBuffer *buffer, gboolean hidden, const InkJob *job)
{
  g_autoptr (GArray) segments = ink_gather (CHUNKS, sizeof (InkSegment), add_chunk, &(Work) { buffer, hidden }, job);

  return ink_segments_join (segments, buffer->eye.width, buffer->eye.height, FALSE);
}
