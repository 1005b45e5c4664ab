/* What a surface is made of. Also included from C++. */
#pragma once

#include <glib.h>

typedef enum
{
  INK_MAP_COLOR,
  INK_MAP_OPACITY,
  INK_MAP_EMISSION,
  INK_MAP_NORMAL,
  INK_MAP_METAL, /* In its blue; and roughness in its green. */
  INK_N_MAPS
} InkMapKind;

typedef enum
{
  INK_WRAP_REPEAT,
  INK_WRAP_CLAMP,
  INK_WRAP_MIRROR,
} InkWrap;

/* An image, and how it lies on a surface. */
typedef struct
{
  int      image;           /* Counted from 1; or 0 for none. */
  int      uv_set;          /* 0 or 1. */
  float    transform[2][3]; /* From u, v and 1, with v up, to shares of the image from its top left. */
  InkWrap  wrap[2];
  gboolean sharp;          /* Its pixels show as squares. */
  gboolean replaces_color; /* A color map does not multiply its material's. */
  gboolean by_gray;        /* An opacity map without alpha holds opacity as gray. */
} InkMap;

typedef struct
{
  const char *name;
  float       color[3], emission[3]; /* Linear. Their maps multiply them. */
  gboolean    is_plain;              /* The file gives no color. */
  float       opacity;
  float       cutoff;        /* The surface has holes where its opacity is below this. */
  float       metal, relief; /* The second scales the normal map. */
  float       roughness;     /* Its map multiplies it. */
  gboolean    transmits, one_sided, unlit;
  InkMap      maps[INK_N_MAPS];
} InkMaterial;

/* A blended surface is glass below this opacity. */
#define INK_GLASS_OPACITY 0.75f

static inline gboolean
ink_material_is_glass (const InkMaterial *material)
{
  return material->transmits || (material->opacity < INK_GLASS_OPACITY && ! (material->cutoff > 0));
}

static inline gboolean
ink_material_has_holes (const InkMaterial *material)
{
  return material->cutoff > 0 && material->maps[INK_MAP_OPACITY].image;
}
