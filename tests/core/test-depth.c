#include "base/ink-random.h"
#include "sources/passes/ink-depth-decode.h"
#include "sources/passes/ink-recognize.h"
#include "support/ink-studio.h"

static void
invert (InkPlane *plane)
{
  for (gsize i = 0; i < ink_plane_pixels (plane); i++)
    plane->data[i] = 1 - plane->data[i];
}

static InkDepth
decode (const InkPlane *plane, InkTag tag)
{
  InkDepth           depth = { 0 };
  g_autoptr (GError) error = NULL;

  ink_depth_decode (&depth, plane, "z", tag, NULL, &test_job, &error);
  g_assert_no_error (error);
  return depth;
}

/* The ratio of the distances of the box's and the ball's middles, which no unknown unit changes. */
static double
ratio_in (const Studio *studio, const InkPlane *plane)
{
  const InkVec ball = studio_project (studio, studio->shapes[0].center),
               box  = studio_project (studio, (Point) { 0.9, 0.3, 0.8 });

  return *ink_plane_under (plane, ball) / *ink_plane_under (plane, box);
}

static void
assert_matches_geometry (const Studio *studio, const InkDepth *depth, double tolerance)
{
  g_autoptr (InkPlane) truth = studio_pass (studio, INK_ROLE_DEPTH);

  g_assert_cmpfloat_with_epsilon (ratio_in (studio, depth->nearness) * ratio_in (studio, truth), 1, tolerance);
  for (gsize i = 0; i < ink_plane_pixels (truth); i++)
    g_assert_cmpint (depth->nearness->data[i] == 0, ==, truth->data[i] > 1e9f);
}

TEST ("each-encoding-is-told-and-gives-true-distances")
{
  const Studio studio = studio_still_life (480, 270);

  for (InkDepthEncoding encoding = INK_DEPTH_PLANAR; encoding <= INK_DEPTH_Z_BUFFER; encoding++)
    {
      g_autoptr (InkPlane) plane =
          studio_encode_depth (&studio, encoding, encoding == INK_DEPTH_Z_BUFFER ? 0.5 : 3,
                               encoding == INK_DEPTH_Z_BUFFER ? 500 : 25, encoding > INK_DEPTH_RADIAL ? 65535 : 0);
      g_auto (InkDepth) depth = decode (plane, (InkTag) { 0 });

      g_assert_cmpint (depth.encoding, ==, encoding);
      g_assert_cmpint (depth.near, ==, INK_NEAR_BLACK);
      assert_matches_geometry (&studio, &depth, 0.06);
    }
}

TEST ("the-near-end-is-told")
{
  /* From below there is no floor to go by, and the lone ball has nothing but its outline. */
  Studio studios[] = { studio_still_life (320, 180), studio_still_life (320, 180), studio_ball (320, 180) };

  studios[1].pitch          = -25;
  studios[1].shapes[2].kind = SHAPE_END;
  for (gsize i = 0; i < G_N_ELEMENTS (studios); i++)
    for (int white = 0; white < 2; white++)
      {
        g_autoptr (InkPlane) plane = studio_encode_depth (&studios[i], INK_DEPTH_NORMALIZED, 3, 22, 255);

        if (white)
          invert (plane);

        g_auto (InkDepth) depth = decode (plane, (InkTag) { 0 });

        g_assert_cmpint (depth.near, ==, white ? INK_NEAR_WHITE : INK_NEAR_BLACK);
      }
}

TEST ("the-user-can-say-which-end-is-near")
{
  const Studio         studio = studio_still_life (160, 90);
  g_autoptr (InkPlane) plane  = studio_encode_depth (&studio, INK_DEPTH_NORMALIZED, 3, 22, 65535);
  g_auto (InkDepth)    depth  = decode (plane, (InkTag) { .near = INK_NEAR_WHITE });

  g_assert_cmpfloat (ratio_in (&studio, depth.nearness), <, 1);
}

TEST ("every-mark-of-background-is-understood")
{
  const Studio studio  = studio_still_life (320, 180);
  const float  marks[] = { 0, 100, 65504, INFINITY, NAN, 1e30f };

  for (gsize m = 0; m < G_N_ELEMENTS (marks); m++)
    for (int sign = -1; sign <= 1; sign += 2)
      {
        g_autoptr (InkPlane) plane = studio_pass (&studio, INK_ROLE_DEPTH);

        for (gsize i = 0; i < ink_plane_pixels (plane); i++)
          plane->data[i] = plane->data[i] > 1e9f ? marks[m] * (marks[m] == 100 ? sign : 1) : sign * plane->data[i];

        g_auto (InkDepth) depth = decode (plane, (InkTag) { 0 });

        assert_matches_geometry (&studio, &depth, 0.001);
      }
}

/* A lone object, far off, with zero around it: the zeros must not pass for its far end. */
TEST ("zero-around-a-lone-object-is-background")
{
  const Studio         studio = studio_ball (320, 180);
  g_autoptr (InkPlane) plane  = studio_pass (&studio, INK_ROLE_DEPTH);

  for (gsize i = 0; i < ink_plane_pixels (plane); i++)
    plane->data[i] *= plane->data[i] < 1e9f;

  g_auto (InkDepth) depth = decode (plane, (InkTag) { 0 });

  g_assert_cmpint (depth.near, ==, INK_NEAR_BLACK);
}

TEST ("stray-nan-and-infinite-pixels-are-mended")
{
  const Studio         studio = studio_still_life (320, 180);
  g_autoptr (InkPlane) plane  = studio_pass (&studio, INK_ROLE_DEPTH);

  for (guint32 i = 0; i < 60; i++)
    *ink_plane_at (plane, 3 + ink_hash (i, 0) % 310, 120 + ink_hash (i, 1) % 55) = i % 3   ? NAN
                                                                                   : i % 2 ? INFINITY
                                                                                           : -INFINITY;

  g_auto (InkDepth) depth = decode (plane, (InkTag) { 0 });

  assert_matches_geometry (&studio, &depth, 0.001);
}

/* As a camera sees it, in front of a wall. Each value is the share of 16 bits that its millimeters are. */
static InkPlane *
millimeters (const Studio *studio)
{
  InkPlane *plane = studio_pass (studio, INK_ROLE_DEPTH);

  for (gsize i = 0; i < ink_plane_pixels (plane); i++)
    plane->data[i] = rintf (300 * ink_min (plane->data[i], 14)) / 65535;
  return plane;
}

TEST ("a-camera's-millimeters-are-distances-and-its-holes-are-filled")
{
  const Studio         studio = studio_still_life (320, 180);
  g_autoptr (InkPlane) truth  = millimeters (&studio);
  g_autoptr (InkPlane) holed  = millimeters (&studio);
  guint                wrong  = 0;

  for (guint32 i = 0; i < 60 * 16; i++)
    *ink_plane_at (holed, ink_hash (i / 16, 0) % 316 + i % 4, ink_hash (i / 16, 1) % 176 + i / 4 % 4) = 0;

  g_auto (InkDepth) depth = decode (holed, (InkTag) { 0 });
  const float       unit  = *ink_plane_at (depth.nearness, 160, 90) * *ink_plane_at (truth, 160, 90);

  g_assert_true (depth.encoding == INK_DEPTH_PLANAR && depth.near == INK_NEAR_BLACK);
  for (gsize i = 0; i < ink_plane_pixels (truth); i++)
    {
      g_assert_cmpfloat (depth.nearness->data[i], >, 0);
      wrong += fabsf (depth.nearness->data[i] * truth->data[i] / unit - 1) > 0.03f;
    }
  /* Within a hole, nobody can tell where an edge runs. */
  g_assert_cmpuint (wrong, <, 60);
}

TEST ("three-bytes-are-one-depth")
{
  const Studio         studio = studio_still_life (480, 270);
  g_autoptr (InkPlane) shares = studio_encode_depth (&studio, INK_DEPTH_NORMALIZED, 3, 25, 0);

  for (int kind = 0; kind < 4; kind++)
    {
      const int            base = kind & 1 ? 255 : 256, highest = kind & 2;
      g_autoptr (InkPlane) colors = ink_plane_new (480, 270, 3);

      for (gsize i = 0; i < ink_plane_pixels (shares); i++)
        {
          const int whole = (int) ((double) shares->data[i] * (base * base * base - 1));
          const int top = whole / base / base, middle = whole / base % base;

          colors->data[3 * i + highest]     = top / 255.0f;
          colors->data[3 * i + 1]           = middle / 255.0f;
          colors->data[3 * i + 2 - highest] = whole % base / 255.0f;
        }

      g_auto (InkDepth) depth = decode (colors, (InkTag) { 0 });

      g_assert_cmpint (ink_recognize ("a.png", colors).tag.role, ==, INK_ROLE_DEPTH);
      assert_matches_geometry (&studio, &depth, 0.06);
    }
}

/* Each pixel is the mean of three by three. */
static InkPlane *
shrunk (const Studio *large, InkRole role)
{
  g_autoptr (InkPlane) plane = studio_pass (large, role);
  InkPlane            *small = ink_plane_new (plane->width / 3, plane->height / 3, 1);

  for (int y = 0; y < plane->height; y++)
    for (int x = 0; x < plane->width; x++)
      *ink_plane_at (small, x / 3, y / 3) += *ink_plane_at (plane, x, y) / 9;
  return small;
}

TEST ("scaled-depth-and-ids-are-unmixed")
{
  const Studio          large = studio_still_life (960, 540), small = studio_still_life (320, 180);
  g_autoptr (InkSource) source = ink_source_new (320, 180);
  g_autoptr (InkPlane)  depth = shrunk (&large, INK_ROLE_DEPTH), ids = shrunk (&large, INK_ROLE_ID);
  g_autoptr (InkPlane)  true_ids = studio_pass (&small, INK_ROLE_ID);
  guint                 wrong = 0, far = 0;

  ink_source_set (source, (InkTag) { INK_ROLE_DEPTH }, "z", depth, 0, 0);
  ink_source_set (source, (InkTag) { INK_ROLE_ID }, "id", ids, 0, 0);

  g_autoptr (InkScene) scene = test_scene (source);

  for (gsize i = 0; i < ink_plane_pixels (ids); i++)
    {
      wrong +=
          scene->ids->data[i] != true_ids->data[i] || (scene->depth.nearness->data[i] > 0) != (true_ids->data[i] > 0);
      far += scene->depth.nearness->data[i] > 0 && scene->depth.nearness->data[i] < 1e-4f * scene->typical;
    }
  g_assert_cmpuint (far, ==, 0);
  g_assert_cmpuint (wrong, <, 60);
}

TEST ("an-unusable-layer-is-named")
{
  const Studio         studio = studio_still_life (64, 36);
  g_autoptr (InkPlane) color  = studio_pass (&studio, INK_ROLE_COLOR);
  g_autoptr (InkPlane) flat   = ink_plane_new (64, 36, 1);
  g_autoptr (InkPlane) empty  = ink_plane_new (64, 36, 1);
  const struct
  {
    const InkPlane *plane;
    const char     *cause;
  } cases[] = { { color, "in color" }, { flat, "same value" }, { empty, "Nothing is in view" } };

  for (gsize i = 0; i < ink_plane_pixels (empty); i++)
    empty->data[i] = NAN;
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (InkDepth)  depth = { 0 };
      g_autoptr (GError) error = NULL;

      g_assert_false (ink_depth_decode (&depth, cases[i].plane, "my layer", (InkTag) { 0 }, NULL, &test_job, &error));
      test_assert_mentions (error, "my layer", cases[i].cause, NULL);
    }
}
