#include "sources/mesh/ink-cad.h"

#include "base/ink-error.h"
#include "base/ink-file.h"
#include "base/ink-module.h"
#include "base/ink-subprocess.h"
#include "sources/mesh/ink-occt.h"

#include <string.h>

/* Meshing takes far longer than reading: this much unpacked data is allowed for, beside so many times the file. */
#define LEAST_WORK 10000000
#define WORK_A_BYTE 10

enum
{
  COLOR,
  POSITIONS,
  NORMALS,
  INDICES,
  N_LISTS
};

typedef struct
{
  InkAssembly *assembly;
  GHashTable  *materials; /* Their numbers, by their colors' bytes. */
  guint64      vertices, triangles;
  gboolean     adding; /* And not counting. */
} Work;

static int
material_of (Work *work, const float *color)
{
  GBytes     *key    = g_bytes_new (color, 4 * sizeof (float));
  const guint known  = GPOINTER_TO_UINT (g_hash_table_lookup (work->materials, key));
  const guint number = known ? known : g_hash_table_size (work->materials) + 1;

  if (! known)
    ink_assembly_add_material (work->assembly,
                               &(InkMaterial) { "", { color[0], color[1], color[2] }, .opacity = color[3] });
  g_hash_table_insert (work->materials, key, GUINT_TO_POINTER (number));
  return (int) number;
}

static void
take_face (Work *work, GVariant *face, const InkPlacing *placing)
{
  gconstpointer lists[N_LISTS];
  gsize         lengths[N_LISTS];

  for (int k = 0; k < N_LISTS; k++)
    {
      g_autoptr (GVariant) list = g_variant_get_child_value (face, k);

      lists[k] = g_variant_get_fixed_array (list, &lengths[k], sizeof (guint32));
    }
  work->vertices += lengths[POSITIONS] / 3;
  work->triangles += lengths[INDICES] / 3;
  if (work->adding)
    ink_assembly_add_surface (work->assembly,
                              &(InkSurface) { lengths[POSITIONS] / 3, lengths[INDICES] / 3, lists[POSITIONS],
                                              lists[NORMALS], .indices = lists[INDICES],
                                              .material = lists[COLOR] ? material_of (work, lists[COLOR]) : 0,
                                              .placing  = *placing });
}

static void
take_parts (Work *work, GVariant *parts)
{
  GVariantIter each, *faces;
  GVariant    *rows;
  const char  *name;
  guint32      depth;

  /* The assemblies around the current node. */
  g_autoptr (GPtrArray) groups = g_ptr_array_new ();

  for (g_variant_iter_init (&each, parts);
       g_variant_iter_loop (&each, "(u&s@ada" INK_OCCT_FACE ")", &depth, &name, &rows, &faces);)
    {
      g_ptr_array_set_size (groups, (int) MIN (depth, groups->len));

      const InkGroup *outer = groups->len ? groups->pdata[groups->len - 1] : NULL;

      if (work->adding && g_variant_iter_n_children (faces))
        ink_assembly_add_part (work->assembly, name, outer);
      else if (work->adding)
        g_ptr_array_add (groups, (gpointer) ink_assembly_add_group (work->assembly, name, outer));

      for (GVariant *face; g_variant_iter_loop (faces, "@" INK_OCCT_FACE, &face);)
        take_face (work, face, g_variant_get_data (rows));
    }
}

gboolean
ink_cad_read (const char *path, gsize size, InkAssembly *assembly, GError **error)
{
  const InkSubprocessFunc read    = ink_module_find (INK_OCCT_MODULE, INK_OCCT_SYMBOL);
  g_autoptr (GBytes)      is_iges = ink_file_has_extension (path, "iges,igs") ? g_bytes_new_static ("", 1) : NULL;

  if (! read)
    return ink_fail_without (error, path, "Open CASCADE");

  g_autoptr (InkSubprocess) child  = ink_subprocess_new (read, is_iges);
  g_autoptr (GBytes)        answer = ink_subprocess_ask (child, path, LEAST_WORK + WORK_A_BYTE * (guint64) size);
  g_autoptr (GHashTable)    materials =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  g_autoptr (GVariant) parts =
      answer ? g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (INK_OCCT_PARTS), answer, TRUE)) : NULL;
  Work work = { assembly, materials };

  if (parts)
    take_parts (&work, parts);
  if (! work.triangles)
    ink_assembly_fail (assembly, "");
  else if (ink_assembly_reserve (assembly, work.vertices, work.triangles))
    {
      work.adding = TRUE;
      take_parts (&work, parts);
    }
  return TRUE;
}
