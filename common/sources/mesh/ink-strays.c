#include "sources/mesh/ink-strays.h"

/* So many triangles are picked by their area, and the outermost few of those are no part of the model's core. */
#define SAMPLES 400
#define OUTERMOST 2

/* A speck lies farther from the rest than so many times the size of that. */
#define GAP 3
#define MOST_ROUNDS 12

static InkVec3
corner_of (const InkMesh *mesh, const InkVec3 *points, gsize triangle, int k)
{
  return points[mesh->vertices[3 * triangle + k]];
}

static double
area_of (const InkMesh *mesh, const InkVec3 *points, gsize triangle)
{
  const InkVec3 first = corner_of (mesh, points, triangle, 0);

  return ink_vec3_length (ink_vec3_cross (ink_vec3_sub (corner_of (mesh, points, triangle, 1), first),
                                          ink_vec3_sub (corner_of (mesh, points, triangle, 2), first)));
}

static int
ascending (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static InkBox
find_core (const InkMesh *mesh, const InkVec3 *points, double total)
{
  double values[3][3 * SAMPLES] = { { 0 } }, passed = 0;
  int    count = 0;

  for (gsize i = 0; i < mesh->n_triangles; i++)
    for (passed += area_of (mesh, points, i); count < SAMPLES && (count + 0.5) * total / SAMPLES < passed; count++)
      for (int k = 0; k < 3; k++)
        {
          values[0][3 * count + k] = corner_of (mesh, points, i, k).x;
          values[1][3 * count + k] = corner_of (mesh, points, i, k).y;
          values[2][3 * count + k] = corner_of (mesh, points, i, k).z;
        }
  for (int axis = 0; axis < 3; axis++)
    qsort (values[axis], G_N_ELEMENTS (values[axis]), sizeof (double), ascending);

  const int low = 3 * OUTERMOST, high = 3 * (SAMPLES - OUTERMOST) - 1;

  return (InkBox) { { values[0][low], values[1][low], values[2][low] },
                    { values[0][high], values[1][high], values[2][high] } };
}

void
ink_strays_drop (InkMesh *mesh, const InkVec3 *points)
{
  double total = 0;

  for (gsize i = 0; i < mesh->n_triangles; i++)
    total += area_of (mesh, points, i);
  if (! isnormal (total))
    return;

  g_autofree guint8 *stray = memset (g_malloc (mesh->n_triangles), TRUE, mesh->n_triangles);
  InkBox             box   = find_core (mesh, points, total);

  for (guint round = 0, left = mesh->n_triangles; left && round < MOST_ROUNDS; round++)
    {
      const InkVec3 middle = ink_box_middle (&box);
      const double  reach  = (GAP + 0.5) * ink_box_side (&box);
      const guint   before = left;

      for (gsize i = 0; i < mesh->n_triangles; i++)
        {
          for (int k = 0; k < 3 && stray[i]; k++)
            {
              const InkVec3 arm = ink_vec3_sub (corner_of (mesh, points, i, k), middle);

              stray[i] = ink_vec3_dot (arm, arm) > reach * reach;
              left -= ! stray[i];
            }
          for (int k = 0; k < 3 && ! stray[i]; k++)
            ink_box_add (&box, corner_of (mesh, points, i, k));
        }
      if (left == before)
        {
          ink_mesh_drop_triangles (mesh, stray);
          return;
        }
    }
}
