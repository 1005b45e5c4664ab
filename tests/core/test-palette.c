/* A thing's own color, parted from the light on it; and what the fills make of the two. */
#include "support/ink-studio.h"

#define WIDTH 360
#define HEIGHT 240

/* A ball of @color that is lit from the right, against nothing. Its left side has a fifth of the light. */
static InkSource *
ball (InkRgb color, gboolean with_albedo)
{
  const Studio         studio = studio_ball (WIDTH, HEIGHT);
  InkSource           *source = studio_source (&studio, ALL_PASSES);
  const InkPlane      *render = source->passes[INK_ROLE_COLOR].plane;
  g_autoptr (InkPlane) albedo = ink_plane_new (WIDTH, HEIGHT, 4);

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    {
      const float light = powf (ink_mix (0.2f, 1, ink_smoothstep (-25, 10, i % WIDTH - WIDTH / 2.0f)), 1 / 2.2f);

      ((InkFour *) albedo->data)[i]      = (InkFour) { color.r, color.g, color.b, render->data[4 * i + 3] };
      *(InkRgb *) (render->data + 4 * i) = ink_rgb_scale (color, light);
    }
  if (with_albedo)
    ink_source_set (source, (InkTag) { INK_ROLE_ALBEDO }, "albedo", albedo, 0, 0);
  return source;
}

static const InkVec shaded = { WIDTH / 2.0f - 45, HEIGHT / 2.0f }, lit = { WIDTH / 2.0f + 35, HEIGHT / 2.0f };

static InkRgb
seen_at (const char *style, const InkSource *source, const char *text, InkVec at)
{
  g_autofree char       *all     = g_strconcat ("scale=0.6 paper=white ", text, NULL);
  g_autoptr (InkDrawing) drawing = test_draw (style, source, NULL, all);
  g_autofree guint8     *pixels =
      ink_raster_all (drawing, (InkView) { 1, { (int) at.x - 10, (int) at.y - 10, 20, 20 } }, &test_job);
  InkRgb mean = { 0 };

  for (int i = 0; i < 400; i++)
    mean =
        ink_rgb_mix (mean, ink_rgb_scale ((InkRgb) { pixels[4 * i], pixels[4 * i + 1], pixels[4 * i + 2] }, 1 / 255.0f),
                     1.0f / (i + 1));
  return mean;
}

static float
chroma_of (InkRgb color)
{
  return ink_rgb_max (color) - ink_rgb_min (color);
}

/* In degrees. */
static float
hue_between (InkRgb a, InkRgb b)
{
  const InkVec one   = { a.r - (a.g + a.b) / 2, 0.866f * (a.g - a.b) },
               other = { b.r - (b.g + b.b) / 2, 0.866f * (b.g - b.b) };

  return fabsf (atan2f (ink_vec_cross (one, other), ink_vec_dot (one, other))) / INK_DEGREE;
}

TEST ("paint-is-one-color-in-light-and-shade")
{
  for (int with_albedo = 0; with_albedo < 2; with_albedo++)
    {
      g_autoptr (InkSource)   source   = ball ((InkRgb) { 0.8f, 0.45f, 0.2f }, with_albedo);
      g_autoptr (InkScene)    scene    = test_scene (source);
      g_autoptr (InkSettings) settings = test_settings ("hatch", NULL, NULL);
      g_autoptr (InkFeatures) features =
          ink_features_new (scene, &((InkCommonParams *) settings->values)->lines, 1, NULL);
      const InkPalette *palette = ink_features_palette (features, &test_job);
      const InkFour     dark    = ink_palette_at (palette, palette->colors, shaded),
                    light       = ink_palette_at (palette, palette->colors, lit);

      g_assert_cmpfloat (ink_rgb_distance (ink_paint_color (dark), ink_paint_color (light)), <,
                         with_albedo ? 0.03 : 0.25);
      g_assert_cmpfloat (dark[3], >, 2 * INK_SHADE_TURNS);
      g_assert_cmpfloat (fabsf (light[3]), <, 0.1);
    }
}

TEST ("fills-keep-each-hue-and-leave-gray-gray")
{
  static const InkRgb colors[] = {
    { 0.85f, 0.62f, 0.52f }, { 0.3f, 0.6f, 0.25f }, { 0.2f, 0.35f, 0.8f }, { 0.7f, 0.12f, 0.1f }, { 0.6f, 0.6f, 0.6f }
  };
  static const char *const looks[][2] = { { "sketch", "fill=wash" }, { "sketch", "" }, { "technical", "" } };

  for (gsize i = 0; i < G_N_ELEMENTS (colors) * G_N_ELEMENTS (looks); i++)
    for (int side = 0; side < 2; side++)
      {
        const InkRgb          color  = colors[i / 3];
        g_autoptr (InkSource) source = ball (color, TRUE);
        const InkRgb          seen   = seen_at (looks[i % 3][0], source, looks[i % 3][1], side ? lit : shaded);

        g_test_message ("case %zu, side %d", i, side);
        if (chroma_of (color) > 0)
          g_assert_cmpfloat (hue_between (seen, color), <, 15);
        else
          g_assert_cmpfloat (chroma_of (seen), <, 0.09);
      }
}

TEST ("a-wash-has-its-saturation-its-pigments-and-a-bare-backdrop")
{
  g_autoptr (InkSource) source = ball ((InkRgb) BLUE, TRUE);
  const InkRgb          sepia  = seen_at ("sketch", source, "fill=wash palette=sepia", lit);

  g_assert_cmpfloat (chroma_of (seen_at ("sketch", source, "fill=wash saturation=0", lit)), <, 0.03);
  g_assert_true (sepia.r > sepia.g && sepia.g > sepia.b);
  g_assert_cmpfloat (ink_rgb_min (seen_at ("sketch", source, "fill=wash", (InkVec) { 50, 50 })), >, 0.999);
}

TEST ("a-dark-subject-is-hatched-by-its-light-and-stays-in-the-middle-tones-of-technical")
{
  g_autoptr (InkSource) source = ball ((InkRgb) { 0.3f, 0.2f, 0.1f }, TRUE),
                        black  = ball ((InkRgb) { 0.05f, 0.05f, 0.05f }, TRUE);
  const float light            = seen_at ("hatch", source, "", lit).g;

  g_assert_cmpfloat (light, >, 0.85);
  g_assert_cmpfloat (seen_at ("hatch", source, "", shaded).g, <, light - 0.15);
  g_assert_cmpfloat (seen_at ("technical", black, "", lit).g, >, 0.2);
}

/* Seen from the front, with the light on the left. */
TEST ("our-own-light-casts-a-shadow")
{
  const Studio studio = {
    WIDTH, HEIGHT, 500,   10,
    0,     35,     FALSE, { { SHAPE_BOX, { 0, 0, -1 }, { 30, 30, 1 }, SAND }, { SHAPE_BALL, { 0, 0, 1 }, { 1 }, RED } }
  };
  g_autoptr (InkSource) source = studio_source (&studio, ALL_PASSES);
  const char           *text   = "tone=light light-angle=140 light-height=25";

  g_assert_cmpfloat (seen_at ("hatch", source, text, studio_project (&studio, (Point) { 1.4, 0, 0 })).g, <, 0.9);
  g_assert_cmpfloat (seen_at ("hatch", source, text, studio_project (&studio, (Point) { -1.6, 0, 0 })).g, >, 0.99);
}

TEST ("white-highlights-lie-in-the-light")
{
  g_autoptr (InkSource) source = ball ((InkRgb) SAND, TRUE);
  const char           *text   = "paper=plain paper-color=#808080 highlights=true";

  g_assert_cmpfloat (seen_at ("hatch", source, text, lit).g, >, 0.56);
  g_assert_cmpfloat (seen_at ("hatch", source, text, shaded).g, <, 0.45);
}
