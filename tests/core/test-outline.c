/* The outline style and its line engine. */
#include "base/ink-random.h"
#include "support/ink-studio.h"

#define PLAIN "scale=1 line-width=1.5 paper=none "

static float
length_of (const InkDrawing *drawing, const char *label)
{
  float length = 0;

  for (guint layer = 0; layer < drawing->layers->len; layer++)
    {
      const InkLayer *own = ink_drawing_layer (drawing, layer);

      for (guint i = 0; own->marks && (! label || g_str_equal (own->label, label)) && i < own->marks->strokes->len; i++)
        length += ink_points_length (ink_marks_points (own->marks, ink_marks_stroke (own->marks, i)),
                                     ink_marks_stroke (own->marks, i)->count);
    }
  return length;
}

static InkDrawing *
draw (const Studio *studio, const char *preset, const char *text)
{
  g_autoptr (InkSource) source = studio_source (studio, ALL_PASSES);

  return test_draw ("outline", source, preset, text);
}

/* Fills as GIMP's bucket does, and gives each patch of paper a number. */
static int *
fill_patches (const InkDrawing *drawing)
{
  g_autoptr (GBytes) bytes  = test_pixels (drawing, 2);
  const guint8      *pixels = g_bytes_get_data (bytes, NULL);
  const int          width = drawing->width, count = width * drawing->height;
  g_autofree int    *stack   = g_new (int, 4 * (gsize) count + 1);
  int               *patches = g_new0 (int, count);

  for (int start = 0, top = 0; start < count; start++)
    for (stack[top++] = start; top > 0;)
      {
        const int i = stack[--top];

        if (i < 0 || i >= count || patches[i] || pixels[4 * i + 3] > 15)
          continue;
        patches[i]   = start + 1;
        stack[top++] = i % width > 0 ? i - 1 : -1;
        stack[top++] = (i + 1) % width > 0 ? i + 1 : -1;
        stack[top++] = i - width;
        stack[top++] = i + width;
      }
  return patches;
}

static gboolean
is_deep_inside (const InkPlane *ids, int x, int y)
{
  for (int k = 0; k < 25; k++)
    if (*ink_plane_clamped (ids, x + k % 5 - 2, y + k / 5 - 2) != *ink_plane_at (ids, x, y))
      return FALSE;
  return TRUE;
}

TEST ("a-bucket-fill-never-leaks-from-one-object-into-another")
{
  for (guint32 number = 0; number < 24; number++)
    {
      Studio studio = studio_still_life (320, 200);

      studio.yaw          = 360 * ink_random (number, 0);
      studio.pitch        = ink_random_range (number, 1, 8, 60);
      studio.orthographic = number % 3 == 0;

      g_autoptr (InkPlane)   ids     = studio_pass (&studio, INK_ROLE_ID);
      g_autoptr (InkDrawing) drawing = draw (&studio, number % 2 ? "plain" : "ink", PLAIN "wobble=0");
      g_autofree int        *patches = fill_patches (drawing);
      g_autofree int        *owners  = g_new0 (int, ink_plane_pixels (ids) + 1);

      g_test_message ("case %u", number);
      for (int i = 0; i < studio.width * studio.height; i++)
        if (patches[i] && is_deep_inside (ids, i % studio.width, i / studio.width))
          {
            g_assert_true (owners[patches[i]] == 0 || owners[patches[i]] == (int) ids->data[i] + 1);
            owners[patches[i]] = (int) ids->data[i] + 1;
          }
    }
}

TEST ("a-plain-line-has-exactly-its-width")
{
  const Studio           studio  = studio_ball (320, 180);
  g_autoptr (InkDrawing) drawing = draw (&studio, "plain", PLAIN "line-width=3");
  g_autoptr (GBytes)     bytes   = test_pixels (drawing, 2);
  double                 area    = 0;

  for (int i = 0; i < 320 * 180; i++)
    area += ((const guint8 *) g_bytes_get_data (bytes, NULL))[4 * i + 3] / 255.0;
  g_assert_cmpfloat_with_epsilon (area / (2 * G_PI * studio_ball_radius (&studio)), 3, 0.06);
}

/* Seen square on, 40 pixels to a unit: a wall of two slabs side by side, a ball sunk into one, and a ball before the
 * other. */
static Studio
wall (void)
{
  return (Studio) { 400,
                    240,
                    400,
                    10,
                    0,
                    0,
                    TRUE,
                    { { SHAPE_BOX, { -2, 1, 0 }, { 2, 1, 2 }, SAND },
                      { SHAPE_BOX, { 2, 1, 0 }, { 2, 1, 2 }, BLUE },
                      { SHAPE_BALL, { -2, 0.6, 0 }, { 1 }, RED },
                      { SHAPE_BALL, { 2, -2, 0 }, { 1 }, RED } } };
}

#define FRAME (40 * 24)
#define JOINT (40 * 4)
#define SUNK (40 * 2 * G_PI * 0.8)
#define BALL (40 * 2 * G_PI)

TEST ("each-kind-has-its-switch-width-and-color")
{
  const struct
  {
    const char *label, *name;
    double      length;
  } kinds[]           = { { "Contours", "contour", FRAME },
                          { "Borders", "border", JOINT },
                          { "Intersections", "intersection", SUNK },
                          { "Occlusions", "occlusion", BALL } };
  const Studio studio = wall ();

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autofree char       *own     = g_strdup_printf (PLAIN "%s-width=2 %s-color=red", kinds[i].name, kinds[i].name);
      g_autofree char       *off     = g_strdup_printf (PLAIN "%ss=false", kinds[i].name);
      g_autoptr (InkDrawing) with    = draw (&studio, "plain", own);
      g_autoptr (InkDrawing) without = draw (&studio, "plain", off);
      const InkMarks        *marks   = test_marks (with, kinds[i].label);

      g_assert_cmpfloat_with_epsilon (length_of (with, kinds[i].label), kinds[i].length, 6);
      g_assert_cmpfloat_with_epsilon (length_of (without, NULL), FRAME + JOINT + SUNK + BALL - kinds[i].length, 12);
      g_assert_cmpfloat_with_epsilon (g_array_index (marks->points, InkPoint, marks->points->len / 2).width, 3, 0.01);
      g_assert_cmphex (ink_rgb_pack (ink_marks_stroke (marks, 0)->color), ==, 0xff0000);
    }
}

TEST ("objects-are-left-out-and-merged")
{
  const struct
  {
    const char *text;
    double      length;
  } cases[]           = { { PLAIN "omit-ids=4", FRAME + JOINT + SUNK },
                          { PLAIN "merge-ids=1,2", FRAME + SUNK + BALL },
                          { PLAIN "merge-ids='1, 3; 2, 4'", FRAME + JOINT },
                          { PLAIN "merge-ids=1-4", FRAME },
                          { PLAIN "omit-ids=1-3", BALL } };
  const Studio studio = wall ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (InkDrawing) drawing = draw (&studio, "plain", cases[i].text);

      g_assert_cmpfloat_with_epsilon (length_of (drawing, NULL), cases[i].length, 12);
    }
}

TEST ("a-shadow-gets-its-border")
{
  const Studio          studio = wall ();
  g_autoptr (InkSource) source = studio_source (&studio, ALL_PASSES);

  for (int y = 0; y < studio.height; y++)
    for (int x = 0; x < studio.width; x++)
      for (int c = 0; c < 3; c++)
        ink_plane_at (source->passes[INK_ROLE_COLOR].plane, x, y)[c] = y < 180 ? 0.9f : 0.3f;

  g_autoptr (InkDrawing) drawing = test_draw ("outline", source, "plain", PLAIN "shadows=true");
  const InkMarks        *marks   = test_marks (drawing, "Shadows");

  g_assert_cmpfloat_with_epsilon (length_of (drawing, "Shadows"), 320, 12);
  for (guint i = 0; i < marks->points->len; i++)
    g_assert_cmpfloat_with_epsilon (g_array_index (marks->points, InkPoint, i).at.y, 180, 4);
}

/* A ball so near that it fills the picture, and a slanted wall. */
TEST ("a-surface-that-fills-the-picture-has-no-line")
{
  const Shape shapes[] = { { SHAPE_BALL, { 0 }, { 4.2 }, RED }, { SHAPE_BOX, { 0, 1, 0 }, { 900, 1, 900 }, SAND } };

  for (int number = 0; number < 8; number++)
    {
      const Studio          studio = { 320, 180, 400, 7, 55, 20, number % 2, { shapes[number / 2 % 2] } };
      g_autoptr (InkSource) source = ink_source_new (320, 180);
      g_autoptr (InkPlane)  depth  = studio_encode_depth (&studio, INK_DEPTH_NORMALIZED, 1, 30, number < 4 ? 0 : 255);

      ink_source_set (source, (InkTag) { INK_ROLE_DEPTH }, "depth", depth, 0, 0);

      g_autoptr (InkDrawing) drawing = test_draw ("outline", source, "plain", PLAIN);

      g_test_message ("case %d", number);
      g_assert_cmpfloat (length_of (drawing, NULL), ==, 0);
    }
}

/* A red plate, 2 by 2, lies on a sandy floor. It is far thinner than a step of the depth. */
TEST ("hue-makes-up-for-eight-bits-of-depth")
{
  const Studio studio = {
    320,  180,
    400,  7,
    20,   60,
    TRUE, { { SHAPE_BOX, { 0, 0, -1 }, { 99, 99, 1 }, SAND }, { SHAPE_BOX, { 0, 0, 0 }, { 1, 1, 0.001 }, RED } }
  };
  const InkVec corner = studio_project (&studio, (Point) { 1, 1, 0 });
  const float  around = 2 * (ink_vec_distance (corner, studio_project (&studio, (Point) { -1, 1, 0 })) +
                            ink_vec_distance (corner, studio_project (&studio, (Point) { 1, -1, 0 })));

  for (int coarse = 0; coarse < 2; coarse++)
    {
      g_autoptr (InkSource) source = studio_source (&studio, INK_ROLE_BIT (INK_ROLE_COLOR));
      g_autoptr (InkPlane)  depth  = studio_encode_depth (&studio, INK_DEPTH_NORMALIZED, 1, 30, coarse ? 255 : 0);

      ink_source_set (source, (InkTag) { INK_ROLE_DEPTH }, "depth", depth, 0, 0);

      g_autoptr (InkDrawing) drawing = test_draw ("outline", source, "plain", PLAIN);

      g_assert_cmpfloat_with_epsilon (length_of (drawing, "Borders"), coarse * around, 0.03 * around);
    }
}

static float
width_near (const InkMarks *marks, InkVec at)
{
  InkPoint best = g_array_index (marks->points, InkPoint, 0);

  for (guint i = 0; i < marks->points->len; i++)
    if (ink_vec_distance (g_array_index (marks->points, InkPoint, i).at, at) < ink_vec_distance (best.at, at))
      best = g_array_index (marks->points, InkPoint, i);
  return best.width;
}

TEST ("near-lines-and-those-away-from-the-light-are-heavier")
{
  const Studio studio = {
    400, 200, 400,   8,
    0,   0,   FALSE, { { SHAPE_BALL, { -1.5, 0, 0 }, { 1 }, RED }, { SHAPE_BALL, { 4, 12, 0 }, { 2.5 }, RED } }
  };
  g_autoptr (InkDrawing) by_distance = draw (&studio, "plain", PLAIN "width-by-distance=1");
  g_autoptr (InkDrawing) by_light    = draw (&studio, "plain", PLAIN "width-by-light=1 light-angle=90");
  const InkMarks        *marks       = test_marks (by_distance, "Contours");

  g_assert_cmpfloat (width_near (marks, (InkVec) { 125, 0 }), >, 1.6 * width_near (marks, (InkVec) { 280, 0 }));
  marks = test_marks (by_light, "Contours");
  g_assert_cmpfloat (width_near (marks, (InkVec) { 125, 200 }), >, 3 * width_near (marks, (InkVec) { 125, 0 }));
}
