#include "sources/volume/ink-volume-viewer.h"

#include "base/ink-limits.h"
#include "base/ink-survey.h"
#include "scene/ink-object-list.h"
#include "sources/volume/ink-labeling.h"
#include "sources/volume/ink-support.h"
#include "sources/volume/ink-volume-glance.h"

#define CLOUD_POINTS 20000

/* The share of the picture's size that is left to the model: beside names, within numbers, and above its bearings. */
#define ROOM_BESIDE_NAMES 0.62
#define ROOM_WITHIN_NUMBERS 0.68
#define ROOM_ABOVE_BEARINGS 0.86

/* clang-format off */
const InkChoice ink_unit_choices[] = {
  { "auto", N_("As the file says") }, { "nm", N_("Nanometers") }, { "um", N_("Micrometers") }, { "mm", N_("Millimeters") },
  { "cm", N_("Centimeters") }, { "m", N_("Meters") }, { NULL },
};
/* clang-format on */

typedef struct
{
  const InkScan *scan;
  InkVolumeView *view; /* The last. */
  InkField      *field;
  InkAtlas      *atlas; /* Or NULL. */
  int            up;    /* Or 0 if the file says how it stands. */

  GArray *outline; /* Of the uncut solid. */
  float   level;

  InkShell *shells[2];
  double    specks[2];
} Model;

InkWindow
ink_volume_window (const InkVolumeParams *params, const InkScan *scan, int coat)
{
  const InkWindow own = params->windows[coat];

  return own.high > own.low ? own : coat || params->tissue == INK_TISSUE_DENSE ? scan->dense : scan->outer;
}

static gpointer
prepare (const InkSource *source, gconstpointer data, const InkJob *job, GError **error)
{
  const InkVolumeParams *params = data;
  const InkScan         *scan   = source->model;

  if (params->time_point > scan->volume->frames)
    {
      ink_fail (error, INK_ERROR_SETTINGS, _ ("“time-point” is %d, but the scan’s last is %d. Choose an earlier one."),
                params->time_point, scan->volume->frames);
      return NULL;
    }

  InkField *field = ink_field_new (scan, params->time_point - 1, params->layout.spacing, params->smoothing, job, error);

  if (! field)
    return NULL;

  const gboolean labeled = *params->labels || scan->is_labeled;
  InkAtlas      *atlas   = labeled ? ink_labeling_read (scan, source->path, field, params, job, error) : NULL;

  if (labeled && ! atlas)
    {
      ink_field_free (field);
      return NULL;
    }

  Model         *model = g_new0 (Model, 1);
  const InkProbe outer = ink_probe_of (field, scan, scan->outer);
  const InkCuts  cuts  = ink_cuts_of (field);

  if (! params->table)
    ink_support_remove (field, ink_mix (outer.low, outer.high, 0.25f), job);

  g_autoptr (InkSolid) solid =
      scan->volume->oriented ? NULL : ink_solid_new (field, ink_probe_level (&outer), &cuts, job);

  model->scan  = scan;
  model->field = field;
  model->atlas = atlas;
  model->up    = solid ? (int) ink_shot_settle (source->shot, "up", 0, ink_solid_guess_up (solid)) : 0;
  return model;
}

static void
forget_shells (Model *model)
{
  g_clear_pointer (&model->shells[0], ink_shell_free);
  g_clear_pointer (&model->shells[1], ink_shell_free);

  g_clear_pointer (&model->outline, g_array_unref);
}

static void
free_model (Model *model)
{
  g_clear_pointer (&model->view, ink_volume_view_free);
  forget_shells (model);
  g_clear_pointer (&model->atlas, ink_atlas_free);
  ink_field_free (model->field);
  g_free (model);
}

static InkCloud
cloud_of (const GArray *points)
{
  return (InkCloud) { (const float *) points->data, points->len / 3 };
}

static void
take_box (GArray *points, const InkField *field)
{
  g_array_set_size (points, 0);
  for (int corner = 0; corner < 8; corner++)
    for (int axis = 0; axis < 3; axis++)
      ink_survey_add (points, corner >> axis & 1 ? field->end[axis] : 1);
}

static InkMatrix
upright_of (const Model *model, const InkVolumeParams *params)
{
  const gboolean along_x = params->orbit.up % 3 == INK_UP_X;
  const int      up      = model->field->flipped && along_x ? (params->orbit.up + 3) % 6 : params->orbit.up;

  return up || model->up ? ink_orbit_upright (up ? up : model->up) : model->field->axes;
}

/* A patient's sides stay the same however the scan is stood up, and the left is on the right of one who faces it. */
static InkMatrix
sides_of (const Model *model, const InkMatrix *upright, int side)
{
  InkMatrix patient = model->field->axes;

  patient.row[0] = ink_vec3_scale (patient.row[0], -1);
  return model->scan->volume->anatomical && side != INK_SIDE_NEAR ? patient : *upright;
}

/* Their depths are shares of what the first window holds. */
static InkCuts
cuts_of (Model *model, const InkVolumeParams *params, const InkMatrix *upright, const InkJob *job)
{
  const InkProbe probe = ink_probe_of (model->field, model->scan, ink_volume_window (params, model->scan, 0));
  const InkCuts  sides = ink_cuts_of (model->field);
  InkCuts        cuts  = sides;

  for (int i = 0; i < INK_PLANES - INK_SCAN_SIDES; i++)
    {
      const InkSectionParams cut =
          i < 6 ? (InkSectionParams) { params->clip[i] > 0 ? i + 1 : 0, params->clip[i] } : params->section;
      const InkMatrix axes = sides_of (model, upright, cut.side);

      if (cut.side && (! model->outline || model->level != ink_probe_level (&probe)))
        {
          g_autoptr (InkSolid) solid = ink_solid_new (model->field, ink_probe_level (&probe), &sides, job);

          g_clear_pointer (&model->outline, g_array_unref);
          model->outline = ink_solid_outline (solid);
          model->level   = solid->level;
        }
      if (cut.side && model->outline->len)
        cuts.planes[INK_SCAN_SIDES + i] = ink_section_of (&cut, &params->orbit, &axes, cloud_of (model->outline));
    }
  return cuts;
}

static gboolean
update_shell (Model *model, const InkVolumeParams *params, int coat, const InkCuts *cuts, const InkJob *job,
              GError **error)
{
  const InkField *field  = model->field;
  const InkWindow window = ink_volume_window (params, model->scan, coat);
  const InkProbe  probe  = ink_probe_of (field, model->scan, window);
  InkShell      **shell  = &model->shells[coat];

  if (! *shell || (*shell)->probe.low != probe.low || (*shell)->probe.high != probe.high ||
      model->specks[coat] != params->specks || ! ink_cuts_equal (&(*shell)->cuts, cuts))
    {
      g_clear_pointer (shell, ink_shell_free);
      *shell = ink_shell_new (probe, cuts, params->specks / 100 * cbrtf (field->end[0] * field->end[1] * field->end[2]),
                              job, error);
      model->specks[coat] = params->specks;
    }
  return *shell && ((*shell)->n_quads > 0 || coat > 0 ||
                    ink_fail (error, INK_ERROR_EMPTY,
                              _ ("Nothing of the scan reaches the middle of the window from %g to %g, or all of it is "
                                 "cut away. Lower the window, or cut less."),
                              window.low, window.high));
}

static void
add_to_cloud (GArray *cloud, const InkShell *shell, InkVec3 corner, guint most)
{
  for (guint k = 0; k < shell->n_quads; k += shell->n_quads / most + 1)
    {
      const InkVec3 at = ink_vec3_step (corner, ink_vec3_at (shell->vertices[shell->quads[k].corners[0]].at), 1);

      g_array_append_vals (cloud, ((float[]) { at.x, at.y, at.z }), 3);
    }
}

/* A label map that is given a window is drawn as any scan. */
static InkLabeling
labeling_of (const Model *model, const InkVolumeParams *params)
{
  if (*params->labels)
    return INK_LABELS_WITHIN;
  return model->atlas && params->tissue == INK_TISSUE_OUTER && params->windows[0].high <= params->windows[0].low
             ? INK_LABELS_ALONE
             : INK_LABELS_NONE;
}

/* Within a scan they are left whole, so that a cut shows them. */
static gboolean
choose_structures (Model *model, const InkVolumeParams *params, const InkCuts *cuts, InkVolumeView *view, GArray *cloud,
                   const InkJob *job, GError **error)
{
  const InkAtlas           *atlas = model->atlas;
  const InkCuts             whole = ink_cuts_of (model->field);
  g_autoptr (GArray)        names = ink_atlas_names (atlas);
  g_autoptr (InkObjectList) list  = ink_object_list_parse ("structures", params->structures, names, error);

  if (view->labeling == INK_LABELS_ALONE)
    g_array_set_size (cloud, 0);
  view->table = atlas->table;
  for (guint i = 0; list && i < atlas->structures->len; i++)
    {
      InkStructure *structure = &g_array_index (atlas->structures, InkStructure, i);

      if (! ink_object_list_is_empty (list) && ! ink_object_list_group (list, structure->number))
        continue;
      if (! ink_atlas_shape (atlas, structure, view->labeling == INK_LABELS_ALONE ? cuts : &whole, params->smoothing,
                             job, error))
        return FALSE;
      if (structure->shell->n_quads)
        g_array_append_val (view->inner,
                            ((InkVolumeView) { &structure->scan, .count = 1, .coats = { { structure->shell, 1 } },
                                               .structure = structure }));
      add_to_cloud (cloud, structure->shell, structure->corner, CLOUD_POINTS / 10);
    }
  return list &&
         (view->inner->len ||
          ink_fail (
              error, INK_ERROR_SETTINGS,
              _ ("None of the “structures” is in the label map, or all are cut away. List others, or cut less.")));
}

static gboolean
check_bearings (const Model *model, const InkVolumeParams *params, InkVolumeView *view, GError **error)
{
  const gboolean stretched = ink_layout_has_spacing (&params->layout);

  view->millimeters = model->field->step * (params->unit ? ink_volume_unit_called (ink_unit_choices[params->unit].nick)
                                            : stretched  ? 0
                                                         : model->scan->volume->unit);
  if (params->figure.orientation && ! model->scan->volume->anatomical)
    return ink_fail (error, INK_ERROR_SETTINGS,
                     _ ("“orientation” is not available, since the file does not say how the patient lies. Use the "
                        "DICOM files, or a NIfTI or NRRD file that keeps their directions."));
  if (params->figure.scale_bar && view->millimeters == 0)
    return ink_fail (error, INK_ERROR_SETTINGS,
                     _ ("“scale-bar” is not available, since no unit is known for the spacing of the voxels. If you "
                        "know it, choose it as “Unit of the spacing” (in scripts: “unit”)."));
  if (*params->structures && ! view->labeling)
    return ink_fail (error, INK_ERROR_SETTINGS,
                     _ ("“structures” needs a label map. Choose one as “labels”, or leave the list empty."));
  return ! params->figure.callouts || view->labeling ||
         ink_fail (error, INK_ERROR_SETTINGS,
                   _ ("Callouts on a scan point at the structures of a label map. Choose one as “labels”."));
}

/* Framed on a smaller picture, which is then put in the middle of the whole. */
static InkEye
frame_view (const InkVolumeParams *params, const InkMatrix *upright, InkCloud cloud)
{
  const InkFigureParams *figure = &params->figure;
  const double           room   = figure->orientation || figure->scale_bar ? ROOM_ABOVE_BEARINGS : 1;
  InkOrbitParams         orbit  = params->orbit;

  orbit.width  = (int) (orbit.width * (figure->callouts == INK_CALLOUTS_NAMES ? ROOM_BESIDE_NAMES
                                       : figure->callouts                     ? ROOM_WITHIN_NUMBERS
                                                                              : room));
  orbit.height = (int) (orbit.height * (figure->callouts == INK_CALLOUTS_NUMBERS ? ROOM_WITHIN_NUMBERS : room));

  InkEye eye = ink_orbit_frame (&orbit, upright, cloud, 0);

  eye.width  = params->orbit.width;
  eye.height = params->orbit.height;
  return eye;
}

/* Gives @view its shells and its eye, and fills @cloud and @inner. */
static gboolean
aim (Model *model, const InkVolumeParams *params, InkVolumeView *view, GArray *cloud, GArray *inner, const InkJob *job,
     GError **error)
{
  const InkMatrix upright = upright_of (model, params);
  const InkCuts   cuts    = cuts_of (model, params, &upright, job);

  *view = (InkVolumeView) { .scan     = model->scan,
                            .zoom     = params->orbit.zoom,
                            .upright  = upright,
                            .count    = ink_volume_coats (params),
                            .labeling = labeling_of (model, params),
                            .inner    = inner };

  gboolean sound = ink_limits_check ("width, height", params->orbit.width, params->orbit.height, 16, error) &&
                   check_bearings (model, params, view, error);

  for (int i = 0; sound && i < view->count; i++)
    {
      sound          = update_shell (model, params, i, &cuts, job, error);
      view->coats[i] = (InkCoat) { model->shells[i], params->solidity[i] };
      if (sound)
        add_to_cloud (cloud, model->shells[i], (InkVec3) { 0 }, CLOUD_POINTS);
    }
  sound = sound && (! view->labeling || choose_structures (model, params, &cuts, view, cloud, job, error));
  if (ink_job_canceled (job))
    forget_shells (model);
  if (! sound || ! model->shells[0])
    return FALSE;
  if (model->scan->in_series)
    take_box (cloud, model->field);
  for (int axis = 0; axis < 3; axis++)
    {
      double least, most;

      ink_cloud_span (cloud_of (cloud), upright.row[axis], &least, &most);
      view->across = hypot (view->across, most - least + 1);
    }
  view->eye = frame_view (params, &upright, cloud_of (cloud));
  return TRUE;
}

static InkScene *
look (gpointer prepared, const InkSource *source, gconstpointer params, const InkJob *job, GError **error)
{
  Model             *model = prepared;
  g_autoptr (GArray) cloud = ink_survey_new (), inner = g_array_new (FALSE, FALSE, sizeof (InkVolumeView));
  InkVolumeView      view;

  if (! aim (model, params, &view, cloud, inner, job, error))
    return NULL;
  g_array_ref (inner);
  ink_volume_view_complete (&view, cloud_of (cloud), job);
  g_clear_pointer (&model->view, ink_volume_view_free);
  model->view = g_memdup2 (&view, sizeof view);
  return ink_volume_view_scene (model->view, source->shot, job);
}

static gboolean
is_same_eye (const InkEye *one, const InkEye *other)
{
  double change = fabs (one->focal - other->focal) + ink_vec3_length (ink_vec3_sub (one->place, other->place));

  for (int axis = 0; axis < 3; axis++)
    change += ink_vec3_length (ink_vec3_sub (one->to_view.row[axis], other->to_view.row[axis]));
  return change == 0;
}

static InkScene *
glance (gpointer prepared, G_GNUC_UNUSED const InkSource *source, gconstpointer params, const InkJob *job)
{
  Model             *model = prepared;
  g_autoptr (GArray) cloud = ink_survey_new (), inner = g_array_new (FALSE, FALSE, sizeof (InkVolumeView));
  InkVolumeView      view;

  return aim (model, params, &view, cloud, inner, job, NULL) &&
                 ! (model->view && is_same_eye (&view.eye, &model->view->eye))
             ? ink_volume_glance (&view, cloud_of (cloud), job)
             : NULL;
}

const InkViewer ink_volume_viewer = { prepare, (GDestroyNotify) free_model, look, glance };
