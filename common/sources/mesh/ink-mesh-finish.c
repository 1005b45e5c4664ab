#include "sources/mesh/ink-mesh-finish.h"

#include "base/ink-memory.h"
#include "base/ink-random.h"
#include "base/ink-sets.h"
#include "sources/mesh/ink-mesh-objects.h"
#include "sources/mesh/ink-seams.h"

/* Vertices are one if they fall into the same cell of a grid this fine. */
#define CELLS 524288.0f
/* Where a file has no normals, faces that meet at less than 35 degrees are one smooth surface. */
#define SMOOTH_COSINE 0.819
/* A vertex with more faces is the hub of a fan, where comparing each with each would take too long. */
#define MOST_FACES 48

/* Exact normals that differ by more than 3 degrees are those of two surfaces. */
#define EXACT_COSINE 0.9986

static void
weld (InkMesh *mesh)
{
  typedef struct
  {
    gint32 x, y, z, part;
  } Key;

  const guint32       mask   = (2u << g_bit_storage (mesh->n_vertices)) - 1;
  g_autofree guint32 *table  = ink_alloc_large (mask + 1ul, sizeof (guint32));
  g_autofree guint32 *welded = ink_alloc_large (mesh->n_vertices + 1, sizeof (guint32));
  g_autofree Key     *keys   = ink_alloc_large (mesh->n_vertices + 1, sizeof (Key));
  g_autofree float   *loose  = mesh->positions;

  mesh->positions  = ink_alloc_large (mesh->n_vertices + 1, 3 * sizeof (float));
  mesh->n_vertices = 0;
  for (guint32 corner = 0; corner < 3 * mesh->n_triangles; corner++)
    {
      const guint32 vertex = mesh->vertices[corner];
      const float  *at     = loose + 3 * (gsize) vertex;

      if (! welded[vertex])
        {
          /* The cells' walls lie at no round numbers, where rounding would put twins on either side. */
          const Key key  = { ink_floor (at[0] * CELLS + 0.37f), ink_floor (at[1] * CELLS + 0.37f),
                             ink_floor (at[2] * CELLS + 0.37f), mesh->faces[corner / 3].part };
          guint32   slot = ink_hash_cell (key.x + 0x9e3779b1u * key.part, key.y, key.z) & mask;

          while (table[slot] && memcmp (&keys[table[slot]], &key, sizeof key) != 0)
            slot = (slot + 1) & mask;
          if (! table[slot])
            {
              memcpy (mesh->positions + 3 * (gsize) mesh->n_vertices, at, 3 * sizeof (float));
              table[slot]       = ++mesh->n_vertices;
              keys[table[slot]] = key;
            }
          welded[vertex] = table[slot];
        }
      mesh->vertices[corner] = welded[vertex] - 1;
    }
  mesh->positions = g_renew (float, mesh->positions, 3 * (gsize) mesh->n_vertices + 3);
}

/* Each edge of each triangle, filed under its lower vertex and sorted by the higher. */
typedef struct
{
  guint32 high, apex, corner;
} Side;

typedef struct
{
  guint32 *starts;
  Side    *sides;
} Sides;

static int
compare_sides (gconstpointer a, gconstpointer b)
{
  const Side *one = a, *other = b;

  if (one->high != other->high)
    return one->high < other->high ? -1 : 1;
  return one->apex != other->apex ? (one->apex < other->apex ? -1 : 1) : one->corner < other->corner ? -1 : 1;
}

static Sides
file_sides (const InkMesh *mesh, const InkJob *job)
{
  const Sides filed = { ink_alloc_large (mesh->n_vertices + 2, sizeof (guint32)),
                        ink_alloc_large (3 * (gsize) mesh->n_triangles + 1, sizeof (Side)) };

  for (int filling = 0; filling < 2; filling++)
    {
      for (guint32 corner = 0; corner < 3 * mesh->n_triangles; corner++)
        {
          const guint32 a = mesh->vertices[ink_corner_next (corner, 1)],
                        b = mesh->vertices[ink_corner_next (corner, 2)];

          if (filling)
            filed.sides[filed.starts[MIN (a, b) + 1]++] = (Side) { MAX (a, b), mesh->vertices[corner], corner };
          else
            filed.starts[MIN (a, b) + 2]++;
        }
      for (guint vertex = 0; ! filling && vertex < mesh->n_vertices; vertex++)
        filed.starts[vertex + 2] += filed.starts[vertex + 1];
    }
  INK_PARALLEL_FOR (job, vertex, mesh->n_vertices)
    qsort (filed.sides + filed.starts[vertex], filed.starts[vertex + 1] - filed.starts[vertex], sizeof (Side),
           compare_sides);
  return filed;
}

/* A triangle whose three vertices lie in a line stays: it closes a seam, and dropping it would open a border. */
static gboolean
drop_needless (InkMesh *mesh, Sides filed)
{
  g_autofree guint8 *dropped = g_new0 (guint8, mesh->n_triangles + 1);

  for (guint low = 0; low < mesh->n_vertices; low++)
    for (const Side *first = filed.sides + filed.starts[low], *side = first; side < filed.sides + filed.starts[low + 1];
         side++)
      {
        const gboolean is_twin = side > first && side->high == side[-1].high && side->apex == side[-1].apex;

        dropped[side->corner / 3] |= side->high == low || is_twin;

        /* Two faces back to back become one with two sides. */
        if (is_twin &&
            mesh->vertices[ink_corner_next (side->corner, 1)] != mesh->vertices[ink_corner_next (side[-1].corner, 1)])
          mesh->faces[side[-1].corner / 3].one_sided = FALSE;
      }
  return ink_mesh_drop_triangles (mesh, dropped);
}

static gboolean
normals_differ (const InkMesh *mesh, const InkMeshEdge *edge)
{
  for (int end = 1; end < 3; end++)
    for (int k = 1; k < 3; k++)
      {
        const guint32 one = ink_corner_next (edge->corners[0], end), other = ink_corner_next (edge->corners[1], k);
        const double  cosine = fabs (
            ink_vec3_dot (ink_vec3_unit (ink_mesh_normal (mesh, one)), ink_vec3_unit (ink_mesh_normal (mesh, other))));

        if (mesh->vertices[one] == mesh->vertices[other] && (cosine > EXACT_COSINE || cosine == 0))
          return FALSE;
      }
  return TRUE;
}

static guint8
crease_angle (const InkMesh *mesh, const InkMeshEdge *edge)
{
  if (edge->corners[1] >= INK_BRANCHED)
    return edge->corners[1] == INK_BRANCHED ? 90 : 0;
  if (mesh->exact_normals)
    return normals_differ (mesh, edge) ? 90 : 0;

  const InkVec3 from = ink_mesh_corner (mesh, ink_corner_next (edge->corners[0], 1));
  const InkVec3 along =
      ink_vec3_unit (ink_vec3_sub (ink_mesh_corner (mesh, ink_corner_next (edge->corners[0], 2)), from));
  const InkVec3 one   = ink_vec3_cross (along, ink_vec3_sub (ink_mesh_corner (mesh, edge->corners[0]), from));
  const InkVec3 other = ink_vec3_cross (ink_vec3_sub (ink_mesh_corner (mesh, edge->corners[1]), from), along);

  /* A sliver has no plane to speak of. */
  if (MIN (ink_vec3_dot (one, one), ink_vec3_dot (other, other)) < 1 / (CELLS * CELLS))
    return 0;
  return (guint8) (acosf (ink_clamp (ink_vec3_dot (ink_vec3_unit (one), ink_vec3_unit (other)), -1, 1)) / INK_DEGREE +
                   0.5f);
}

static void
find_edges (InkMesh *mesh, Sides filed, const InkJob *job)
{
  for (guint low = 0; low < mesh->n_vertices; low++)
    for (guint32 first = filed.starts[low], end = first; first < filed.starts[low + 1]; first = end)
      {
        while (end < filed.starts[low + 1] && filed.sides[end].high == filed.sides[first].high)
          end++;
        g_array_append_val (mesh->edges, ((InkMeshEdge) { { filed.sides[first].corner,
                                                            end - first == 1   ? INK_BORDER
                                                            : end - first == 2 ? filed.sides[first + 1].corner
                                                                               : INK_BRANCHED } }));
      }
  ink_seams_close (mesh);
  INK_PARALLEL_FOR (job, i, mesh->edges->len)
    g_array_index (mesh->edges, InkMeshEdge, i).angle =
        crease_angle (mesh, &g_array_index (mesh->edges, InkMeshEdge, i));
}

/* Solids that touch along an edge are one piece, or the faces that they share would leave both open. */
static void
find_pieces (InkMesh *mesh, Sides filed)
{
  guint32 *parents = mesh->pieces = ink_alloc_large (mesh->n_triangles + 1, sizeof (guint32));

  ink_sets_start (parents, mesh->n_triangles);
  for (guint low = 0; low < mesh->n_vertices; low++)
    for (guint32 i = filed.starts[low] + 1; i < filed.starts[low + 1]; i++)
      if (filed.sides[i].high == filed.sides[i - 1].high)
        ink_sets_join (parents, filed.sides[i].corner / 3, filed.sides[i - 1].corner / 3);
  for (const InkMeshEdge *edge = (InkMeshEdge *) mesh->edges->data;
       edge < (InkMeshEdge *) mesh->edges->data + mesh->edges->len; edge++)
    if (edge->corners[1] < INK_BRANCHED)
      ink_sets_join (parents, edge->corners[0] / 3, edge->corners[1] / 3);

  /* A parent comes before its children, and so has its number by their turn. */
  for (guint i = 0; i < mesh->n_triangles; i++)
    parents[i] = parents[i] == i ? mesh->n_pieces++ : parents[parents[i]];
  for (guint i = 0; mesh->n_parts == 1 && i < mesh->n_triangles; i++)
    mesh->faces[i].part = mesh->pieces[i];
  mesh->n_parts = mesh->n_parts == 1 ? mesh->n_pieces : mesh->n_parts;
}

/* Faces count by their area and their angle, so a flat stays flat beside a fillet, however it is cut into triangles. */
static void
smooth_corners (InkMesh *mesh, const guint32 *corners, guint count)
{
  InkVec3 normals[MOST_FACES];
  double  weights[MOST_FACES];

  for (guint i = 0; i < count; i++)
    {
      const InkVec3 at = ink_mesh_corner (mesh, corners[i]), normal = ink_mesh_face_normal (mesh, corners[i] / 3);
      const double  area = ink_vec3_length (normal);

      normals[i] = ink_vec3_unit (normal);
      weights[i] =
          area *
          atan2f (area, ink_vec3_dot (ink_vec3_sub (ink_mesh_corner (mesh, ink_corner_next (corners[i], 1)), at),
                                      ink_vec3_sub (ink_mesh_corner (mesh, ink_corner_next (corners[i], 2)), at)));
    }
  for (guint i = 0; i < count; i++)
    {
      const InkVec3 given = ink_mesh_normal (mesh, corners[i]);
      InkVec3       sum   = { 0 };

      for (guint k = 0; k < count; k++)
        {
          const double cosine = ink_vec3_dot (normals[i], normals[k]);

          if (fabs (cosine) > SMOOTH_COSINE)
            sum = ink_vec3_step (sum, normals[k], copysign (weights[k], cosine));
        }
      if (ink_vec3_dot (given, given) == 0)
        ink_mesh_set_normal (mesh, corners[i], sum);
    }
}

/* A file's normals are turned to their triangle's side, and given up where they lie nearly in its plane. */
static gboolean
check_normals (InkMesh *mesh, const InkJob *job)
{
  gboolean missing = FALSE;

  INK_PARALLEL_FOR (job, triangle, mesh->n_triangles)
    {
      const InkVec3 face = ink_vec3_unit (ink_mesh_face_normal (mesh, triangle));

      for (guint32 corner = 3u * triangle; corner < 3u * triangle + 3; corner++)
        {
          const double cosine = ink_vec3_dot (face, ink_mesh_normal (mesh, corner)) / G_MAXINT16;

          for (int c = 0; c < 3 && cosine < 0.5; c++)
            mesh->normals[corner][c] *= cosine < -0.5 ? -1 : 0;
          if (fabs (cosine) < 0.5 && ! g_atomic_int_get (&missing))
            g_atomic_int_set (&missing, TRUE);
        }
    }
  return missing;
}

static void
smooth_normals (InkMesh *mesh, const InkJob *job)
{
  g_autofree guint32 *starts  = ink_alloc_large (mesh->n_vertices + 2, sizeof (guint32));
  g_autofree guint32 *corners = ink_alloc_large (3 * (gsize) mesh->n_triangles + 1, sizeof (guint32));

  for (guint32 corner = 0; corner < 3 * mesh->n_triangles; corner++)
    starts[mesh->vertices[corner] + 2]++;
  for (guint vertex = 0; vertex < mesh->n_vertices; vertex++)
    starts[vertex + 2] += starts[vertex + 1];
  for (guint32 corner = 0; corner < 3 * mesh->n_triangles; corner++)
    corners[starts[mesh->vertices[corner] + 1]++] = corner;
  INK_PARALLEL_FOR (job, vertex, mesh->n_vertices)
    for (guint32 first = starts[vertex]; first < starts[vertex + 1]; first += MOST_FACES)
      smooth_corners (mesh, corners + first, MIN (MOST_FACES, starts[vertex + 1] - first));
}

void
ink_mesh_finish (InkMesh *mesh, const InkJob *job)
{
  weld (mesh);

  Sides filed = file_sides (mesh, job);

  if (drop_needless (mesh, filed))
    {
      g_free (filed.starts);
      g_free (filed.sides);
      filed = file_sides (mesh, job);
    }
  find_edges (mesh, filed, job);
  find_pieces (mesh, filed);
  g_free (filed.starts);
  g_free (filed.sides);
  if (check_normals (mesh, job))
    smooth_normals (mesh, job);
  ink_mesh_objects_name (mesh);
}
