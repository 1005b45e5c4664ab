#include "sources/mesh/ink-mesh-extent.h"

/* The middle cell has no direction, and takes that of its neighbor. */
static InkVec3
way_of (int index)
{
  const int cell = index == INK_EXTENT_WAYS / 2 ? index + 1 : index, middle = INK_EXTENT_SIDE / 2;
  const int x = cell % INK_EXTENT_SIDE, y = cell / INK_EXTENT_SIDE % INK_EXTENT_SIDE,
            z = cell / INK_EXTENT_SIDE / INK_EXTENT_SIDE;

  return (InkVec3) { x - middle, y - middle, z - middle };
}

static InkVec3
vertex_at (const InkMesh *mesh, gsize index)
{
  return ink_vec3_at (mesh->positions + 3 * index);
}

void
ink_mesh_extent_add (InkMeshExtent *extent, const InkMesh *mesh)
{
  for (int i = 0; i < INK_EXTENT_WAYS; i++)
    {
      const InkVec3 way   = way_of (i);
      gsize         best  = 0;
      double        reach = -G_MAXDOUBLE;

      for (gsize k = 0; k < mesh->n_vertices; k++)
        if (ink_vec3_dot (way, vertex_at (mesh, k)) > reach)
          {
            reach = ink_vec3_dot (way, vertex_at (mesh, k));
            best  = k;
          }

      const InkVec3 point = ink_vec3_step (mesh->origin, vertex_at (mesh, best), mesh->size);

      if (extent->meshes == 0 || ink_vec3_dot (way, point) > ink_vec3_dot (way, extent->farthest[i]))
        extent->farthest[i] = point;
    }
  extent->meshes++;
}

void
ink_mesh_extent_impose (const InkMeshExtent *extent, InkMesh *mesh)
{
  InkBox box = ink_box_empty ();

  for (int i = 0; i < INK_EXTENT_WAYS; i++)
    ink_box_add (&box, extent->farthest[i]);

  const InkVec3 origin = ink_box_middle (&box), shift = ink_vec3_sub (mesh->origin, origin);
  const double  size = ink_box_side (&box) / 2;

  for (gsize k = 0; k < mesh->n_vertices; k++)
    ink_vec3_put (mesh->positions + 3 * k,
                  ink_vec3_scale (ink_vec3_step (shift, vertex_at (mesh, k), mesh->size), 1 / size));
  g_clear_pointer (&mesh->shapes, g_free);
  mesh->origin   = origin;
  mesh->size     = size;
  mesh->n_bounds = INK_EXTENT_WAYS;
  mesh->bounds   = g_renew (float, mesh->bounds, 3 * INK_EXTENT_WAYS);
  for (int i = 0; i < INK_EXTENT_WAYS; i++)
    ink_vec3_put (mesh->bounds + 3 * i, ink_vec3_scale (ink_vec3_sub (extent->farthest[i], origin), 1 / size));
}
