#include "sources/volume/ink-volume-view.h"

#include "base/ink-memory.h"

#define MOST_PIXELS 2.2e6f
#define MOST_LAYERS 5
#define CHUNK 4096

/* Under a coat that is less solid, the inner one is what is seen. */
#define SOLID 0.5f

/* A vertex's x and y in the buffer, and its near. */
typedef struct
{
  InkVec at;
  float  near;
} Corner;

/* Keeps the greatest, in order, whichever thread comes first. Positive floats compare as their bits do. */
static inline void
insert (float *nears, int layers, float near)
{
  gint *slots = (gint *) nears, bits;

  memcpy (&bits, &near, sizeof bits);
  for (int k = 0; k < layers && bits > 0; k++)
    {
      gint old = g_atomic_int_get (&slots[k]);

      while (old < bits && ! g_atomic_int_compare_and_exchange_full (&slots[k], old, bits, &old))
        ;
      bits = MIN (old, bits);
    }
}

/* With @ids, it changes no near, but leaves the structure's number wherever it is the nearest.
 *
 * A pixel on an edge belongs to one triangle only, since the two compute the same product with opposite signs. */
static inline void
fill_triangle (const InkVolumeView *view, const InkCoat *coat, Corner a, Corner b, Corner c, InkPlane *ids)
{
  const float area = ink_vec_cross (ink_vec_sub (c.at, a.at), ink_vec_sub (b.at, a.at));

  if (! (area > 0))
    return;

  const int left   = (int) ink_max (ink_min (ink_min (a.at.x, b.at.x), c.at.x) + 0.5f, 0),
            right  = (int) (ink_min (ink_max (ink_max (a.at.x, b.at.x), c.at.x), view->columns) + 0.5f);
  const int top    = (int) ink_max (ink_min (ink_min (a.at.y, b.at.y), c.at.y) + 0.5f, 0),
            bottom = (int) (ink_min (ink_max (ink_max (a.at.y, b.at.y), c.at.y), view->rows) + 0.5f);

  for (int y = top; y < bottom; y++)
    for (int x = left; x < right; x++)
      {
        const InkVec pixel = { x + 0.5f, y + 0.5f }, to_a = ink_vec_sub (a.at, pixel), to_b = ink_vec_sub (b.at, pixel),
                     to_c = ink_vec_sub (c.at, pixel);
        const float u = ink_vec_cross (to_c, to_b), v = ink_vec_cross (to_a, to_c), w = ink_vec_cross (to_b, to_a);

        if (! (ink_min (ink_min (u, v), w) >= 0 && u + v + w > 0))
          continue;

        float      *nears = coat->nears + ((gsize) y * view->columns + x) * coat->layers;
        const float near  = (u * a.near + v * b.near + w * c.near) / (u + v + w);

        if (! ids)
          insert (nears, coat->layers, near);
        else if (near > *nears - 0.01f)
          *ink_plane_at (ids, x, y) = view->structure->number;
      }
}

static Corner *
project (const InkVolumeView *view, const InkShell *shell, const InkJob *job)
{
  Corner *corners = ink_alloc_large (shell->n_vertices + 1, sizeof (Corner));

  INK_PARALLEL_FOR (job, chunk, shell->n_vertices / CHUNK + 1)
    for (guint i = chunk * CHUNK; i < MIN ((chunk + 1u) * CHUNK, shell->n_vertices); i++)
      {
        const InkVec3 at = ink_eye_project (&view->eye, ink_vec3_at (shell->vertices[i].at));

        corners[i] = (Corner) { { at.x * view->fineness, at.y * view->fineness }, view->far - at.z };
      }
  return corners;
}

/* From the front, as far as the order of the slices allows, so that most pixels are written once. */
static void
fill (const InkVolumeView *view, const InkCoat *coat, const Corner *corners, InkPlane *ids, const InkJob *job)
{
  const guint count = coat->shell->n_quads;

  INK_PARALLEL_FOR (job, chunk, count / CHUNK + 1)
    for (guint i = chunk * CHUNK; i < MIN ((chunk + 1u) * CHUNK, count); i++)
      {
        const InkQuad *quad = &coat->shell->quads[view->eye.to_view.row[2].z > 0 ? count - 1 - i : i];
        const Corner   a = corners[quad->corners[0]], b = corners[quad->corners[quad->reversed ? 3 : 1]];
        const Corner   c = corners[quad->corners[2]], d = corners[quad->corners[quad->reversed ? 1 : 3]];

        fill_triangle (view, coat, a, b, c, ids);
        fill_triangle (view, coat, a, c, d, ids);
      }
}

InkSpot
ink_volume_view_spot (const InkVolumeView *view, InkVec3 at, InkVoxel voxel)
{
  const InkVec3 seen   = ink_eye_project (&view->eye, at),
                normal = ink_matrix_apply (&view->eye.to_view, ink_vec3_at (voxel.normal));

  return (InkSpot) { { at.x, at.y, at.z }, { seen.x, seen.y }, view->far - seen.z, { normal.x, normal.y, normal.z },
                     voxel.value,          voxel.gradient,     voxel.open };
}

/* Generously: a vertex is tried a little nearer, and in the pixels around its own. */
static gboolean
may_show (const InkVolumeView *view, Corner corner)
{
  const InkVec at     = ink_vec_scale (corner.at, 1 / view->fineness);
  const float  margin = 3 * view->eye.focal + 8, near = corner.near + 2 + 2 * ink_volume_view_pixel (view),
              step = 1.5f / view->fineness;

  if (view->labeling == INK_LABELS_ALONE || at.x < -margin || at.y < -margin || at.x > view->eye.width + margin ||
      at.y > view->eye.height + margin)
    return FALSE;
  return ink_volume_view_through (view, (InkVec) { at.x - step, at.y - step / 2 }, near) +
             ink_volume_view_through (view, (InkVec) { at.x + step, at.y - step / 2 }, near) +
             ink_volume_view_through (view, (InkVec) { at.x, at.y + step }, near) >
         0.01f;
}

static void
gather (const InkVolumeView *view, InkCoat *coat, const Corner *corners, const InkJob *job)
{
  const InkShell     *shell    = coat->shell;
  g_autofree guint8  *showing  = g_new0 (guint8, shell->n_vertices + 1);
  g_autofree guint32 *numbers  = ink_alloc_large (shell->n_vertices + 1, sizeof (guint32));
  g_autofree guint32 *vertices = g_new (guint32, shell->n_vertices + 1);
  guint               count    = 0;

  INK_PARALLEL_FOR (job, chunk, shell->n_vertices / CHUNK + 1)
    for (guint i = chunk * CHUNK; i < MIN ((chunk + 1u) * CHUNK, shell->n_vertices); i++)
      showing[i] = may_show (view, corners[i]);
  coat->quads = g_array_sized_new (FALSE, FALSE, sizeof (InkQuad), shell->n_quads / 2);
  for (const InkQuad *quad = shell->quads; quad < shell->quads + shell->n_quads; quad++)
    if (showing[quad->corners[0]] | showing[quad->corners[1]] | showing[quad->corners[2]] | showing[quad->corners[3]])
      {
        InkQuad own = *quad;

        for (int k = 0; k < 4; k++)
          {
            if (! numbers[quad->corners[k]])
              {
                vertices[count]           = quad->corners[k];
                numbers[quad->corners[k]] = ++count;
              }
            own.corners[k] = numbers[quad->corners[k]] - 1;
          }
        g_array_append_val (coat->quads, own);
      }

  InkSpot *spots = ink_alloc_large (count + 1, sizeof (InkSpot));

  INK_PARALLEL_FOR (job, chunk, count / CHUNK + 1)
    for (guint i = chunk * CHUNK; i < MIN ((chunk + 1u) * CHUNK, count); i++)
      {
        spots[i]     = ink_volume_view_spot (view, ink_vec3_at (shell->vertices[vertices[i]].at),
                                             ink_shell_voxel_of (shell, vertices[i]));
        spots[i].rim = shell->rims[vertices[i]];
      }
  coat->spots = g_array_new_take (spots, count, FALSE, sizeof (InkSpot));
}

static void
complete_inner (InkVolumeView *view, const InkJob *job)
{
  float *nears = ink_alloc_large ((gsize) view->columns * view->rows, sizeof (float));

  view->ids = ink_plane_new (view->columns, view->rows, 1);
  for (guint i = 0; i < view->inner->len; i++)
    {
      InkVolumeView *inner = ink_volume_view_inner (view, i);

      *inner           = (InkVolumeView) { inner->scan,
                                           view->zoom,
                                           view->eye,
                                           view->upright,
                                           view->across,
                                           view->far,
                                           view->front,
                                           view->back,
                                           view->fineness,
                                           view->columns,
                                           view->rows,
                                           1,
                                           { { inner->coats->shell, 1, .layers = 1, nears } },
                                           .structure = inner->structure };
      inner->eye.place = ink_vec3_sub (view->eye.place, inner->structure->corner);
    }
  for (int round = 0; round < 2; round++)
    for (guint i = 0; i < view->inner->len; i++)
      {
        InkVolumeView     *inner   = ink_volume_view_inner (view, i);
        g_autofree Corner *corners = project (inner, inner->coats->shell, job);

        /* On one thread, as two triangles may meet in a pixel. */
        fill (inner, inner->coats, corners, round ? view->ids : NULL, round ? &(InkJob) { 1, job->cancellable } : job);
        if (round)
          gather (inner, inner->coats, corners, job);
      }
}

static void
lay_out (InkVolumeView *view, InkCloud cloud, float fineness)
{
  const int    *size   = view->coats[0].shell->probe.field->size;
  const InkVec3 toward = view->eye.to_view.row[2];
  double        least, most;

  ink_cloud_span (cloud, toward, &least, &most);
  view->back     = size[0] + size[1] + size[2];
  view->front    = view->back + most - least;
  view->far      = ink_vec3_dot (toward, view->eye.place) - least + view->back;
  view->fineness = fineness;
  view->columns  = (int) ceilf (view->eye.width * view->fineness);
  view->rows     = (int) ceilf (view->eye.height * view->fineness);
}

InkPlane *
ink_volume_view_nears (InkVolumeView *view, InkCloud cloud, float fineness, const InkJob *job)
{
  lay_out (view, cloud, fineness);

  InkPlane *nears = ink_plane_new (view->columns, view->rows, 1);

  for (guint i = 0; i < (view->labeling ? view->inner->len : 1); i++)
    {
      const InkVolumeView *inner = view->labeling ? ink_volume_view_inner (view, i) : NULL;
      const InkCoat        coat  = {
        (inner ? inner->coats : view->coats + (view->coats->solidity < SOLID ? view->count - 1 : 0))->shell, 1,
                .layers = 1, nears->data
      };
      InkVolumeView moved = *view;

      if (inner)
        moved.eye.place = ink_vec3_sub (view->eye.place, inner->structure->corner);

      g_autofree Corner *corners = project (&moved, coat.shell, job);

      fill (&moved, &coat, corners, NULL, job);
    }
  return nears;
}

void
ink_volume_view_complete (InkVolumeView *view, InkCloud cloud, const InkJob *job)
{
  Corner *corners[2] = { NULL };

  lay_out (view, cloud,
           ink_min (ink_min (sqrtf (MOST_PIXELS / view->eye.width / view->eye.height), 1),
                    ink_max (3 / view->eye.focal, 0.6f)));
  if (view->labeling)
    complete_inner (view, job);
  for (int i = 0; i < view->count; i++)
    {
      InkCoat *coat = &view->coats[i];

      coat->layers = coat->solidity > 0 && coat->solidity < 1 ? MOST_LAYERS : 1;
      coat->nears  = ink_alloc_large ((gsize) view->columns * view->rows * coat->layers, sizeof (float));
      corners[i]   = project (view, coat->shell, job);
      if (view->labeling != INK_LABELS_ALONE)
        fill (view, coat, corners[i], NULL, job);
    }
  for (int i = 0; i < view->count; i++)
    {
      gather (view, &view->coats[i], corners[i], job);
      g_free (corners[i]);
    }
}

void
ink_volume_view_free (InkVolumeView *view)
{
  for (int i = 0; i < view->count; i++)
    {
      g_array_unref (view->coats[i].quads);
      g_array_unref (view->coats[i].spots);
      g_free (view->coats[i].nears);
    }
  for (guint i = 0; i < view->inner->len; i++)
    {
      const InkCoat *coat = ink_volume_view_inner (view, i)->coats;

      g_array_unref (coat->quads);
      g_array_unref (coat->spots);
      g_free (i ? NULL : coat->nears);
    }
  g_array_unref (view->inner);
  ink_plane_unref (view->ids);
  g_free (view);
}

/* The view is orthographic, so the eye is taken to be as far from the model as that is across. */
InkScene *
ink_volume_view_scene (const InkVolumeView *view, InkShot *shot, const InkJob *job)
{
  const int      width = view->eye.width, height = view->eye.height;
  const InkScene scene = { width,
                           height,
                           1,
                           { 0, 0, width, height },
                           { ink_plane_new (width, height, 1) },
                           .typical = 1 / (view->across + (view->front - view->back) / 2),
                           .has_ids = view->labeling != 0,
                           .ids     = view->labeling ? ink_plane_new (width, height, 1) : NULL,
                           .objects = view->labeling ? g_array_ref (view->table) : NULL,
                           .volume  = view,
                           .shot    = shot };

  INK_PARALLEL_FOR (job, y, height)
    for (int x = 0; x < width; x++)
      {
        const InkVec at   = { x + 0.5f, y + 0.5f };
        const float  near = *ink_coat_nears (
            view, ink_volume_view_shows_structure (view, at) ? ink_volume_view_inner (view, 0)->coats : view->coats,
            at);

        if (scene.ids)
          *ink_plane_at (scene.ids, x, y) = *ink_plane_under (view->ids, ink_vec_scale (at, view->fineness));
        *ink_plane_at (scene.depth.nearness, x, y) =
            near > 0 ? 1 / (view->across + ink_max (view->front - near, 0)) : 0;
      }
  return g_memdup2 (&scene, sizeof scene);
}
