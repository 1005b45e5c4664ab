#include "styles/stipple/ink-specimen.h"

#include "base/ink-error.h"
#include "base/ink-limits.h"
#include "base/ink-survey.h"
#include "volume/ink-support.h"

#define CLOUD_POINTS 20000

struct _InkSpecimen
{
  InkField *field;
  int       up; /* Or 0 if the file says how it stands. */

  GArray *outline; /* Of the uncut solid. */
  float   level;

  InkShell *shells[2];
  double    specks[2];
};

InkSpecimen *
ink_specimen_new (const InkFrame *frame, GError **error)
{
  const InkStippleParams *params = frame->params;
  const InkScan          *scan   = frame->source->model;

  if (params->time_point > scan->volume->frames)
    {
      ink_fail (error, INK_ERROR_SETTINGS, _ ("“time-point” is %d, but the scan’s last is %d. Choose an earlier one."),
                params->time_point, scan->volume->frames);
      return NULL;
    }

  InkField *field =
      ink_field_new (scan, params->time_point - 1, params->layout.spacing, params->smoothing, frame->job, error);

  if (! field)
    return NULL;

  InkSpecimen   *specimen = g_new0 (InkSpecimen, 1);
  const InkProbe outer    = ink_probe_of (field, scan, scan->outer);
  const InkCuts  cuts     = ink_cuts_of (field);

  if (! params->table)
    ink_support_remove (field, ink_mix (outer.low, outer.high, 0.25f), frame->job);

  g_autoptr (InkSolid) solid =
      scan->volume->oriented ? NULL : ink_solid_new (field, ink_probe_level (&outer), &cuts, frame->job);

  specimen->field = field;
  specimen->up    = solid ? (int) ink_shot_settle (frame->source->shot, "up", 0, ink_solid_guess_up (solid)) : 0;
  return specimen;
}

static void
forget_shells (InkSpecimen *specimen)
{
  g_clear_pointer (&specimen->shells[0], ink_shell_free);
  g_clear_pointer (&specimen->shells[1], ink_shell_free);

  g_clear_pointer (&specimen->outline, g_array_unref);
}

void
ink_specimen_free (InkSpecimen *specimen)
{
  forget_shells (specimen);
  ink_field_free (specimen->field);
  g_free (specimen);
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
upright_of (const InkSpecimen *specimen, const InkStippleParams *params)
{
  const gboolean along_x = params->orbit.up % 3 == INK_UP_X;
  const int      up      = specimen->field->flipped && along_x ? (params->orbit.up + 3) % 6 : params->orbit.up;

  return up || specimen->up ? ink_orbit_upright (up ? up : specimen->up) : specimen->field->axes;
}

/* A patient's sides stay the same however the scan is stood up, and the left is on the right of one who faces it. */
static InkMatrix
sides_of (const InkSpecimen *specimen, const InkScan *scan, const InkMatrix *upright, int side)
{
  InkMatrix patient = specimen->field->axes;

  patient.row[0] = ink_vec3_scale (patient.row[0], -1);
  return scan->volume->anatomical && side != INK_SIDE_NEAR ? patient : *upright;
}

/* Their depths are shares of what the first window holds. */
static InkCuts
cuts_of (InkSpecimen *specimen, const InkFrame *frame, const InkMatrix *upright)
{
  const InkStippleParams *params = frame->params;
  const InkProbe          probe =
      ink_probe_of (specimen->field, frame->source->model, ink_stipple_window (params, frame->source->model, 0));
  const InkCuts sides = ink_cuts_of (specimen->field);
  InkCuts       cuts  = sides;

  for (int i = 0; i < INK_PLANES - INK_SCAN_SIDES; i++)
    {
      const InkSectionParams cut =
          i < 6 ? (InkSectionParams) { params->clip[i] > 0 ? i + 1 : 0, params->clip[i] } : params->section;
      const InkMatrix axes = sides_of (specimen, frame->source->model, upright, cut.side);

      if (cut.side && (! specimen->outline || specimen->level != ink_probe_level (&probe)))
        {
          g_autoptr (InkSolid) solid = ink_solid_new (specimen->field, ink_probe_level (&probe), &sides, frame->job);

          g_clear_pointer (&specimen->outline, g_array_unref);
          specimen->outline = ink_solid_outline (solid);
          specimen->level   = solid->level;
        }
      if (cut.side && specimen->outline->len)
        cuts.planes[INK_SCAN_SIDES + i] = ink_section_of (&cut, &params->orbit, &axes, cloud_of (specimen->outline));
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
update_shell (InkSpecimen *specimen, const InkFrame *frame, int coat, const InkCuts *cuts, GError **error)
{
  const InkStippleParams *params = frame->params;
  const InkField         *field  = specimen->field;
  const InkWindow         window = ink_stipple_window (params, frame->source->model, coat);
  const InkProbe          probe  = ink_probe_of (field, frame->source->model, window);
  InkShell              **shell  = &specimen->shells[coat];

  if (! *shell || (*shell)->probe.low != probe.low || (*shell)->probe.high != probe.high ||
      specimen->specks[coat] != params->specks || ! same_cuts (&(*shell)->cuts, cuts))
    {
      g_clear_pointer (shell, ink_shell_free);
      *shell = ink_shell_new (probe, cuts, params->specks / 100 * cbrtf (field->end[0] * field->end[1] * field->end[2]),
                              frame->job, error);
      specimen->specks[coat] = params->specks;
    }
  return *shell && ((*shell)->n_quads > 0 || coat > 0 ||
                    ink_fail (error, INK_ERROR_EMPTY,
                              _ ("Nothing of the scan reaches the middle of the window from %g to %g, or all of it is "
                                 "cut away. Lower the window, or cut less."),
                              window.low, window.high));
}

InkSight *
ink_specimen_look (InkSpecimen *specimen, const InkFrame *frame, GError **error)
{
  const InkStippleParams *params  = frame->params;
  const InkMatrix         upright = upright_of (specimen, params);
  const InkCuts           cuts    = cuts_of (specimen, frame, &upright);
  g_autoptr (GArray)      cloud   = ink_survey_new ();
  InkSight                sight   = { .upright = upright, .count = ink_stipple_coats (params) };
  gboolean sound = ink_limits_check ("width, height", params->orbit.width, params->orbit.height, 16, error);

  for (int i = 0; sound && i < sight.count; i++)
    {
      sound          = update_shell (specimen, frame, i, &cuts, error);
      sight.coats[i] = (InkCoat) { specimen->shells[i], params->coats[i].solidity };
      for (guint k = 0; sound && k < specimen->shells[i]->n_quads; k += specimen->shells[i]->n_quads / CLOUD_POINTS + 1)
        g_array_append_vals (cloud, specimen->shells[i]->vertices[specimen->shells[i]->quads[k].corners[0]].at, 3);
    }
  if (ink_job_canceled (frame->job))
    forget_shells (specimen);
  if (! sound || ! specimen->shells[0])
    return NULL;
  if (((const InkScan *) frame->source->model)->in_series)
    take_box (cloud, specimen->field);
  for (int axis = 0; axis < 3; axis++)
    {
      double least, most;

      ink_cloud_span (cloud_of (cloud), upright.row[axis], &least, &most);
      sight.across = hypot (sight.across, most - least + 1);
    }
  sight.eye = ink_orbit_frame (&params->orbit, &upright, cloud_of (cloud), 0);
  ink_sight_complete (&sight, cloud_of (cloud), frame->job);
  return g_memdup2 (&sight, sizeof sight);
}
