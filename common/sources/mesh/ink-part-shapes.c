#include "sources/mesh/ink-part-shapes.h"

#define SWEEPS 8

/* Of the moments of a part's surface: how much the greatest exceeds the next in a long part, and how far two may differ
 * in a round one. */
#define LONG 1.5
#define ROUND 0.12

/* The least gap between the moments of its normals, as a share of their sum, by which an axis stands out. */
#define DISTINCT 0.1

/* Cosines. An axis that is this near to one of the model's is taken to be that: for a round part, and for others. */
#define STRAIGHT_IF_ROUND 0.9995
#define STRAIGHT 0.9

/* A tube has a skin within this share of its radius. A head moves the middle of the surface by this share of the
 * length. */
#define MOST_INWARD 0.22
#define HEAD 0.025

/* How far a fastener's surface may lie off the middle of its box, as a share of its width; and how oval it may be. */
#define MOST_BENT 0.06
#define MOST_OVAL 1.2

/* Like parts differ by less than this share in area and spread. */
#define ALIKE 0.002

/* Sums over the triangles, by area. */
typedef struct
{
  InkVec3   start, middle; /* The second counts from the first. */
  InkMatrix places, normals;
  double    around[2]; /* The area that faces toward the axis, and away from it. */
} Sums;

static void
add_square (InkMatrix *sum, InkVec3 a, double weight)
{
  sum->row[0] = ink_vec3_step (sum->row[0], a, weight * a.x);
  sum->row[1] = ink_vec3_step (sum->row[1], a, weight * a.y);
  sum->row[2] = ink_vec3_step (sum->row[2], a, weight * a.z);
}

static void
add_triangle (const InkMesh *mesh, guint32 triangle, InkPartShape *shape, Sums *sums)
{
  const InkVec3 normal = ink_mesh_face_normal (mesh, triangle);
  const double  area   = ink_vec3_length (normal) / 2;
  InkVec3       sum    = { 0 };

  if (! shape->triangles++)
    {
      shape->box = shape->own_box = ink_box_empty ();
      sums->start                 = ink_mesh_corner (mesh, 3 * triangle);
    }
  for (int k = 0; k < 3; k++)
    {
      const InkVec3 corner = ink_mesh_corner (mesh, 3 * triangle + k), arm = ink_vec3_sub (corner, sums->start);

      ink_box_add (&shape->box, corner);
      add_square (&sums->places, arm, area / 12);
      sum = ink_vec3_step (sum, arm, 1);
    }
  add_square (&sums->places, sum, area / 12);
  add_square (&sums->normals, normal, 1 / (4 * area + 1e-30));
  sums->middle = ink_vec3_step (sums->middle, sum, area / 3);
  shape->area += area;
}

static double
along (const InkMatrix *matrix, InkVec3 a, InkVec3 b)
{
  return ink_vec3_dot (a, ink_matrix_apply (matrix, b));
}

/* By Jacobi's rotations. The rows are the eigenvectors of a symmetric matrix, from the least of @values up. */
static InkMatrix
principal_axes (const InkMatrix *matrix, double values[3])
{
  InkMatrix axes = ink_orbit_upright (INK_UP_Z);

  for (int step = 0; step < 3 * SWEEPS; step++)
    {
      InkVec3      *a = &axes.row[step % 3 == 2], *b = &axes.row[1 + (step % 3 > 0)];
      const double  angle  = atan2 (-2 * along (matrix, *a, *b), along (matrix, *b, *b) - along (matrix, *a, *a)) / 2;
      const InkVec3 turned = ink_vec3_step (ink_vec3_scale (*a, cos (angle)), *b, sin (angle));

      *b = ink_vec3_step (ink_vec3_scale (*b, cos (angle)), *a, -sin (angle));
      *a = turned;
    }
  for (int k = 0; k < 3; k++)
    values[k] = along (matrix, axes.row[k], axes.row[k]);
  return axes;
}

static InkMatrix
frame_around (InkVec3 axis, double straight)
{
  const InkMatrix plain = ink_orbit_upright (INK_UP_Z);

  for (int k = 0; k < 3; k++)
    if (fabs (ink_vec3_dot (axis, plain.row[k])) > straight)
      return (InkMatrix) { { plain.row[(k + 1) % 3], plain.row[(k + 2) % 3], plain.row[k] } };

  const InkVec3 across = ink_vec3_unit (ink_vec3_cross (axis, plain.row[fabs (axis.z) < 0.8 ? 2 : 0]));

  return (InkMatrix) { { across, ink_vec3_cross (axis, across), axis } };
}

/* The normals of a round or a flat part are spread alike in two directions. Those of a thread are not. */
static void
find_axis (InkPartShape *shape, Sums *sums)
{
  double places[3], normals[3];

  sums->middle = ink_vec3_scale (sums->middle, 1 / (shape->area + 1e-30));
  add_square (&sums->places, sums->middle, -shape->area);

  const InkMatrix by_places  = principal_axes (&sums->places, places),
                  by_normals = principal_axes (&sums->normals, normals);
  const gboolean is_slim     = places[1] - places[0] < ROUND * places[1],
                 is_disk     = places[2] - places[1] < ROUND * places[2];
  const int odd              = normals[2] - normals[1] > normals[1] - normals[0] ? 2 : 0;

  shape->spread      = (places[0] + places[1] + places[2]) / (shape->area + 1e-30);
  shape->is_fastener = is_slim && places[2] > LONG * places[1];
  shape->is_profile  = is_slim == is_disk && odd == 0;
  shape->has_axis    = is_slim != is_disk || fabs (normals[odd] - normals[1]) > DISTINCT * shape->area;
  shape->frame       = is_slim != is_disk ? frame_around (by_places.row[is_slim ? 2 : 0], STRAIGHT_IF_ROUND)
                                          : frame_around (by_normals.row[odd], STRAIGHT);
}

static void
add_in_frame (const InkMesh *mesh, guint32 triangle, InkPartShape *shape, Sums *sums)
{
  const InkVec3 normal = ink_matrix_apply (&shape->frame, ink_mesh_face_normal (mesh, triangle));
  const InkVec3 arm    = ink_matrix_apply (
      &shape->frame, ink_vec3_sub (ink_vec3_sub (ink_mesh_corner (mesh, 3 * triangle), sums->start), sums->middle));

  for (int k = 0; k < 3; k++)
    ink_box_add (&shape->own_box, ink_matrix_apply (&shape->frame, ink_mesh_corner (mesh, 3 * triangle + k)));
  sums->around[normal.x * arm.x + normal.y * arm.y > 0] += sqrt (normal.x * normal.x + normal.y * normal.y);
}

static void
judge_fastener (InkPartShape *shape, const Sums *sums)
{
  const InkVec3 sides = ink_vec3_sub (shape->own_box.high, shape->own_box.low),
                off   = ink_vec3_sub (ink_matrix_apply (&shape->frame, ink_vec3_step (sums->start, sums->middle, 1)),
                                      ink_box_middle (&shape->own_box));

  /* The axis of a bent bar means nothing. */
  if (shape->is_fastener && (hypot (off.x, off.y) > MOST_BENT * MIN (sides.x, sides.y) ||
                             MAX (sides.x, sides.y) > MOST_OVAL * MIN (sides.x, sides.y)))
    shape->is_fastener = shape->has_axis = FALSE;
  shape->is_fastener &= MIN (sums->around[0], sums->around[1]) < MOST_INWARD * (sums->around[0] + sums->around[1]);
  if (shape->is_fastener && fabs (off.z) > HEAD * sides.z)
    shape->head = off.z > 0 ? 1 : -1;
}

typedef struct
{
  InkPartShape *shape;
  char         *stem;
} Entry;

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  const Entry *one = a, *other = b;
  const int    names = strcmp (one->stem, other->stem);

  if (names || one->shape->triangles != other->shape->triangles)
    return names ? names : one->shape->triangles < other->shape->triangles ? -1 : 1;
  return (one->shape->area > other->shape->area) - (one->shape->area < other->shape->area);
}

static gboolean
are_alike (const Entry *a, const Entry *b)
{
  return g_str_equal (a->stem, b->stem) && a->shape->triangles == b->shape->triangles &&
         fabs (a->shape->area - b->shape->area) <= ALIKE * a->shape->area &&
         fabs (a->shape->spread - b->shape->spread) <= ALIKE * a->shape->spread;
}

static void
find_likeness (const InkMesh *mesh, InkPartShape *shapes)
{
  g_autofree Entry *entries = g_new (Entry, mesh->n_parts + 1);

  for (guint i = 0; i < mesh->n_parts; i++)
    entries[i] = (Entry) { &shapes[i], ink_object_stem (ink_mesh_part_name (mesh, i)) };
  qsort (entries, mesh->n_parts, sizeof (Entry), compare_entries);
  for (guint i = 0; i < mesh->n_parts; i++)
    entries[i].shape->likeness = i && are_alike (&entries[i - 1], &entries[i]) ? entries[i - 1].shape->likeness : i + 1;
  for (guint i = 0; i < mesh->n_parts; i++)
    g_free (entries[i].stem);
}

static InkPartShape *
measure (const InkMesh *mesh)
{
  InkPartShape    *shapes = g_new0 (InkPartShape, mesh->n_parts + 1);
  g_autofree Sums *sums   = g_new0 (Sums, mesh->n_parts + 1);

  for (guint32 i = 0; i < mesh->n_triangles; i++)
    add_triangle (mesh, i, &shapes[ink_mesh_part (mesh, i)], &sums[ink_mesh_part (mesh, i)]);
  for (guint part = 0; part < mesh->n_parts; part++)
    if (shapes[part].triangles)
      find_axis (&shapes[part], &sums[part]);
  for (guint32 i = 0; i < mesh->n_triangles; i++)
    add_in_frame (mesh, i, &shapes[ink_mesh_part (mesh, i)], &sums[ink_mesh_part (mesh, i)]);
  for (guint part = 0; part < mesh->n_parts; part++)
    judge_fastener (&shapes[part], &sums[part]);
  find_likeness (mesh, shapes);
  return shapes;
}

const InkPartShape *
ink_part_shapes_of (const InkMesh *mesh)
{
  static GMutex            lock;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (! mesh->shapes)
    ((InkMesh *) mesh)->shapes = measure (mesh);
  return mesh->shapes;
}

InkSpan
ink_box_span (const InkBox *box, InkVec3 way)
{
  const double middle = ink_vec3_dot (ink_box_middle (box), way),
               reach  = ink_vec3_dot (ink_vec3_sub (box->high, box->low),
                                      (InkVec3) { fabs (way.x), fabs (way.y), fabs (way.z) }) /
                       2;

  return (InkSpan) { middle - reach, middle + reach };
}

InkSpan
ink_part_span (const InkPartShape *shape, InkVec3 way)
{
  const InkSpan plain = ink_box_span (&shape->box, way),
                own   = ink_box_span (&shape->own_box, ink_matrix_apply (&shape->frame, way));

  return (InkSpan) { MAX (plain.low, own.low), MIN (plain.high, own.high) };
}
