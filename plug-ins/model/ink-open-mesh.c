#include "model/ink-open-mesh.h"

#include "dialog/ink-widgets.h"
#include "filter/ink-board.h"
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
import_view (InkRun *run, GError **error)
{
  const InkJob          job    = ink_pixels_job ();
  g_autoptr (InkSource) passes = ink_mesh_view_still (
      run->model->model, &((const InkViewfinderParams *) run->settings->values)->mesh, &job, error);

  return passes ? ink_import_source (passes) : NULL;
}

/* With the drawing that the dialog has shown, if any. */
static GimpImage *
make_image (InkRun *run, GError **error)
{
  GimpImage *image = import_view (run, error);

  if (image && run->stack && ! ink_board_put_stack (image, run->stack, error))
    g_clear_pointer (&image, gimp_image_delete);
  return image;
}

static gboolean
make_passes (InkRun *run, GimpImage **passes, GError **error)
{
  *passes = import_view (run, error);
  return *passes != NULL;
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
  .choose      = choose,
  .read        = read_mesh,
  .make_image  = make_image,
  .make_passes = make_passes,
};
