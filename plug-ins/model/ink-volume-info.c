#include "model/ink-volume-info.h"

#include "base/ink-error.h"
#include "image/ink-pixels.h"
#include "ink-arguments.h"
#include "model/ink-model.h"
#include "sources/volume/ink-volume-file.h"

static GimpValueArray *
run (GimpProcedure *procedure, GimpProcedureConfig *config, G_GNUC_UNUSED gpointer data)
{
  const InkJob            job      = ink_pixels_job ();
  GError                 *error    = NULL;
  g_autoptr (InkSettings) settings = ink_settings_new (&ink_layout_schema);
  g_autoptr (GPtrArray)   warnings = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *path   = ink_arguments_resolve (config, settings, &error) ? ink_model_path (config, &error) : NULL;
  InkLayout       *layout = settings->values;

  layout->as_stored = TRUE;

  g_autoptr (InkVolume) volume = path ? ink_volume_read (path, layout, warnings, &job, &error) : NULL;

  if (! volume)
    return gimp_procedure_new_return_values (procedure, GIMP_PDB_EXECUTION_ERROR, error);

  const InkStatistics statistics = ink_volume_measure (volume, &job);
  GimpValueArray     *values     = gimp_procedure_new_return_values (procedure, GIMP_PDB_SUCCESS, NULL);

  for (guint i = 0; i < warnings->len; i++)
    gimp_message (warnings->pdata[i]);
  for (int axis = 0; axis < 3; axis++)
    {
      GIMP_VALUES_SET_INT (values, 1 + axis, volume->size[axis]);
      GIMP_VALUES_SET_DOUBLE (values, 4 + axis,
                              layout->spacing[axis] > 0 ? layout->spacing[axis] : volume->spacing[axis]);
    }
  GIMP_VALUES_SET_DOUBLE (values, 7, statistics.least);
  GIMP_VALUES_SET_DOUBLE (values, 8, statistics.most);
  GIMP_VALUES_SET_DOUBLE (values, 9, statistics.mean);
  return values;
}

GimpProcedure *
ink_volume_info_new (GimpPlugIn *plug_in)
{
  /* clang-format off */
  static const char *const results[][2] = {
    { "columns", N_("Columns") }, { "rows", N_("Rows") }, { "slices", N_("Slices") },
    { "column-spacing", N_("Column spacing") }, { "row-spacing", N_("Row spacing") }, { "slice-spacing", N_("Slice spacing") },
    { "minimum", N_("Minimum") }, { "maximum", N_("Maximum") }, { "mean", N_("Mean") },
  };
  /* clang-format on */
  GimpProcedure *procedure = gimp_procedure_new (plug_in, INK_VOLUME_INFO, GIMP_PDB_PROC_TYPE_PLUGIN, run, NULL, NULL);

  ink_model_add_file (procedure);
  ink_arguments_add (procedure, &ink_layout_schema);
  for (gsize i = 0; i < G_N_ELEMENTS (results); i++)
    if (i < 3)
      gimp_procedure_add_int_return_value (procedure, results[i][0], _ (results[i][1]), _ (results[i][1]), 0, G_MAXINT,
                                           0, G_PARAM_READWRITE);
    else
      gimp_procedure_add_double_return_value (procedure, results[i][0], _ (results[i][1]), _ (results[i][1]),
                                              -G_MAXDOUBLE, G_MAXDOUBLE, 0, G_PARAM_READWRITE);
  gimp_procedure_set_documentation (procedure,
                                    _ ("Report a volume’s size, spacing and values, as its file stores them"),
                                    _ ("Values are those after slope and intercept, of all time points, without NaN. A "
                                       "spacing that the file does not give is 1."),
                                    INK_VOLUME_INFO);
  return procedure;
}
