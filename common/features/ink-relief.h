/* The shape of the scene's surfaces on a grid, for the styles that shade. */
#pragma once

#include "features/ink-patches.h"

typedef struct
{
  InkGrid    *grid;
  InkPatches *patches;
  InkPlane   *normals; /* In view space and about a unit long, with a spare fourth channel; zero on the background. */
  InkVec3     up;      /* The world's, as far as that can be told. */
  float       spread;  /* 1 / the focal length in pixels; 0 for an orthographic camera. */
  float       unit;
} InkRelief;

/* @edges must outlive it. */
InkRelief *ink_relief_new (const InkScene *scene, const InkCamera *camera, const InkEdges *edges, float unit,
                           const InkJob *job);
void       ink_relief_free (InkRelief *relief);

/* Gives a relief that has only its grid and its unit the normals, which are then the caller's, and the spread. */
void ink_relief_take_normals (InkRelief *relief, const InkScene *scene, const InkCamera *camera, const InkJob *job);

/* Whether a cell is about level. */
static inline gboolean
ink_relief_is_ground (const InkRelief *relief, guint cell)
{
  return ink_vec3_dot (ink_vec3_at (relief->normals->data + 4 * cell), relief->up) > 0.9;
}

/* The way from the surface at a place, or in a cell, to the eye; with a z of 1. */
static inline InkVec3
ink_relief_eye_at (const InkRelief *relief, InkVec at)
{
  return (InkVec3) { (relief->grid->fine->width / 2.0f - at.x) * relief->spread,
                     (at.y - relief->grid->fine->height / 2.0f) * relief->spread, 1 };
}

static inline InkVec3
ink_relief_eye (const InkRelief *relief, int column, int row)
{
  return ink_relief_eye_at (relief, ink_grid_place (relief->grid, column, row));
}

/* How the direction @way in view space looks on the page, from @eye. */
static inline InkVec
ink_relief_project (InkVec3 way, InkVec3 eye)
{
  return (InkVec) { way.x - eye.x * way.z, eye.y * way.z - way.y };
}

/* The reverse: the direction along a surface that looks like @seen. On one that is edge-on, it is held back. */
static inline InkVec3
ink_relief_lift (InkVec seen, InkVec3 normal, InkVec3 eye)
{
  return ink_vec3_step ((InkVec3) { seen.x, -seen.y, 0 }, eye,
                        (seen.y * normal.y - seen.x * normal.x) / ink_max (ink_vec3_dot (normal, eye), 0.15f));
}

/* How fast the surface bends most, in radians for each cell's width; by how much less it bends across that; and the
 * direction of that bend on the page. */
typedef struct
{
  float  most, excess;
  InkVec way;
} InkBend;

InkBend ink_relief_bend (const InkRelief *relief, int column, int row);
