#include "techniques/gooch/ink-line-shading.h"

#include "features/ink-shapes.h"

/* In units. */
#define WIDTH 0.95f
#define BLUR 1.6f
#define SMOOTHING 5
#define SHORTEST 22

/* In units too: a line is drawn where the next one would be this near at the least, and at the most. */
#define CLOSEST 3.6f
#define FARTHEST 120

/* Degrees from the light, and how far the next line is from each. Where lines would be too close, every other one is
 * left. */
static const struct
{
  float angle, step;
} levels[] = { { 44, 16 }, { 60, 26 }, { 73, 11 }, { 84, 24 }, { 93, 8 }, { 101, 17 }, { 108, 7 }, { 115, 14 } };

typedef struct
{
  const InkFrame *frame;
  const InkPlane *angles; /* Of the scene's size. The second channel is above 0 near an edge. */
  float           step;
} Work;

static InkPlane *
find_angles (const InkFrame *frame, const InkRelief *relief, InkVec3 light)
{
  const InkScene *scene  = frame->scene;
  InkPlane       *angles = ink_plane_new (scene->width, scene->height, 2);
  const float     cells  = (float) relief->normals->width / scene->width;

  INK_PARALLEL_FOR (frame->job, y, scene->height)
    for (int x = 0; x < scene->width; x++)
      {
        const InkVec  at     = ink_vec_scale ((InkVec) { x + 0.5f, y + 0.5f }, cells);
        const InkVec3 normal = { ink_plane_sample (relief->normals, at, 0), ink_plane_sample (relief->normals, at, 1),
                                 ink_plane_sample (relief->normals, at, 2) };
        const InkVec3 own    = ink_vec3_at (ink_plane_at (scene->normals, x, y));

        ink_plane_at (angles, x, y)[0] =
            acosf (ink_clamp (ink_vec3_dot (ink_vec3_unit (normal), light), -1, 1)) / INK_DEGREE;
        ink_plane_at (angles, x, y)[1] =
            ink_vec3_dot (own, ink_vec3_at (ink_plane_clamped (scene->normals, x + 1, y))) < 0.93 ||
            ink_vec3_dot (own, ink_vec3_at (ink_plane_clamped (scene->normals, x, y + 1))) < 0.93;
      }
  ink_plane_blur (angles, BLUR * frame->unit, frame->job);
  return angles;
}

static gboolean
is_spaced (gconstpointer data, InkVec at)
{
  const Work *work = data;
  float       slopes[2];

  for (int axis = 0; axis < 2; axis++)
    slopes[axis] = ink_plane_sample (work->angles, ink_vec_step (at, (InkVec) { ! axis, axis }, 0.5f), 0) -
                   ink_plane_sample (work->angles, ink_vec_step (at, (InkVec) { ! axis, axis }, -0.5f), 0);

  const float spacing = work->step / (hypotf (slopes[0], slopes[1]) + 1e-9f) / work->frame->unit;

  return spacing > CLOSEST && spacing < FARTHEST && ink_plane_sample (work->angles, at, 1) < 0.04f &&
         ink_scene_mask (work->frame->scene, at) > 0.5f &&
         ink_rect_holds ((InkRect) { 1, 1, work->angles->width - 2, work->angles->height - 2 }, (int) at.x, (int) at.y);
}

static void
add_level (InkMarks *marks, const Work *work, float angle)
{
  const InkFrame    *frame  = work->frame;
  g_autofree guint8 *darker = g_new0 (guint8, ink_plane_pixels (work->angles));

  for (gsize i = 0; i < ink_plane_pixels (work->angles); i++)
    darker[i] = work->angles->data[2 * i] > angle;

  g_autoptr (InkMarks) borders = ink_shapes_trace (&(InkLabels) { work->angles->width, work->angles->height, darker },
                                                   2 + (int) (SMOOTHING * frame->unit), frame->job);
  g_autoptr (InkMarks) lines   = ink_marks_cut (borders, is_spaced, work, 1);

  for (guint i = 0; i < lines->strokes->len; i++)
    {
      const InkStroke *line = ink_marks_stroke (lines, i);

      if (ink_points_length (ink_marks_points (lines, line), line->count) > SHORTEST * frame->unit)
        ink_marks_add (marks, *line, ink_marks_points (lines, line), line->count);
    }
}

static gpointer
place (const InkFrame *frame, G_GNUC_UNUSED gconstpointer analysis)
{
  const InkGoochParams *params = frame->params;
  const InkRelief      *relief = ink_features_relief (frame->features, frame->job);
  g_autoptr (InkPlane)  angles =
      find_angles (frame, relief, ink_light_direction (frame->common->light_angle, params->light_height));
  InkMarks *marks = ink_marks_new ();

  for (gsize k = 0; k < G_N_ELEMENTS (levels); k++)
    add_level (marks, &(Work) { frame, angles, levels[k].step }, levels[k].angle);
  return marks;
}

static void
ink (const InkFrame *frame, gconstpointer placement, InkDrawing *drawing)
{
  InkMarks *lines = ink_marks_copy (placement);

  for (InkPoint *point = (InkPoint *) lines->points->data;
       point < (InkPoint *) lines->points->data + lines->points->len; point++)
    *point = (InkPoint) { point->at, ink_max (WIDTH * frame->unit, frame->common->bilevel / frame->scene->zoom), 1 };
  ink_frame_add_inked (frame, drawing, N_ ("Shading lines"), lines);
}

const InkTechnique ink_technique_line_shading = { .place          = place,
                                                  .free_placement = (GDestroyNotify) ink_marks_unref,
                                                  .ink            = ink };
