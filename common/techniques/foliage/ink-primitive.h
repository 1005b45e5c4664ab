/* The abstract shape that stands for a few leaves. */
#pragma once

#include "techniques/foliage/ink-foliage-params.h"

#define INK_PRIMITIVE_POINTS 31

typedef struct
{
  InkVec           at;
  float            height; /* See ink_crowns_height(). */
  float            radius;
  float            reach; /* Its distance over that of the nearest leaves. */
  guint32          id;
  InkVec           lean; /* The normal's x and y on the page. */
  InkVec           way;  /* A unit vector, along which it points. */
  int              crown, clump;
  float            span;  /* Its crown's diameter. */
  float            shade; /* 0..1 */
  InkRgb           color;
  float            nearness;
  float            fade; /* In a shot, how far it has grown. */
  const InkAnchor *old;  /* Until it is fitted: what it was in the last frame, or NULL. */
  InkPrimitiveKind kind;
  gboolean         backing; /* It only closes chinks, from behind. */
} InkPrimitive;

typedef struct
{
  InkVec outline[INK_PRIMITIVE_POINTS]; /* Clockwise on the page. */
  InkVec rib[3];                        /* A leaf's. */
} InkShape;

InkShape ink_primitive_shape (const InkPrimitive *primitive, const InkFoliageParams *params);

/* For sorting. */
int ink_primitive_compare_ids (gconstpointer a, gconstpointer b);

/* Its radius and its distance from others, for a size of 1. */
float ink_primitive_radius (InkPrimitiveKind kind);
float ink_primitive_spacing (InkPrimitiveKind kind);

/* The method's r times the projected size: the size on the page of what is @reach times as far away as the nearest. */
static inline float
ink_primitive_scale (float reach, float abstraction)
{
  return abstraction + ink_max (1 - abstraction, 0) / reach;
}
