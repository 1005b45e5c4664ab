#include "sources/mesh/ink-mesh-edges.h"

#include "base/ink-gather.h"
#include "sources/mesh/ink-segments.h"

#define CHUNKS 64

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
  const InkRay ray   = ink_eye_ray (&buffer->eye, (InkVec) { at.x, at.y });
  const double pixel = 1 / ink_eye_scale (&buffer->eye, at.z);
  gboolean     open  = FALSE;
  guint32      last  = G_MAXUINT32;

  for (int k = 0; k < 4; k++)
    {
      const int x        = CLAMP (ink_floor (at.x - 0.5) + k % 2, 0, buffer->eye.width - 1),
                y        = CLAMP (ink_floor (at.y - 0.5) + k / 2, 0, buffer->eye.height - 1);
      const guint32 face = ink_zbuffer_face (buffer, x, y);

      open |= ! face || ink_zbuffer_distance (buffer, x, y) > at.z - 1.5 * pixel;
      if (! face || face == last)
        continue;
      last = face;

      const InkHit hit    = ink_zbuffer_hit (buffer, face, ray);
      const double inside = MIN (hit.weights.x, MIN (hit.weights.y, hit.weights.z));

      if (inside > 1e-3 && hit.distance < at.z - 0.3 * pixel &&
          ink_section_beyond (&buffer->section, ink_vec3_step (ray.from, ray.way, hit.distance)) <= 0)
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

/* Splits an edge where it goes out of sight or comes back. */
static void
add_stretches (GArray *segments, const InkZBuffer *buffer, const InkVec3 ends[2], InkSegment whole,
               gboolean keep_hidden)
{
  const int steps  = 1 + (int) ink_vec_distance (whole.ends[0], whole.ends[1]);
  gboolean  hidden = is_hidden (buffer, between (&buffer->eye, ends, 0.5 / steps));

  for (int step = 1; step <= steps; step++)
    {
      InkSegment part = whole;
      double     t    = (double) step / steps;

      if (step < steps && is_hidden (buffer, between (&buffer->eye, ends, (step + 0.5) / steps)) == hidden)
        continue;
      if (step < steps)
        {
          for (int halving = 2; halving < 4; halving++)
            t += (is_hidden (buffer, between (&buffer->eye, ends, t)) == hidden ? 1.0 : -1.0) / (steps << halving);
          whole.ends[0] = part.ends[1] = ink_vec_mix ((InkVec) { ends[0].x, ends[0].y }, whole.ends[1], t);
          whole.vertices[0] = part.vertices[1] = INK_NO_VERTEX;
        }
      part.flags |= hidden ? INK_EXACT_HIDDEN : 0;
      if (keep_hidden || ! hidden)
        g_array_append_val (segments, part);
      hidden = ! hidden;
    }
}

static void
add_edge (GArray *segments, const InkZBuffer *buffer, const InkMeshEdge *edge, gboolean keep_hidden)
{
  const guint32 corners[2] = { ink_corner_next (edge->corners[0], 1), ink_corner_next (edge->corners[0], 2) };
  const InkVec3 whole[2]   = { ink_mesh_corner (buffer->mesh, corners[0]), ink_mesh_corner (buffer->mesh, corners[1]) };
  InkVec3       ends[2]    = { whole[0], whole[1] };
  InkSegment    segment    = { .flags = classify (buffer, edge, whole), .angle = edge->angle };

  if ((! segment.flags && edge->angle < INK_LEAST_CREASE) || ! ink_zbuffer_clip (buffer, ends))
    return;
  for (int k = 0; k < 2; k++)
    {
      segment.vertices[k] = ends[k].x == whole[k].x && ends[k].y == whole[k].y && ends[k].z == whole[k].z
                                ? buffer->mesh->vertices[corners[k]]
                                : INK_NO_VERTEX;
      ends[k]             = ink_eye_project (&buffer->eye, ends[k]);
      segment.ends[k]     = (InkVec) { ends[k].x, ends[k].y };
    }
  if (ink_vec_distance (segment.ends[0], segment.ends[1]) > 1e-3f)
    add_stretches (segments, buffer, ends, segment, keep_hidden);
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
    add_edge (segments, work->buffer, &g_array_index (edges, InkMeshEdge, i), work->keep_hidden);
}

GArray *
ink_mesh_edges_trace (const InkZBuffer *buffer, gboolean hidden, const InkJob *job)
{
  g_autoptr (GArray) segments = ink_gather (CHUNKS, sizeof (InkSegment), add_chunk, &(Work) { buffer, hidden }, job);

  return ink_segments_join (segments, buffer->eye.width, buffer->eye.height, FALSE);
}
