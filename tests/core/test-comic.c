/* The comic style: its shapes, screens and blacks. */
#include "base/ink-random.h"
#include "features/ink-shapes.h"
#include "output/ink-svg-picture.h"
#include "support/ink-studio.h"

#define WIDTH 480
#define HEIGHT 320

static int
index_of (const InkDrawing *drawing, const char *label)
{
  for (guint i = 0; i < drawing->layers->len; i++)
    if (g_str_equal (ink_drawing_layer (drawing, i)->label, label))
      return i;
  return -1;
}

static guint8 *
layer_of (const InkDrawing *drawing, const char *label)
{
  g_assert_cmpint (index_of (drawing, label), >=, 0);
  return ink_raster_layer (drawing, index_of (drawing, label), ink_view_whole (drawing, 1), &test_job);
}

/* With the colors for an albedo, so that nothing has to be guessed. */
static InkSource *
painted (const Studio *studio)
{
  InkSource           *source = studio_source (studio, ALL_PASSES);
  g_autoptr (InkPlane) ids    = studio_pass (studio, INK_ROLE_ID),
                       albedo = ink_plane_new (studio->width, studio->height, 4);

  for (gsize i = 0; i < ink_plane_pixels (ids); i++)
    if (ids->data[i] > 0)
      {
        const InkRgb color = studio->shapes[(int) ids->data[i] - 1].color;

        ((InkFour *) albedo->data)[i] = (InkFour) { color.r, color.g, color.b, 1 };
      }
  ink_source_set (source, (InkTag) { INK_ROLE_ALBEDO }, "albedo", albedo, 0, 0);
  return source;
}

/* A white ball on the left, and a box of @color on the right. */
static Studio
pair (InkRgb color)
{
  return (Studio) { WIDTH,
                    HEIGHT,
                    900,
                    10,
                    25,
                    25,
                    FALSE,
                    { { SHAPE_BALL, { -1.1, -0.5, 0 }, { 1.2 }, { 0.9f, 0.9f, 0.9f } },
                      { SHAPE_BOX, { 1.2, 0.5, 0 }, { 0.7, 0.7, 0.7 }, color } } };
}

/* The layer's mean opacity on object @id. */
static double
cover_of (const InkDrawing *drawing, const char *label, const Studio *studio, int id)
{
  g_autoptr (InkPlane) ids    = studio_pass (studio, INK_ROLE_ID);
  g_autofree guint8   *pixels = index_of (drawing, label) < 0 ? NULL : layer_of (drawing, label);
  double               sum = 0, count = 0;

  for (gsize i = 0; i < ink_plane_pixels (ids); i++)
    {
      count += ids->data[i] == id;
      sum += pixels && ids->data[i] == id ? pixels[4 * i + 3] / 255.0 : 0;
    }
  return sum / count;
}

/* A drawing of one layer, from a map of random discs. */
static InkDrawing *
draw_discs (guint32 seed, InkFlats like, InkLabels *map)
{
  InkDrawing *drawing = ink_drawing_new (map->width, map->height, 1, (InkPaper) { 0 }, NULL);

  for (guint32 disc = 0; disc < 30; disc++)
    for (int y = 0; y < map->height; y++)
      for (int x = 0; x < map->width; x++)
        if (hypotf (x - map->width * ink_random (seed, 3 * disc), y - map->height * ink_random (seed, 3 * disc + 1)) <
            40 * ink_random (seed, 3 * disc + 2))
          map->labels[y * map->width + x] = 1 + disc % 2;
  like.borders = ink_shapes_trace (map, 3, &test_job);

  g_autoptr (InkFlats) flats = ink_flats_new (&like);

  ink_drawing_add_flats (drawing, "Flats", flats);
  return drawing;
}

TEST ("shapes-that-touch-leave-no-seam-and-stay-where-their-pixels-were")
{
  for (guint32 seed = 0; seed < 12; seed++)
    {
      g_autofree guint8     *labels  = g_new (guint8, 150 * 100);
      InkLabels              map     = { 150, 100, memset (labels, 1, (gsize) 150 * 100) };
      g_autoptr (InkDrawing) drawing = draw_discs (
          seed,
          (InkFlats) { .paints = { [1] = { { 1, 0, 0 }, 1 }, { { 0, 0, 1 }, 1 } }, { INK_SCREEN_NONE }, seed % 2 },
          &map);
      g_autofree guint8 *pixels = layer_of (drawing, "Flats");
      int                astray = 0;

      for (int i = 0; i < 150 * 100; i++)
        {
          g_assert_cmpint (pixels[4 * i + 3], ==, 255);
          g_assert_true (seed % 2 == 0 || pixels[4 * i] == 0 || pixels[4 * i] == 255);
          astray += (pixels[4 * i] > 127) != (labels[i] == 1);
        }
      g_assert_cmpint (astray, <, 150);
    }
}

TEST ("a-speck-takes-the-label-of-its-largest-neighbor")
{
  guint8       labels[] = { 1, 1, 1, 1, 2, 2, 1, 3, 1, 0, 2, 2, 1, 1, 1, 1, 2, 2 };
  const guint8 tidied[] = { 1, 1, 1, 1, 2, 2, 1, 1, 1, 1, 2, 2, 1, 1, 1, 1, 2, 2 };

  ink_shapes_tidy (&(InkLabels) { 6, 3, labels }, 2);
  g_assert_cmpmem (labels, sizeof labels, tidied, sizeof tidied);
}

TEST ("a-screen-covers-its-share-and-repeats-exactly")
{
  for (guint32 seed = 0; seed < 16; seed++)
    {
      const float     share = ink_random_range (seed, 100, 0.1f, 0.6f);
      const InkScreen screen =
          ink_screen_new (seed % 2, ink_random_range (seed, 101, 9, 14), ink_random_range (seed, 102, -1.5f, 1.5f), 0);
      g_autofree guint8     *labels = g_new (guint8, 300 * 300);
      InkLabels              map    = { 300, 300, memset (labels, 1, (gsize) 300 * 300) };
      g_autoptr (InkDrawing) drawing =
          draw_discs (seed, (InkFlats) { .paints = { [1] = { { 0 }, share }, { { 0 }, share } }, screen }, &map);

      drawing->bilevel = seed % 4 > 1;

      g_autofree guint8 *pixels = layer_of (drawing, "Flats");
      const int          step   = 4 * ((int) screen.step.y * 300 + (int) screen.step.x);
      double             sum    = 0;

      for (int y = 20; y < 280; y++)
        for (int i = 4 * (300 * y + 20) + 3; i < 4 * (300 * y + 280); i += 4)
          {
            sum += pixels[i] / 255.0;
            g_assert_cmpint (abs (pixels[i] - pixels[i + step]), <=, 1);
          }
      g_assert_cmpfloat_with_epsilon (sum / (260 * 260), share, drawing->bilevel ? 0.07 : 0.02);
    }
}

TEST ("the-frequency-counts-lines-in-an-inch-of-print")
{
  const Studio          studio = pair ((InkRgb) { 0.4f, 0.4f, 0.4f });
  g_autoptr (InkSource) source = painted (&studio);

  source->resolution = 600;

  g_autoptr (InkDrawing) drawing = test_draw ("comic", source, NULL, "frequency=60 screen-angle=0");
  const InkScreen        screen  = ink_drawing_layer (drawing, index_of (drawing, "Shadows"))->flats->screen;

  g_assert_cmpfloat (screen.step.x, ==, 10);
  g_assert_cmpfloat (screen.step.y, ==, 0);
}

TEST ("bilevel-leaves-only-black-and-white")
{
  const Studio          studio = studio_still_life (WIDTH, HEIGHT);
  g_autoptr (InkSource) source = studio_source (&studio, ALL_PASSES);

  for (const char *const *text =
           (const char *const[]) { "", "screen=color ink=#402020 paper=laid", "screen=gray medium=charcoal", NULL };
       *text; text++)
    {
      g_autofree char       *all     = g_strconcat ("bilevel=true ", *text, NULL);
      g_autoptr (InkDrawing) drawing = test_draw ("comic", source, NULL, all);
      g_autoptr (GBytes)     bytes   = test_pixels (drawing, 2);
      const guint32         *pixels  = g_bytes_get_data (bytes, NULL);
      int                    blacks  = 0;

      for (int i = 0; i < WIDTH * HEIGHT; i++)
        {
          blacks += pixels[i] != G_MAXUINT32;
          g_assert_true (pixels[i] == G_MAXUINT32 || pixels[i] == GUINT32_TO_LE (0xff000000));
        }
      g_assert_cmpint (blacks, >, 1000);
    }
}

TEST ("black-paint-is-filled-and-has-white-lines")
{
  const Studio           studio  = pair ((InkRgb) { 0.08f, 0.08f, 0.09f });
  g_autoptr (InkSource)  source  = painted (&studio);
  g_autoptr (InkDrawing) drawing = test_draw ("comic", source, NULL, "scale=1"),
                         open    = test_draw ("comic", source, NULL, "scale=1 blacks=0");

  g_assert_cmpfloat (cover_of (drawing, "Blacks", &studio, 2), >, 0.95);
  g_assert_cmpfloat (cover_of (drawing, "Blacks", &studio, 1), <, 0.01);
  g_assert_cmpfloat (cover_of (drawing, "White lines", &studio, 2), >, 0.005);
  g_assert_cmpfloat (cover_of (drawing, "White lines", &studio, 1), ==, 0);
  g_assert_cmpint (index_of (open, "Blacks"), <, 0);
}

TEST ("own-tone-and-shadow-are-apart")
{
  const Studio           studio = pair ((InkRgb) { 0.55f, 0.55f, 0.55f });
  g_autoptr (InkSource)  source = painted (&studio);
  g_autoptr (InkDrawing) one    = test_draw ("comic", source, NULL, "screen=gray tone=light light-angle=0"),
                         other  = test_draw ("comic", source, NULL, "screen=gray tone=light light-angle=180");
  g_autofree guint8 *left = layer_of (one, "Shadows"), *right = layer_of (other, "Shadows");
  const InkVec       middle = studio_project (&studio, studio.shapes[0].center);
  const int          row    = 4 * WIDTH * (int) middle.y + 3;

  g_assert_cmpfloat (cover_of (one, "Tones", &studio, 1), <, 0.005);
  g_assert_cmpfloat (cover_of (one, "Tones", &studio, 2), >, 0.1);
  g_assert_cmpfloat (cover_of (one, "Tones", &studio, 2), ==, cover_of (other, "Tones", &studio, 2));
  g_assert_true (left[row + 4 * (int) (middle.x - 80)] && ! left[row + 4 * (int) (middle.x + 60)]);
  g_assert_true (right[row + 4 * (int) (middle.x + 80)] && ! right[row + 4 * (int) (middle.x - 60)]);
}

TEST ("no-skin-is-black-or-darkly-toned")
{
  static const InkRgb skins[] = {
    { 0.96f, 0.8f, 0.7f }, { 0.63f, 0.42f, 0.3f }, { 0.36f, 0.22f, 0.16f }, { 0.2f, 0.13f, 0.1f }
  };

  for (gsize i = 0; i < G_N_ELEMENTS (skins); i++)
    {
      const Studio           studio  = pair (skins[i]);
      g_autoptr (InkSource)  source  = painted (&studio);
      g_autoptr (InkDrawing) drawing = test_draw ("comic", source, NULL, "screen=gray");

      g_assert_cmpfloat (cover_of (drawing, "Blacks", &studio, 2), ==, 0);
      g_assert_cmpfloat (cover_of (drawing, "Tones", &studio, 2), <, 0.2);
    }
}

TEST ("flats-fill-each-object-up-to-its-line")
{
  const Studio           studio  = pair ((InkRgb) BLUE);
  g_autoptr (InkSource)  source  = painted (&studio);
  g_autoptr (InkDrawing) drawing = test_draw ("comic", source, "cel", "scale=1");
  g_autoptr (InkPlane)   ids     = studio_pass (&studio, INK_ROLE_ID);
  g_autofree guint8     *flats = layer_of (drawing, "Flats"), *lines = layer_of (drawing, "Outlines");
  int                    astray = 0;

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    {
      const int shown = flats[4 * i + 3] == 0 ? 0 : flats[4 * i + 2] > flats[4 * i] + 60 ? 2 : 1;

      g_assert_true (flats[4 * i + 3] == 0 || flats[4 * i + 3] == 255);
      astray += shown != ids->data[i] && lines[4 * i + 3] < 128;
    }
  g_assert_cmpint (astray, <, 8);
}

TEST ("an-svg-has-shapes-and-patterns-but-no-picture")
{
  const Studio           studio  = pair ((InkRgb) { 0.55f, 0.55f, 0.55f });
  g_autoptr (InkSource)  source  = painted (&studio);
  g_autoptr (InkDrawing) drawing = test_draw ("comic", source, NULL, NULL);
  g_autoptr (GString)    svg     = ink_svg_picture (drawing, (InkVec) { 48, 32 }, 1, "pair", &test_job);

  g_assert_nonnull (strstr (svg->str, "<pattern"));
  g_assert_nonnull (strstr (svg->str, "<path fill=\"url(#"));
  g_assert_null (strstr (svg->str, "<image"));
}
