#include "sources/mesh/ink-mesh-notes.h"

#include "scene/ink-exact.h"
#include "scene/ink-notes.h"
#include "sources/mesh/ink-mesh-edges.h"

/* In degrees, and in pixels. */
#define LEAST_GHOST_CREASE 40
#define SHORTEST_TRAIL 4

void
ink_mesh_notes_add_parts (GArray *notes, const InkArrangement *arrangement)
{
  for (guint part = 0; arrangement->shapes && part < arrangement->mesh.n_parts; part++)
    if (arrangement->shapes[part].triangles)
      g_array_append_val (notes, ((InkNote) { INK_NOTE_PART, part + 1, arrangement->shapes[part].likeness }));
}

/* Ghosts hide each other and their own backs, or they would be a tangle. */
static void
add_ghosts (GArray *notes, const InkZBuffer *solids, const InkJob *job)
{
  InkMesh mesh = *solids->mesh;

  mesh.shows_ghosts = TRUE;

  g_autoptr (InkZBuffer) buffer = ink_zbuffer_new (&mesh, &solids->eye, &solids->cut, solids->glass, job);
  g_autoptr (GArray)     edges  = ink_mesh_edges_trace (buffer, FALSE, job);

  for (const InkExactPoint *point = (InkExactPoint *) edges->data; point < (InkExactPoint *) edges->data + edges->len;
       point++)
    {
      const gboolean is_outline = (point->flags & (INK_EXACT_LEFT | INK_EXACT_RIGHT)) != 0;

      if (! (point->flags & INK_EXACT_STARTS) && (is_outline || point->angle >= LEAST_GHOST_CREASE))
        g_array_append_val (notes, ((InkNote) { INK_NOTE_GHOST, 0, is_outline, point[-1].at, point->at }));
    }
}

static gboolean
is_seen (const InkZBuffer *solids, InkVec3 at)
{
  return at.x >= 0 && at.y >= 0 && at.x < solids->eye.width && at.y < solids->eye.height && at.z > 0 &&
         (! ink_zbuffer_face (solids, (int) at.x, (int) at.y) ||
          at.z < ink_zbuffer_distance (solids, (int) at.x, (int) at.y));
}

static void
add_trail (GArray *notes, const InkZBuffer *solids, InkVec3 from, InkVec3 to)
{
  const InkVec3 ends[] = { ink_eye_project (&solids->eye, from), ink_eye_project (&solids->eye, to) };
  const int     steps  = 1 + (int) MIN (hypot (ends[1].x - ends[0].x, ends[1].y - ends[0].y),
                                        4.0 * (solids->eye.width + solids->eye.height));
  InkNote       note   = { INK_NOTE_TRAIL };
  gboolean      begun  = FALSE;

  for (int step = 0; step <= steps + 1; step++)
    {
      const InkVec3 at =
          ink_eye_project (&solids->eye, ink_vec3_step (from, ink_vec3_sub (to, from), (double) step / steps));
      const gboolean seen = step <= steps && is_seen (solids, at);

      if (seen)
        note.to = (InkVec) { at.x, at.y };
      if (seen && ! begun)
        note.from = note.to;
      if (! seen && begun && ink_vec_distance (note.from, note.to) >= SHORTEST_TRAIL)
        g_array_append_val (notes, note);
      begun = seen;
    }
}

void
ink_mesh_notes_add_lines (GArray *notes, const InkArrangement *arrangement, const InkZBuffer *solids, const InkJob *job)
{
  if (arrangement->states & INK_PART_GHOST)
    add_ghosts (notes, solids, job);
  for (guint part = 0; arrangement->moves && part < arrangement->mesh.n_parts; part++)
    {
      const InkPartShape *shape  = &arrangement->shapes[part];
      const InkMove      *move   = &arrangement->moves[part];
      const InkVec3       middle = ink_matrix_undo (&shape->frame, ink_box_middle (&shape->own_box)),
                    way          = ink_vec3_unit (ink_vec3_sub (move->offset, move->seat));

      /* From where its rear has been. */
      const InkVec3 rear = ink_vec3_step (middle, way, ink_part_span (shape, way).low - ink_vec3_dot (middle, way));

      if (shape->triangles && ! move->is_led)
        add_trail (notes, solids, ink_vec3_step (rear, move->seat, 1), ink_vec3_step (middle, move->offset, 1));
    }
}
