#include "sources/mesh/ink-mesh.h"

#include "base/ink-limits.h"
#include "base/ink-memory.h"

gboolean
ink_mesh_check_size (const char *name, guint64 n_vertices, guint64 n_triangles, GError **error)
{
  const guint64 count = MAX (n_triangles, n_vertices / 3);

  if (count > INK_MAX_TRIANGLES)
    return ink_fail (error, INK_ERROR_LIMIT,
                     _ ("“%s” has %.0f million triangles, but the limit is %d million. Decimate it first."), name,
                     ceil (count / 1e6), INK_MAX_TRIANGLES / 1000000);
  return ink_limits_check_memory (name, 200 * n_triangles + 50 * n_vertices, error);
}

static void
clear_material (gpointer material)
{
  g_free ((char *) ((InkMaterial *) material)->name);
}

static void
clear_camera (gpointer camera)
{
  g_free ((char *) ((InkFileCamera *) camera)->name);
}

static void
free_group (gpointer group)
{
  g_free (((InkGroup *) group)->name);
  g_free (group);
}

InkMesh *
ink_mesh_new (guint n_vertices, guint n_triangles)
{
  InkMesh *mesh = g_new (InkMesh, 1);

  *mesh = (InkMesh) { n_vertices,
                      n_triangles,
                      .n_parts     = 1,
                      .size        = 1,
                      .up          = INK_UP_Z,
                      .materials   = g_array_new (FALSE, FALSE, sizeof (InkMaterial)),
                      .textures    = g_ptr_array_new_with_free_func ((GDestroyNotify) ink_texture_free),
                      .cameras     = g_array_new (FALSE, FALSE, sizeof (InkFileCamera)),
                      .part_names  = g_ptr_array_new_with_free_func (g_free),
                      .part_groups = g_ptr_array_new (),
                      .groups      = g_ptr_array_new_with_free_func (free_group),
                      .objects     = ink_object_table_new (),
                      .edges       = g_array_new (FALSE, FALSE, sizeof (InkMeshEdge)) };
  g_array_set_clear_func (mesh->materials, clear_material);
  g_array_set_clear_func (mesh->cameras, clear_camera);
  g_array_append_val (mesh->materials, ((InkMaterial) { g_strdup (""), .is_plain = TRUE, .opacity = 1 }));
  ink_mesh_make_room (mesh, n_vertices, n_triangles);
  return mesh;
}

static void
free_room (InkMesh *mesh)
{
  g_free (mesh->positions);
  g_free (mesh->vertices);
  g_free (mesh->normals);
  g_free (mesh->faces);
}

void
ink_mesh_make_room (InkMesh *mesh, guint n_vertices, guint n_triangles)
{
  free_room (mesh);
  mesh->positions = ink_alloc_large (n_vertices + 1, 3 * sizeof (float));
  mesh->vertices  = ink_alloc_large (n_triangles + 1, 3 * sizeof (guint32));
  mesh->normals   = ink_alloc_large (n_triangles + 1, 9 * sizeof (gint16));
  mesh->faces     = ink_alloc_large (n_triangles + 1, sizeof (InkFace));
}

void
ink_mesh_share_materials (InkMesh *mesh, const InkMesh *other)
{
  g_array_unref (mesh->materials);
  g_ptr_array_unref (mesh->textures);
  mesh->materials = g_array_ref (other->materials);
  mesh->textures  = g_ptr_array_ref (other->textures);
}

void
ink_mesh_free (InkMesh *mesh)
{
  if (! mesh)
    return;
  free_room (mesh);
  g_free (mesh->uvs[0]);
  g_free (mesh->uvs[1]);
  g_free (mesh->colors);
  g_free (mesh->bounds);
  g_free (mesh->pieces);
  g_array_unref (mesh->materials);
  g_ptr_array_unref (mesh->textures);
  g_array_unref (mesh->cameras);
  g_ptr_array_unref (mesh->part_names);
  g_ptr_array_unref (mesh->part_groups);
  g_ptr_array_unref (mesh->groups);
  g_free (mesh->id_faces);
  g_free (mesh->shapes);

  g_array_unref (mesh->objects);
  g_array_unref (mesh->edges);
  if (mesh->animation)
    mesh->free_animation (mesh->animation);
  g_free (mesh);
}

gboolean
ink_mesh_drop_triangles (InkMesh *mesh, const guint8 *dropped)
{
  const guint before = mesh->n_triangles;

  mesh->n_triangles = 0;
  for (gsize from = 0; from < before; from++)
    {
      const gsize to = mesh->n_triangles;

      mesh->n_triangles += ! dropped[from];
      for (int k = 0; k < 3 && to != from; k++)
        {
          mesh->faces[to]            = mesh->faces[from];
          mesh->vertices[3 * to + k] = mesh->vertices[3 * from + k];
          memcpy (mesh->normals[3 * to + k], mesh->normals[3 * from + k], sizeof *mesh->normals);
          for (int set = 0; set < 2; set++)
            if (mesh->uvs[set])
              mesh->uvs[set][3 * to + k] = mesh->uvs[set][3 * from + k];
          if (mesh->colors)
            memcpy (mesh->colors[3 * to + k], mesh->colors[3 * from + k], sizeof *mesh->colors);
        }
    }
  return mesh->n_triangles < before;
}

InkTexel
ink_mesh_texel (const InkMesh *mesh, guint32 triangle, InkMapKind kind, InkVec3 weights, double width)
{
  static const InkVec none[3];
  const InkMap       *map = &ink_mesh_material (mesh, triangle)->maps[kind];
  const InkVec       *uvs = ink_mesh_uvs (mesh, triangle, map) ? ink_mesh_uvs (mesh, triangle, map) : none;
  const InkVec        one = ink_vec_sub (uvs[1], uvs[0]), other = ink_vec_sub (uvs[2], uvs[0]);
  const double        sum     = weights.x + weights.y + weights.z + 1e-30;
  const double        density = width > 0 ? sqrt (fabsf (one.x * other.y - one.y * other.x) /
                                                  (ink_vec3_length (ink_mesh_face_normal (mesh, triangle)) + 1e-30))
                                          : 0;

  return ink_texture_sample (mesh->textures->pdata[map->image - 1], map,
                             ink_vec_step (ink_vec_step (uvs[0], one, weights.y / sum), other, weights.z / sum),
                             width * density);
}

gboolean
ink_mesh_has_hole (const InkMesh *mesh, guint32 triangle, InkVec3 weights)
{
  const InkMaterial *material = ink_mesh_material (mesh, triangle);

  if (! ink_material_has_holes (material))
    return FALSE;

  const InkTexture *texture = mesh->textures->pdata[material->maps[INK_MAP_OPACITY].image - 1];

  return material->opacity *
             ink_mesh_texel (mesh, triangle, INK_MAP_OPACITY, weights, 0).values[texture->channels < 4 ? 1 : 3] <
         255 * material->cutoff;
}
