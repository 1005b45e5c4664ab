/* A welded triangle mesh. Only one-sided faces rely on their winding. A corner is 3 * triangle + 0, 1 or 2. */
#pragma once

#include "base/ink-job.h"
#include "scene/ink-object-table.h"
#include "scene/ink-orbit.h"
#include "sources/mesh/ink-assembly.h"
#include "sources/mesh/ink-texture.h"

#define INK_MAX_TRIANGLES 40000000

/* A mesh of more parts is taken for a heap, and not for an assembly. */
#define INK_MOST_PARTS 20000

/* In place of an edge's second corner. */
#define INK_BORDER G_MAXUINT32
#define INK_BRANCHED (G_MAXUINT32 - 1)

typedef struct
{
  guint32 part; /* From 0. In a finished mesh, 1 less than the face's ID. */
  guint32 material : 31;
  guint32 one_sided : 1; /* It is seen only from where it looks counterclockwise. */
} InkFace;

typedef struct
{
  guint32 corners[2]; /* Those that lie opposite to it. */
  guint8  angle;      /* Of the crease, in degrees. */
} InkMeshEdge;

/* An assembly in the file's tree. */
struct _InkGroup
{
  char           *name;
  const InkGroup *outer; /* Or NULL. */
};

typedef enum
{
  INK_PART_HIDDEN = 1,
  INK_PART_GHOST  = 2,
  INK_PART_UNCUT  = 4,
} InkPartState;

typedef struct
{
  guint   n_vertices, n_triangles, n_parts, n_pieces;
  float  *positions; /* Less @origin and divided by @size, so within -1..1. */
  InkVec3 origin;
  double  size;
  int     up; /* By the file format's convention: INK_UP_Y or INK_UP_Z. */

  /* Points like @positions that the view is to frame in their place; or none. */
  float *bounds;
  guint  n_bounds;

  /* For each corner. */
  guint32 *vertices;
  gint16 (*normals)[3]; /* On the side from which the triangle looks counterclockwise. Zero until worked out. */
  InkVec *uvs[2];       /* Either may be NULL. */
  guint8 (*colors)[3];  /* sRGB, which multiplies the material's; or NULL. */

  /* For each triangle. */
  InkFace *faces;
  guint32 *pieces; /* What hangs together, counted from 0. */

  GArray    *materials;                /* InkMaterial */
  GPtrArray *textures;                 /* InkTexture, or NULL, for each of their images. */
  GArray    *cameras;                  /* InkFileCamera, in the file's units. */
  GPtrArray *part_names, *part_groups; /* The second may hold NULL. */
  GPtrArray *groups;

  GArray  *objects;       /* The object table. */
  GArray  *edges;         /* InkMeshEdge */
  gboolean exact_normals; /* Its surfaces have an edge wherever these differ, however little. */

  /* For each ID less 1: the part, counted from 0, and the material that it stands for. That of the ground has none. */
  InkFace *id_faces;
  guint    n_ids;

  /* In an arrangement: an InkPartState for each ID less 1, or NULL; and whether ghosts are taken for solid. */
  guint8  *states;
  gboolean shows_ghosts;

  gpointer shapes; /* See ink_part_shapes_of(). Whoever moves the positions clears it. */

  /* What it can be posed from, if it moves. */
  gpointer       animation;
  GDestroyNotify free_animation;
  double         duration; /* In seconds. */
} InkMesh;

/* Whether a mesh called @name of this size is within the limit, and there is memory to make and finish it. */
gboolean ink_mesh_check_size (const char *name, guint64 n_vertices, guint64 n_triangles, GError **error);

/* With room for these, and one plain material. Fill in positions, vertices and faces, then call ink_mesh_finish(). */
InkMesh *ink_mesh_new (guint n_vertices, guint n_triangles);
void     ink_mesh_free (InkMesh *mesh);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkMesh, ink_mesh_free)

/* For a mesh that has neither vertices nor triangles yet. Their counts stay 0. */
void ink_mesh_make_room (InkMesh *mesh, guint n_vertices, guint n_triangles);
void ink_mesh_share_materials (InkMesh *mesh, const InkMesh *other);

/* For a mesh that is not yet finished. Returns whether there were any. */
gboolean ink_mesh_drop_triangles (InkMesh *mesh, const guint8 *dropped);

static inline InkMatrix
ink_placing_turn (const InkPlacing *placing)
{
  const double (*rows)[4] = placing->rows;

  return (InkMatrix) { { { rows[0][0], rows[0][1], rows[0][2] },
                         { rows[1][0], rows[1][1], rows[1][2] },
                         { rows[2][0], rows[2][1], rows[2][2] } } };
}

static inline InkVec3
ink_placing_origin (const InkPlacing *placing)
{
  return (InkVec3) { placing->rows[0][3], placing->rows[1][3], placing->rows[2][3] };
}

static inline const InkMaterial *
ink_mesh_material (const InkMesh *mesh, guint32 triangle)
{
  return &g_array_index (mesh->materials, InkMaterial, mesh->faces[triangle].material);
}

static inline guint
ink_mesh_part (const InkMesh *mesh, guint32 triangle)
{
  return mesh->id_faces[mesh->faces[triangle].part].part;
}

/* The pieces of a single part share its name and its group. */
static inline const char *
ink_mesh_part_name (const InkMesh *mesh, guint part)
{
  return mesh->part_names->len ? mesh->part_names->pdata[MIN (part, mesh->part_names->len - 1)] : "";
}

static inline const InkGroup *
ink_mesh_part_group (const InkMesh *mesh, guint part)
{
  return mesh->part_groups->len ? mesh->part_groups->pdata[MIN (part, mesh->part_groups->len - 1)] : NULL;
}

static inline guint8
ink_mesh_state (const InkMesh *mesh, guint32 triangle)
{
  return mesh->states ? mesh->states[mesh->faces[triangle].part] : 0;
}

static inline gboolean
ink_mesh_is_absent (const InkMesh *mesh, guint32 triangle)
{
  return (ink_mesh_state (mesh, triangle) & (INK_PART_HIDDEN | (mesh->shows_ghosts ? 0 : INK_PART_GHOST))) != 0;
}

/* The ID of the face that the first or the second @plane of a cut leaves on what has the ID @id. */
static inline guint32
ink_mesh_cut_id (const InkMesh *mesh, guint32 id, int plane)
{
  return mesh->n_ids + 2 * id - 1 + plane;
}

/* For any ID of a view. The background and the ground give the number of parts. */
static inline guint
ink_mesh_part_of_id (const InkMesh *mesh, guint32 id)
{
  const guint32 own = id > mesh->n_ids ? (id - mesh->n_ids + 1) / 2 : id;

  return own > 0 && own <= mesh->n_ids ? mesh->id_faces[own - 1].part : mesh->n_parts;
}

/* The UVs of a triangle's corners that @map uses, or NULL. */
static inline const InkVec *
ink_mesh_uvs (const InkMesh *mesh, guint32 triangle, const InkMap *map)
{
  const InkVec *all = mesh->uvs[map->uv_set] ? mesh->uvs[map->uv_set] : mesh->uvs[0];

  return all ? all + 3 * (gsize) triangle : NULL;
}

/* A map that the triangle's material has, where its corners have these @weights, over a spot of this @width. */
InkTexel ink_mesh_texel (const InkMesh *mesh, guint32 triangle, InkMapKind kind, InkVec3 weights, double width);

/* Whether the triangle's material is cut out there. */
gboolean ink_mesh_has_hole (const InkMesh *mesh, guint32 triangle, InkVec3 weights);

static inline InkCloud
ink_mesh_cloud (const InkMesh *mesh)
{
  return (InkCloud) { mesh->positions, mesh->n_vertices };
}

/* What the view frames, cuts and stands on the ground. */
static inline InkCloud
ink_mesh_bounds (const InkMesh *mesh)
{
  return mesh->bounds ? (InkCloud) { mesh->bounds, mesh->n_bounds } : ink_mesh_cloud (mesh);
}

/* The corner @steps further around its triangle. */
static inline guint32
ink_corner_next (guint32 corner, int steps)
{
  return corner - corner % 3 + (corner % 3 + steps) % 3;
}

static inline InkVec3
ink_mesh_corner (const InkMesh *mesh, guint32 corner)
{
  return ink_vec3_at (mesh->positions + 3 * (gsize) mesh->vertices[corner]);
}

/* Twice as long as the triangle's area. */
static inline InkVec3
ink_mesh_face_normal (const InkMesh *mesh, guint32 triangle)
{
  const InkVec3 first = ink_mesh_corner (mesh, 3 * triangle);

  return ink_vec3_cross (ink_vec3_sub (ink_mesh_corner (mesh, 3 * triangle + 1), first),
                         ink_vec3_sub (ink_mesh_corner (mesh, 3 * triangle + 2), first));
}

static inline void
ink_mesh_set_normal (InkMesh *mesh, guint32 corner, InkVec3 normal)
{
  normal                   = ink_vec3_scale (ink_vec3_unit (normal), G_MAXINT16);
  mesh->normals[corner][0] = (gint16) normal.x;
  mesh->normals[corner][1] = (gint16) normal.y;
  mesh->normals[corner][2] = (gint16) normal.z;
}

static inline InkVec3
ink_mesh_normal (const InkMesh *mesh, guint32 corner)
{
  return (InkVec3) { mesh->normals[corner][0], mesh->normals[corner][1], mesh->normals[corner][2] };
}
