#include <glib/gstdio.h>

#include "base/ink-random.h"
#include "features/ink-regions.h"
#include "sources/passes/ink-channels.h"
#include "sources/passes/ink-damage.h"
#include "sources/passes/ink-depth-decode.h"
#include "sources/passes/ink-ids.h"
#include "sources/passes/ink-names.h"
#include "sources/passes/ink-render.h"
#include "sources/passes/ink-siblings.h"
#include "support/ink-studio.h"

TEST ("every-renderers-names-are-known-in-any-case")
{
  static const char *const names[INK_N_ROLES] = {
    [INK_ROLE_COLOR] = "Combined|RGBA|C|beauty.0001.exr|depth_test_color.png|FinalImage",
    [INK_ROLE_DEPTH] = "Depth|Mist|Z|VRayZDepth|depth.z|Z-Depth|CGeometry_ZDepth|FinalImageMovieRenderQueue_WorldDepth|"
                       "Küche Tiefe 2.png",
    [INK_ROLE_NORMAL] =
        "Normal|N|normals|Nn|Ngn|Shading Normal|CGeometry_NormalsShading|FinalImageMovieRenderQueue_WorldNormal",
    [INK_ROLE_UV]       = "UV|uv16.png|VRaySamplerInfo|CGeometry_UvwCoords",
    [INK_ROLE_ID]       = "IndexOB|IndexMA|Object Index|Material "
                          "Index|ID|crypto_object00|VRayMtlID|primid|CryptoPrimitives|Clown|Object Ids",
    [INK_ROLE_POSITION] = "Position|P",
    [INK_ROLE_ALBEDO]   = "DiffCol|Diffuse Color|diffuse_albedo|VRayDiffuseFilter|CShading_SourceColor|Unlit",
    [INK_ROLE_MOTION]   = "Vector|motionvector|Motion Vectors|Velocity|dPdtime|CGeometry_Velocity",
    [INK_ROLE_OTHER]    = "Layer 2|Glossy Color|Background|hidden",
  };

  for (int role = 0; role < INK_N_ROLES; role++)
    {
      g_auto (GStrv) list = g_strsplit (names[role] ? names[role] : "", "|", -1);

      for (char **name = list; *name; name++)
        {
          g_autofree char *upper = g_ascii_strup (*name, -1);
          g_autofree char *lower = g_ascii_strdown (*name, -1);

          g_test_message ("%s", *name);
          g_assert_cmpint (ink_names_read (*name).tag.role, ==, role);
          g_assert_cmpint (ink_names_read (upper).tag.role, ==, role);
          g_assert_cmpint (ink_names_read (lower).tag.role, ==, role);
        }
    }
}

static void
assert_groups (const char *channels, const char *views, const char *wanted)
{
  g_auto (GStrv)      names  = g_strsplit (channels, "|", -1);
  g_auto (GStrv)      eyes   = g_strsplit (views, "|", -1);
  g_autoptr (GArray)  groups = ink_channels_group ((const char *const *) names, (const char *const *) eyes, NULL);
  g_autoptr (GString) text   = g_string_new (NULL);

  for (guint i = 0; i < groups->len; i++)
    {
      const InkChannelGroup *group = &g_array_index (groups, InkChannelGroup, i);

      g_string_append_printf (text, "%s%s/%s/%s:", i ? " " : "", group->layer, group->name, group->view);
      for (int k = 0; k < group->count; k++)
        g_string_append_c (text, group->channels[k] < 0 ? '-' : '0' + group->channels[k]);
    }
  g_assert_cmpstr (text->str, ==, wanted);
}

TEST ("channels-are-sorted-into-passes")
{
  assert_groups ("A|B|G|R|Z", "", "//:3210 /Z/:4");
  assert_groups ("My layer.001.Depth.Z|My layer.001.UV.A|My layer.001.UV.U|My layer.001.UV.V", "",
                 "My layer.001/Depth/:0 My layer.001/UV/:231");
  assert_groups ("N.x|N.y|N.z|albedo.blue|albedo.green|albedo.red|primid.id", "", "/albedo/:543 /N/:012 /primid/:6");
  assert_groups ("Z|forward.left.u|forward.left.v|left.Z", "right|left", "/Z/right:0 /Z/left:3 /forward/left:12-");
}

static InkPlane *
colored_ids (const InkPlane *ids, float noise)
{
  InkPlane *colors = ink_plane_new (ids->width, ids->height, 3);

  for (gsize i = 0; i < 3 * ink_plane_pixels (ids); i++)
    colors->data[i] = ink_to_byte ((ids->data[i / 3] > 0) * ink_random_range (ids->data[i / 3], i % 3, 0.1f, 0.9f) +
                                   noise * (ink_random (i, 0) - ink_random (i, 1))) /
                      255.0f;
  return colors;
}

TEST ("nameless-passes-are-told-by-their-content")
{
  static const InkRole roles[] = { INK_ROLE_DEPTH, INK_ROLE_NORMAL, INK_ROLE_UV, INK_ROLE_ID, INK_ROLE_POSITION };
  const Studio         studio  = studio_still_life (320, 180);
  g_autoptr (InkPlane) photo   = ink_plane_new (320, 180, 1);

  for (gsize i = 0; i < G_N_ELEMENTS (roles); i++)
    {
      g_autoptr (InkPlane) plane  = studio_pass (&studio, roles[i]);
      g_autoptr (InkPlane) colors = roles[i] == INK_ROLE_ID ? colored_ids (plane, 0) : ink_plane_ref (plane);

      g_assert_cmpint (ink_recognize ("a.exr", plane).tag.role, ==, roles[i]);
      g_assert_cmpint (ink_recognize ("a.png", colors).tag.role, ==, roles[i]);
    }
  for (gsize i = 0; i < ink_plane_pixels (photo); i++)
    photo->data[i] = ink_random (i, 0);
  g_assert_cmpint (ink_recognize ("garden.exr", photo).tag.role, ==, INK_ROLE_COLOR);
}

static void
assert_same_objects (const InkPlane *found, const InkPlane *truth, double most_wrong)
{
  guint wrong = 0;

  for (gsize i = 1; i < ink_plane_pixels (truth); i++)
    wrong += (found->data[i] == found->data[i - 1]) != (truth->data[i] == truth->data[i - 1]);
  g_assert_cmpfloat (wrong, <=, most_wrong * ink_plane_pixels (truth));
}

TEST ("dither-does-not-split-ids")
{
  const Studio         studio = studio_still_life (320, 180);
  g_autoptr (InkPlane) truth  = studio_pass (&studio, INK_ROLE_ID);
  g_autoptr (InkPlane) colors = colored_ids (truth, 1.5f / 255);
  g_autoptr (InkPlane) ids    = ink_ids_decode (colors, INK_ID_AUTO, &test_job);

  assert_same_objects (ids, truth, 0);
  g_assert_null (ink_damage_describe (&(InkPass) { colors, "id", .tag = { INK_ROLE_ID } }));
}

TEST ("regions-stand-in-for-ids")
{
  Studio studio = studio_ball (320, 180);

  studio.shapes[1] = (Shape) { SHAPE_BALL, { 0.9, 3, 0 }, { 1 }, BLUE };

  g_autoptr (InkSource) source  = studio_source (&studio, COLOR_AND_DEPTH);
  g_autoptr (InkScene)  scene   = test_scene (source);
  g_autoptr (InkPlane)  regions = ink_regions_derive (scene, &test_job);
  g_autoptr (InkPlane)  truth   = studio_pass (&studio, INK_ROLE_ID);

  assert_same_objects (regions, truth, 0.0003);
}

/* The colors are those of Matplotlib's inferno, at every tenth of its range. */
TEST ("false-colors-are-read-as-depth")
{
  static const guint32 inferno[] = { 0x000004, 0x160b39, 0x420a68, 0x6a176e, 0x932667, 0xbc3754,
                                     0xdd513a, 0xf37819, 0xfca50a, 0xf6d746, 0xfcffa4, 0 };
  const Studio         studio    = studio_still_life (320, 180);
  g_autoptr (InkPlane) farness   = studio_encode_depth (&studio, INK_DEPTH_Z_BUFFER, 4, 100, 255);
  g_autoptr (InkPlane) colors    = ink_plane_new (320, 180, 3);
  g_auto (InkDepth)    depth     = { 0 };

  for (gsize i = 0; i < 3 * ink_plane_pixels (colors); i++)
    {
      const float place = 10 * (1 - farness->data[i / 3]);
      const int   stop = (int) place, shift = 16 - 8 * (i % 3);

      colors->data[i] =
          roundf (ink_mix (inferno[stop] >> shift & 255, inferno[stop + 1] >> shift & 255, place - stop)) / 255;
    }
  g_assert_cmpint (ink_recognize ("a.png", colors).tag.role, ==, INK_ROLE_DEPTH);
  g_assert_true (ink_depth_decode (&depth, colors, "a", (InkTag) { 0 }, NULL, &test_job, NULL));
  g_assert_true (depth.encoding == INK_DEPTH_FALSE_COLOR && depth.near == INK_NEAR_WHITE);
  g_assert_cmpfloat (*ink_plane_at (depth.nearness, 10, 175), >, *ink_plane_at (depth.nearness, 10, 120));
}

TEST ("siblings-have-the-same-name-and-frame")
{
  static const char *const names[] = { "Café 1_beauty.0002.png", "Café 1_DEPTH.0002.EXR", "Café 1_normal.0002.png",
                                       "Café 1_depth.0002.png",  "Café 1_uv.0003.png",    "Café 2_id.0002.png",
                                       "Café 1_id.0002.txt" };
  g_autofree char         *folder  = g_dir_make_tmp (NULL, NULL);
  g_autoptr (GPtrArray)    paths   = g_ptr_array_new_with_free_func (g_free);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_ptr_array_add (paths, g_build_filename (folder, names[i], NULL));
      g_file_set_contents (paths->pdata[i], "x", 1, NULL);
    }

  g_auto (GStrv) found = ink_siblings_find (paths->pdata[0]);

  g_assert_cmpstrv (found, ((const char *[]) { paths->pdata[1], paths->pdata[2], NULL }));
  for (guint i = 0; i < paths->len; i++)
    g_remove (paths->pdata[i]);
  g_rmdir (folder);
}
