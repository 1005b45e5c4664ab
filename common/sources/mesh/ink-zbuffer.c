#include "sources/mesh/ink-zbuffer.h"

#include "base/ink-memory.h"

/* What is nearer to the camera is cut off; a model measures 2. */
#define NEAR 1e-4
#define BANDS_A_THREAD 6

/* The picture's x and y, and the level. */
typedef InkVec3 Spot;

static Spot
spot_of (const InkEye *eye, InkVec3 point)
{
  const InkVec3 at = ink_eye_project (eye, point);

  return (Spot) { at.x, at.y, eye->orthographic ? -at.z : 1 / at.z };
}

static InkSection
near_plane (const InkZBuffer *buffer)
{
  const InkVec3 back = buffer->eye.to_view.row[2];

  return (InkSection) { back, ink_vec3_dot (back, buffer->eye.place) - NEAR };
}

/* The same for both triangles of an edge, so that no gap opens between them. */
static InkVec3
crossing (const InkSection *plane, InkVec3 a, InkVec3 b)
{
  const InkVec3 kept = ink_section_beyond (plane, a) > 0 ? b : a, lost = ink_section_beyond (plane, a) > 0 ? a : b;

  return ink_vec3_step (kept, ink_vec3_sub (lost, kept),
                        ink_section_beyond (plane, kept) /
                            (ink_section_beyond (plane, kept) - ink_section_beyond (plane, lost)));
}

static gboolean
clip_segment (const InkSection *plane, InkVec3 ends[2])
{
  const gboolean lost[2] = { ink_section_beyond (plane, ends[0]) > 0, ink_section_beyond (plane, ends[1]) > 0 };

  if (lost[0] != lost[1])
    ends[lost[1]] = crossing (plane, ends[0], ends[1]);
  return ! lost[0] || ! lost[1];
}

gboolean
ink_zbuffer_clip (const InkZBuffer *buffer, guint32 triangle, InkVec3 ends[2])
{
  const InkEye    *eye  = &buffer->eye;
  const InkSection near = near_plane (buffer);

  if (! clip_segment (&near, ends) ||
      (ink_zbuffer_cuts (buffer, triangle, ends[0]) && ink_zbuffer_cuts (buffer, triangle, ends[1])))
    return FALSE;
  if (! ink_cut_is_quarter (&buffer->cut) && ! (ink_mesh_state (buffer->mesh, triangle) & INK_PART_UNCUT))
    clip_segment (buffer->cut.planes, ends);
  for (int which = 0; which < 4; which++)
    {
      const double     half   = (which % 2 ? eye->height : eye->width) / 2.0 / eye->focal;
      const InkVec3    normal = ink_vec3_step (ink_vec3_scale (eye->to_view.row[which % 2], which < 2 ? 1 : -1),
                                               eye->to_view.row[2], eye->orthographic ? 0 : half);
      const InkSection plane  = { normal, ink_vec3_dot (normal, eye->place) + (eye->orthographic ? half : 0) };

      if (! clip_segment (&plane, ends))
        return FALSE;
    }
  return TRUE;
}

/* The first pixel whose middle is not below @x, held to @low..@high. */
static inline int
first_pixel (double x, int low, int high)
{
  const double held = x - 0.5 > low ? MIN (x - 0.5, high) : low;

  return (int) held + ((int) held < held);
}

static inline double
x_at (Spot top, Spot bottom, double y)
{
  return top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y);
}

/* Of faces in one plane, the first stays. */
static inline void
fill_span (InkZBuffer *buffer, int y, double left, double right, double level, double slope, guint32 face)
{
  float   *levels = buffer->levels + (gsize) y * buffer->eye.width;
  guint32 *faces  = buffer->faces + (gsize) y * buffer->eye.width;

  for (int x = first_pixel (left, 0, buffer->eye.width), end = first_pixel (right, 0, buffer->eye.width); x < end; x++)
    {
      const float own = level + slope * (x + 0.5);

      if (! faces[x] || own > levels[x] + 3e-6f * fabsf (own))
        {
          levels[x] = own;
          faces[x]  = face;
        }
    }
}

static void
fill_span_with_holes (InkZBuffer *buffer, int y, double left, double right, double level, double slope, guint32 face)
{
  for (int x = first_pixel (left, 0, buffer->eye.width), end = first_pixel (right, 0, buffer->eye.width); x < end; x++)
    {
      const gsize i = (gsize) y * buffer->eye.width + x;

      if ((! buffer->faces[i] || level + slope * (x + 0.5) > buffer->levels[i]) &&
          ! ink_mesh_has_hole (
              buffer->mesh, face - 1,
              ink_zbuffer_hit (buffer, face, ink_eye_ray (&buffer->eye, (InkVec) { x + 0.5f, y + 0.5f })).weights))
        fill_span (buffer, y, x, x + 1, level, slope, face);
    }
}

/* All that is opaque is there by now. */
static void
fill_span_of_glass (InkZBuffer *buffer, int y, double left, double right, double level, double slope, guint32 face)
{
  for (int x = first_pixel (left, 0, buffer->eye.width), end = first_pixel (right, 0, buffer->eye.width); x < end; x++)
    {
      const gsize    i      = (gsize) y * buffer->eye.width + x;
      const float    own    = level + slope * (x + 0.5);
      const gboolean opaque = buffer->faces[i] && ! ink_zbuffer_is_clear (buffer, buffer->faces[i]);

      if (! opaque && (! buffer->faces[i] || own < buffer->levels[i]))
        {
          buffer->levels[i] = own;
          buffer->faces[i]  = face;
        }
      if (own >= buffer->levels[i] && (! buffer->panes[i] || own > buffer->pane_levels[i]))
        {
          buffer->pane_levels[i] = own;
          buffer->panes[i]       = face;
        }
    }
}

static void
fill_triangle (InkZBuffer *buffer, int top, int bottom, Spot a, Spot b, Spot c, guint32 face)
{
  const Spot first = a.y <= b.y ? a : b, second = a.y <= b.y ? b : a;
  const Spot high = c.y < first.y ? c : first, low = c.y < second.y ? second : c,
             middle     = c.y < first.y    ? first
                          : c.y < second.y ? c
                                           : second;
  const InkVec3  plane  = ink_vec3_cross (ink_vec3_sub (b, a), ink_vec3_sub (c, a));
  const double   across = -plane.x / plane.z, down = -plane.y / plane.z;
  const gboolean is_clear  = ink_zbuffer_is_clear (buffer, face),
                 has_holes = ink_material_has_holes (ink_mesh_material (buffer->mesh, face - 1));

  for (int y = first_pixel (high.y, top, bottom), end = first_pixel (low.y, top, bottom); y < end && plane.z != 0; y++)
    {
      const double one   = x_at (high, low, y + 0.5),
                   other = y + 0.5 < middle.y ? x_at (high, middle, y + 0.5) : x_at (middle, low, y + 0.5);
      const double level = a.z + down * (y + 0.5 - a.y) - across * a.x;

      if (is_clear || has_holes)
        (is_clear ? fill_span_of_glass : fill_span_with_holes) (buffer, y, MIN (one, other), MAX (one, other), level,
                                                                across, face);
      else
        fill_span (buffer, y, MIN (one, other), MAX (one, other), level, across, face);
    }
}

/* What is left of a triangle on this side of @count planes. */
static void
fill_within (InkZBuffer *buffer, int top, int bottom, guint32 triangle, const InkSection *planes, int count)
{
  InkVec3 points[4][8];
  int     corners = 3;

  for (int k = 0; k < 3; k++)
    points[0][k] = ink_mesh_corner (buffer->mesh, 3 * triangle + k);
  for (int which = 0; which < count; which++)
    {
      const InkSection *plane = &planes[which];
      int               kept  = 0;

      for (int k = 0; k < corners && kept < 7; k++)
        {
          const InkVec3 from = points[which][k], to = points[which][(k + 1) % corners];

          if (ink_section_beyond (plane, from) <= 0)
            points[which + 1][kept++] = from;
          if ((ink_section_beyond (plane, from) > 0) != (ink_section_beyond (plane, to) > 0))
            points[which + 1][kept++] = crossing (plane, from, to);
        }
      corners = kept;
    }
  for (int k = 2; k < corners; k++)
    fill_triangle (buffer, top, bottom, spot_of (&buffer->eye, points[count][0]),
                   spot_of (&buffer->eye, points[count][k - 1]), spot_of (&buffer->eye, points[count][k]),
                   triangle + 1);
}

static void
fill_clipped (InkZBuffer *buffer, int top, int bottom, guint32 triangle)
{
  const InkSection *planes = buffer->cut.planes, near = near_plane (buffer);
  const gboolean    spared = (ink_mesh_state (buffer->mesh, triangle) & INK_PART_UNCUT) != 0;

  fill_within (buffer, top, bottom, triangle, (InkSection[]) { near, planes[0] }, spared ? 1 : 2);
  if (! spared && ink_cut_is_quarter (&buffer->cut))
    fill_within (buffer, top, bottom, triangle,
                 (InkSection[]) { near, { ink_vec3_scale (planes[0].normal, -1), -planes[0].offset }, planes[1] }, 3);
}

/* For the planes that a vertex lies beyond. */
enum
{
  TOO_NEAR = 1,
  FIRST    = 2,
  SECOND   = 4,
};

typedef struct
{
  float   x, y, level;
  guint32 lost;
} Vertex;

/* Whether a triangle is taken away if all its corners are so @lost, or may be cut if any are. */
static inline gboolean
is_lost (const InkZBuffer *buffer, guint32 triangle, guint32 lost)
{
  return lost & TOO_NEAR || (lost == (FIRST | SECOND) && ! (ink_mesh_state (buffer->mesh, triangle) & INK_PART_UNCUT));
}

typedef struct
{
  guint16 top, bottom;
} Rows;

static Rows
rows_of (const InkZBuffer *buffer, const Vertex *vertices, guint32 triangle)
{
  const guint32 *own = buffer->mesh->vertices + 3 * (gsize) triangle;
  const Vertex   a = vertices[own[0]], b = vertices[own[1]], c = vertices[own[2]];
  const int      width = buffer->eye.width, height = buffer->eye.height;

  if (ink_mesh_is_absent (buffer->mesh, triangle) || is_lost (buffer, triangle, a.lost & b.lost & c.lost) ||
      ink_zbuffer_is_culled (buffer, triangle) ||
      (buffer->glass == INK_GLASS_ABSENT && ink_zbuffer_is_clear (buffer, triangle + 1)))
    return (Rows) { 0 };
  if ((a.lost | b.lost | c.lost) & TOO_NEAR)
    return (Rows) { 0, height };
  if (first_pixel (ink_min (a.x, ink_min (b.x, c.x)), 0, width) ==
      first_pixel (ink_max (a.x, ink_max (b.x, c.x)), 0, width))
    return (Rows) { 0 };
  return (Rows) { first_pixel (ink_min (a.y, ink_min (b.y, c.y)), 0, height),
                  first_pixel (ink_max (a.y, ink_max (b.y, c.y)), 0, height) };
}

static void
fill_band (InkZBuffer *buffer, const Vertex *vertices, const Rows *rows, int top, int bottom, gboolean clear)
{
  for (guint32 i = 0; i < buffer->mesh->n_triangles; i++)
    if (MAX (rows[i].top, top) < MIN (rows[i].bottom, bottom) &&
        (! buffer->panes || ink_zbuffer_is_clear (buffer, i + 1) == clear))
      {
        const guint32 *own = buffer->mesh->vertices + 3 * (gsize) i;
        const Vertex   a = vertices[own[0]], b = vertices[own[1]], c = vertices[own[2]];

        if (is_lost (buffer, i, a.lost | b.lost | c.lost))
          fill_clipped (buffer, top, bottom, i);
        else
          fill_triangle (buffer, top, bottom, (Spot) { a.x, a.y, a.level }, (Spot) { b.x, b.y, b.level },
                         (Spot) { c.x, c.y, c.level }, i + 1);
      }
}

/* Where the rim of a cut crosses a row of pixels. */
typedef struct
{
  int     y;
  guint32 piece, triangle;
  double  x, level, span;
} Crossing;

static int
compare_crossings (gconstpointer a, gconstpointer b)
{
  const Crossing *one = a, *other = b;

  if (one->y != other->y)
    return one->y - other->y;
  if (one->piece != other->piece)
    return one->span != other->span ? (one->span < other->span ? -1 : 1) : one->piece < other->piece ? -1 : 1;
  return (one->x > other->x) - (one->x < other->x);
}

static void
add_crossings (const InkZBuffer *buffer, const InkSection *plane, guint32 triangle, GArray *crossings, double *rims)
{
  const InkSection near = near_plane (buffer);
  InkVec3          ends[2];
  int              count = 0;

  for (int k = 0; k < 3; k++)
    {
      const InkVec3 from = ink_mesh_corner (buffer->mesh, 3 * triangle + k),
                    to   = ink_mesh_corner (buffer->mesh, 3 * triangle + (k + 1) % 3);

      if ((ink_section_beyond (plane, from) > 0) != (ink_section_beyond (plane, to) > 0))
        ends[count++ % 2] = crossing (plane, from, to);
    }
  if (count != 2 || ! clip_segment (&near, ends))
    return;

  const Spot a = spot_of (&buffer->eye, ends[0]), b = spot_of (&buffer->eye, ends[1]), high = a.y < b.y ? a : b,
             low = a.y < b.y ? b : a;

  rims[buffer->mesh->pieces[triangle]] += hypot (a.x - b.x, a.y - b.y);
  for (int y = first_pixel (high.y, 0, buffer->eye.height); y < first_pixel (low.y, 0, buffer->eye.height); y++)
    g_array_append_val (crossings, ((Crossing) { y, buffer->mesh->pieces[triangle], triangle, x_at (high, low, y + 0.5),
                                                 high.z + (low.z - high.z) * (y + 0.5 - high.y) / (low.y - high.y) }));
}

/* The face on one plane of a quarter ends at the other. */
static void
fill_span_of_cap (InkZBuffer *buffer, const Crossing *from, const Crossing *to, int which)
{
  const double  slope = (to->level - from->level) / (to->x - from->x + 1e-30), level = from->level - slope * from->x;
  const guint32 face = (from->triangle + 1) | INK_CAP | (which ? INK_SECOND_CAP : 0);

  for (int x = first_pixel (from->x, 0, buffer->eye.width); x < first_pixel (to->x, 0, buffer->eye.width); x++)
    {
      const InkRay ray = ink_eye_ray (&buffer->eye, (InkVec) { x + 0.5f, from->y + 0.5f });

      if (ink_section_beyond (&buffer->cut.planes[! which],
                              ink_vec3_step (ray.from, ray.way, ink_zbuffer_hit (buffer, face, ray).distance)) > 0)
        fill_span (buffer, from->y, x, x + 1, level, slope, face);
    }
}

/* Fills the cut through each closed piece. Where two overlap, as a bolt and its plate may, the smaller shows. */
static void
fill_caps (InkZBuffer *buffer, const Vertex *vertices, int which)
{
  const InkMesh     *mesh      = buffer->mesh;
  g_autoptr (GArray) crossings = g_array_new (FALSE, FALSE, sizeof (Crossing));
  g_autofree double *rims      = g_new0 (double, mesh->n_pieces + 1);
  g_autofree guint8 *open      = g_new0 (guint8, mesh->n_pieces + 1);

  for (const InkMeshEdge *edge = (InkMeshEdge *) mesh->edges->data;
       edge < (InkMeshEdge *) mesh->edges->data + mesh->edges->len; edge++)
    if (edge->corners[1] == INK_BORDER)
      open[mesh->pieces[edge->corners[0] / 3]] |=
          (vertices[mesh->vertices[ink_corner_next (edge->corners[0], 1)]].lost ^
           vertices[mesh->vertices[ink_corner_next (edge->corners[0], 2)]].lost) &
          FIRST << which;
  for (guint32 i = 0; i < mesh->n_triangles; i++)
    if (! open[mesh->pieces[i]] && ! ink_mesh_is_absent (mesh, i) && ! (ink_mesh_state (mesh, i) & INK_PART_UNCUT))
      add_crossings (buffer, &buffer->cut.planes[which], i, crossings, rims);

  Crossing *list = (Crossing *) crossings->data;

  for (guint i = 0; i < crossings->len; i++)
    list[i].span = rims[list[i].piece];
  g_array_sort (crossings, compare_crossings);
  for (guint i = 0; i + 1 < crossings->len; i++)
    if (list[i].y == list[i + 1].y && list[i].piece == list[i + 1].piece)
      {
        fill_span_of_cap (buffer, &list[i], &list[i + 1], which);
        i++;
      }
}

static gboolean
has_glass (const InkMesh *mesh)
{
  for (guint i = 0; i < mesh->materials->len; i++)
    if (ink_material_is_glass (&g_array_index (mesh->materials, InkMaterial, i)))
      return TRUE;
  return FALSE;
}

static InkZBuffer *
fill (InkZBuffer empty, const InkJob *job)
{
  const InkMesh     *mesh     = empty.mesh;
  const InkEye      *eye      = &empty.eye;
  const InkSection  *planes   = empty.cut.planes;
  const gsize        pixels   = (gsize) eye->width * eye->height;
  const int          bands    = BANDS_A_THREAD * job->threads;
  g_autofree Vertex *vertices = ink_alloc_large (mesh->n_vertices + 1, sizeof (Vertex));
  g_autofree Rows   *rows     = ink_alloc_large (mesh->n_triangles + 1, sizeof (Rows));
  InkZBuffer        *buffer   = g_memdup2 (&empty, sizeof empty);

  buffer->glass       = has_glass (mesh) ? buffer->glass : INK_GLASS_SOLID;
  buffer->faces       = ink_alloc_large (pixels, sizeof (guint32));
  buffer->levels      = ink_alloc_large (pixels, sizeof (float));
  buffer->panes       = buffer->glass == INK_GLASS_CLEAR ? ink_alloc_large (pixels, sizeof (guint32)) : NULL;
  buffer->pane_levels = buffer->panes ? ink_alloc_large (pixels, sizeof (float)) : NULL;

  const InkSection near = near_plane (buffer);

  INK_PARALLEL_FOR (job, i, mesh->n_vertices)
    {
      const InkVec3 point = ink_vec3_at (mesh->positions + 3 * (gsize) i), spot = spot_of (eye, point);

      vertices[i] = (Vertex) { spot.x, spot.y, spot.z,
                               (ink_section_beyond (&near, point) > 0) * TOO_NEAR |
                                   (ink_section_beyond (&planes[0], point) > 0) * FIRST |
                                   (ink_section_beyond (&planes[1], point) > 0) * SECOND };
    }
  for (int which = 0; which < 2; which++)
    if (ink_vec3_dot (planes[which].normal, planes[which].normal) > 0)
      fill_caps (buffer, vertices, which);
  INK_PARALLEL_FOR (job, i, mesh->n_triangles)
    rows[i] = rows_of (buffer, vertices, i);
  INK_PARALLEL_FOR (job, band, bands)
    for (int clear = FALSE; clear <= (buffer->panes != NULL); clear++)
      fill_band (buffer, vertices, rows, band * eye->height / bands, (band + 1) * eye->height / bands, clear);
  return buffer;
}

InkZBuffer *
ink_zbuffer_new (const InkMesh *mesh, const InkEye *eye, const InkCut *cut, InkGlass glass, const InkJob *job)
{
  return fill ((InkZBuffer) { mesh, *eye, *cut, glass, *eye }, job);
}

InkZBuffer *
ink_zbuffer_of_light (const InkZBuffer *view, const InkEye *eye, const InkJob *job)
{
  return fill (
      (InkZBuffer) { view->mesh, *eye, view->cut, view->glass ? INK_GLASS_ABSENT : INK_GLASS_SOLID, view->eye }, job);
}

void
ink_zbuffer_free (InkZBuffer *buffer)
{
  if (! buffer)
    return;
  g_free (buffer->faces);
  g_free (buffer->levels);
  g_free (buffer->panes);
  g_free (buffer->pane_levels);
  g_free (buffer);
}
