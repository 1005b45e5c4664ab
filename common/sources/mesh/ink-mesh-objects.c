#include "sources/mesh/ink-mesh-objects.h"

/* Keeps the table of a heap of loose triangles small. */
#define MOST_ENTRIES 40000

/* So many of a mesh's faces are asked whether their map makes them metal, or smooth. */
#define SAMPLES 4096

/* The roughness below which a surface shines. */
#define SMOOTH 0.45f

/* Both are above 0 if so. */
static InkVec
vote_of (const InkMaterial *material, const float *texel)
{
  return (InkVec) { material->metal * texel[2] / 255 - 0.5f, SMOOTH - material->roughness * texel[1] / 255 };
}

static InkObjectKind *
find_kinds (const InkMesh *mesh)
{
  InkObjectKind     *kinds = g_new (InkObjectKind, mesh->materials->len);
  g_autofree InkVec *votes = g_new0 (InkVec, mesh->materials->len);

  for (guint32 i = 0; i < mesh->n_triangles; i += 1 + mesh->n_triangles / SAMPLES)
    if (ink_mesh_material (mesh, i)->maps[INK_MAP_METAL].image)
      votes[mesh->faces[i].material] =
          ink_vec_step (votes[mesh->faces[i].material],
                        vote_of (ink_mesh_material (mesh, i),
                                 ink_mesh_texel (mesh, i, INK_MAP_METAL, (InkVec3) { 1, 1, 1 }, 0).values),
                        ink_vec3_length (ink_mesh_face_normal (mesh, i)));
  for (guint i = 0; i < mesh->materials->len; i++)
    {
      const InkMaterial *material = &g_array_index (mesh->materials, InkMaterial, i);
      const InkVec       vote =
          material->maps[INK_MAP_METAL].image ? votes[i] : vote_of (material, (float[]) { 0, 255, 255 });

      kinds[i] = ink_material_is_glass (material) ? INK_OBJECT_GLASS
                 : vote.x > 0                     ? INK_OBJECT_METAL
                 : vote.y > 0                     ? INK_OBJECT_GLOSSY
                                                  : INK_OBJECT_SOLID;
    }
  return kinds;
}

static void
describe (const InkMesh *mesh, GArray *table, guint32 id, InkFace face, InkObjectKind kind)
{
  const char   *name  = ink_mesh_part_name (mesh, face.part);
  const guint32 whole = id == face.part + 1 ? 0 : face.part + 1;

  ink_object_table_add (table, (InkObject) { id, FALSE, (char *) name, whole, kind });
  ink_object_table_add (
      table,
      (InkObject) { id, TRUE, (char *) g_array_index (mesh->materials, InkMaterial, face.material).name, whole, kind });
}

void
ink_mesh_objects_name (InkMesh *mesh)
{
  g_autofree InkObjectKind *kinds  = find_kinds (mesh);
  g_autofree guint32       *firsts = g_new0 (guint32, mesh->n_parts + 1); /* 1 more than each part's first material. */
  g_autoptr (GHashTable)    others = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  GArray                   *id_faces = g_array_new (FALSE, FALSE, sizeof (InkFace));

  for (guint part = 0; part <= mesh->n_parts; part++)
    g_array_append_val (id_faces, ((InkFace) { part }));
  for (InkFace *face = mesh->faces; face < mesh->faces + mesh->n_triangles; face++)
    {
      const gint64 key = (gint64) face->part << 32 | face->material;
      guint32      id  = firsts[face->part] == face->material + 1u ? face->part + 1
                                                                   : GPOINTER_TO_UINT (g_hash_table_lookup (others, &key));

      if (! id)
        {
          id = firsts[face->part] ? mesh->n_parts + 2 + g_hash_table_size (others) : face->part + 1;
          if (firsts[face->part])
            g_hash_table_insert (others, g_memdup2 (&key, sizeof key), GUINT_TO_POINTER (id));
          else
            firsts[face->part] = face->material + 1;
          g_array_set_size (id_faces, MAX (id_faces->len, id));
          g_array_index (id_faces, InkFace, id - 1) = *face;
          if (mesh->objects->len < MOST_ENTRIES)
            describe (mesh, mesh->objects, id, *face, kinds[face->material]);
        }
      face->part = id - 1;
    }
  mesh->n_ids    = id_faces->len;
  mesh->id_faces = (InkFace *) (gpointer) g_array_free (id_faces, FALSE);
}

GArray *
ink_mesh_objects_with_cuts (const InkMesh *mesh)
{
  GArray *table = ink_object_table_copy (mesh->objects);

  for (guint32 id = 1; id <= mesh->n_ids && table->len < 3 * MOST_ENTRIES; id++)
    for (int plane = 0; plane < 2 && mesh->id_faces[id - 1].part < mesh->n_parts; plane++)
      describe (mesh, table, ink_mesh_cut_id (mesh, id, plane), mesh->id_faces[id - 1], INK_OBJECT_CUT);
  return table;
}
