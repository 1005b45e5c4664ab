/* Ambient occlusion for a solid, from how full the space around each point is. */
#pragma once

#include "sources/volume/ink-solid.h"

/* A field at a quarter of the solid's resolution, which has only its size and its values. */
InkField *ink_crowding_new (const InkSolid *solid, const InkJob *job);

/* How much of the sky a point sees, 0..1. @at is in the solid's voxels, and @normal a unit vector outward. */
float ink_crowding_openness (const InkField *crowding, InkVec3 at, InkVec3 normal);
