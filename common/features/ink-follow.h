/* Finds a point of a surface again in the next frame. */
#pragma once

#include "scene/ink-scene.h"

/* Notes what lies under the anchor. */
void ink_follow_note (const InkScene *scene, InkAnchor *anchor);

/* Moves it to where that is now: by the motion vectors, or else by its object and its UVs or position. FALSE if it is
 * out of sight. */
gboolean ink_follow (const InkScene *scene, InkAnchor *anchor);

/* The same for leaves, which all have the same UVs and keep hiding each other: by motion vectors alone. */
gboolean ink_follow_loosely (const InkScene *scene, InkAnchor *anchor, float *nearness);
