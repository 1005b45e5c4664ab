#include "sources/volume/ink-volume-viewer.h"

#include "base/ink-limits.h"
#include "base/ink-survey.h"
#include "sources/volume/ink-support.h"
#include "sources/volume/ink-volume-view.h"

#define CLOUD_POINTS 20000

typedef struct
{
  const InkScan *scan;
  InkVolumeView *view; /* The last. */
  InkField      *field;
  int            up; /* Or 0 if the file says how it stands. */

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

  Model         *model = g_new0 (Model, 1);
  const InkProbe outer = ink_probe_of (field, scan, scan->outer);
  const InkCuts  cuts  = ink_cuts_of (field);

  if (! params->table)
    ink_support_remove (field, ink_mix (outer.low, outer.high, 0.25f), job);

  g_autoptr (InkSolid) solid =
      scan->volume->oriented ? NULL : ink_solid_new (field, ink_probe_level (&outer), &cuts, job);

  model->scan  = scan;
  model->field = field;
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
same_cuts (const InkCuts *a, const InkCuts *b)
{
  for (int i = 0; i < INK_PLANES; i++)
    {
      const InkVec3 turn = ink_vec3_sub (a->planes[i].normal, b->planes[i].normal);

      if (a->planes[i].offset != b->planes[i].offset || ink_vec3_dot (turn, turn) > 0)
        return FALSE;
    }
  return TRUE;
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
      model->specks[coat] != params->specks || ! same_cuts (&(*shell)->cuts, cuts))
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

static InkScene *
look (gpointer prepared, const InkSource *source, gconstpointer data, const InkJob *job, GError **error)
{
  Model                 *model   = prepared;
  const InkVolumeParams *params  = data;
  const InkMatrix        upright = upright_of (model, params);
  const InkCuts          cuts    = cuts_of (model, params, &upright, job);
  g_autoptr (GArray)     cloud   = ink_survey_new ();
  InkVolumeView          view    = {
                .scan = model->scan, .zoom = params->orbit.zoom, .upright = upright, .count = ink_volume_coats (params)
  };
  gboolean sound = ink_limits_check ("width, height", params->orbit.width, params->orbit.height, 16, error);

  for (int i = 0; sound && i < view.count; i++)
    {
      sound         = update_shell (model, params, i, &cuts, job, error);
      view.coats[i] = (InkCoat) { model->shells[i], params->solidity[i] };
      for (guint k = 0; sound && k < model->shells[i]->n_quads; k += model->shells[i]->n_quads / CLOUD_POINTS + 1)
        g_array_append_vals (cloud, model->shells[i]->vertices[model->shells[i]->quads[k].corners[0]].at, 3);
    }
  if (ink_job_canceled (job))
    forget_shells (model);
  if (! sound || ! model->shells[0])
    return NULL;
  if (model->scan->in_series)
    take_box (cloud, model->field);
  for (int axis = 0; axis < 3; axis++)
    {
      double least, most;

      ink_cloud_span (cloud_of (cloud), upright.row[axis], &least, &most);
      view.across = hypot (view.across, most - least + 1);
    }
  view.eye = ink_orbit_frame (&params->orbit, &upright, cloud_of (cloud), 0);
  ink_volume_view_complete (&view, cloud_of (cloud), job);
  g_clear_pointer (&model->view, ink_volume_view_free);
  model->view = g_memdup2 (&view, sizeof view);
  return ink_volume_view_scene (model->view, source->shot, job);
}

const InkViewer ink_volume_viewer = { prepare, (GDestroyNotify) free_model, look };
