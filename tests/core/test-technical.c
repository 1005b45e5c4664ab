/* The technical style. */
#include "support/ink-studio.h"

#define SIDE 300
#define BARE "outlines=false gloss=0 occlusion=0 "

static GBytes *
picture_of (Studio studio, const char *preset, const char *text)
{
  g_autoptr (InkSource)  source  = studio_source (&studio, ALL_PASSES);
  g_autoptr (InkDrawing) drawing = test_draw ("technical", source, preset, text);

  return test_pixels (drawing, 2);
}

static InkRgb
color_at (GBytes *picture, InkVec at)
{
  const guint8 *pixel = (const guint8 *) g_bytes_get_data (picture, NULL) + 4 * ((gsize) at.y * SIDE + (int) at.x);

  return (InkRgb) { pixel[0], pixel[1], pixel[2] };
}

/* Gooch's formula with the paper's constants, on a gray of 0.8. */
TEST ("a-ball-is-shaded-by-the-formula")
{
  Studio studio = studio_ball (SIDE, SIDE);

  studio.orthographic = TRUE;

  g_autoptr (GBytes) picture =
      picture_of (studio, "gooch", BARE "surface=material material=#cccccc light-angle=120 light-height=20");
  const double radius = studio.focal / studio.distance, angle = 120 * G_PI / 180, height = 20 * G_PI / 180;
  int          count = 0;

  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      {
        const double u = (x + 0.5 - SIDE / 2.0) / radius, v = (SIDE / 2.0 - y - 0.5) / radius;

        if (hypot (u, v) > 1 - 4 / radius)
          continue;

        const double facing =
            (u * cos (angle) + v * sin (angle)) * cos (height) + sqrt (1 - u * u - v * v) * sin (height);
        const double t = (1 + facing) / 2, own = 204 * (0.25 * (1 - t) + 0.5 * t);
        const InkRgb color = color_at (picture, (InkVec) { x, y });

        g_assert_cmpfloat_with_epsilon (color.r, own + 0x4d * t, 1);
        g_assert_cmpfloat_with_epsilon (color.g, own + 0x4d * t, 1);
        g_assert_cmpfloat_with_epsilon (color.b, own + 0x8c * (1 - t), 1);
        count++;
      }
  g_assert_cmpint (count, >, 5000);
}

/* Along each row the ball's cover adds up to its chord, which whole pixels would miss by up to one. */
TEST ("edges-are-smooth-without-outlines")
{
  const Studio       studio  = studio_ball (SIDE, SIDE);
  g_autoptr (GBytes) picture = picture_of (studio, "default", BARE "cool=black warm=black alpha=0 beta=0");
  const double       radius  = studio_ball_radius (&studio);
  double             miss    = 0;
  int                rows    = 0;

  for (int y = SIDE / 2 - (int) (0.7 * radius); y < SIDE / 2 + (int) (0.7 * radius); y++, rows++)
    {
      double cover = 0;

      for (int x = 0; x < SIDE; x++)
        cover += 1 - color_at (picture, (InkVec) { x, y }).g / 255;
      miss += fabs (cover - 2 * sqrt (radius * radius - pow (y + 0.5 - SIDE / 2.0, 2)));
    }
  g_assert_cmpfloat (miss / rows, <, 0.25);
}

static InkRgb
tint_of (GBytes *picture, const Studio *studio, Point point)
{
  return ink_rgb_tint (ink_rgb_scale (color_at (picture, studio_project (studio, point)), 1 / 255.0f));
}

TEST ("neighbors-differ-the-floor-is-neutral-and-a-color-can-be-set")
{
  Studio studio = studio_ball (SIDE, SIDE);

  for (int i = 0; i < 3; i++)
    studio.shapes[i] = (Shape) { SHAPE_BALL, { 0.6 * (i - 1), 0, 0 }, { 0.4 }, RED };
  studio.shapes[3] = (Shape) { SHAPE_BOX, { 0, 0, -1 }, { 50, 50, 0.1 }, RED };

  g_autoptr (GBytes) coded = picture_of (studio, "color-coded", BARE "cool=black warm=black");
  g_autoptr (GBytes) own   = picture_of (studio, "color-coded", BARE "cool=black warm=black own-colors='#00ff00: 2'");
  const InkRgb       floor = color_at (coded, (InkVec) { 5, SIDE - 5 });

  for (int i = 0; i < 2; i++)
    g_assert_cmpfloat (ink_rgb_distance (tint_of (coded, &studio, studio.shapes[i].center),
                                         tint_of (coded, &studio, studio.shapes[i + 1].center)),
                       >, 0.1);
  g_assert_cmpfloat (ink_rgb_max (floor) - ink_rgb_min (floor), <, 16);
  g_assert_cmpfloat (tint_of (own, &studio, studio.shapes[1].center).g, >, 0.8);
  g_assert_cmpfloat (tint_of (own, &studio, studio.shapes[0].center).g, <, 0.6);
}

TEST ("a-ridge-is-white-or-ink")
{
  Studio studio = studio_ball (SIDE, SIDE);

  studio.shapes[0] = (Shape) { SHAPE_BOX, { 0, 0, 0 }, { 0.6, 0.6, 0.6 }, BLUE };
  studio.yaw       = 35;

  g_autoptr (GBytes) white = picture_of (studio, "white-creases", "scale=2");
  g_autoptr (GBytes) inked = picture_of (studio, "white-creases", "scale=2 ridges=ink");
  const InkVec       ridge = studio_project (&studio, (Point) { 0.6, -0.6, 0 });

  g_assert_cmpfloat (ink_rgb_min (color_at (white, ridge)), >, 220);
  g_assert_cmpfloat (ink_rgb_max (color_at (inked, ridge)), <, 40);
}
