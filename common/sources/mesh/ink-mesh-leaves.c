#include "sources/mesh/ink-mesh-leaves.h"

/* Bolts are small and many too, but closed. */
#define LEAST_LEAVES 200
#define MOST_TRIANGLES 400
#define MOST_AREA 0.02

typedef struct
{
  InkVec3  middle, normal; /* Sums, by area. */
  double   area;
  guint    triangles, part;
  gboolean is_open;
} Piece;

static Piece *
measure_pieces (const InkMesh *mesh)
{
  Piece *pieces = g_new0 (Piece, mesh->n_pieces);

  for (guint32 i = 0; i < mesh->n_triangles; i++)
    {
      Piece        *piece  = &pieces[mesh->pieces[i]];
      const InkVec3 normal = ink_mesh_face_normal (mesh, i);
      const double  area   = ink_vec3_length (normal) / 2;

      for (int k = 0; k < 3; k++)
        piece->middle = ink_vec3_step (piece->middle, ink_mesh_corner (mesh, 3 * i + k), area / 3);
      piece->normal = ink_vec3_step (piece->normal, normal, ink_vec3_dot (piece->normal, normal) < 0 ? -1 : 1);
      piece->area += area;
      piece->triangles += ink_mesh_is_absent (mesh, i) ? MOST_TRIANGLES + 1 : 1;
      piece->part = mesh->faces[i].part;
    }
  for (guint i = 0; i < mesh->edges->len; i++)
    if (g_array_index (mesh->edges, InkMeshEdge, i).corners[1] == INK_BORDER)
      pieces[mesh->pieces[g_array_index (mesh->edges, InkMeshEdge, i).corners[0] / 3]].is_open = TRUE;
  return pieces;
}

GArray *
ink_mesh_leaves (const InkZBuffer *buffer)
{
  const InkEye *eye = &buffer->eye;

  if (buffer->mesh->n_pieces < LEAST_LEAVES)
    return NULL;

  g_autofree Piece  *pieces = measure_pieces (buffer->mesh);
  g_autoptr (GArray) leaves = g_array_new (FALSE, FALSE, sizeof (InkLeaf));

  for (guint i = 0; i < buffer->mesh->n_pieces; i++)
    {
      const Piece  *piece  = &pieces[i];
      const InkVec3 middle = ink_vec3_scale (piece->middle, 1 / piece->area), seen = ink_eye_project (eye, middle);

      /* A twig is an open tube, whose normals point all around. */
      const gboolean is_flat = ink_vec3_dot (piece->normal, piece->normal) > ink_square (1.55f * piece->area);

      if (! piece->is_open || ! is_flat || piece->triangles > MOST_TRIANGLES || piece->area > MOST_AREA ||
          ink_cut_takes (&buffer->cut, middle) ||
          ! (seen.z > 0 && seen.x >= 0 && seen.y >= 0 && seen.x < eye->width && seen.y < eye->height) ||
          ! ink_zbuffer_face (buffer, (int) seen.x, (int) seen.y))
        continue;

      const float   level  = buffer->levels[(gsize) seen.y * eye->width + (int) seen.x];
      const InkVec3 normal = ink_vec3_unit (ink_matrix_apply (&eye->to_view, piece->normal));

      g_array_append_val (leaves, ((InkLeaf) { { seen.x, seen.y },
                                               ink_vec_scale ((InkVec) { normal.x, -normal.y }, normal.z < 0 ? -1 : 1),
                                               eye->orthographic ? seen.z / -level : seen.z * level,
                                               piece->part + 1,
                                               i }));
    }
  return leaves->len >= LEAST_LEAVES ? g_steal_pointer (&leaves) : NULL;
}
