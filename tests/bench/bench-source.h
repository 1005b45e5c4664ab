/* What the benchmarks without GIMP draw from. */
#pragma once

#include "sources/passes/ink-exr.h"
#include "sources/passes/ink-render.h"
#include "styles/ink-pipeline.h"
#include "styles/ink-registry.h"

/* The passes of an EXR that @style reads, or NULL. */
static inline InkSource *
bench_source (const char *path, const InkStyle *style)
{
  const InkJob            job      = { 2 };
  g_autoptr (GPtrArray)   passes   = ink_exr_read (path, INK_ALL_ROLES, &job, NULL);
  g_autoptr (InkRender)   render   = ink_render_new ();
  g_autoptr (InkSettings) settings = ink_settings_new (&ink_render_schema);

  while (passes && passes->len)
    ink_render_add (render, g_ptr_array_steal_index (passes, 0), NULL);
  return passes && ink_render_understand (render, settings->values, &job, NULL)
             ? ink_render_source (render, style->roles & ~style->spare, NULL, &job)
             : NULL;
}
