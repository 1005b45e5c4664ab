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
describe (InkMesh *mesh, guint32 id, InkFace face, InkObjectKind kind)
{
  /* The pieces of a single part share its name. */
  const char   *name = mesh->part_names->len ? mesh->part_names->pdata[MIN (face.part, mesh->part_names->len - 1)] : "";
  const guint32 whole = id == face.part + 1 ? 0 : face.part + 1;

  ink_object_table_add (mesh->objects, (InkObject) { id, FALSE, (char *) name, whole, kind });
  ink_object_table_add (
      mesh->objects,
      (InkObject) { id, TRUE, (char *) g_array_index (mesh->materials, InkMaterial, face.material).name, whole, kind });
}

void
ink_mesh_objects_name (InkMesh *mesh)
{
  g_autofree InkObjectKind *kinds  = find_kinds (mesh);
  g_autofree guint32       *firsts = g_new0 (guint32, mesh->n_parts + 1); /* 1 more than each part's first material. */
  g_autoptr (GHashTable)    others = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);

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
          if (mesh->objects->len < MOST_ENTRIES)
            describe (mesh, id, *face, kinds[face->material]);
        }
      face->part = id - 1;
    }
}
