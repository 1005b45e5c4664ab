#include "sources/passes/ink-restore.h"

#include "scene/ink-leaves.h"
#include "sources/passes/ink-normals.h"

/* Four distances that differ by less than this share are of one surface, and may be interpolated. */
#define ONE_SURFACE 0.03f

/* Narrows the part of a step, from 0 to 1, that lies within 0 and @size along one axis. */
static void
clip_step (float from, float way, float size, float part[2])
{
  if (way == 0)
    part[1] = from < 0 || from > size ? -1 : part[1];
  else
    {
      part[0] = ink_max (part[0], ((way > 0 ? 0 : size) - from) / way);
      part[1] = ink_min (part[1], ((way > 0 ? size : 0) - from) / way);
    }
}

static GArray *
moved_edges (const GArray *exact, const InkTransform *transform, InkVec size)
{
  const gboolean mirrored = transform->swaps ^ transform->mirrors[0] ^ transform->mirrors[1];
  GArray        *moved    = ink_exact_new ();
  gboolean       joined   = FALSE;

  for (guint i = 1; i < exact->len; i++)
    {
      InkExactPoint point   = g_array_index (exact, InkExactPoint, i);
      const InkVec  from    = ink_transform_place (transform, g_array_index (exact, InkExactPoint, i - 1).at);
      const InkVec  way     = ink_vec_sub (ink_transform_place (transform, point.at), from);
      float         part[2] = { 0, point.flags & INK_EXACT_STARTS ? -1 : 1 };

      clip_step (from.x, way.x, size.x, part);
      clip_step (from.y, way.y, size.y, part);
      if (part[0] < part[1] && (! joined || part[0] > 0))
        g_array_append_val (moved, ((InkExactPoint) { ink_vec_step (from, way, part[0]), INK_EXACT_STARTS }));
      joined   = part[0] < part[1] && part[1] == 1;
      point.at = ink_vec_step (from, way, part[1]);
      if (mirrored && ! (point.flags & INK_EXACT_RIGHT) != ! (point.flags & INK_EXACT_LEFT))
        point.flags ^= INK_EXACT_RIGHT | INK_EXACT_LEFT;
      if (part[0] < part[1])
        g_array_append_val (moved, point);
    }
  return moved;
}

static GArray *
moved_leaves (const GArray *leaves, const InkTransform *transform, InkVec size)
{
  GArray *moved = g_array_new (FALSE, FALSE, sizeof (InkLeaf));

  for (guint i = 0; i < leaves->len; i++)
    {
      InkLeaf leaf = g_array_index (leaves, InkLeaf, i);

      leaf.at   = ink_transform_place (transform, leaf.at);
      leaf.lean = ink_transform_way (transform, leaf.lean);
      if (leaf.at.x >= 0 && leaf.at.y >= 0 && leaf.at.x <= size.x && leaf.at.y <= size.y)
        g_array_append_val (moved, leaf);
    }
  return moved;
}

static GArray *
moved_notes (const GArray *notes, const InkTransform *transform)
{
  GArray *moved = g_array_copy ((GArray *) notes);

  for (InkNote *note = (InkNote *) moved->data; note < (InkNote *) moved->data + moved->len; note++)
    {
      note->from = ink_transform_place (transform, note->from);
      note->to   = ink_transform_place (transform, note->to);
    }
  return moved;
}

static void
move_lines (InkSource *source, const InkTransform *to_scene, float zoom)
{
  const InkVec       size   = { roundf (source->width / zoom), roundf (source->height / zoom) };
  g_autoptr (GArray) exact  = source->exact;
  g_autoptr (GArray) leaves = source->leaves;
  g_autoptr (GArray) notes  = source->notes;

  source->notes = notes ? moved_notes (notes, to_scene) : NULL;

  source->exact  = exact ? moved_edges (exact, to_scene, size) : NULL;
  source->leaves = leaves ? moved_leaves (leaves, to_scene, size) : NULL;
}

void
ink_source_place_lines (InkSource *source)
{
  const InkPass *depth    = &source->passes[INK_ROLE_DEPTH];
  const float    zoom     = ink_source_zoom (source, depth);
  InkTransform   to_scene = ink_transform_none (depth->plane);

  if (depth->place.x == 0 && depth->place.y == 0 && depth->plane->width == source->width &&
      depth->plane->height == source->height)
    return;
  to_scene.stretch.x = to_scene.stretch.y = depth->place.width / zoom / depth->plane->width;
  to_scene.shift                          = (InkVec) { roundf (depth->place.x / zoom), roundf (depth->place.y / zoom) };
  move_lines (source, &to_scene, zoom);
}

static gboolean
is_one_surface (const InkCell *cell)
{
  for (int k = 1; k < 4; k++)
    if (! (fabsf (*cell->corner[k] - *cell->corner[0]) <= ONE_SURFACE * fabsf (*cell->corner[0])))
      return FALSE;
  return TRUE;
}

/* @plane in the @size that @transform takes it to. */
static InkPlane *
resample (const InkPlane *plane, InkRole role, const InkTransform *transform, InkRect size, const InkJob *job)
{
  const gboolean whole_pixels = transform->stretch.x == 1 && transform->stretch.y == 1;
  InkPlane      *result       = ink_plane_new (size.width, size.height, plane->channels);

  INK_PARALLEL_FOR (job, y, size.height)
    for (int x = 0; x < size.width; x++)
      {
        const InkVec   at   = ink_transform_undo (transform, (InkVec) { x + 0.5f, y + 0.5f });
        const InkCell  cell = ink_plane_cell (plane, at);
        const gboolean picked =
            whole_pixels || ink_role_is_ids (role) || (role == INK_ROLE_DEPTH && ! is_one_surface (&cell));

        for (int c = 0; c < plane->channels; c++)
          ink_plane_at (result, x, y)[c] = picked ? ink_plane_under (plane, at)[c] : ink_cell_value (&cell, c);
      }
  return result;
}

/* Normals in the world's space need nothing: the camera that is fitted to them may be a mirrored one. */
static void
turn_normals (InkPass *pass, const InkTransform *transform, const InkJob *job)
{
  if (! pass->plane || pass->plane->channels < 3 || pass->tag.encoding <= INK_NORMAL_WORLD ||
      ! ink_transform_turns (transform))
    return;

  g_autoptr (InkPlane) before = pass->plane;
  const float          down   = pass->tag.encoding == INK_NORMAL_CAMERA ? -1 : 1;

  pass->plane = ink_normals_decode (before, job);
  INK_PARALLEL_FOR (job, y, before->height)
    for (int x = 0; x < before->width; x++)
      {
        float       *normal = ink_plane_at (pass->plane, x, y);
        const InkVec way    = ink_transform_way (transform, (InkVec) { normal[0], down * normal[1] });

        normal[0] = way.x;
        normal[1] = down * way.y;
      }
}

/* The part of the picture that the depth covers, and its size in the original's pixels. */
typedef struct
{
  InkRect place, size;
  float   zoom;
} Window;

/* Goes on from the pixels of @pass to those of @window. */
static InkTransform
into_window (InkTransform transform, const InkPass *pass, const Window *window)
{
  const InkVec factor = { pass->place.width / window->zoom / pass->plane->width,
                          pass->place.height / window->zoom / pass->plane->height };

  transform.stretch = (InkVec) { transform.stretch.x * factor.x, transform.stretch.y * factor.y };
  transform.shift   = (InkVec) { transform.shift.x * factor.x + (pass->place.x - window->place.x) / window->zoom,
                                 transform.shift.y * factor.y + (pass->place.y - window->place.y) / window->zoom };
  return transform;
}

/* Where the proportions have been kept, the original's pixels are taken as they are. */
static InkTransform
snapped (InkTransform transform, const Window *window)
{
  const InkVec middle = { window->size.width / 2.0f, window->size.height / 2.0f };

  if (fabsf (transform.stretch.x - 1) * middle.x + fabsf (transform.stretch.y - 1) * middle.y > 1 + 1 / window->zoom)
    return transform;
  transform.shift   = (InkVec) { roundf (middle.x - (middle.x - transform.shift.x) / transform.stretch.x),
                                 roundf (middle.y - (middle.y - transform.shift.y) / transform.stretch.y) };
  transform.stretch = (InkVec) { 1, 1 };
  return transform;
}

static Window
find_window (const InkSource *source, const InkTransform *transform)
{
  const InkPass *depth  = &source->passes[INK_ROLE_DEPTH];
  Window         window = { ink_rect_intersect (depth->place, (InkRect) { 0, 0, source->width, source->height }) };
  const float    zoom = sqrtf (transform->stretch.x * transform->stretch.y) * depth->place.width / depth->plane->width;

  window.size.width  = MAX (1, lroundf (window.place.width / zoom));
  window.zoom        = (float) window.place.width / window.size.width;
  window.size.height = MAX (1, lroundf (window.place.height / window.zoom));
  return window;
}

static gboolean
covers (InkRect outer, InkRect inner)
{
  const InkRect shared = ink_rect_intersect (outer, inner);

  return shared.width == inner.width && shared.height == inner.height;
}

/* A pass that has been rotated freely has grown, and only a fit can tell how its normals are turned. */
static void
give_up (InkSource *source, gboolean resized)
{
  g_clear_pointer (&source->exact, g_array_unref);
  g_clear_pointer (&source->leaves, g_array_unref);
  g_clear_pointer (&source->notes, g_array_unref);

  for (int role = 0; role < INK_N_ROLES; role++)
    source->passes[role].tag.resampled = resized;
  if (resized)
    source->passes[INK_ROLE_NORMAL].tag.encoding = INK_NORMAL_AUTO;
}

void
ink_source_restore (InkSource *source, InkPlane *const originals[INK_N_ROLES], const InkJob *job)
{
  const InkPass   depth   = source->passes[INK_ROLE_DEPTH];
  const InkPlane *first   = originals[INK_ROLE_DEPTH];
  const gboolean  resized = first->width != depth.plane->width || first->height != depth.plane->height;
  InkTransform    found;

  /* What has neither moved nor changed its size has been retouched, however slightly. */
  const gboolean moved = ink_transform_find (first, depth.plane, &found, job) &&
                         (resized || ink_transform_turns (&found) || found.stretch.x > 1.01f);
  const Window window = moved ? find_window (source, &found) : (Window) { 0 };

  if (window.place.width < 1 || window.place.height < 1)
    {
      give_up (source, resized);
      return;
    }

  InkTransform to_window = snapped (into_window (found, &depth, &window), &window);

  for (int role = 0; role < INK_N_ROLES; role++)
    {
      InkPass       *pass     = &source->passes[role];
      const gboolean restored = pass->plane && originals[role] &&
                                memcmp (&pass->place, &depth.place, sizeof depth.place) == 0 &&
                                ink_transform_explains (&found, originals[role], pass->plane);

      if (! pass->plane || ! covers (pass->place, window.place))
        continue;

      const InkTransform   own = restored ? to_window : into_window (ink_transform_none (pass->plane), pass, &window);
      g_autoptr (InkPlane) before = pass->plane;

      pass->plane         = resample (restored ? originals[role] : before, role, &own, window.size, job);
      pass->place         = window.place;
      pass->tag.resampled = ! restored && window.zoom != 1;
    }
  turn_normals (&source->passes[INK_ROLE_NORMAL], &found, job);
  source->zoom = window.zoom;
  source->passes[INK_ROLE_DEPTH].tag.lens.focal_length *=
      window.zoom * ink_max (found.size.x, found.size.y) / MAX (source->width, source->height);
  to_window.shift = ink_vec_step (
      to_window.shift, (InkVec) { roundf (window.place.x / window.zoom), roundf (window.place.y / window.zoom) }, 1);
  move_lines (source, &to_window, window.zoom);
}

InkSource *
ink_source_coarsen (const InkSource *source, int lines, const InkJob *job)
{
  const InkPass *depth = &source->passes[INK_ROLE_DEPTH];
  const float    zoom  = depth->plane ? ink_source_zoom (source, depth) : 1;
  /* A whole number, or the picked pixels would make ripples on even slopes. */
  const int step = (int) lroundf (MIN (source->width, source->height) / zoom / lines);

  if (step < 2)
    return NULL;

  InkSource *coarse = g_atomic_rc_box_dup (sizeof *source, (InkSource *) source);

  coarse->zoom      = zoom * step;
  coarse->selection = ink_plane_ref (source->selection);
  for (GArray **const *list = (GArray * *const[]){ &coarse->exact, &coarse->leaves, &coarse->notes, &coarse->objects,
                                                   &coarse->materials, NULL };
       *list; list++)
    if (**list)
      g_array_ref (**list);
  for (InkPass *pass = coarse->passes; pass < coarse->passes + INK_N_ROLES; pass++)
    if (pass->plane)
      {
        const int width  = MAX (1, lroundf (pass->place.width / coarse->zoom)),
                  height = MAX (1, lroundf (pass->place.height / coarse->zoom));

        const float stretch = pass->place.width / coarse->zoom / pass->plane->width;

        /* Like IDs, all are picked and not mixed. */
        pass->plane = resample (pass->plane, INK_ROLE_ID, &(InkTransform) { .stretch = { stretch, stretch } },
                                (InkRect) { 0, 0, width, height }, job);
        pass->name  = g_strdup (pass->name);
      }
  move_lines (coarse, &(InkTransform) { .stretch = { 1.0f / step, 1.0f / step } }, coarse->zoom);
  return coarse;
}
