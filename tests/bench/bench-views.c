/* "bench-views FILE STYLE" prints the seconds from a new view of a mesh or a scan to the preview's pixels, as while it
 * is orbited in the dialog: lines that begin with "draft" or "finished". For a render, what changes is "simplify". */
#include "base/ink-memory.h"
#include "drawing/ink-raster.h"
#include "sequence/ink-footage.h"
#include "sources/mesh/ink-mesh-file.h"
#include "styles/ink-drafter.h"
#include "styles/ink-registry.h"
#include "styles/ink-viewfinder.h"

#define VIEWS 8
#define PREVIEW_SIDE 900.0f

/* Takes over @taken. */
static void
show (const char *name, InkDrawing *taken, gint64 start, const InkJob *job)
{
  g_autoptr (InkDrawing) drawing = taken;

  if (! drawing)
    return;
  g_free (
      ink_raster_all (drawing, ink_view_whole (drawing, PREVIEW_SIDE / MAX (drawing->width, drawing->height)), job));
  g_print ("%s %f\n", name, (g_get_monotonic_time () - start) / 1e6);
}

static InkSource *
read_source (const char *path, const InkStyle *style, const InkSettings *settings, const InkJob *job)
{
  g_autoptr (GPtrArray)  warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (InkFootage) footage  = ink_footage_new ((const char *[]) { path, NULL }, style, NULL, NULL);
  InkMesh               *mesh     = ink_mesh_is_file (path) ? ink_mesh_read (path, warnings, job, NULL) : NULL;

  if (mesh)
    return ink_source_of_model (mesh, (GDestroyNotify) ink_mesh_free, path);
  return footage ? ink_footage_source (footage, 1, 0, settings, job, NULL) : NULL;
}

int
main (int argc, char **argv)
{
  const InkJob    job   = { (int) g_get_num_processors () };
  const InkStyle *style = argc == 3 ? ink_styles_find (argv[2]) : NULL;

  if (! style)
    return 1;
  ink_memory_keep_freed ();

  const InkStyle         *viewed   = ink_mesh_is_file (argv[1]) ? &ink_style_viewfinder : style;
  g_autoptr (InkSettings) settings = ink_settings_new (&viewed->schema);
  g_autoptr (InkSource)   source   = read_source (argv[1], style, settings, &job);
  g_autoptr (InkPipeline) pipeline = ink_pipeline_new (viewed);
  g_autoptr (InkDrafter)  drafter  = ink_drafter_new ();
  g_autoptr (GArray)      stack    = ink_stack_new ();
  InkEasel               *easel    = ink_easel_new ();

  ink_stack_add (stack, style, NULL);
  for (int view = 0; source && view < VIEWS; view++)
    {
      if (viewed->orbit)
        ((InkOrbitParams *) G_STRUCT_MEMBER_P (settings->values, viewed->orbit))->azimuth += 10;
      else
        ((InkCommonParams *) settings->values)->lines.simplify += 0.01;

      gint64 start = g_get_monotonic_time ();

      show ("draft",
            viewed->viewer ? ink_pipeline_glance (pipeline, source, settings, &job)
                           : ink_drafter_draw (drafter, pipeline, style, source, settings, &job),
            start, &job);
      start = g_get_monotonic_time ();

      g_autoptr (InkSource) passes =
          viewed == style
              ? NULL
              : ink_mesh_view_still (source->model, &((InkViewfinderParams *) settings->values)->mesh, &job, NULL);

      show ("finished",
            passes ? ink_easel_draw (easel, stack, passes, &job, NULL)
                   : ink_pipeline_draw (pipeline, source, settings, 0, &job, NULL),
            start, &job);
    }
  ink_easel_free (easel);
  return source ? 0 : 1;
}
