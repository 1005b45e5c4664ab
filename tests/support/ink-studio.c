#include "support/ink-studio.h"

#include "base/ink-srgb.h"
#include "settings/ink-presets.h"

const InkJob test_job = { .threads = 2 };

typedef struct
{
  int    id;
  double depth;
  Point  at, normal;
} Hit;

static double
dot (Point a, Point b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Point
step (Point from, Point way, double t)
{
  return (Point) { from.x + t * way.x, from.y + t * way.y, from.z + t * way.z };
}

Studio
studio_still_life (int width, int height)
{
  return (Studio) { width,
                    height,
                    1.2 * width,
                    9,
                    25,
                    20,
                    FALSE,
                    { { SHAPE_BALL, { -0.2, -1.2, 0 }, { 0.8 }, RED },
                      { SHAPE_BOX, { 0.2, 1, 0.1 }, { 1, 0.7, 0.9 }, BLUE },
                      { SHAPE_BOX, { 0, -3, -1.8 }, { 30, 7, 1 }, SAND } } };
}

Studio
studio_ball (int width, int height)
{
  return (Studio) { width, height, 1.2 * width, 7, 0, 0, FALSE, { { SHAPE_BALL, { 0 }, { 1 }, RED } } };
}

double
studio_ball_radius (const Studio *studio)
{
  return studio->focal / (studio->orthographic ? studio->distance : sqrt (studio->distance * studio->distance - 1));
}

void
studio_axes (const Studio *studio, Point axes[3])
{
  const double yaw = studio->yaw * G_PI / 180, pitch = studio->pitch * G_PI / 180;

  axes[0] = (Point) { cos (yaw), sin (yaw), 0 };
  axes[1] = (Point) { -sin (yaw) * sin (pitch), cos (yaw) * sin (pitch), cos (pitch) };
  axes[2] = (Point) { sin (yaw) * cos (pitch), -cos (yaw) * cos (pitch), sin (pitch) };
}

InkVec
studio_project (const Studio *studio, Point point)
{
  Point axes[3];

  studio_axes (studio, axes);

  const double scale = studio->focal / (studio->distance - (studio->orthographic ? 0 : dot (point, axes[2])));

  return (InkVec) { studio->width / 2.0 + scale * dot (point, axes[0]),
                    studio->height / 2.0 - scale * dot (point, axes[1]) };
}

static double
hit_ball (const Shape *ball, Point from, Point way, Point *normal)
{
  const Point  offset = step (from, ball->center, -1);
  const double a = dot (way, way), b = dot (offset, way),
               square = b * b - a * (dot (offset, offset) - ball->size.x * ball->size.x);
  const double t      = square > 0 ? (-b - sqrt (square)) / a : -1;

  *normal = step ((Point) { 0 }, step (offset, way, t), 1 / ball->size.x);
  return t;
}

static double
hit_box (const Shape *box, Point from, Point way, Point *normal)
{
  static const Point axes[] = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };
  double             enter = -G_MAXDOUBLE, leave = G_MAXDOUBLE;

  for (int i = 0; i < 3; i++)
    {
      const double speed  = dot (way, axes[i]) + 1e-30,
                   middle = (dot (box->center, axes[i]) - dot (from, axes[i])) / speed,
                   half   = dot (box->size, axes[i]) / fabs (speed);

      if (middle - half > enter)
        {
          enter   = middle - half;
          *normal = step ((Point) { 0 }, axes[i], speed > 0 ? -1 : 1);
        }
      leave = MIN (leave, middle + half);
    }
  return enter < leave ? enter : -1;
}

static Hit
trace (const Studio *studio, const Point axes[3], double x, double y)
{
  const Point aside = step (step ((Point) { 0 }, axes[0], (x - studio->width / 2.0) / studio->focal), axes[1],
                            (studio->height / 2.0 - y) / studio->focal);
  const Point eye   = step ((Point) { 0 }, axes[2], studio->distance);
  const Point from  = studio->orthographic ? step (eye, aside, studio->distance) : eye;
  const Point way   = step (studio->orthographic ? (Point) { 0 } : aside, axes[2], -1);
  Hit         hit   = { .depth = 1e10 };

  for (int i = 0; studio->shapes[i].kind; i++)
    {
      Point        normal = { 0 };
      const double t =
          (studio->shapes[i].kind == SHAPE_BALL ? hit_ball : hit_box) (&studio->shapes[i], from, way, &normal);

      if (t > 0 && t < hit.depth)
        hit = (Hit) { i + 1, t, step (from, way, t), normal };
    }
  return hit;
}

static void
shade (const Studio *studio, const Point axes[3], int x, int y, float *pixel)
{
  enum
  {
    SAMPLES = 3
  };
  int hits = 0;

  for (int row = 0; row < SAMPLES; row++)
    for (int column = 0; column < SAMPLES; column++)
      {
        const Hit hit = trace (studio, axes, x + (column + 0.5) / SAMPLES, y + (row + 0.5) / SAMPLES);

        if (hit.id)
          {
            const float light = 0.5 + 0.5 * MAX (0, dot (hit.normal, (Point) { -0.5, -0.5, 0.707 }));

            *(InkRgb *) pixel = ink_rgb_mix (ink_rgb_at (pixel),
                                             ink_rgb_scale (studio->shapes[hit.id - 1].color, light), 1.0f / ++hits);
          }
      }
  pixel[3] = (float) hits / (SAMPLES * SAMPLES);
}

InkPlane *
studio_pass (const Studio *studio, InkRole role)
{
  InkPlane *plane = ink_plane_new (studio->width, studio->height,
                                   role == INK_ROLE_COLOR                          ? 4
                                   : role == INK_ROLE_DEPTH || role == INK_ROLE_ID ? 1
                                                                                   : 3);
  Point     axes[3];

  studio_axes (studio, axes);
  for (int y = 0; y < studio->height; y++)
    for (int x = 0; x < studio->width; x++)
      {
        const Hit   hit    = trace (studio, axes, x + 0.5, y + 0.5);
        const Point vector = role == INK_ROLE_NORMAL ? hit.normal : hit.at;
        float      *pixel  = ink_plane_at (plane, x, y);

        if (role == INK_ROLE_COLOR)
          shade (studio, axes, x, y, pixel);
        else if (plane->channels == 1)
          *pixel = role == INK_ROLE_DEPTH ? hit.depth : hit.id;
        else if (role != INK_ROLE_UV)
          *(InkRgb *) pixel = (InkRgb) { vector.x, vector.y, vector.z };
        else if (hit.id)
          *(InkRgb *) pixel = (InkRgb) { 0.5 + 0.5 * sin (hit.at.x), 0.5 + 0.5 * sin (hit.at.y + hit.at.z), 1 };
      }
  return plane;
}

InkSource *
studio_source (const Studio *studio, guint roles)
{
  InkSource *source = ink_source_new (studio->width, studio->height);

  for (int role = 0; role < INK_N_ROLES; role++)
    if (roles & INK_ROLE_BIT (role))
      {
        g_autoptr (InkPlane) plane = studio_pass (studio, role);

        ink_source_set (source, (InkTag) { role }, ink_role_choices[role].nick, plane, 0, 0);
      }
  return source;
}

InkPlane *
studio_encode_depth (const Studio *studio, InkDepthEncoding encoding, double near, double far, int levels)
{
  InkPlane *plane = studio_pass (studio, INK_ROLE_DEPTH);

  for (int y = 0; y < studio->height; y++)
    for (int x = 0; x < studio->width; x++)
      {
        float       *pixel = ink_plane_at (plane, x, y);
        const double z = *pixel, ray = z *
                                       hypot (hypot (x + 0.5 - studio->width / 2.0, y + 0.5 - studio->height / 2.0),
                                              studio->focal) /
                                       studio->focal;
        const double values[] = {
          [INK_DEPTH_PLANAR]     = z,
          [INK_DEPTH_RADIAL]     = ray,
          [INK_DEPTH_NORMALIZED] = ink_saturate ((z - near) / (far - near)),
          [INK_DEPTH_SRGB]       = ink_srgb_encode (ink_saturate ((z - near) / (far - near))),
          [INK_DEPTH_MIST]       = ink_square (ink_saturate ((ray - near) / (far - near))),
          [INK_DEPTH_Z_BUFFER]   = ink_saturate (far / (far - near) * (1 - near / z)),
        };

        *pixel = levels ? round (values[encoding] * levels) / levels : values[encoding];
      }
  return plane;
}

InkSettings *
test_settings (const char *style, const char *preset, const char *text)
{
  InkSettings       *settings = ink_settings_new (&ink_styles_find (style)->schema);
  g_autoptr (GError) error    = NULL;

  if (! preset || ink_presets_apply (settings, "", preset, &error))
    ink_settings_parse (settings, text, &error);
  g_assert_no_error (error);
  return settings;
}

InkDrawing *
test_draw (const char *style, const InkSource *source, const char *preset, const char *text)
{
  g_autoptr (InkSettings) settings = test_settings (style, preset, text);
  g_autoptr (InkPipeline) pipeline = ink_pipeline_new (ink_styles_find (style));
  g_autoptr (GError)      error    = NULL;
  InkDrawing             *drawing  = ink_pipeline_draw (pipeline, source, settings, 0, &test_job, &error);

  g_assert_no_error (error);
  return drawing;
}

InkScene *
test_scene (const InkSource *source)
{
  g_autoptr (GError) error = NULL;
  InkScene          *scene = ink_scene_decode (source, &(InkSceneParams) { 0 }, &test_job, &error);

  g_assert_no_error (error);
  return scene;
}

const InkMarks *
test_marks (const InkDrawing *drawing, const char *label)
{
  for (guint i = 0; i < drawing->layers->len; i++)
    if (g_str_equal (ink_drawing_layer (drawing, i)->label, label))
      return ink_drawing_layer (drawing, i)->marks;
  g_error ("The drawing has no layer called %s", label);
}

GBytes *
test_pixels (const InkDrawing *drawing, int threads)
{
  return g_bytes_new_take (ink_raster_all (drawing, ink_view_whole (drawing, 1), &(InkJob) { threads }),
                           4 * (gsize) drawing->width * drawing->height);
}

void
test_assert_mentions (const GError *error, ...)
{
  va_list words;

  g_assert_nonnull (error);
  va_start (words, error);
  for (const char *word; (word = va_arg (words, const char *));)
    if (! strstr (error->message, word))
      g_error ("\"%s\" is missing from: %s", word, error->message);
  va_end (words);
}

char *
test_project_file (const char *relative)
{
  return g_build_filename (g_getenv ("INKPASS_SOURCE"), relative, NULL);
}

char *
test_write_file (const char *name, gconstpointer data, gsize size)
{
  char            *path   = g_build_filename (g_get_user_cache_dir (), name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0700);
  g_assert_true (g_file_set_contents_full (path, data, size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  return path;
}
