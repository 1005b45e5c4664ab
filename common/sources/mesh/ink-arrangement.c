#include "sources/mesh/ink-arrangement.h"

#include "base/ink-survey.h"
#include "scene/ink-object-list.h"
#include "sources/mesh/ink-part-list.h"

static gboolean
mark_states (InkArrangement *arrangement, const InkMeshParams *params, GError **error)
{
  InkMesh           *mesh    = &arrangement->mesh;
  g_autoptr (GArray) table   = ink_part_list_table (mesh, arrangement->shapes);
  const char *const  names[] = { "hide", "ghost", "uncut" }, *texts[] = { params->hide, params->ghost, params->uncut };

  /* A ghost has no cut face to close its outline, and so stays whole. */
  static const guint8 states[] = { INK_PART_HIDDEN, INK_PART_GHOST | INK_PART_UNCUT, INK_PART_UNCUT };

  mesh->states = g_new0 (guint8, mesh->n_ids);
  for (gsize k = 0; k < G_N_ELEMENTS (names); k++)
    {
      g_autoptr (InkObjectList) list = ink_object_list_parse (names[k], texts[k], table, error);

      if (! list)
        return FALSE;
      for (guint32 id = 1; id <= mesh->n_ids; id++)
        if (ink_object_list_group (list, id))
          {
            mesh->states[id - 1] |= states[k];
            arrangement->states |= states[k];
          }
    }
  return TRUE;
}

/* Takes the triangles from the shapes of the parts of which nothing is left. */
static void
drop_hidden (const InkArrangement *arrangement)
{
  const InkMesh     *mesh  = &arrangement->mesh;
  g_autofree guint8 *shown = g_new0 (guint8, mesh->n_parts + 1);

  for (guint32 i = 0; i < mesh->n_ids; i++)
    shown[mesh->id_faces[i].part] |= ! (mesh->states[i] & INK_PART_HIDDEN);
  for (guint part = 0; part < mesh->n_parts; part++)
    arrangement->shapes[part].triangles *= shown[part];
}

/* While they are on their way, the view frames both ends of that. */
static void
place_parts (InkArrangement *arrangement, const InkMesh *mesh, double progress)
{
  GArray            *bounds = ink_survey_new ();
  g_autofree guint8 *done   = g_new0 (guint8, mesh->n_vertices + 1);

  if (arrangement->moves)
    arrangement->mesh.positions = arrangement->positions =
        g_memdup2 (mesh->positions, 3 * sizeof (float) * mesh->n_vertices);
  for (guint32 corner = 0; corner < 3 * mesh->n_triangles; corner++)
    {
      const guint32 vertex = mesh->vertices[corner];

      if (done[vertex] || ink_mesh_state (&arrangement->mesh, corner / 3) & INK_PART_HIDDEN)
        continue;
      done[vertex] = TRUE;

      const InkVec3 from   = ink_mesh_corner (mesh, corner),
                    offset = arrangement->moves ? arrangement->moves[ink_mesh_part (mesh, corner / 3)].offset
                                                : (InkVec3) { 0 },
                    to     = ink_vec3_step (from, offset, 1);

      g_array_append_vals (bounds, (float[]) { to.x, to.y, to.z, from.x, from.y, from.z }, progress >= 0 ? 6 : 3);
      if (arrangement->moves)
        ink_vec3_put (arrangement->positions + 3 * (gsize) vertex,
                      ink_vec3_step (from, offset, progress >= 0 ? progress : 1));
    }
  for (guint part = 0; arrangement->moves && progress >= 0 && part < mesh->n_parts; part++)
    ink_move_scale (&arrangement->moves[part], progress);

  /* The frames of an animation keep their common bounds, if they can. */
  const gboolean kept = mesh->bounds && ! arrangement->moves && bounds->len;

  arrangement->mesh.n_bounds = kept ? mesh->n_bounds : bounds->len / 3;
  arrangement->bounds        = (float *) (gpointer) g_array_free (bounds, FALSE);
  arrangement->mesh.bounds   = kept ? mesh->bounds : arrangement->bounds;
}

/* A part that is spared stays whole where the cut passes through it. One that lies wholly in what is taken away goes
 * with that. */
static void
drop_stranded (const InkArrangement *arrangement, const InkMeshParams *params)
{
  const InkMesh     *mesh = &arrangement->mesh;
  const InkCut       cut  = ink_mesh_view_cut (mesh, params);
  g_autofree guint8 *held = g_new0 (guint8, mesh->n_parts + 1);

  for (guint32 corner = 0; corner < 3 * mesh->n_triangles; corner++)
    held[ink_mesh_part (mesh, corner / 3)] |= ! ink_cut_takes (&cut, ink_mesh_corner (mesh, corner));
  for (guint32 i = 0; i < mesh->n_ids; i++)
    if (! held[mesh->id_faces[i].part])
      mesh->states[i] &= ~INK_PART_UNCUT;
}

InkArrangement *
ink_arrangement_new (const InkMesh *mesh, const InkMeshParams *params, gboolean measured, GError **error)
{
  const gboolean             listed = *params->hide || *params->ghost || *params->uncut, exploded = params->explode > 0;
  g_autoptr (InkArrangement) arrangement = g_memdup2 (&(InkArrangement) { *mesh }, sizeof (InkArrangement));

  if (exploded && mesh->n_parts > INK_MOST_PARTS)
    {
      ink_fail (error, INK_ERROR_LIMIT,
                _ ("This model falls into %u parts, but at most %d can be exploded. Join some, or set “explode” to 0."),
                mesh->n_parts, INK_MOST_PARTS);
      return NULL;
    }
  if (listed || exploded || (measured && mesh->n_parts > 1 && mesh->n_parts <= INK_MOST_PARTS))
    arrangement->shapes = g_memdup2 (ink_part_shapes_of (mesh), (mesh->n_parts + 1) * sizeof (InkPartShape));
  if (listed && ! mark_states (arrangement, params, error))
    return NULL;
  if (listed)
    drop_hidden (arrangement);
  if (exploded)
    arrangement->moves = ink_explode (arrangement->shapes, mesh->n_parts, params->explode);
  if (exploded || arrangement->states & INK_PART_HIDDEN)
    place_parts (arrangement, mesh, params->unfolding ? params->progress : -1);
  if (arrangement->states & INK_PART_HIDDEN && ! arrangement->mesh.n_bounds)
    {
      ink_fail (error, INK_ERROR_SETTINGS, _ ("“hide” leaves nothing of the model. Take some parts off that list."));
      return NULL;
    }
  if (arrangement->states & INK_PART_UNCUT)
    drop_stranded (arrangement, params);
  return g_steal_pointer (&arrangement);
}

void
ink_arrangement_free (InkArrangement *arrangement)
{
  g_free (arrangement->mesh.states);
  g_free (arrangement->shapes);
  g_free (arrangement->moves);
  g_free (arrangement->positions);
  g_free (arrangement->bounds);
  g_free (arrangement);
}
