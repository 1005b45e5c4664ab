/* Every reader hands over a model in pieces, from which one mesh is put together. Also included from C++. */
#pragma once

#include "sources/mesh/ink-material.h"

G_BEGIN_DECLS

typedef struct _InkAssembly InkAssembly;
typedef struct _InkGroup    InkGroup;

/* Turns x, y, z and 1 into a point of the model. */
typedef struct
{
  double rows[3][4];
} InkPlacing;

static const InkPlacing ink_placing_as_is = { { { 1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 } } };

static inline InkPlacing
ink_placing_join (const InkPlacing *outer, const InkPlacing *inner)
{
  InkPlacing both = {
    { { 0, 0, 0, outer->rows[0][3] }, { 0, 0, 0, outer->rows[1][3] }, { 0, 0, 0, outer->rows[2][3] } }
  };

  for (int row = 0; row < 3; row++)
    for (int i = 0; i < 12; i++)
      both.rows[row][i % 4] += outer->rows[row][i / 4] * inner->rows[i / 4][i % 4];
  return both;
}

/* Triangles of one material. Any of normals, UVs and colors may be NULL. */
typedef struct
{
  guint          n_vertices, n_triangles;
  const float   *positions, *normals;
  const float   *uvs[2], *colors;
  int            uv_stride, color_stride; /* In floats. */
  gboolean       linear_colors;           /* And not sRGB. */
  const guint32 *indices;                 /* Each is below n_vertices. */
  int            material;                /* In the order in which they were added, from 1; or 0 for none. */
  InkPlacing     placing;
} InkSurface;

/* It looks along its negative z, with y up. */
typedef struct
{
  const char *name;
  InkPlacing  placing;
  double      half_height; /* Of its view: at a distance of 1, or at any if it is orthographic. */
  gboolean    orthographic;
} InkFileCamera;

/* The path of a file that the model names, or NULL. One that is missing is reported, unless it is looked for @quietly.
 */
char *ink_assembly_find (InkAssembly *assembly, const char *name, gboolean quietly);

/* The number of the image called @name. Its file is looked for unless its @content is given, which is copied. */
int  ink_assembly_add_image (InkAssembly *assembly, const char *name, gconstpointer content, gsize size);
void ink_assembly_add_material (InkAssembly *assembly, const InkMaterial *material);
void ink_assembly_add_camera (InkAssembly *assembly, const InkFileCamera *camera);

/* Whether so much is within the limits. The second also makes room for it, which must come before any surface. */
gboolean ink_assembly_check (InkAssembly *assembly, guint64 n_vertices, guint64 n_triangles);
gboolean ink_assembly_reserve (InkAssembly *assembly, guint64 n_vertices, guint64 n_triangles);

/* A node of the file's tree that holds others. @outer may be NULL, and is returned for one without a name. */
const InkGroup *ink_assembly_add_group (InkAssembly *assembly, const char *name, const InkGroup *outer);

/* A surface belongs to the last part. */
void ink_assembly_add_part (InkAssembly *assembly, const char *name, const InkGroup *group);
void ink_assembly_add_surface (InkAssembly *assembly, const InkSurface *surface);

/* The file cannot be read, as its library says in @report. */
void ink_assembly_fail (InkAssembly *assembly, const char *report);

G_END_DECLS
