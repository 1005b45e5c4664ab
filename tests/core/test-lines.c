#include "base/ink-random.h"
#include "features/lines/ink-edge-finder.h"
#include "features/lines/ink-trace.h"
#include "support/ink-studio.h"

static InkChains *
trace (const InkSource *source)
{
  g_autoptr (InkScene) scene = test_scene (source);
  g_autoptr (InkEdges) edges =
      ink_edges_find (scene, &(InkEdgeOptions) { .jump = 0.004f, .crease = 40 * INK_DEGREE, .reach = 1 }, &test_job);

  return ink_chains_trace (edges, scene, 3, &test_job);
}

static InkChains *
trace_depth (const Studio *studio, const InkPlane *depth)
{
  g_autoptr (InkSource) source = ink_source_new (studio->width, studio->height);

  ink_source_set (source, (InkTag) { INK_ROLE_DEPTH }, "depth", depth, 0, 0);
  return trace (source);
}

static void
assert_one_circle (const InkChains *chains, const Studio *studio, double tolerance)
{
  const InkVec center = { studio->width / 2.0f, studio->height / 2.0f };

  g_assert_cmpuint (chains->chains->len, ==, 1);

  const InkChain *chain = ink_chains_get (chains, 0);

  g_assert_true (chain->closed);
  for (guint n = 0; n < chain->count; n++)
    {
      g_assert_cmpfloat_with_epsilon (ink_vec_distance (ink_chain_link (chains, chain, n)->at, center),
                                      studio_ball_radius (studio), tolerance);
      g_assert_cmpfloat (ink_vec_distance (ink_chain_inside (chains, chain, n, 3), center), <,
                         studio_ball_radius (studio));
    }
}

TEST ("a-ball-is-one-circle-to-a-quarter-pixel")
{
  for (int orthographic = 0; orthographic < 2; orthographic++)
    {
      Studio studio = studio_ball (320, 180);

      studio.orthographic = orthographic;

      g_autoptr (InkSource) source = studio_source (&studio, COLOR_AND_DEPTH);
      g_autoptr (InkChains) chains = trace (source);

      assert_one_circle (chains, &studio, 0.25);
    }
}

TEST ("blurred-depth-gives-one-line")
{
  const Studio studio = studio_ball (320, 180);

  for (int round = 0; round < 2; round++)
    {
      g_autoptr (InkPlane) depth = studio_encode_depth (&studio, INK_DEPTH_Z_BUFFER, 5, 12, 0);

      ink_plane_blur (depth, round ? 2 : 0.6f, &test_job);
      for (gsize i = 0; i < ink_plane_pixels (depth); i++)
        depth->data[i] = ink_to_byte (depth->data[i]) / 255.0f;

      g_autoptr (InkChains) chains = trace_depth (&studio, depth);

      g_assert_cmpuint (chains->chains->len, <=, 4);
      g_assert_cmpfloat_with_epsilon (chains->links->len / (2 * G_PI * studio_ball_radius (&studio)), 1, 0.05);
      for (guint i = 0; i < chains->links->len; i++)
        g_assert_cmpfloat_with_epsilon (
            ink_vec_distance (g_array_index (chains->links, InkLink, i).at, (InkVec) { 160, 90 }),
            studio_ball_radius (&studio), 2.5);
    }
}

/* The floor starts almost at the eye, runs to the horizon, and in the last cases out of the file's range before that.
 */
TEST ("a-close-grazing-floor-has-only-its-horizon")
{
  const Studio studio  = { 320, 180, 400, 4, 10, 3, FALSE, { { SHAPE_BOX, { 0, 0, -1 }, { 1e4, 1e4, 1 }, SAND } } };
  const float  horizon = 90 - 400 * tan (3 * G_PI / 180);
  const struct
  {
    InkDepthEncoding encoding;
    double           far;
    int              levels;
    gboolean         dither;
  } cases[] = {
    { INK_DEPTH_PLANAR },
    { INK_DEPTH_Z_BUFFER, 1e4, 65535 },
    { INK_DEPTH_NORMALIZED, 3, 65535 },
    { INK_DEPTH_NORMALIZED, 3, 255 },
    { INK_DEPTH_NORMALIZED, 3, 255, TRUE },
    { INK_DEPTH_MIST, 3, 65535 },
  };

  for (gsize c = 0; c < G_N_ELEMENTS (cases); c++)
    {
      g_autoptr (InkPlane) depth = studio_encode_depth (&studio, cases[c].encoding, 0.1, cases[c].far, cases[c].levels);

      for (gsize i = 0; cases[c].dither && i < ink_plane_pixels (depth); i++)
        depth->data[i] = ink_to_byte (depth->data[i] + (ink_random (i, 0) - ink_random (i, 1)) / 255) / 255.0f;

      g_autoptr (InkChains) chains = trace_depth (&studio, depth);

      g_test_message ("case %d", (int) c);
      g_assert_cmpuint (chains->chains->len, ==, cases[c].far == 3 ? 0 : 1);
      for (guint i = 0; i < chains->links->len; i++)
        g_assert_cmpfloat_with_epsilon (g_array_index (chains->links, InkLink, i).at.y, horizon, 1.1);
    }
}

static float
distance_to_segment (InkVec at, InkVec a, InkVec b)
{
  const InkVec span = ink_vec_sub (b, a);

  return ink_vec_distance (
      at, ink_vec_step (a, span, ink_saturate (ink_vec_dot (ink_vec_sub (at, a), span) / ink_vec_dot (span, span))));
}

/* Seen from this side, a cube shows nine edges: all but the three at its corner (-1, 1, -1). */
TEST ("a-cube-shows-nine-edges")
{
  const Studio studio      = { 400, 300, 600, 9, 32, 24, FALSE, { { SHAPE_BOX, { 0 }, { 1, 1, 1 }, BLUE } } };
  const guint  role_sets[] = { ALL_PASSES, INK_ROLE_BIT (INK_ROLE_DEPTH), INK_ROLE_BIT (INK_ROLE_NORMAL) };
  InkVec       ends[9][2];
  int          count = 0;

  for (int corner = 0; corner < 8; corner++)
    for (int bit = 1; bit < 8; bit *= 2)
      for (int end = 0; ! (corner & bit) && corner != 2 && (corner | bit) != 2 && end < 2; count += end++)
        {
          const int which = corner | (end ? bit : 0);

          ends[count][end] =
              studio_project (&studio, (Point) { which & 1 ? 1 : -1, which & 2 ? 1 : -1, which & 4 ? 1 : -1 });
        }

  for (gsize set = 0; set < G_N_ELEMENTS (role_sets); set++)
    {
      g_autoptr (InkSource) source  = studio_source (&studio, role_sets[set]);
      g_autoptr (InkChains) chains  = trace (source);
      int                   hits[9] = { 0 };

      for (guint i = 0; i < chains->links->len; i++)
        {
          const InkVec at      = g_array_index (chains->links, InkLink, i).at;
          int          nearest = 0;

          for (int e = 1; e < 9; e++)
            if (distance_to_segment (at, ends[e][0], ends[e][1]) <
                distance_to_segment (at, ends[nearest][0], ends[nearest][1]))
              nearest = e;
          g_assert_cmpfloat (distance_to_segment (at, ends[nearest][0], ends[nearest][1]), <, 1.5);
          hits[nearest]++;
        }
      for (int e = 0; e < 9; e++)
        g_assert_cmpfloat_with_epsilon (hits[e], ink_vec_distance (ends[e][0], ends[e][1]), 6);
      g_assert_cmpuint (chains->chains->len, <=, 7);
    }
}

/* From this far, the step from one ball to the other is a thousandth of their distance. */
TEST ("a-distant-camera-still-sees-steps")
{
  const Studio studio = {
    320, 180, 100000, 2000, 0, 0, TRUE, { { SHAPE_BALL, { 0 }, { 1 }, RED }, { SHAPE_BALL, { 0, 10, 0 }, { 9 }, BLUE } }
  };
  g_autoptr (InkSource) source = studio_source (&studio, COLOR_AND_DEPTH);
  g_autoptr (InkChains) chains = trace (source);

  assert_one_circle (chains, &studio, 0.4);
}

TEST ("a-cropped-depth-layer-has-no-frame")
{
  Studio studio = studio_ball (320, 180), crop = studio;

  studio.shapes[1] = crop.shapes[1] = (Shape) { SHAPE_BOX, { 0, 4, 0 }, { 50, 1, 50 }, SAND };
  crop.width                        = 160;

  g_autoptr (InkSource) source = studio_source (&studio, INK_ROLE_BIT (INK_ROLE_COLOR));
  g_autoptr (InkPlane)  depth  = studio_pass (&crop, INK_ROLE_DEPTH);

  ink_source_set (source, (InkTag) { INK_ROLE_DEPTH }, "depth", depth, 80, 0);

  g_autoptr (InkChains) chains = trace (source);

  assert_one_circle (chains, &studio, 0.3);
}
