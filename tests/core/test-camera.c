#include "base/ink-random.h"
#include "sources/passes/ink-camera-fit.h"
#include "sources/passes/ink-normals.h"
#include "sources/passes/ink-position.h"
#include "support/ink-studio.h"

static InkCamera
fit (const InkPlane *values, const InkPlane *normals, InkLens lens)
{
  g_auto (InkDepth)    depth = { 0 };
  g_autoptr (InkPlane) units = ink_normals_decode (normals, &test_job);

  g_assert_true (! values || ink_depth_decode (&depth, values, "z", (InkTag) { .lens = lens }, NULL, &test_job, NULL));
  return ink_camera_fit (values ? &depth : NULL, units, lens, INK_NORMAL_AUTO);
}

static InkMatrix
true_rotation (const Studio *studio)
{
  Point     axes[3];
  InkMatrix matrix;

  studio_axes (studio, axes);
  for (int i = 0; i < 3; i++)
    matrix.row[i] = (InkVec3) { axes[i].x, axes[i].y, axes[i].z };
  return matrix;
}

static double
degrees_off (const InkCamera *camera, const Studio *studio)
{
  const InkMatrix truth = true_rotation (studio);
  double          trace = 0;

  for (int i = 0; i < 3; i++)
    trace += ink_vec3_dot (camera->to_view.row[i], truth.row[i]);
  return acos (MIN ((trace - 1) / 2, 1)) / INK_DEGREE;
}

TEST ("lens-and-rotation-are-fitted-also-if-orthographic")
{
  for (guint32 number = 0; number < 16; number++)
    {
      Studio       studio = studio_still_life (320, 180);
      const double zoom   = ink_random_range (number, 2, 0.7f, 2.5f);

      studio.yaw   = 360 * ink_random (number, 0);
      studio.pitch = ink_random_range (number, 1, 5, 70);
      studio.focal *= zoom;
      studio.distance *= zoom;
      studio.orthographic = number % 4 == 0;

      g_autoptr (InkPlane) depth   = studio_pass (&studio, INK_ROLE_DEPTH);
      g_autoptr (InkPlane) normals = studio_pass (&studio, INK_ROLE_NORMAL);
      const InkCamera      camera  = fit (depth, normals, (InkLens) { 0 });

      g_test_message ("case %u", number);
      g_assert_true (camera.fitted && camera.encoding == INK_NORMAL_WORLD);
      g_assert_cmpint (camera.orthographic, ==, studio.orthographic);
      g_assert_cmpfloat (degrees_off (&camera, &studio), <, 0.5);
      if (! studio.orthographic)
        g_assert_cmpfloat_with_epsilon (camera.focal / studio.focal, 1, 0.03);
    }
}

TEST ("depth-of-unknown-range-is-enough")
{
  const Studio         studio  = studio_still_life (480, 270);
  g_autoptr (InkPlane) normals = studio_pass (&studio, INK_ROLE_NORMAL);

  for (InkDepthEncoding encoding = INK_DEPTH_NORMALIZED; encoding <= INK_DEPTH_Z_BUFFER; encoding++)
    {
      g_autoptr (InkPlane) depth  = studio_encode_depth (&studio, encoding, 3, 25, 65535);
      const InkCamera      camera = fit (depth, normals, (InkLens) { 0 });

      g_assert_cmpfloat (degrees_off (&camera, &studio), <, 1);
    }
}

TEST ("the-user-can-give-the-lens")
{
  const Studio         studio  = studio_still_life (360, 200);
  g_autoptr (InkPlane) depth   = studio_pass (&studio, INK_ROLE_DEPTH);
  g_autoptr (InkPlane) normals = studio_pass (&studio, INK_ROLE_NORMAL);

  g_assert_cmpfloat_with_epsilon (fit (depth, normals, (InkLens) { .focal_length = 41 }).focal, 410, 0.01);
  g_assert_true (fit (depth, normals, (InkLens) { INK_PROJECTION_ORTHOGRAPHIC }).orthographic);
}

TEST ("the-space-of-normals-is-told")
{
  const Studio         studio = studio_still_life (320, 180);
  const InkCamera      truth  = { .to_view = true_rotation (&studio) };
  g_autoptr (InkPlane) depth  = studio_pass (&studio, INK_ROLE_DEPTH);
  g_autoptr (InkPlane) world  = studio_pass (&studio, INK_ROLE_NORMAL);

  for (int variant = 0; variant < 8; variant++)
    {
      const gboolean       flipped = variant & 1, shifted = variant & 2, with_depth = variant & 4;
      g_autoptr (InkPlane) normals = ink_camera_view_normals (&truth, world, &test_job);

      for (gsize i = 0; i < 3 * ink_plane_pixels (normals); i++)
        {
          const float value = normals->data[i] * (flipped && i % 3 == 1 ? -1 : 1);

          normals->data[i] = shifted ? ink_to_byte (value / 2 + 0.5f) / 255.0f : value;
        }
      g_assert_cmpint (fit (with_depth ? depth : NULL, normals, (InkLens) { 0 }).encoding, ==,
                       flipped ? INK_NORMAL_FLIPPED : INK_NORMAL_CAMERA);
    }
}

/* In the middle of the picture a pixel's ray is the view axis, so only the signs of y and z differ. */
TEST ("a-face-seen-from-behind-faces-the-eye")
{
  const InkCamera      camera  = { .to_view  = { { { 1, 0, 0 }, { 0, -1, 0 }, { 0, 0, -1 } } },
                                   .focal    = 100,
                                   .encoding = INK_NORMAL_PER_RAY };
  g_autoptr (InkPlane) normals = ink_plane_new (1, 1, 3);

  for (int side = -1; side <= 1; side += 2)
    {
      ink_vec3_put (normals->data, ink_vec3_scale ((InkVec3) { 0.48, -0.6, -0.64 }, side));
      g_assert_cmpfloat_with_epsilon (
          ink_vec3_dot (ink_camera_view_normal (&camera, normals, 0, 0), (InkVec3) { 0.48, 0.6, 0.64 }), 1, 1e-5);
    }
}

TEST ("positions-give-true-distances")
{
  const Studio         studio    = studio_still_life (320, 180);
  g_autoptr (InkPlane) truth     = studio_pass (&studio, INK_ROLE_DEPTH);
  g_autoptr (InkPlane) positions = studio_pass (&studio, INK_ROLE_POSITION);
  g_autoptr (InkPlane) normals   = studio_pass (&studio, INK_ROLE_NORMAL);
  g_autoptr (InkPlane) depth     = ink_position_to_depth (positions, &test_job);

  g_assert_true (ink_position_is_likely (positions));
  g_assert_false (ink_position_is_likely (normals));
  for (gsize i = 0; i < ink_plane_pixels (truth); i++)
    g_assert_cmpfloat_with_epsilon (1 / depth->data[i], 1 / truth->data[i], 1e-3);
}
