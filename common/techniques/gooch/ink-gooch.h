/* The shading of Gooch and others, "A Non-Photorealistic Lighting Model for Automatic Technical Illustration" (1998).
 * Colors are mixed as sRGB values. */
#pragma once

#include "features/ink-relief.h"
#include "techniques/ink-technique.h"

/* Each in the order of its choices. */
typedef enum
{
  INK_SHADING_COOL_WARM,
  INK_SHADING_STANDARD,
  INK_SHADING_METAL,
  INK_SHADING_NONE,
  INK_SHADING_LINES,

} InkShadingKind;

typedef enum
{
  INK_SURFACE_AUTO,
  INK_SURFACE_COLOR,
  INK_SURFACE_MATERIAL
} InkSurfaceSource;

typedef enum
{
  INK_RIDGES_INK,
  INK_RIDGES_BOTH,
  INK_RIDGES_WHITE
} InkRidgeLook;

typedef struct
{
  int      kind, surface, ridges;
  gboolean part_colors;
  char    *own_colors;
  InkRgb   cool, warm, highlight, material;
  double   alpha, beta, contrast, gloss, occlusion, light_height;
} InkGoochParams;

/* What the light falls on. */
typedef struct
{
  const InkRelief *relief;
  InkPlane        *colors;   /* Of the scene's size, sRGB in the first three channels; or NULL for the material. */
  const guint8    *finishes; /* An InkObjectKind for each cell; or NULL if all are glossy. */
  InkPlane        *panes;    /* See ink_finishes_panes(). */
  InkPlane        *floor;    /* On the grid: 1 on a floor that is left as paper, and its shadow; or NULL. */
  InkPlane        *parts;    /* See ink_part_colors_find(); or NULL. */
  InkPlane        *bends;    /* See ink_gooch_bends(). */
  const InkPlane  *open;     /* Ambient occlusion on the grid; or NULL. */
} InkSurfaces;

/* On the grid: the packed direction in which the surface bends most, times how much more it does so that way; and how
 * much it bends. */
InkPlane *ink_gooch_bends (const InkRelief *relief, const InkJob *job);

/* The colors of an InkShading. */
InkPlane *ink_gooch_shade (const InkFrame *frame, const InkSurfaces *surfaces, const InkGoochParams *params);
