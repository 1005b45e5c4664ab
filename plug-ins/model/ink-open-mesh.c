#include "model/ink-open-mesh.h"

#include "dialog/ink-widgets.h"
#include "image/ink-pixels.h"
#include "open/ink-import.h"
#include "sources/mesh/ink-mesh-file.h"
#include "styles/ink-viewfinder.h"

static char *
choose (void)
{
  return ink_choose_file (NULL, _ ("Open Mesh"), INK_MESH_EXTENSIONS, NULL);
}

static InkSource *
read_mesh (G_GNUC_UNUSED InkRun *run, const char *path, G_GNUC_UNUSED gboolean interactive, GPtrArray *warnings,
           GError **error)
{
  const InkJob job  = ink_pixels_job ();
  InkMesh     *mesh = ink_mesh_read (path, warnings, &job, error);

  return mesh ? ink_source_of_model (mesh, (GDestroyNotify) ink_mesh_free, path) : NULL;
}

static GimpImage *
make_image (InkRun *run, GError **error)
{
  const InkJob           job    = ink_pixels_job ();
  const InkMeshParams   *params = &((const InkViewfinderParams *) run->settings->values)->mesh;
  g_autoptr (InkMesh)    posed  = ink_mesh_pose (run->model->model, params->time, &job);
  g_autoptr (InkZBuffer) faces  = ink_mesh_view_faces (posed ? posed : run->model->model, params, 1, &job, error);
  g_autoptr (InkSource)  passes =
      faces ? ink_mesh_view_passes (faces, params, ~INK_ROLE_BIT (INK_ROLE_POSITION), FALSE, &job) : NULL;

  return passes ? ink_import_source (passes) : NULL;
}

const InkModelKind ink_model_mesh = {
  .style      = &ink_style_viewfinder,
  .loader     = "file-inkpass-mesh-load",
  .extensions = INK_MESH_EXTENSIONS,
  .menu_label = N_ ("Open _Mesh..."),
  .format     = N_ ("3D mesh"),
  .help = N_ ("Reads OBJ, STL, PLY, glTF, GLB, FBX, COLLADA, 3MF, STEP and IGES. The image holds the passes as tagged "
              "layers, and the mesh’s exact edges."),
  .page = "meshes",
  .choose     = choose,
  .read       = read_mesh,
  .make_image = make_image,
};
