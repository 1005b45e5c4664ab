#include "sources/mesh/ink-mesh-figure.h"

#include "sources/mesh/ink-mesh-file.h"
#include "sources/mesh/ink-mesh-notes.h"
#include "sources/mesh/ink-mesh-objects.h"
#include "sources/mesh/ink-sheet.h"

/* A draft's longer side, at rest and in a glance. */
#define DRAFT_SIDE 960.0f
#define GLANCE_SIDE 560.0f

typedef struct
{
  const InkArrangement *arrangement;
  const InkMeshParams  *params;
  guint                 roles;
  gboolean              draft;
  const InkJob         *job;
} Work;

static InkSource *
take_view (const Work *work, const InkEye *eye)
{
  g_autoptr (InkZBuffer) faces =
      ink_mesh_view_through (&work->arrangement->mesh, work->params, eye, work->draft, work->job);
  InkSource *view = ink_mesh_view_passes (faces, work->params, work->roles, work->draft, work->job);

  view->notes = ink_notes_new ();
  ink_mesh_notes_add_lines (view->notes, work->arrangement, faces, work->job);
  return view;
}

static void
paste (InkSource *sheet, const InkSource *view, InkRect place)
{
  const InkVec  corner = { place.x, place.y };
  const InkRect inside = ink_rect_intersect (place, (InkRect) { 0, 0, sheet->width, sheet->height });

  for (int role = 0; role < INK_N_ROLES; role++)
    {
      const InkPass *pass = &view->passes[role];

      if (! pass->plane)
        continue;

      g_autoptr (InkPlane) plane = sheet->passes[role].plane
                                       ? ink_plane_ref (sheet->passes[role].plane)
                                       : ink_plane_new (sheet->width, sheet->height, pass->plane->channels);

      ink_source_set (sheet, pass->tag, pass->name, plane, 0, 0);
      for (int y = 0; inside.width > 0 && y < inside.height; y++)
        memcpy (ink_plane_at (plane, place.x, place.y + y), ink_plane_at (pass->plane, 0, y),
                sizeof (float) * inside.width * plane->channels);
    }
  for (guint i = 0; i < view->exact->len; i++)
    {
      InkExactPoint point = g_array_index (view->exact, InkExactPoint, i);

      point.at = ink_vec_add (point.at, corner);
      g_array_append_val (sheet->exact, point);
    }
  for (guint i = 0; i < view->notes->len; i++)
    {
      InkNote note = *ink_note (view->notes, i);

      note.from = ink_vec_add (note.from, corner);
      note.to   = ink_vec_add (note.to, corner);
      g_array_append_val (sheet->notes, note);
    }
}

static InkSource *
take_sheet (Work work, InkRect size)
{
  InkMeshParams  params = *work.params;
  const InkSheet layout = ink_sheet_lay_out (&work.arrangement->mesh, &params, size);
  const InkRect  main   = layout.places[layout.main];
  InkSource     *sheet  = ink_source_new (size.width, size.height);

  params.ground  = FALSE;
  work.params    = &params;
  sheet->exact   = ink_exact_new ();
  sheet->notes   = ink_notes_new ();
  sheet->objects = g_array_ref (work.arrangement->mesh.objects);
  for (int i = 0; i < layout.count; i++)
    {
      g_autoptr (InkSource) view = take_view (&work, &layout.eyes[i]);

      paste (sheet, view, layout.places[i]);
    }
  ink_sheet_add_symbol (sheet->notes, &params, size);
  g_array_append_val (
      sheet->notes,
      ((InkNote) { INK_NOTE_MAIN, .from = { main.x, main.y }, { main.x + main.width, main.y + main.height } }));
  return sheet;
}

/* With a @reduction, it is a draft that is so many times smaller. */
static InkSource *
make_figure (const InkMesh *mesh, const InkMeshParams *params, guint roles, float reduction, const InkJob *job,
             GError **error)
{
  const float                zoom        = reduction > 0 ? reduction : 1;
  const InkRect              size        = { 0, 0, MAX (1, lroundf (params->orbit.width / zoom)),
                                             MAX (1, lroundf (params->orbit.height / zoom)) };
  g_autoptr (InkArrangement) arrangement = ink_arrangement_new (mesh, params, reduction == 0, error);
  const Work                 work        = { arrangement, params, roles, reduction > 0, job };
  InkEye                     eye;

  if (! arrangement || ! ink_mesh_view_eye (&arrangement->mesh, params, size, &eye, error))
    return NULL;

  InkSource *source = params->views == INK_VIEWS_ONE ? take_view (&work, &eye) : take_sheet (work, size);

  ink_mesh_notes_add_parts (source->notes, arrangement);
  if (params->section.side)
    {
      g_array_unref (source->objects);
      source->objects = ink_mesh_objects_with_cuts (mesh);
    }
  return source;
}

InkSource *
ink_mesh_figure (const InkMesh *mesh, const InkMeshParams *params, guint roles, const InkJob *job, GError **error)
{
  g_autoptr (InkSource) source = make_figure (mesh, params, roles, 0, job, error);

  return source && ! g_cancellable_set_error_if_cancelled (job->cancellable, error) ? g_steal_pointer (&source) : NULL;
}

InkSource *
ink_mesh_view_still (const InkMesh *mesh, const InkMeshParams *params, const InkJob *job, GError **error)
{
  g_autoptr (InkMesh) posed = ink_mesh_pose (mesh, params->time, job);

  return ink_mesh_figure (posed ? posed : mesh, params, ~INK_ROLE_BIT (INK_ROLE_POSITION), job, error);
}

static gpointer
pose (const InkSource *source, gconstpointer params, const InkJob *job, G_GNUC_UNUSED GError **error)
{
  return ink_mesh_pose (source->model, ((const InkMeshParams *) params)->time, job);
}

static InkScene *
draft (gpointer posed, const InkSource *source, const InkMeshParams *params, float side, const InkJob *job,
       GError **error)
{
  const float           zoom = MAX (params->orbit.width, params->orbit.height) / side;
  g_autoptr (InkSource) passes =
      make_figure (posed ? posed : source->model, params, INK_ROLE_BIT (INK_ROLE_COLOR) | INK_ROLE_BIT (INK_ROLE_ID),
                   zoom, job, error);

  if (! passes)
    return NULL;

  InkPlane      *ids   = passes->passes[INK_ROLE_ID].plane;
  const InkScene scene = { passes->width,
                           passes->height,
                           zoom,
                           .depth   = { ink_plane_ref (ids) }, /* All that counts of it is where it is not 0. */
                           .has_ids = TRUE,
                           .color   = ink_plane_ref (passes->passes[INK_ROLE_COLOR].plane),
                           .ids     = ink_plane_ref (ids),
                           .objects = g_array_ref (passes->objects),
                           .exact   = g_array_ref (passes->exact),
                           .notes   = g_array_ref (passes->notes) };

  for (gsize i = 0; i < 4 * ink_plane_pixels (scene.color); i++)
    scene.color->data[i] = scene.color->data[i | 3] > 0 ? scene.color->data[i] : 1;
  return g_memdup2 (&scene, sizeof scene);
}

static InkScene *
look (gpointer posed, const InkSource *source, gconstpointer params, const InkJob *job, GError **error)
{
  return draft (posed, source, params, DRAFT_SIDE, job, error);
}

static InkScene *
glance (gpointer posed, const InkSource *source, gconstpointer params, const InkJob *job)
{
  return draft (posed, source, params, GLANCE_SIDE, job, NULL);
}

const InkViewer ink_mesh_draft_viewer = { pose, (GDestroyNotify) ink_mesh_free, look, glance };
