/* Pen-drawn leaves, in place of the crowns of plants. */
#pragma once

#include "techniques/foliage/ink-canopy.h"
#include "techniques/foliage/ink-sun.h"

/* Its placement, which the techniques under it find as their frame's front. */
typedef struct
{
  InkCanopy      *canopy;
  InkSun         *sun;  /* NULL if shade comes from the render. */
  const InkPlane *wood; /* See ink_wood_find(). */
} InkPlants;

/* Takes InkFoliageParams. */
extern const InkTechnique ink_technique_leaves;
