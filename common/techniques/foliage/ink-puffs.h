/* Stylized trees, whose crowns are smooth lumps of one color on a slender trunk. */
#pragma once

#include "scene/ink-scene.h"

/* Sets their pixels in @leafy to 1. */
void ink_puffs_find (const InkScene *scene, InkPlane *leafy, float unit, const InkJob *job);
