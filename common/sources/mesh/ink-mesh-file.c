#include "sources/mesh/ink-mesh-file.h"

#include "base/ink-file.h"
#include "sources/mesh/ink-assimp.h"
#include "sources/mesh/ink-mesh-frame.h"
#include "sources/mesh/ink-mesh-text.h"

/* At this many times its own size from the origin, a model has lost detail to rounding. */
#define FAR 100

gboolean
ink_mesh_is_file (const char *path)
{
  return ink_file_has_extension (path, INK_MESH_EXTENSIONS);
}

InkMesh *
ink_mesh_read (const char *path, GPtrArray *warnings, const InkJob *job, GError **error)
{
  g_autofree char   *name      = g_filename_display_name (path);
  g_autofree char   *extension = g_ascii_strdown (strrchr (path, '.') ? strrchr (path, '.') + 1 : "", -1);
  g_autoptr (GBytes) file      = ink_file_read_text (path, error);

  ink_reads_add_file (job->reads, path);
  if (! file)
    return NULL;
  if (! ink_mesh_is_file (path))
    {
      ink_fail (error, INK_ERROR_INPUT,
                _ ("“%s” is not named like a mesh. Export the model as OBJ, STL, PLY, glTF, GLB or FBX."), name);
      return NULL;
    }
  if (ink_mesh_frame_is_empty (file, extension))
    {
      ink_fail (error, INK_ERROR_EMPTY, _ ("“%s” has no faces to draw, and nothing else. Export it with the model."),
                name);
      return NULL;
    }
  if (ink_mesh_text_is_cut (file, extension))
    {
      ink_fail (error, INK_ERROR_INPUT, _ ("The file “%s” is cut off. Export or copy it again."), name);
      return NULL;
    }
  if (! ink_mesh_check_size (name, 0, ink_mesh_frame_count (file, extension), error))
    return NULL;

  g_autoptr (GBytes)  mended = ink_mesh_frame_mend (file, extension);
  g_autoptr (InkMesh) mesh   = ink_assimp_read (path, mended, warnings, job->reads, error);
  const InkVec3       origin = mesh ? mesh->origin : (InkVec3) { 0 };
  g_autoptr (GBytes)  shifted =
      mesh && ink_vec3_length (origin) > FAR * mesh->size ? ink_mesh_text_shift (file, extension, origin) : NULL;

  if (shifted)
    {
      ink_mesh_free (mesh);
      mesh = ink_assimp_read (path, shifted, NULL, NULL, error);
      if (mesh)
        mesh->origin = ink_vec3_step (mesh->origin, origin, 1);
    }
  if (! mesh)
    return NULL;
  mesh->up = ink_file_has_extension (path, "stl,ply") ? INK_UP_Z : INK_UP_Y;
  ink_mesh_finish (mesh, job);
  if (mesh->n_triangles == 0)
    {
      ink_fail (error, INK_ERROR_INPUT,
                _ ("“%s” has no faces to draw. If it holds points or lines, make a surface of them first."), name);
      return NULL;
    }
  return g_steal_pointer (&mesh);
}
