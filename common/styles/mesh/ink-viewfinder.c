#include "styles/mesh/ink-viewfinder.h"

#include "base/ink-error.h"

/* The picture's longer side. */
#define SIDE 960.0f

static float
reduction_of (const InkMeshParams *params)
{
  return MAX (params->orbit.width, params->orbit.height) / SIDE;
}

static gpointer
analyze (const InkFrame *frame, GError **error)
{
  const InkMeshParams *params = &((const InkViewfinderParams *) frame->params)->mesh;

  return ink_mesh_view_faces (frame->source->model, params, reduction_of (params), frame->job, error);
}

static InkMarks *
lines_of (const GArray *exact)
{
  InkMarks *marks = ink_marks_new ();

  for (const InkExactPoint *point = (InkExactPoint *) exact->data + 1;
       point < (InkExactPoint *) exact->data + exact->len; point++)
    {
      const float width = point->flags & (INK_EXACT_LEFT | INK_EXACT_RIGHT) ? 1.4f : point->angle >= 40 ? 0.8f : 0;

      if (width > 0)
        ink_marks_add (marks, (InkStroke) { 0 }, (InkPoint[]) { { point[-1].at, width, 1 }, { point->at, width, 1 } },
                       2);
    }
  return marks;
}

static void
ink (const InkFrame *frame, gconstpointer faces, InkDrawing *drawing)
{
  const InkMeshParams  *params = &((const InkViewfinderParams *) frame->params)->mesh;
  g_autoptr (InkSource) passes = ink_mesh_view_passes (faces, params, INK_ROLE_BIT (INK_ROLE_COLOR), TRUE, frame->job);
  InkPlane             *colors = passes->passes[INK_ROLE_COLOR].plane;
  g_autoptr (GArray)    seams  = g_array_new (FALSE, FALSE, sizeof (InkSeam));
  g_autoptr (InkMarks)  lines  = lines_of (passes->exact);

  for (gsize i = 0; i < 4 * ink_plane_pixels (colors); i++)
    colors->data[i] = colors->data[i | 3] > 0 ? colors->data[i] : 1;

  g_autoptr (InkShading) shading = ink_shading_new (colors, seams);

  drawing->zoom = reduction_of (params);
  ink_drawing_add_shading (drawing, N_ ("Shading"), shading);
  ink_drawing_add_marks (drawing, N_ ("Outlines"), lines, (InkMedium) { 0 });
}

static const InkParamTable tables[] = { INK_MESH_TABLES (InkViewfinderParams, mesh), { NULL } };

const InkStyle ink_style_viewfinder = {
  .schema        = { "open-mesh", sizeof (InkViewfinderParams), tables },
  .title         = N_ ("Mesh"),
  .blurb         = N_ ("Open a view of a mesh file as the passes of a render, for every style to draw"),
  .orbit         = offsetof (InkViewfinderParams, mesh.orbit),
  .analyze       = analyze,
  .free_analysis = (GDestroyNotify) ink_zbuffer_free,
  .ink           = ink,
};
