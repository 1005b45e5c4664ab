#include "sequence/ink-footage.h"

#include "base/ink-error.h"
#include "base/ink-file.h"
#include "mesh/ink-mesh-file.h"
#include "sequence/ink-numbering.h"
#include "styles/ink-pipeline.h"
#include "styles/mesh/ink-viewfinder.h"
#include "styles/stipple/ink-stipple.h"
#include "volume/ink-volume-file.h"

#define SHOT_ROLES (INK_ROLE_BIT (INK_ROLE_UV) | INK_ROLE_BIT (INK_ROLE_POSITION) | INK_ROLE_BIT (INK_ROLE_MOTION))

typedef enum
{
  RENDERS,
  MESH,
  VOLUME,
} Kind;

struct _InkFootage
{
  GStrv           inputs;
  const InkStyle *style;
  InkReadFunc     read;
  Kind            kind;
  InkSettings    *settings;
  gboolean        numbered;
  int             first, last;

  gboolean has_tags;
  InkTag   tags[INK_N_ROLES];

  InkSource   *model;
  InkPipeline *surface; /* Finds a volume's, for the other styles. */
};

static Kind
kind_of (const char *path, const InkStyle *style)
{
  if (ink_mesh_is_file (path))
    return MESH;
  return style->orbit || ink_file_has_extension (path, INK_VOLUME_EXTENSIONS ",raw,gz,dat,dcm,vtk") ||
                 g_file_test (path, G_FILE_TEST_IS_DIR)
             ? VOLUME
             : RENDERS;
}

InkFootage *
ink_footage_new (const char *const *inputs, const InkStyle *style, InkReadFunc read, GError **error)
{
  InkFootage footage = { .style = style, read, inputs && *inputs ? kind_of (*inputs, style) : RENDERS, .first = 1, 1 };

  if (! inputs || ! *inputs || (footage.kind != RENDERS && inputs[1]) || (footage.kind == MESH && style->orbit))
    {
      ink_fail (error, INK_ERROR_INPUT,
                _ ("“inputs” must name a render’s files, with #### for the frame’s number; or one mesh; or one volume. "
                   "Stipple draws only volumes."));
      return NULL;
    }
  for (const char *const *input = inputs; *input && ! footage.numbered; input++)
    {
      g_autofree char *name = g_filename_display_name (*input);

      footage.numbered = ink_numbering_is_pattern (*input);
      if (footage.numbered && ! ink_numbering_span (*input, &footage.first, &footage.last))
        {
          ink_fail (error, INK_ERROR_INPUT,
                    _ ("There is no file like “%s”. Check its folder, and that it has one # for each digit."), name);
          return NULL;
        }
    }
  footage.inputs   = g_strdupv ((char **) inputs);
  footage.settings = style->orbit ? NULL
                                  : ink_settings_new (footage.kind == MESH     ? &ink_style_viewfinder.schema
                                                      : footage.kind == VOLUME ? &ink_style_stipple.schema
                                                                               : &ink_render_schema);
  footage.surface  = ink_pipeline_new (&ink_style_stipple);
  return g_memdup2 (&footage, sizeof footage);
}

void
ink_footage_free (InkFootage *footage)
{
  ink_pipeline_free (footage->surface);
  ink_source_unref (footage->model);
  ink_settings_free (footage->settings);
  g_strfreev (footage->inputs);
  g_free (footage);
}

InkSettings *
ink_footage_settings (const InkFootage *footage)
{
  return footage->settings;
}

gboolean
ink_footage_span (const InkFootage *footage, double turn, int *first, int *last)
{
  *first = footage->first;
  *last  = footage->numbered || footage->kind == RENDERS || fabs (turn) < 0.01 ? footage->last
                                                                               : (int) lround (360 / fabs (turn));
  return ! footage->numbered;
}

gboolean
ink_footage_is_model (const InkFootage *footage)
{
  return footage->kind != RENDERS;
}

GStrv
ink_footage_files (const InkFootage *footage, int frame)
{
  g_autoptr (GStrvBuilder) files = g_strv_builder_new ();

  for (char **input = footage->inputs; *input; input++)
    {
      g_autofree char *path = ink_numbering_fill (*input, frame);

      g_strv_builder_add (files, path);
    }
  return g_strv_builder_end (files);
}

static InkSource *
read_render (InkFootage *footage, const char *const *files, const InkJob *job, GError **error)
{
  g_autoptr (InkRender) render = ink_render_new ();

  if (! footage->read (render, files, footage->settings->values, error) ||
      ! ink_render_understand (render, footage->settings->values, job, error))
    return NULL;

  InkSource *source = ink_render_source (render, footage->style->roles | SHOT_ROLES);

  for (int role = 0; role < INK_N_ROLES; role++)
    if (! footage->has_tags)
      footage->tags[role] = source->passes[role].tag;
    else if (source->passes[role].plane && (int) footage->tags[role].role == role)
      source->passes[role].tag = footage->tags[role];
  footage->has_tags = TRUE;
  return source;
}

static InkSource *
read_model (const InkFootage *footage, const char *path, const InkStippleParams *scanning, const InkJob *job,
            GError **error)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autofree char      *name     = g_filename_display_name (path);
  InkMesh              *mesh     = footage->kind == MESH ? ink_mesh_read (path, warnings, job, error) : NULL;
  InkVolume *volume = footage->kind == VOLUME ? ink_volume_read (path, &scanning->layout, warnings, job, error) : NULL;
  InkScan   *scan   = volume ? ink_scan_new (volume, name, job, error) : NULL;

  for (guint i = 0; i < warnings->len; i++)
    g_message ("%s", (char *) warnings->pdata[i]);
  return mesh   ? ink_source_of_model (mesh, (GDestroyNotify) ink_mesh_free, path)
         : scan ? ink_source_of_model (scan, (GDestroyNotify) ink_scan_free, path)
                : NULL;
}

/* Marks are anchored by position, with z up, and not by UVs that may be in shreds. */
static InkSource *
view_mesh (const InkFootage *footage, double angle, const InkJob *job, GError **error)
{
  const InkMesh  *mesh    = footage->model->model;
  InkMeshParams   params  = ((const InkViewfinderParams *) footage->settings->values)->mesh;
  const InkMatrix upright = ink_mesh_view_upright (mesh, &params);

  params.orbit.azimuth += angle;

  g_autoptr (InkZBuffer) faces = ink_mesh_view_faces (mesh, &params, 1, job, error);
  InkSource             *source =
      faces ? ink_mesh_view_passes (faces, &params, (footage->style->roles | SHOT_ROLES) & ~INK_ROLE_BIT (INK_ROLE_UV),
                                                FALSE, job)
                        : NULL;
  const InkPlane *position = source ? source->passes[INK_ROLE_POSITION].plane : NULL;

  for (gsize i = 0; position && i < ink_plane_pixels (position); i++)
    {
      const InkVec3 at = ink_matrix_apply (&upright, ink_vec3_at (position->data + 3 * i));

      ink_vec3_put (position->data + 3 * i, at);
    }
  return source;
}

static InkSource *
view_volume (const InkFootage *footage, double angle, const InkJob *job, GError **error)
{
  g_autoptr (InkSettings) settings = ink_settings_copy (footage->settings);
  InkStippleParams       *params   = settings->values;

  params->orbit.azimuth += angle;
  params->dots = params->curves = FALSE;

  g_autoptr (InkDrawing) bare = ink_pipeline_draw (footage->surface, footage->model, settings, 0, job, error);

  return bare ? ink_stipple_passes (ink_pipeline_analysis (footage->surface), params, job) : NULL;
}

InkSource *
ink_footage_source (InkFootage *footage, int frame, double angle, const InkSettings *drawing, const InkJob *job,
                    GError **error)
{
  g_auto (GStrv) files = ink_footage_files (footage, frame);

  if (footage->kind == RENDERS)
    return read_render (footage, (const char *const *) files, job, error);
  if (! footage->model || ! g_str_equal (footage->model->path, *files))
    {
      ink_source_unref (footage->model);
      footage->model =
          read_model (footage, *files, (footage->settings ? footage->settings : drawing)->values, job, error);
    }
  if (! footage->model)
    return NULL;
  return footage->style->orbit ? ink_source_ref (footage->model)
                               : (footage->kind == MESH ? view_mesh : view_volume) (footage, angle, job, error);
}
