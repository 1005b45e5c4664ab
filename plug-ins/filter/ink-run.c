#include "filter/ink-run.h"

void
ink_run_clear (InkRun *run)
{
  ink_pipeline_free (run->pipeline);
  ink_passes_free (run->passes);
  ink_source_unref (run->model);
  ink_settings_free (run->settings);
  g_free (run->warning);
}

const InkSource *
ink_run_source (const InkRun *run, GError **error)
{
  return run->model ? run->model : ink_passes_source (run->passes, error);
}
