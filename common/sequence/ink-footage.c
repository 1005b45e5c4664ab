#include "sequence/ink-footage.h"

#include "base/ink-file.h"
#include "output/ink-reel.h"
#include "sources/mesh/ink-mesh-extent.h"
#include "sources/mesh/ink-mesh-file.h"

#include "sources/volume/ink-labeling.h"
#include "sources/volume/ink-volume-file.h"
#include "styles/ink-pipeline.h"
#include "styles/ink-registry.h"
#include "styles/ink-stipple.h"
#include "styles/ink-viewfinder.h"

#define SHOT_ROLES (INK_ROLE_BIT (INK_ROLE_UV) | INK_ROLE_BIT (INK_ROLE_POSITION) | INK_ROLE_BIT (INK_ROLE_MOTION))

#define VOLUME_FILES INK_VOLUME_EXTENSIONS ",raw,gz,dat,vtk"

/* Of numbered meshes, so many are measured for the camera, evenly spread. Every part of a job has to read them. */
#define MEASURED_MESHES 17

typedef enum
{
  RENDERS,
  MESH,
  VOLUME,
} Kind;

struct _InkFootage
{
  InkFrames      *frames;
  const InkStyle *style;
  InkShot        *shot; /* NULL for a still. */
  Kind            kind;
  InkSettings    *settings;

  GHashTable *reads; /* InkReads, by the frame. */
  InkHashes  *hashes;
  InkRenders *renders; /* NULL for a model. */

  gboolean      has_extent;
  InkMeshExtent extent, poses; /* Of numbered meshes, and of the current one's animation. */

  InkSource   *model;
  InkPipeline *surface; /* Finds a volume's, for the other styles. */
};

static Kind
kind_of (const char *path, const InkStyle *style)
{
  if (ink_mesh_is_file (path))
    return MESH;
  return style->orbit || ink_file_has_extension (path, VOLUME_FILES ",dcm") || g_file_test (path, G_FILE_TEST_IS_DIR)
             ? VOLUME
             : RENDERS;
}

/* A list of slices is one volume, and not one for each frame. */
static gboolean
suits (const InkFrames *frames, const char *path, Kind kind, const InkStyle *style)
{
  const gboolean lists_slices = kind == VOLUME && frames->numbered && frames->patterns->len == 0 &&
                                ! ink_file_has_extension (path, VOLUME_FILES) &&
                                ! g_file_test (path, G_FILE_TEST_IS_DIR);

  return kind == RENDERS || (frames->series->len == 1 && ! lists_slices && ! (kind == MESH && style->orbit));
}

static gpointer
refuse_inputs (GError **error)
{
  ink_fail (error, INK_ERROR_INPUT,
            _ ("“inputs” must name a render’s files, with #### for the frame’s number; or one mesh; or one volume. "
               "Stipple draws only volumes."));
  return NULL;
}

InkFootage *
ink_footage_new (const char *const *inputs, const InkStyle *style, InkLoadFunc load, GError **error)
{
  g_autoptr (InkFrames) frames = inputs && *inputs ? ink_frames_new (inputs, error) : refuse_inputs (error);

  if (! frames)
    return NULL;

  g_autofree char *path = ink_series_path (frames->series->pdata[0], frames->first);
  const Kind       kind = kind_of (path, style);

  if (! suits (frames, path, kind, style))
    return refuse_inputs (error);

  const InkSchema *schema  = kind == MESH     ? &ink_style_viewfinder.schema
                             : kind == VOLUME ? &ink_style_stipple.schema
                                              : &ink_render_schema;
  InkFootage       footage = { g_steal_pointer (&frames),
                               style,
                               NULL,
                               kind,
                               .settings = style->orbit ? NULL : ink_settings_new (schema),
                               .reads    = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) ink_reads_free),
                               .hashes   = ink_hashes_new (),
                               .surface  = ink_pipeline_new (&ink_style_stipple) };

  if (kind == RENDERS)
    footage.renders = ink_renders_new (footage.frames, footage.settings->values, load, footage.hashes);
  return g_memdup2 (&footage, sizeof footage);
}

void
ink_footage_set_shot (InkFootage *footage, InkShot *shot)
{
  footage->shot = shot;
}

void
ink_footage_free (InkFootage *footage)
{
  ink_pipeline_free (footage->surface);
  ink_source_unref (footage->model);
  g_clear_pointer (&footage->renders, ink_renders_free);
  ink_hashes_free (footage->hashes);
  g_hash_table_unref (footage->reads);
  ink_settings_free (footage->settings);
  ink_frames_free (footage->frames);
  g_free (footage);
}

InkSettings *
ink_footage_settings (const InkFootage *footage)
{
  return footage->settings;
}

const InkFrames *
ink_footage_frames (const InkFootage *footage)
{
  return footage->frames;
}

gboolean
ink_footage_is_model (const InkFootage *footage)
{
  return footage->kind != RENDERS;
}

InkRect
ink_footage_view_size (const InkFootage *footage, const InkSettings *drawing)
{
  return ink_style_frame (footage->kind == MESH ? &ink_style_viewfinder : &ink_style_stipple, NULL,
                          (footage->settings ? footage->settings : drawing)->values);
}

static gpointer
key_of (const InkFootage *footage, int frame)
{
  return GINT_TO_POINTER (footage->frames->numbered ? frame : 0);
}

/* Where to note what is read for @frame; or NULL if that is known. */
static InkReads *
begin_reads (InkFootage *footage, int frame)
{
  if (g_hash_table_contains (footage->reads, key_of (footage, frame)))
    return NULL;

  InkReads *reads = ink_reads_new ();

  g_hash_table_insert (footage->reads, key_of (footage, frame), reads);
  return reads;
}

/* Warnings are given only when a frame is read for the first time. */
static InkSource *
read_model (InkFootage *footage, int frame, const InkSettings *drawing, const InkJob *job, GError **error)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autofree char      *path     = ink_series_path (footage->frames->series->pdata[0], frame),
                  *name          = g_filename_display_name (path);
  const InkSettings *scanning    = footage->settings ? footage->settings : drawing;
  InkJob             noting      = *job;

  /* Some of the libraries that read models keep their state in globals. */
  static GMutex            lock;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  noting.reads = begin_reads (footage, frame);

  InkMesh   *mesh   = footage->kind == MESH ? ink_mesh_read (path, warnings, &noting, error) : NULL;
  InkVolume *volume = footage->kind == VOLUME && scanning
                          ? ink_volume_read (path, &((const InkStippleParams *) scanning->values)->view.layout,
                                             warnings, &noting, error)
                          : NULL;
  InkScan   *scan   = volume ? ink_scan_new (volume, name, job, error) : NULL;

  for (guint i = 0; noting.reads && i < warnings->len; i++)
    g_message ("%s", (char *) warnings->pdata[i]);
  if (scan && noting.reads)
    ink_labeling_note (scan, path, &((const InkStippleParams *) scanning->values)->view, &noting);
  if (scan)
    scan->in_series = footage->frames->first < footage->frames->last;
  return mesh   ? ink_source_of_model (mesh, (GDestroyNotify) ink_mesh_free, path)
         : scan ? ink_source_of_model (scan, (GDestroyNotify) ink_scan_free, path)
                : NULL;
}

static void
measure_meshes (InkFootage *footage, const InkJob *job)
{
  const InkFrames *frames = footage->frames;

  if (footage->kind != MESH || frames->first == frames->last || footage->has_extent)
    return;
  for (int i = 0, done = G_MININT; i < MEASURED_MESHES; i++)
    {
      const int frame =
          ink_frames_from (frames, frames->first + (frames->last - frames->first) * i / (MEASURED_MESHES - 1));
      g_autoptr (InkSource) model = frame != done ? read_model (footage, frame, NULL, job, NULL) : NULL;

      if (model)
        ink_mesh_extent_add (&footage->extent, model->model);
      done = frame;
    }
  footage->has_extent = TRUE;
}

/* A model that moves by itself is framed for all of its animation. */
static void
measure_poses (InkFootage *footage, const InkJob *job)
{
  const InkMesh *mesh = footage->kind == MESH && ! footage->extent.meshes ? footage->model->model : NULL;

  for (int i = 0; mesh && mesh->duration > 0 && i < MEASURED_MESHES; i++)
    {
      g_autoptr (InkMesh) posed = ink_mesh_pose (mesh, mesh->duration * i / (MEASURED_MESHES - 1), job);

      ink_mesh_extent_add (&footage->poses, posed ? posed : mesh);
    }
}

void
ink_footage_hash_extent (InkFootage *footage, GChecksum *sum, const InkJob *job)
{
  measure_meshes (footage, job);
  if (footage->extent.meshes)
    g_checksum_update (sum, (const guchar *) footage->extent.farthest, sizeof footage->extent.farthest);
}

static void
frame_mesh (const InkFootage *footage, InkMesh *mesh)
{
  if (footage->extent.meshes || footage->poses.meshes)
    ink_mesh_extent_impose (footage->extent.meshes ? &footage->extent : &footage->poses, mesh);
}

/* Makes the frame's model the current one. */
static gboolean
load_model (InkFootage *footage, int frame, const InkSettings *drawing, const InkJob *job, GError **error)
{
  g_autofree char *path = ink_series_path (footage->frames->series->pdata[0], frame);

  if (footage->model && g_str_equal (footage->model->path, path))
    return TRUE;
  measure_meshes (footage, job);
  ink_source_unref (footage->model);
  footage->model = read_model (footage, frame, drawing, job, error);
  if (! footage->model)
    return FALSE;
  footage->model->shot = footage->shot;
  if (footage->shot)
    measure_poses (footage, job);
  if (footage->kind == MESH)
    frame_mesh (footage, footage->model->model);
  return TRUE;
}

const InkReads *
ink_footage_reads (InkFootage *footage, int frame, const InkSettings *drawing, const InkJob *job)
{
  if (! g_hash_table_contains (footage->reads, key_of (footage, frame)))
    {
      if (footage->kind == RENDERS)
        ink_renders_note (footage->renders, frame, begin_reads (footage, frame));
      else
        load_model (footage, frame, drawing, job, NULL);
    }
  return g_hash_table_lookup (footage->reads, key_of (footage, frame));
}

void
ink_footage_hash (InkFootage *footage, int frame, const InkSettings *drawing, GChecksum *sum, const InkJob *job)
{
  const GPtrArray *files = ink_footage_reads (footage, frame, drawing, job)->files;

  for (guint i = 0; i < files->len; i++)
    g_checksum_update (sum, (const guchar *) ink_hashes_get (footage->hashes, files->pdata[i]), -1);
}

static guint
roles_of (const InkFootage *footage)
{
  return footage->style->roles | (footage->shot ? SHOT_ROLES : 0);
}

void
ink_footage_expect (InkFootage *footage, int frame, const InkJob *job)
{
  if (footage->renders)
    ink_renders_expect (footage->renders, frame, ink_footage_reads (footage, frame, NULL, job), roles_of (footage),
                        job);
}

/* Marks are anchored by position, with z up, and not by UVs that may be in shreds. */
static InkSource *
view_mesh (const InkFootage *footage, int frame, double angle, const InkJob *job, GError **error)
{
  InkMeshParams       params  = ((const InkViewfinderParams *) footage->settings->values)->mesh;
  const double        played  = footage->frames->numbered ? 0 : MAX (frame - 1, 0) / (double) INK_FRAMES_A_SECOND;
  g_autoptr (InkMesh) posed   = ink_mesh_pose (footage->model->model, params.time + played, job);
  const InkMesh      *mesh    = posed ? posed : footage->model->model;
  const InkMatrix     upright = ink_mesh_view_upright (mesh, &params);

  if (posed)
    frame_mesh (footage, posed);
  params.orbit.azimuth += angle;
  params.unfolding = footage->shot && params.explode_frames > 0;
  params.progress  = params.unfolding ? ink_smoothstep (0, params.explode_frames, frame - 1) : 1;

  InkSource *source = ink_mesh_figure (
      mesh, &params, roles_of (footage) & ~INK_ROLE_BIT (footage->shot ? INK_ROLE_UV : INK_ROLE_POSITION), job, error);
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

  params->view.orbit.azimuth += angle;
  params->marks.dots = params->marks.curves = FALSE;

  g_autoptr (InkDrawing) bare = ink_pipeline_draw (footage->surface, footage->model, settings, 0, job, error);

  return bare ? ink_stipple_passes (footage->surface, params, job) : NULL;
}

InkSource *
ink_footage_source (InkFootage *footage, int frame, double angle, const InkSettings *drawing, const InkJob *job,
                    GError **error)
{
  InkSource *source = NULL;

  if (footage->kind == RENDERS)
    source = ink_renders_source (footage->renders, frame, roles_of (footage), footage->shot, job, error);
  else if (load_model (footage, frame, drawing, job, error))
    source = footage->style->orbit   ? ink_source_ref (footage->model)
             : footage->kind == MESH ? view_mesh (footage, frame, angle, job, error)
                                     : view_volume (footage, angle, job, error);
  if (source)
    source->shot = footage->shot;
  for (int role = 0; source && ! footage->shot && source->passes[INK_ROLE_DEPTH].plane && role < INK_N_ROLES; role++)
    if (footage->style->spare & INK_ROLE_BIT (role))
      g_clear_pointer (&source->passes[role].plane, ink_plane_unref);
  return source;
}
