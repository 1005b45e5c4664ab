#include "support/ink-meshes.h"

InkMesh *
read_text (const char *name, const char *text, GPtrArray *warnings, GError **error)
{
  g_autofree char *path = test_write_file (name, text, strlen (text));

  return ink_mesh_read (path, warnings, &test_job, error);
}

InkSource *
view (const char *name, const char *text, const char *settings_text)
{
  g_autoptr (GError)      error    = NULL;
  g_autoptr (InkMesh)     mesh     = read_text (name, text, NULL, &error);
  g_autoptr (InkSettings) settings = ink_settings_new (&ink_style_viewfinder.schema);
  const InkMeshParams    *params   = &((InkViewfinderParams *) settings->values)->mesh;

  g_assert_no_error (error);
  g_assert_true (ink_settings_parse (settings, settings_text, NULL));

  g_autoptr (InkMesh) posed  = ink_mesh_pose (mesh, params->time, &test_job);
  InkSource          *source = ink_mesh_figure (posed ? posed : mesh, params, ~0u, &test_job, &error);

  g_assert_no_error (error);
  return source;
}

int
count_edges (const InkSource *source, int hidden, float *length)
{
  const InkExactPoint *points = (InkExactPoint *) source->exact->data;
  InkVec               way    = { 0 };
  int                  count  = 0;

  *length = 0;
  for (guint i = 1; i < source->exact->len; i++)
    if (points[i].flags & INK_EXACT_STARTS || (points[i].flags & INK_EXACT_HIDDEN) != hidden)
      way = (InkVec) { 0 };
    else
      {
        const InkVec step = ink_vec_sub (points[i].at, points[i - 1].at);

        *length += ink_vec_length (step);
        if (ink_vec_length (step) > 4)
          {
            count += ink_vec_dot (ink_vec_unit (step), way) < 0.99f;
            way = ink_vec_unit (step);
          }
      }
  return count;
}

float
value_at (const InkSource *source, InkRole role, int x, int y, int channel)
{
  return ink_plane_at (source->passes[role].plane, x, y)[channel];
}
