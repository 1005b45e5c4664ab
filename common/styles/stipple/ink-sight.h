/* What is seen of one or two shells in one view. */
#pragma once

#include "volume/ink-shell.h"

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

typedef struct
{
  InkEye    eye;
  InkMatrix upright;
  float     across;           /* The diagonal of the box around the model, in voxels. */
  float     far, front, back; /* The distance at which "near" is 0, and the nears between which the model lies. */
  float     fineness;         /* The buffer's pixels for each of the picture's. */
  int       columns, rows;
  int       count;
  InkCoat   coats[2];
} InkSight;

/* @sight has its eye, and its coats their shells and solidity. This works out the rest. */
void ink_sight_complete (InkSight *sight, InkCloud cloud, const InkJob *job);
void ink_sight_free (InkSight *sight);

InkSpot ink_sight_spot (const InkSight *sight, InkVec3 at, InkVoxel voxel);

static inline const InkSpot *
ink_coat_spot (const InkCoat *coat, const InkQuad *quad, int corner)
{
  return &g_array_index (coat->spots, InkSpot, quad->corners[corner]);
}

static inline const float *
ink_coat_nears (const InkSight *sight, const InkCoat *coat, InkVec at)
{
  const int x = (int) ink_clamp (at.x * sight->fineness, 0, sight->columns - 1),
            y = (int) ink_clamp (at.y * sight->fineness, 0, sight->rows - 1);

  return coat->nears + ((gsize) y * sight->columns + x) * coat->layers;
}

/* The side of the buffer's pixel, in voxels. */
static inline float
ink_sight_pixel (const InkSight *sight)
{
  return 1 / (sight->fineness * (float) sight->eye.focal);
}

/* The share of the light from @near that passes the surfaces before it. */
static inline float
ink_sight_through (const InkSight *sight, InkVec at, float near)
{
  float share = 1;

  for (const InkCoat *coat = sight->coats; coat < sight->coats + sight->count; coat++)
    {
      const float *nears = ink_coat_nears (sight, coat, at);

      for (int k = 0; k < coat->layers && nears[k] > near; k++)
        share *= 1 - coat->solidity;
    }
  return share;
}
