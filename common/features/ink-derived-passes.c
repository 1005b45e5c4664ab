#include "features/ink-derived-passes.h"

#include "features/ink-regions.h"
#include "sources/passes/ink-decode.h"

static void
add_derived (InkRender *render, const char *name, InkTag tag, InkPlane *plane)
{
  InkFound *found = ink_found_new ("", name, plane);

  found->linear = TRUE;
  found->tag = found->resolved = tag;
  g_ptr_array_add (render->passes, found);
}

void
ink_render_derive (InkRender *render, const InkRenderParams *params, const InkJob *job)
{
  g_autoptr (InkSource) source =
      ink_render_source (render, INK_ROLE_BIT (INK_ROLE_DEPTH) | INK_ROLE_BIT (INK_ROLE_NORMAL), NULL, job);

  g_autoptr (InkScene) scene = ink_scene_decode (source, &(InkSceneParams) { .lens = params->lens }, job, NULL);

  if (! scene)
    return;

  const InkPlane *normals = scene->normals;

  add_derived (render, _ ("Normal (derived)"), (InkTag) { INK_ROLE_NORMAL, INK_NORMAL_CAMERA },
               scene->has_normals ? ink_camera_view_normals (&render->camera, normals, job) : ink_plane_ref (normals));
  if (! render->chosen[INK_ROLE_ID])
    add_derived (render, _ ("Regions (derived)"), (InkTag) { INK_ROLE_ID }, ink_regions_derive (scene, job));
}
