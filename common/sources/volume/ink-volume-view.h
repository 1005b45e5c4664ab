/* What is seen of one or two shells in one view. */
#pragma once

#include "scene/ink-scene.h"
#include "sources/ink-source.h"
#include "sources/volume/ink-atlas.h"

/* A vertex, or a voxel within. */
typedef struct
{
  float    at[3];                 /* In the field. */
  InkVec   seen;                  /* In the picture. */
  float    near;                  /* In voxels: 0 is behind everything. */
  float    normal[3];             /* Outward, in view space. */
  float    value, gradient, open; /* 0..1 */
  gboolean rim;
} InkSpot;

typedef struct
{
  const InkShell *shell;
  float           solidity;

  /* The quads that may show, whose corners are spots. */
  GArray *quads;
  GArray *spots;

  /* For each pixel of the buffer, how near its nearest front faces are, the nearest first; or 0. */
  int    layers;
  float *nears;
} InkCoat;

typedef enum
{
  INK_LABELS_NONE,
  INK_LABELS_WITHIN, /* A faint scan, which hides none of them. */
  INK_LABELS_ALONE,  /* The scan's own surface is not drawn. */
} InkLabeling;

typedef struct _InkVolumeView
{
  const InkScan *scan;
  double         zoom; /* The user's. */
  InkEye         eye;
  InkMatrix      upright;
  float          across;           /* The diagonal of the box around the model, in voxels. */
  float          far, front, back; /* The distance at which "near" is 0, and the nears between which the model lies. */
  float          fineness;         /* The buffer's pixels for each of the picture's. */
  int            columns, rows;
  int            count;
  InkCoat        coats[2];
  double         millimeters; /* In a voxel, or 0 if that is not known. */

  /* Each structure of a label map has a view of its own, in its own coordinates. They hide each other, and so share the
   * nears of the first. */
  InkLabeling labeling;
  GArray     *inner; /* InkVolumeView */
  GArray     *table; /* The atlas's. */
  InkPlane   *ids;   /* For each pixel of the buffer, the number of the structure that is seen. */

  const InkStructure *structure; /* Of such a view, which has none of those. */

} InkVolumeView;

/* @view has its eye, and its coats their shells and solidity. This works out the rest. */
void ink_volume_view_complete (InkVolumeView *view, InkCloud cloud, const InkJob *job);
void ink_volume_view_free (InkVolumeView *view);

/* In place of completing it: only how near the structures or the main surface are, in a buffer of this @fineness. */
InkPlane *ink_volume_view_nears (InkVolumeView *view, InkCloud cloud, float fineness, const InkJob *job);

/* With the depth of the frontmost surface. @view must outlast it. */
InkScene *ink_volume_view_scene (const InkVolumeView *view, InkShot *shot, const InkJob *job);

/* The innermost surface as the passes of a render. The light's angles are in degrees. */
InkSource *ink_volume_view_passes (const InkVolumeView *view, double light_angle, double light_height,
                                   const InkJob *job);

static inline InkVolumeView *
ink_volume_view_inner (const InkVolumeView *view, guint index)
{
  return &g_array_index (view->inner, InkVolumeView, index);
}

InkSpot ink_volume_view_spot (const InkVolumeView *view, InkVec3 at, InkVoxel voxel);

static inline const InkSpot *
ink_coat_spot (const InkCoat *coat, const InkQuad *quad, int corner)
{
  return &g_array_index (coat->spots, InkSpot, quad->corners[corner]);
}

static inline const float *
ink_coat_nears (const InkVolumeView *view, const InkCoat *coat, InkVec at)
{
  const int x = (int) ink_clamp (at.x * view->fineness, 0, view->columns - 1),
            y = (int) ink_clamp (at.y * view->fineness, 0, view->rows - 1);

  return coat->nears + ((gsize) y * view->columns + x) * coat->layers;
}

/* Whether a structure is seen at a place. */
static inline gboolean
ink_volume_view_shows_structure (const InkVolumeView *view, InkVec at)
{
  return view->labeling && *ink_coat_nears (view, ink_volume_view_inner (view, 0)->coats, at) > 0;
}

/* The side of the buffer's pixel, in voxels. */
static inline float
ink_volume_view_pixel (const InkVolumeView *view)
{
  return 1 / (view->fineness * (float) view->eye.focal);
}

/* The share of the light from @near that passes the surfaces before it. A structure keeps its place clear. */
static inline float
ink_volume_view_through (const InkVolumeView *view, InkVec at, float near)
{
  float share = ! ink_volume_view_shows_structure (view, at);

  for (const InkCoat *coat = view->coats; coat < view->coats + view->count; coat++)
    {
      const float *nears = ink_coat_nears (view, coat, at);

      for (int k = 0; k < coat->layers && nears[k] > near; k++)
        share *= 1 - coat->solidity;
    }
  return share;
}
