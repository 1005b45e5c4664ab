#include "sources/volume/ink-labeling.h"

#include "base/ink-file.h"
#include "sources/volume/ink-color-table.h"
#include "sources/volume/ink-volume-file.h"

/* Gives @labels the place of @scan, voxel for voxel. */
static void
lay_over (InkVolume *labels, const InkVolume *scan, const InkLayout *layout)
{
  labels->origin = scan->origin;
  labels->places = NULL;
  for (int axis = 0; axis < 3; axis++)
    {
      const InkVec3 step = ink_volume_step (scan, axis);

      labels->axes[axis]    = ink_vec3_scale (step, 1 / scan->spacing[axis]);
      labels->spacing[axis] = layout->spacing[axis] > 0 ? layout->spacing[axis] : scan->spacing[axis];
    }
}

/* @labels owns nothing. Two files that do not both say where they lie must have one grid. */
static gboolean
align (InkVolume *labels, const InkVolume *scan, const InkLayout *layout, const char *name, const char *scan_name,
       GError **error)
{
  const gboolean placed = labels->placed && scan->placed && ! ink_layout_has_spacing (layout);
  const double   ratio  = labels->unit > 0 && scan->unit > 0 ? labels->unit / scan->unit : 1;

  if (! placed && memcmp (labels->size, scan->size, sizeof scan->size) != 0)
    return ink_fail (error, INK_ERROR_INPUT,
                     _ ("“%s” and “%s” have different grids, and do not both say where they lie. Save both as NIfTI or "
                        "NRRD with their coordinates, and leave their spacing as it is."),
                     name, scan_name);
  if (! placed)
    lay_over (labels, scan, layout);
  else
    {
      for (int axis = 0; axis < 3; axis++)
        labels->axes[axis] = ink_vec3_scale (ink_volume_step (labels, axis), ratio / labels->spacing[axis]);
      labels->origin = ink_vec3_scale (labels->origin, ratio);
      labels->places = NULL;
    }
  return TRUE;
}

InkAtlas *
ink_labeling_read (const InkScan *scan, const char *path, const InkField *field, const InkVolumeParams *params,
                   const InkJob *job, GError **error)
{
  g_autofree char *given = ink_file_expand (params->labels), *table = ink_file_expand (params->color_table);
  const char      *own       = *given ? given : path;
  g_autofree char *scan_name = g_filename_display_name (path ? path : ""),
                  *name      = g_filename_display_name (own ? own : "");
  g_autoptr (InkVolume) file = *params->labels ? ink_volume_read (own, &(InkLayout) { 0 }, NULL, job, error) : NULL;

  if (*params->labels && ! file)
    return NULL;

  g_autoptr (GHashTable) colors = *params->color_table ? ink_color_table_read (table, error)
                                  : own                ? ink_color_table_beside (own, job->reads)
                                                       : NULL;
  InkVolume              labels = file ? *file : *scan->volume;

  if ((*params->color_table && ! colors) || ! align (&labels, scan->volume, &params->layout, name, scan_name, error))
    return NULL;
  return ink_atlas_new (&labels, MIN (params->time_point, labels.frames) - 1, field, colors, name, scan_name, job,
                        error);
}

void
ink_labeling_note (const InkScan *scan, const char *path, const InkVolumeParams *params, const InkJob *job)
{
  g_autofree char       *given = ink_file_expand (params->labels), *table = ink_file_expand (params->color_table);
  g_autoptr (InkVolume)  file   = *given ? ink_volume_read (given, &(InkLayout) { 0 }, NULL, job, NULL) : NULL;
  g_autoptr (GHashTable) colors = (file || scan->is_labeled) && ! *params->color_table
                                      ? ink_color_table_beside (file ? given : path, job->reads)
                                      : NULL;

  if (*params->color_table)
    ink_reads_add_file (job->reads, table);
}
