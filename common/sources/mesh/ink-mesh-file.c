#include "sources/mesh/ink-mesh-file.h"

#include "base/ink-file.h"
#include "base/ink-limits.h"
#include "sources/mesh/gltf/ink-gltf.h"
#include "sources/mesh/ink-assemble.h"
#include "sources/mesh/ink-assimp.h"
#include "sources/mesh/ink-cad.h"
#include "sources/mesh/ink-mesh-finish.h"
#include "sources/mesh/ink-mesh-frame.h"
#include "sources/mesh/ink-mesh-text.h"

/* At this many times its own size from the origin, a model has lost detail to rounding. */
#define FAR 100

/* The memory that parsing takes for each byte in an archive. */
#define BYTES_A_BYTE 8

gboolean
ink_mesh_is_file (const char *path)
{
  return ink_file_has_extension (path, INK_MESH_EXTENSIONS);
}

#ifdef HAVE_ASSIMP

static InkMesh *
read_gltf (const char *path, GBytes *file, GPtrArray *warnings, const InkJob *job, GError **error)
{
  InkAssembly *assembly = ink_assembly_new (path, NULL, warnings, job);
  InkGltf     *gltf     = ink_gltf_open (file, assembly);

  if (gltf)
    ink_gltf_pose (gltf, 0, assembly);

  InkMesh *mesh = ink_assembly_end (assembly, error);

  if (mesh && gltf && ink_gltf_duration (gltf) > 0)
    {
      mesh->duration       = ink_gltf_duration (gltf);
      mesh->animation      = g_steal_pointer (&gltf);
      mesh->free_animation = (GDestroyNotify) ink_gltf_free;
    }
  ink_gltf_free (gltf);
  return mesh;
}

static InkMesh *
read_other (const char *path, GBytes *file, GPtrArray *warnings, const InkJob *job, GError **error)
{
  InkAssembly   *assembly = ink_assembly_new (path, NULL, warnings, job);
  const gboolean is_cad   = ink_file_has_extension (path, INK_CAD_EXTENSIONS);
  const gboolean tried    = ! is_cad || ink_cad_read (path, g_bytes_get_size (file), assembly, error);

  if (! is_cad)
    ink_assimp_read (path, file, assembly);

  g_autoptr (InkMesh) mesh = ink_assembly_end (assembly, tried ? error : NULL);

  if (mesh)
    mesh->exact_normals = is_cad;
  return tried ? g_steal_pointer (&mesh) : NULL;
}

/* One that lies far out is read again, from numbers that are moved to its middle first. */
static InkMesh *
read_loose (const char *path, GBytes *file, const char *extension, GPtrArray *warnings, const InkJob *job,
            GError **error)
{
  if (ink_mesh_frame_is_gltf2 (file, extension))
    return read_gltf (path, file, warnings, job, error);

  g_autoptr (GBytes) mended = ink_mesh_frame_mend (file, extension);
  InkMesh           *mesh   = read_other (path, mended, warnings, job, error);
  const InkVec3      origin = mesh ? mesh->origin : (InkVec3) { 0 };
  g_autoptr (GBytes) shifted =
      mesh && ink_vec3_length (origin) > FAR * mesh->size ? ink_mesh_text_shift (file, extension, origin) : NULL;

  if (! shifted)
    return mesh;
  ink_mesh_free (mesh);
  g_bytes_unref (mended);
  mended = ink_mesh_frame_mend (shifted, extension);
  mesh   = read_other (path, mended, NULL, job, error);
  if (mesh)
    mesh->origin = ink_vec3_step (mesh->origin, origin, 1);
  return mesh;
}

InkMesh *
ink_mesh_pose (const InkMesh *mesh, double time, const InkJob *job)
{
  if (! mesh->animation || time == 0)
    return NULL;

  InkAssembly *assembly = ink_assembly_new ("", mesh, NULL, job);

  ink_gltf_pose (mesh->animation, time, assembly);

  g_autoptr (InkMesh) posed = ink_assembly_end (assembly, NULL);

  if (! posed)
    return NULL;
  posed->up = mesh->up;
  ink_mesh_finish (posed, job);
  return posed->n_triangles ? g_steal_pointer (&posed) : NULL;
}

#else

static InkMesh *
read_loose (const char *path, G_GNUC_UNUSED GBytes *file, G_GNUC_UNUSED const char *extension,
            G_GNUC_UNUSED GPtrArray *warnings, G_GNUC_UNUSED const InkJob *job, GError **error)
{
  ink_fail_without (error, path, "assimp");
  return NULL;
}

InkMesh *
ink_mesh_pose (G_GNUC_UNUSED const InkMesh *mesh, G_GNUC_UNUSED double time, G_GNUC_UNUSED const InkJob *job)
{
  return NULL;
}

#endif

static GBytes *
read_content (const char *path, GError **error)
{
  g_autoptr (GBytes) file = ink_file_read (path, NULL);
  gsize              size = 0;
  char              *text = file && ink_file_is_utf16 (file)
                                ? g_convert (g_bytes_get_data (file, NULL), (gssize) g_bytes_get_size (file), "UTF-8", "UTF-16",
                                             NULL, &size, NULL)
                                : NULL;

  return text ? g_bytes_new_take (text, size) : ink_file_read_text (path, error);
}

static gboolean
check_file (const char *path, const char *name, GBytes *file, const char *extension, GError **error)
{
  if (! ink_mesh_is_file (path))
    return ink_fail (error, INK_ERROR_INPUT,
                     _ ("“%s” is not named like a mesh. Export the model as OBJ, STL, PLY, glTF, GLB or FBX."), name);
  if (ink_mesh_frame_is_empty (file, extension))
    return ink_fail (error, INK_ERROR_EMPTY,
                     _ ("“%s” has no faces to draw, and nothing else. Export it with the model."), name);
  if (ink_mesh_text_is_cut (file, extension))
    return ink_fail (error, INK_ERROR_INPUT, _ ("The file “%s” is cut off. Export or copy it again."), name);
  return ink_mesh_check_size (name, 0, ink_mesh_frame_count (file, extension), error) &&
         ink_limits_check_memory (name, BYTES_A_BYTE * ink_mesh_frame_unpacked_size (file), error);
}

InkMesh *
ink_mesh_read (const char *path, GPtrArray *warnings, const InkJob *job, GError **error)
{
  g_autofree char   *name      = g_filename_display_name (path);
  g_autofree char   *extension = g_ascii_strdown (strrchr (path, '.') ? strrchr (path, '.') + 1 : "", -1);
  g_autoptr (GBytes) file      = read_content (path, error);

  ink_reads_add_file (job->reads, path);

  g_autoptr (InkMesh) mesh = file && check_file (path, name, file, extension, error)
                                 ? read_loose (path, file, extension, warnings, job, error)
                                 : NULL;

  if (! mesh)
    return NULL;
  mesh->up = ink_file_has_extension (path, "stl,ply,3mf," INK_CAD_EXTENSIONS) ? INK_UP_Z : INK_UP_Y;
  ink_mesh_finish (mesh, job);
  if (mesh->n_triangles == 0)
    {
      ink_fail (error, INK_ERROR_INPUT,
                _ ("“%s” has no faces to draw. If it holds points or lines, make a surface of them first."), name);
      return NULL;
    }
  return g_steal_pointer (&mesh);
}
