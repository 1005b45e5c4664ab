/* A view of a scan as the passes of a render, for the other styles to draw. */
#include "sources/volume/ink-volume-view.h"

#include "sources/mesh/ink-mesh-finish.h"
#include "sources/mesh/ink-mesh-passes.h"

/* A mesh stands upright, within -1..1. */
typedef struct
{
  const InkMatrix *upright;
  InkVec3          middle;
  double           size;
} Frame;

static InkVec3
into_mesh (const Frame *frame, InkVec3 at)
{
  return ink_vec3_scale (ink_matrix_apply (frame->upright, ink_vec3_sub (at, frame->middle)), 1 / frame->size);
}

static InkMesh *
mesh_of (const InkShell *shell, const Frame *frame, const InkJob *job)
{
  InkMesh *mesh = ink_mesh_new (shell->n_vertices, 2 * shell->n_quads);

  INK_PARALLEL_FOR (job, i, shell->n_vertices)
    {
      const InkVec3 at = into_mesh (frame, ink_vec3_at (shell->vertices[i].at));

      ink_vec3_put (mesh->positions + 3 * (gsize) i, at);
    }
  INK_PARALLEL_FOR (job, i, shell->n_quads)
    for (int k = 0; k < 6; k++)
      {
        const InkQuad *quad   = &shell->quads[i];
        const guint32  vertex = mesh->vertices[6 * i + k] =
            quad->corners[(const int[]) { 0, 1, 2, 0, 2, 3 }[quad->reversed ? 5 - k : k]];
        const InkVec3 normal =
            quad->cut ? shell->cuts.planes[quad->cut - 1].normal
                      : ink_vec3_scale (
                            ink_field_gradient (shell->probe.field, ink_vec3_at (shell->vertices[vertex].at)), -1);

        ink_mesh_set_normal (mesh, 6 * i + k, ink_matrix_apply (frame->upright, normal));
      }
  ink_mesh_finish (mesh, job);
  return mesh;
}

InkSource *
ink_volume_view_passes (const InkVolumeView *view, double light_angle, double light_height, const InkJob *job)
{
  const InkShell     *shell   = view->coats[view->count > 1 && view->coats[1].shell->n_quads].shell;
  const InkEye       *eye     = &view->eye;
  const InkMatrix    *upright = &view->upright;
  const int          *size    = shell->probe.field->size;
  const Frame         frame   = { upright,
                                  { size[0] / 2.0, size[1] / 2.0, size[2] / 2.0 },
                                  hypot (hypot (size[0], size[1]), size[2]) / 2 };
  const InkMeshParams params  = { .orthographic = TRUE, .light_angle = light_angle, .light_height = light_height };
  g_autoptr (InkMesh) mesh    = mesh_of (shell, &frame, job);
  InkEye              turned  = *eye;

  turned.place = into_mesh (&frame, eye->place);
  turned.focal *= frame.size;
  for (int axis = 0; axis < 3; axis++)
    turned.to_view.row[axis] = ink_matrix_apply (upright, eye->to_view.row[axis]);

  g_autoptr (InkZBuffer) faces  = ink_zbuffer_new (mesh, &turned, &ink_no_cut, INK_GLASS_SOLID, job);
  InkSource             *passes = ink_mesh_view_passes (faces, &params,
                                                        INK_ROLE_BIT (INK_ROLE_COLOR) | INK_ROLE_BIT (INK_ROLE_DEPTH) |
                                                            INK_ROLE_BIT (INK_ROLE_NORMAL) | INK_ROLE_BIT (INK_ROLE_ID) |
                                                            INK_ROLE_BIT (INK_ROLE_POSITION) | INK_ROLE_BIT (INK_ROLE_ALBEDO),
                                                        FALSE, job);

  /* The quads' own creases are not the surface's. */
  g_clear_pointer (&passes->exact, g_array_unref);
  g_clear_pointer (&passes->leaves, g_array_unref);
  return passes;
}
