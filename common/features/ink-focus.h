/* How much detail each place deserves: 1 on the subject, less on what falls away, and more where the mask asks for it.
 */
#pragma once

#include "scene/ink-object-list.h"
#include "scene/ink-scene.h"

/* A coarse plane. If there are no @ids, the subject is the large, near and central thing; else it is the @objects in
 * them. At a @simplify of 0 only they and the mask count. */
InkPlane *ink_focus_find (const InkScene *scene, const InkPlane *ids, const InkObjectList *objects, float simplify,
                          float unit, const InkJob *job);

/* @at is in the scene's pixels. */
float ink_focus_at (const InkPlane *focus, float unit, InkVec at);

/* The same without the mask's share, which a pen applies by itself; at most 1. */
float ink_focus_unmasked (const InkPlane *focus, const InkScene *scene, float unit, InkVec at);
