/* What can be told of each part of a mesh from its shape alone. */
#pragma once

#include "sources/mesh/ink-mesh.h"

typedef struct
{
  guint     triangles;    /* If this is 0, so is the rest. */
  double    area, spread; /* The second is the mean square of its distance from its middle. */
  InkBox    box;
  InkMatrix frame;   /* Its last row is the axis of a round part, or the normal of a flat one. */
  InkBox    own_box; /* In that frame. */
  gboolean  has_axis;
  gboolean  is_profile; /* That axis is only the one that it is extruded along. */

  gboolean is_fastener; /* A bolt, a pin or a shaft: long, round and solid. */
  int      head;        /* 1 or -1 for a fastener that is thicker toward that end of its axis; else 0. */
  guint    likeness;    /* The same for parts of one shape and size, however they lie, and whose names agree. */
} InkPartShape;

/* One for each part. They are measured once, and kept with the mesh. Any thread may ask. */
const InkPartShape *ink_part_shapes_of (const InkMesh *mesh);

/* Bounds on the products of a unit vector with the points of a box, or of a part. */
typedef struct
{
  double low, high;
} InkSpan;

InkSpan ink_box_span (const InkBox *box, InkVec3 way);
InkSpan ink_part_span (const InkPartShape *shape, InkVec3 way);
