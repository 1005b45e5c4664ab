#include "sources/mesh/ink-seams.h"

/* How far a junction may lie off its edge; a model measures 2. */
#define TOLERANCE 2e-5

#define MOST_AT_A_VERTEX 16
#define MOST_JUNCTIONS 256

/* For each vertex, a list of the borders that end there. An end is twice its edge's index, plus 0 or 1; lists hold 1
 * more than that. */
typedef struct
{
  InkMesh     *mesh;
  InkMeshEdge *edges;
  guint32     *first, *next;
} Borders;

static guint32
corner_at (const Borders *borders, guint32 end)
{
  return ink_corner_next (borders->edges[end / 2].corners[0], 1 + end % 2);
}

/* Lists the borders that run along the border @whole from end to end. Returns their number, or 0 if they do not. */
static int
follow (const Borders *borders, guint32 whole, guint32 *path)
{
  const InkMesh *mesh   = borders->mesh;
  const InkVec3  from   = ink_mesh_corner (mesh, corner_at (borders, 2 * whole));
  const InkVec3  along  = ink_vec3_sub (ink_mesh_corner (mesh, corner_at (borders, 2 * whole + 1)), from);
  const double   square = ink_vec3_dot (along, along);
  guint32        vertex = mesh->vertices[corner_at (borders, 2 * whole)];
  double         share  = 0;

  for (int count = 0; count < MOST_JUNCTIONS; count++)
    {
      guint32 link = borders->first[vertex];

      for (int tries = 0; link; link = ++tries < MOST_AT_A_VERTEX ? borders->next[link - 1] : 0)
        {
          const InkMeshEdge *edge = &borders->edges[(link - 1) / 2];
          const InkVec3      arm  = ink_vec3_sub (ink_mesh_corner (mesh, corner_at (borders, (link - 1) ^ 1)), from);
          const double       own  = ink_vec3_dot (arm, along) / square;
          const InkVec3      off  = ink_vec3_step (arm, along, -own);

          if (edge->corners[1] == INK_BORDER && edge->corners[0] / 3 != borders->edges[whole].corners[0] / 3 &&
              own > share && own < 1 + 1e-9 && ink_vec3_dot (off, off) < TOLERANCE * TOLERANCE)
            {
              share = own;
              break;
            }
        }
      if (! link)
        return 0;
      path[count] = (link - 1) / 2;
      vertex      = mesh->vertices[corner_at (borders, (link - 1) ^ 1)];
      if (vertex == mesh->vertices[corner_at (borders, 2 * whole + 1)])
        return count + 1;
    }
  return 0;
}

void
ink_seams_close (InkMesh *mesh)
{
  const guint         count = mesh->edges->len;
  g_autofree guint32 *first = g_new0 (guint32, mesh->n_vertices + 1), *next = g_new0 (guint32, 2 * (gsize) count + 1);
  g_autofree guint8  *gone    = g_new0 (guint8, count + 1);
  const Borders       borders = { mesh, (InkMeshEdge *) mesh->edges->data, first, next };
  guint               kept    = 0;

  for (guint32 end = 0; end < 2 * count; end++)
    if (borders.edges[end / 2].corners[1] == INK_BORDER)
      {
        next[end]                                        = first[mesh->vertices[corner_at (&borders, end)]];
        first[mesh->vertices[corner_at (&borders, end)]] = end + 1;
      }
  for (guint32 i = 0, path[MOST_JUNCTIONS]; i < count; i++)
    for (int left = borders.edges[i].corners[1] == INK_BORDER ? follow (&borders, i, path) : 0; left--; gone[i] = TRUE)
      borders.edges[path[left]].corners[1] = borders.edges[i].corners[1] = borders.edges[i].corners[0];
  for (guint i = 0; i < count; i++)
    if (! gone[i])
      borders.edges[kept++] = borders.edges[i];
  g_array_set_size (mesh->edges, kept);
}
