/* The hatch style: tone, directions, spacing and margins. */
#include "support/ink-studio.h"

#define CLEAN "scale=1 paper=none outlines=false wobble=0 stroke-length=0 auto-tone=false "

typedef float (*Painter) (int x, int y);

static void
paint (InkSource *source, InkRole role, int channel, Painter painter)
{
  const InkPlane *plane = source->passes[role].plane;

  for (int y = 0; y < plane->height; y++)
    for (int x = 0; x < plane->width; x++)
      for (int c = MAX (channel, 0); c < (channel < 0 ? 3 : channel + 1); c++)
        ink_plane_at (plane, x, y)[c] = painter (x, y);
}

static float
gray (G_GNUC_UNUSED int x, G_GNUC_UNUSED int y)
{
  return 0.75f;
}

/* A gray wall that fills the picture, a little aslant. */
static InkSource *
wall (int width, int height, guint roles)
{
  const Studio studio = {
    width, height, 2 * width, 8, 5, 0, FALSE, { { SHAPE_BOX, { 0, 1, 0 }, { 99, 1, 99 }, SAND } }
  };
  InkSource *source = studio_source (&studio, roles);

  paint (source, INK_ROLE_COLOR, -1, gray);
  return source;
}

static float
ink_in (const InkDrawing *drawing, InkRect rect)
{
  g_autofree guint8 *pixels = ink_raster_all (drawing, (InkView) { 1, rect }, &test_job);
  double             sum    = 0;

  for (int i = 0; i < rect.width * rect.height; i++)
    sum += pixels[4 * i + 3];
  return sum / (255.0 * rect.width * rect.height);
}

static float
ramp (int x, G_GNUC_UNUSED int y)
{
  return x / 1000.0f;
}

TEST ("a-gray-ramp-gets-as-much-ink-as-it-is-dark")
{
  const char *const     manners[] = { "", "direction=angle angle=90", "families=1", "families=3",
                                      "marks=dots hatch-width=0.8" };
  g_autoptr (InkSource) source    = wall (1000, 300, ALL_PASSES);

  paint (source, INK_ROLE_COLOR, -1, ramp);
  for (gsize i = 0; i < G_N_ELEMENTS (manners); i++)
    {
      g_autofree char       *text    = g_strconcat ("scale=1 paper=none auto-tone=false ", manners[i], NULL);
      g_autoptr (InkDrawing) drawing = test_draw ("hatch", source, NULL, text);
      float                  worst   = 0;

      for (int x = 0; x < 1000; x += 50)
        worst = ink_max (worst, fabsf (ink_in (drawing, (InkRect) { x, 0, 50, 300 }) - (1 - (x + 25) / 1000.0f)));
      g_test_message ("'%s' is off by at most %.3f", manners[i], worst);
      g_assert_cmpfloat (worst, <, 0.05);
    }
}

typedef InkVec (*Field) (InkVec at);

/* The share of the first family's length that runs within 6 degrees of @field. */
static float
share_along (const InkSource *source, const char *text, Field field)
{
  g_autoptr (InkDrawing) drawing = test_draw ("hatch", source, NULL, text);
  const InkMarks        *marks   = test_marks (drawing, "Hatching");
  float                  along = 0, all = 0;

  for (guint i = 0; i < marks->strokes->len; i++)
    for (guint k = 1; k < ink_marks_stroke (marks, i)->count; k++)
      {
        const InkPoint *points = ink_marks_points (marks, ink_marks_stroke (marks, i));
        const InkVec    step   = ink_vec_sub (points[k].at, points[k - 1].at);

        all += ink_vec_length (step);
        along += ink_vec_length (step) *
                 (fabsf (ink_vec_cross (ink_vec_unit (step), ink_vec_unit (field (points[k].at)))) < 0.105f);
      }
  return along / all;
}

static InkVec
outward (InkVec at)
{
  return (InkVec) { at.x - 150, at.y - 100 };
}

static InkVec
around (InkVec at)
{
  return ink_vec_right (outward (at));
}

static InkVec
level (G_GNUC_UNUSED InkVec at)
{
  return (InkVec) { 1, 0 };
}

static InkVec
rising (G_GNUC_UNUSED InkVec at)
{
  return (InkVec) { 0.866f, -0.5f };
}

/* As a right hand draws on a face that it sees from the front. */
static InkVec
slanted (G_GNUC_UNUSED InkVec at)
{
  return ink_vec_turn ((InkVec) { 1, 0 }, -42 * INK_DEGREE);
}

/* Polar coordinates have a pole and a seam; these are tiled too, and lie outside 0..1. */
static float
bearing (int x, int y)
{
  return atan2f (y - 99.5f, x - 149.5f) / (2 * INK_PI) - 7;
}

static float
radius (int x, int y)
{
  return fmodf (hypotf (y - 99.5f, x - 149.5f) / 60, 1);
}

static float
nothing (G_GNUC_UNUSED int x, G_GNUC_UNUSED int y)
{
  return 0;
}

/* With u and v alike, the texture is stretched without end. */
static float
smeared (int x, G_GNUC_UNUSED int y)
{
  return x / 300.0f;
}

static float
spot (int x, int y)
{
  return 0.8f - hypotf (y - 99.5f, x - 149.5f) / 400;
}

TEST ("lines-follow-sound-uvs-across-seams-and-ignore-others")
{
  g_autoptr (InkSource) source = wall (300, 200, COLOR_AND_DEPTH | INK_ROLE_BIT (INK_ROLE_UV));

  paint (source, INK_ROLE_UV, 0, bearing);
  paint (source, INK_ROLE_UV, 1, radius);
  g_assert_cmpfloat (share_along (source, CLEAN, around), >, 0.97);
  g_assert_cmpfloat (share_along (source, CLEAN "direction=v", outward), >, 0.95);
  g_assert_cmpfloat (share_along (source, CLEAN "direction=angle angle=30", rising), >, 0.99);
  paint (source, INK_ROLE_UV, -1, smeared);
  g_assert_cmpfloat (share_along (source, CLEAN "focal-length=72", slanted), >, 0.97);
  paint (source, INK_ROLE_UV, -1, nothing);
  g_assert_cmpfloat (share_along (source, CLEAN "focal-length=72 direction=u", level), >, 0.97);
  paint (source, INK_ROLE_COLOR, -1, spot);
  g_assert_cmpfloat (share_along (source, CLEAN "direction=light", around), >, 0.9);
}

/* How far a pixel lies beside the axis of a pipe that runs at right angles to rising(), as a share of its radius. */
static float
aside (InkVec at)
{
  return ink_vec_dot (outward (at), rising (at)) / 70;
}

static float
pipe_depth (int x, int y)
{
  const float s = aside ((InkVec) { x + 0.5f, y + 0.5f });

  return fabsf (s) < 1 ? 10 - sqrtf (1 - s * s) * 70 / 60 : 1e10f;
}

/* The pipe is upright in the page's plane, so its rings are seen edge-on. */
TEST ("lines-run-around-a-pipe")
{
  g_autoptr (InkSource) source = wall (300, 200, COLOR_AND_DEPTH);

  paint (source, INK_ROLE_DEPTH, 0, pipe_depth);
  g_assert_cmpfloat (share_along (source, CLEAN "projection=orthographic direction=curvature", rising), >, 0.85);
}

TEST ("lines-are-long-and-evenly-spaced")
{
  g_autoptr (InkSource)  source  = wall (300, 200, ALL_PASSES);
  g_autoptr (InkDrawing) drawing = test_draw ("hatch", source, NULL, CLEAN "direction=angle angle=0 spacing=8");
  const InkMarks        *marks   = test_marks (drawing, "Hatching");
  int                    astray  = 0;

  g_assert_cmpfloat_with_epsilon (marks->strokes->len, 25.5, 1);
  for (guint i = 0; i < marks->strokes->len; i++)
    {
      const InkStroke *stroke = ink_marks_stroke (marks, i);

      g_assert_cmpfloat (ink_points_length (ink_marks_points (marks, stroke), stroke->count), >, 298);
      astray +=
          fabsf (remainderf (ink_marks_points (marks, stroke)->at.y - g_array_index (marks->points, InkPoint, 0).at.y,
                             8)) > 0.01f;
    }

  /* One more may be squeezed in at the border. */
  g_assert_cmpint (astray, <=, 1);
}

/* Against a dark wall, lines stop at the ball from inside, and a halo short of it from outside. */
TEST ("a-thread-of-paper-lies-behind-an-edge")
{
  Studio studio = studio_ball (320, 180);

  studio.yaw       = 10;
  studio.shapes[1] = (Shape) { SHAPE_BOX, { 0, 4, 0 }, { 50, 1, 50 }, BLUE };

  g_autoptr (InkSource)  source   = studio_source (&studio, ALL_PASSES);
  g_autoptr (InkDrawing) drawing  = test_draw ("hatch", source, NULL, CLEAN "halo=4");
  g_autoptr (GBytes)     bytes    = test_pixels (drawing, 2);
  int                    inked[3] = { 0 };

  for (int y = 0; y < 180; y++)
    for (int x = 0; x < 320; x++)
      {
        const double beyond = hypot (x - 159.5, y - 89.5) - studio_ball_radius (&studio);

        if (fabs (beyond - 2) < 5 && ((const guint8 *) g_bytes_get_data (bytes, NULL))[4 * (y * 320 + x) + 3] > 60)
          inked[(beyond > 0.9) + (beyond > 3.2)]++;
      }
  g_assert_cmpint (inked[0], >, 300);
  g_assert_cmpint (inked[1], <, 3);
  g_assert_cmpint (inked[2], >, 300);
}

TEST ("the-side-toward-the-light-is-bare")
{
  const Studio studio = studio_ball (320, 180);
  const guint  sets[] = { INK_ROLE_BIT (INK_ROLE_DEPTH), INK_ROLE_BIT (INK_ROLE_NORMAL), ALL_PASSES };

  for (int number = 0; number < 6; number++)
    {
      g_autoptr (InkSource)  source  = studio_source (&studio, sets[number / 2]);
      g_autoptr (InkDrawing) drawing = test_draw ("hatch", source, NULL,
                                                  number % 2 ? "scale=0.7 paper=none tone=light light-angle=0"
                                                             : "scale=0.7 paper=none tone=light light-angle=180");

      g_assert_cmpfloat (ink_in (drawing, (InkRect) { number % 2 ? 190 : 115, 80, 15, 20 }), <, 0.01);
      g_assert_cmpfloat (ink_in (drawing, (InkRect) { number % 2 ? 115 : 190, 80, 15, 20 }), >, 0.2);
    }
}

static float
stripes (int x, G_GNUC_UNUSED int y)
{
  return x < 100 ? 0.25f : x < 200 ? 0.5f : 1;
}

TEST ("the-mask-paints-less-ink-and-more")
{
  g_autoptr (InkSource) source = wall (300, 200, ALL_PASSES);
  g_autoptr (InkPlane)  mask   = ink_plane_new (300, 200, 1);

  ink_source_set (source, (InkTag) { INK_ROLE_MASK }, "mask", mask, 0, 0);
  paint (source, INK_ROLE_MASK, 0, stripes);

  g_autoptr (InkDrawing) drawing = test_draw ("hatch", source, NULL, CLEAN "mask-neutral=0.5");

  for (int i = 0; i < 3; i++)
    g_assert_cmpfloat_with_epsilon (ink_in (drawing, (InkRect) { 100 * i + 20, 0, 60, 200 }),
                                    ((float[]) { 0.125f, 0.25f, 0.75f })[i], 0.04);
}

TEST ("the-plotter-preset-has-one-width")
{
  const Studio           studio = studio_still_life (320, 200);
  g_autoptr (InkSource)  source = studio_source (&studio, ALL_PASSES);
  g_autoptr (InkDrawing) drawing =
      test_draw ("hatch", source, "plotter", "scale=1 line-width=1.5 paper=none gamma=0.5");

  g_assert_cmpuint (drawing->layers->len, >, 2);
  for (guint layer = 0; layer < drawing->layers->len; layer++)
    for (guint i = 0; i < ink_drawing_layer (drawing, layer)->marks->points->len; i++)
      g_assert_cmpfloat_with_epsilon (
          g_array_index (ink_drawing_layer (drawing, layer)->marks->points, InkPoint, i).width, 1.5, 1e-3);
}

static float
white (G_GNUC_UNUSED int x, G_GNUC_UNUSED int y)
{
  return 1;
}

static float
unknown (G_GNUC_UNUSED int x, G_GNUC_UNUSED int y)
{
  return NAN;
}

TEST ("black-and-white-renders-with-broken-passes-are-drawn")
{
  for (int black = 0; black < 2; black++)
    {
      g_autoptr (InkSource) source = wall (200, 120, ALL_PASSES | INK_ROLE_BIT (INK_ROLE_UV));

      paint (source, INK_ROLE_COLOR, -1, black ? nothing : white);
      paint (source, INK_ROLE_NORMAL, -1, unknown);
      paint (source, INK_ROLE_UV, -1, unknown);

      g_autoptr (InkDrawing) drawing = test_draw ("hatch", source, NULL, "scale=1 paper=none auto-tone=false");

      g_assert_cmpfloat_with_epsilon (ink_in (drawing, (InkRect) { 0, 0, 200, 120 }), 0.9 * black, 0.1);
    }
}

TEST ("a-render-without-light-is-shaded-by-ours")
{
  const Studio          studio = studio_ball (320, 180);
  g_autoptr (InkSource) source = studio_source (&studio, ALL_PASSES);

  paint (source, INK_ROLE_COLOR, -1, nothing);

  g_autoptr (InkDrawing) drawing = test_draw ("hatch", source, NULL, "scale=0.7 paper=none light-angle=0");

  g_assert_cmpfloat (ink_in (drawing, (InkRect) { 190, 80, 15, 20 }), <, 0.01);
  g_assert_cmpfloat (ink_in (drawing, (InkRect) { 115, 80, 15, 20 }), >, 0.2);
}
