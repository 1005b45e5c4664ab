/* Which triangle of a mesh is seen in each pixel. */
#pragma once

#include "sources/mesh/ink-mesh.h"

/* Marks the face that a section plane leaves on a solid. The rest of the number is one of the solid's triangles.
 * A face on the cut's second plane has both marks. */
#define INK_CAP 0x80000000u
#define INK_SECOND_CAP 0x40000000u

typedef enum
{
  INK_GLASS_SOLID,
  INK_GLASS_CLEAR, /* A pixel shows what is behind it, or else its farthest face. */
  INK_GLASS_ABSENT,
} InkGlass;

typedef struct
{
  const InkMesh *mesh;
  InkEye         eye;
  InkCut         cut;
  InkGlass       glass;
  InkEye         viewer; /* From which the backs of one-sided faces are not there. */

  guint32 *faces;  /* 1 + the triangle, or 0. */
  float   *levels; /* Greater where it is nearer: 1 / distance, or -distance for an orthographic camera. */

  /* The same for the nearest clear glass before those; or NULL if there is none. */
  guint32 *panes;
  float   *pane_levels;
} InkZBuffer;

/* @mesh must be finished, and outlive the buffer. The eye's size must have passed ink_limits_check(). */
InkZBuffer *ink_zbuffer_new (const InkMesh *mesh, const InkEye *eye, const InkCut *cut, InkGlass glass,
                             const InkJob *job);

/* What a light at @eye meets of all that is there in @view. Clear glass lets it pass. */
InkZBuffer *ink_zbuffer_of_light (const InkZBuffer *view, const InkEye *eye, const InkJob *job);
void        ink_zbuffer_free (InkZBuffer *buffer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkZBuffer, ink_zbuffer_free)

/* Outside the picture, that of the nearest pixel inside. */
static inline guint32
ink_zbuffer_face (const InkZBuffer *buffer, int x, int y)
{
  return buffer
      ->faces[(gsize) CLAMP (y, 0, buffer->eye.height - 1) * buffer->eye.width + CLAMP (x, 0, buffer->eye.width - 1)];
}

/* Along the view axis, for a pixel inside the picture that shows a face. */
static inline float
ink_zbuffer_distance (const InkZBuffer *buffer, int x, int y)
{
  const float level = buffer->levels[(gsize) y * buffer->eye.width + x];

  return buffer->eye.orthographic ? -level : 1 / level;
}

static inline guint32
ink_face_triangle (guint32 face)
{
  return (face & ~(INK_CAP | INK_SECOND_CAP)) - 1;
}

/* Whether the cut takes this point of a triangle away. */
static inline gboolean
ink_zbuffer_cuts (const InkZBuffer *buffer, guint32 triangle, InkVec3 point)
{
  return ink_cut_takes (&buffer->cut, point) && ! (ink_mesh_state (buffer->mesh, triangle) & INK_PART_UNCUT);
}

static inline gboolean
ink_zbuffer_is_culled (const InkZBuffer *buffer, guint32 triangle)
{
  const InkEye *viewer = &buffer->viewer;

  return buffer->mesh->faces[triangle].one_sided &&
         ink_vec3_dot (ink_mesh_face_normal (buffer->mesh, triangle),
                       viewer->orthographic
                           ? viewer->to_view.row[2]
                           : ink_vec3_sub (viewer->place, ink_mesh_corner (buffer->mesh, 3 * triangle))) < 0;
}

/* Whether @face, which may be 0, is glass that hides nothing. */
static inline gboolean
ink_zbuffer_is_clear (const InkZBuffer *buffer, guint32 face)
{
  return buffer->glass && face && ! (face & INK_CAP) &&
         ink_material_is_glass (ink_mesh_material (buffer->mesh, face - 1));
}

/* Cuts an edge of @triangle down to what lies before the camera, near the picture and not beyond a cut of one plane.
 * FALSE for nothing. */
gboolean ink_zbuffer_clip (const InkZBuffer *buffer, guint32 triangle, InkVec3 ends[2]);

/* Where a ray meets the plane of a face. */
typedef struct
{
  double  distance;
  InkVec3 weights; /* Of the triangle's corners; one is negative outside it. */
  InkVec3 normal;  /* The face's own, of any length, on either side. */
} InkHit;

static inline InkHit
ink_zbuffer_hit (const InkZBuffer *buffer, guint32 face, InkRay ray)
{
  const InkSection *plane = &buffer->cut.planes[(face & INK_SECOND_CAP) != 0];

  if (face & INK_CAP)
    return (InkHit) { -ink_section_beyond (plane, ray.from) / (ink_vec3_dot (plane->normal, ray.way) + 1e-300),
                      { 1, 0, 0 },
                      plane->normal };

  const guint32 corner = 3 * (face - 1);
  const InkVec3 first = ink_mesh_corner (buffer->mesh, corner), arm = ink_vec3_sub (ray.from, first);
  const InkVec3 one    = ink_vec3_sub (ink_mesh_corner (buffer->mesh, corner + 1), first),
                other  = ink_vec3_sub (ink_mesh_corner (buffer->mesh, corner + 2), first);
  const InkVec3 normal = ink_vec3_cross (one, other), twist = ink_vec3_cross (arm, ray.way);
  const double  share = -1 / (ink_vec3_dot (normal, ray.way) + 1e-300), u = ink_vec3_dot (other, twist) * share,
               v = -ink_vec3_dot (one, twist) * share;

  return (InkHit) { ink_vec3_dot (arm, normal) * share, { 1 - u - v, u, v }, normal };
}

static inline gboolean
ink_hit_is_inside (const InkHit *hit)
{
  return hit->weights.x >= 0 && hit->weights.y >= 0 && hit->weights.z >= 0;
}
