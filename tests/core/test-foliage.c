/* Foliage, on a tree of flat leaves at random places in a ball, which has a hole through it. */
#include "base/ink-random.h"
#include "sources/mesh/ink-mesh-file.h"
#include "sources/mesh/ink-mesh-view.h"
#include "sources/passes/ink-exr.h"
#include "sources/passes/ink-render.h"
#include "styles/ink-viewfinder.h"
#include "support/ink-studio.h"
#include "techniques/foliage/ink-canopy.h"
#include "techniques/foliage/ink-leafy.h"

enum
{
  WIDTH  = 720,
  HEIGHT = 540,
  FOCAL  = 800,
  GROUND = 1,
  LEAVES = 3
};

#define HOLE 0.3f

typedef struct
{
  float x, distance;
} Tree;

static InkVec
middle_of (Tree tree)
{
  return (InkVec) { WIDTH / 2.0f + FOCAL * tree.x / tree.distance, HEIGHT / 2.0f - FOCAL * 0.6f / tree.distance };
}

/* Its crown has a radius of 2.5. */
static void
plant (InkPlane *depth, InkPlane *ids, Tree tree)
{
  for (guint32 leaf = 0; leaf < 9000; leaf++)
    {
      const InkVec3 at    = { 2.5 * ink_random_signed (leaf, 0), 2.5 * ink_random_signed (leaf, 1),
                              2.5 * ink_random_signed (leaf, 2) };
      const float   scale = FOCAL / tree.distance, radius = 0.075f * scale;
      const InkVec  seen = ink_vec_step (middle_of (tree), (InkVec) { at.x, at.y }, scale);

      for (int y = (int) (seen.y - radius);
           ink_vec3_dot (at, at) < 6.25 && hypot (at.x, at.y + 1) > HOLE + 0.075 && y <= seen.y + radius; y++)
        for (int x = (int) (seen.x - radius); x <= seen.x + radius; x++)
          if (hypotf (x - seen.x, y - seen.y) < radius && tree.distance + at.z < *ink_plane_clamped (depth, x, y))
            {
              *ink_plane_clamped (depth, x, y) = tree.distance + at.z;
              *ink_plane_clamped (ids, x, y)   = LEAVES;
            }
    }
}

static InkSource *
grove (const Tree *trees, int count, gboolean with_ids)
{
  g_autoptr (InkPlane) depth = ink_plane_new (WIDTH, HEIGHT, 1), ids = ink_plane_new (WIDTH, HEIGHT, 1);
  InkSource           *source = ink_source_new (WIDTH, HEIGHT);

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    {
      const int below = i / WIDTH - HEIGHT / 2;

      depth->data[i] = below > 8 ? 3.0f * FOCAL / below : 1e10f;
      ids->data[i]   = below > 8 ? GROUND : 0;
    }
  for (int i = 0; i < count; i++)
    plant (depth, ids, trees[i]);
  ink_source_set (source, (InkTag) { INK_ROLE_DEPTH, INK_DEPTH_PLANAR, .lens = { .focal_length = 40 } }, "depth", depth,
                  0, 0);
  if (with_ids)
    ink_source_set (source, (InkTag) { INK_ROLE_ID }, "id", ids, 0, 0);
  return source;
}

static const Tree near = { 0, 12 };

static double
ink_of (const InkMarks *marks, float from, float to, guint *strokes)
{
  double length = 0;

  for (guint i = 0; i < marks->strokes->len; i++)
    {
      const InkPoint *points = ink_marks_points (marks, ink_marks_stroke (marks, i));

      length +=
          points->at.x > from && points->at.x < to ? ink_points_length (points, ink_marks_stroke (marks, i)->count) : 0;
      *strokes += points->at.x > from && points->at.x < to;
    }
  return length;
}

static double
ink_with (const InkSource *source, const char *text)
{
  g_autoptr (InkDrawing) drawing = test_draw ("foliage", source, NULL, text);

  return ink_of (test_marks (drawing, "Leaves"), -WIDTH, 2 * WIDTH, &(guint) { 0 });
}

TEST ("depth-and-size-follow-the-method's-formulas")
{
  static const float pairs[][2] = { { 1, 0 }, { 2, 36044.25f }, { 6, 60073.75f }, { 11, 65535 } };

  for (gsize i = 0; i < G_N_ELEMENTS (pairs); i++)
    g_assert_cmpfloat_with_epsilon (ink_depth_buffer_value (pairs[i][0], 11), pairs[i][1], 0.02);

  /* At four times the distance s is d / 4, so r s = (4 w + 1 - w) / 4. */
  g_assert_cmpfloat (ink_primitive_scale (4, 0.5f), ==, 2.5 / 4);
  g_assert_cmpfloat (ink_primitive_scale (4, 1.5f), ==, 6.0 / 4);
}

static InkPlane *
find_leaves (const InkSource *source)
{
  g_autoptr (InkScene)    scene    = test_scene (source);
  g_autoptr (InkSettings) settings = test_settings ("foliage", NULL, NULL);
  const InkCommonParams  *common   = settings->values;
  g_autoptr (InkFeatures) features = ink_features_new (scene, &common->lines, 0.5f, NULL);
  const InkFoliageParams  plants   = { .ids = "" };

  return ink_leafy_find (&(InkFrame) { scene, features, common, &plants, .unit = 0.5f, .job = &test_job }, NULL);
}

static void
assert_selection (const InkSource *source, const InkPlane *ids)
{
  g_autoptr (InkPlane) leafy        = find_leaves (source);
  double               counts[2][2] = { { 0 } };

  for (gsize i = 0; i < ink_plane_pixels (ids); i++)
    counts[ids->data[i] == 3 || ids->data[i] == 5 || ids->data[i] == 7][leafy->data[i] > 0]++;

  const double precision = counts[1][1] / (counts[1][1] + counts[0][1]),
               recall    = counts[1][1] / (counts[1][1] + counts[1][0]);

  g_test_message ("precision %.3f, recall %.3f", precision, recall);
  g_assert_cmpfloat (precision, >, 0.88);
  g_assert_cmpfloat (recall, >, 0.95);
}

static void
assert_no_leaves (const InkSource *source)
{
  g_autoptr (InkPlane) leafy = find_leaves (source);

  for (gsize i = 0; i < ink_plane_pixels (leafy); i++)
    g_assert_cmpfloat (leafy->data[i], ==, 0);
}

TEST ("it-is-found-from-depth-alone")
{
  g_autoptr (InkSource) truth = grove (&near, 1, TRUE), source = grove (&near, 1, FALSE);

  assert_selection (source, truth->passes[INK_ROLE_ID].plane);
}

TEST ("and-in-real-renders-only-where-there-is-any")
{
  for (const char *const *name = (const char *const[]) { "trees", "robot", "gears", "still-life", NULL }; *name; name++)
    {
      g_autofree char        *relative = g_strdup_printf ("../shared/passes/%s/%s.exr", *name, *name);
      g_autofree char        *path     = test_project_file (relative);
      g_autoptr (GPtrArray)   passes   = ink_exr_read (path, INK_ALL_ROLES, &test_job, NULL);
      g_autoptr (InkRender)   render   = ink_render_new ();
      g_autoptr (InkSettings) settings = ink_settings_new (&ink_render_schema);

      if (! passes)
        {
          g_test_skip ("no ../shared");
          return;
        }
      while (passes->len)
        ink_render_add (render, g_ptr_array_steal_index (passes, 0), NULL);
      ink_render_understand (render, settings->values, &test_job, NULL);

      g_autoptr (InkSource) all = ink_render_source (render, ALL_PASSES, NULL, &test_job),
                            few = ink_render_source (render, COLOR_AND_DEPTH, NULL, &test_job);

      for (int i = 0; i < 2; i++)
        if (g_str_equal (*name, "trees"))
          assert_selection (i ? few : all, all->passes[INK_ROLE_ID].plane);
        else
          assert_no_leaves (i ? few : all);
    }
}

TEST ("a-scene-without-plants-is-drawn-without-any")
{
  const Studio           studio  = studio_still_life (480, 270);
  g_autoptr (InkSource)  source  = studio_source (&studio, ALL_PASSES);
  g_autoptr (InkDrawing) drawing = test_draw ("foliage", source, NULL, NULL);

  assert_no_leaves (source);
  g_assert_cmpuint (test_marks (drawing, "Outlines")->strokes->len, >, 2);
}

TEST ("a-wrong-id-lists-the-ids")
{
  const Studio            studio   = studio_still_life (480, 270);
  g_autoptr (InkSource)   source   = studio_source (&studio, ALL_PASSES);
  g_autoptr (InkSettings) settings = test_settings ("foliage", NULL, "foliage-ids=1,9");
  g_autoptr (InkPipeline) pipeline = ink_pipeline_new (&ink_style_foliage);
  g_autoptr (GError)      error    = NULL;

  g_assert_null (ink_pipeline_draw (pipeline, source, settings, 0, &test_job, &error));
  test_assert_mentions (error, "names 9", "1, 2, 3", NULL);
}

TEST ("ink-falls-as-the-threshold-rises")
{
  g_autoptr (InkSource) source = grove (&near, 1, TRUE);
  double                last   = G_MAXDOUBLE;

  for (const int *threshold = (const int[]) { 10, 100, 400, 1000, 2000, 4000, 0 }; *threshold; threshold++)
    {
      g_autofree char *text = g_strdup_printf ("threshold=%d", *threshold);
      const double     ink  = ink_with (source, text);

      g_assert_cmpfloat (ink, <, last);
      last = ink;
    }
  g_assert_cmpfloat (ink_with (source, "threshold-unit=percent threshold-percent=20"), <,
                     0.8 * ink_with (source, "threshold-unit=percent threshold-percent=2"));
  g_assert_cmpfloat (ink_with (source, "lower-only=true"), <, 0.9 * ink_with (source, ""));
  g_assert_cmpfloat (ink_with (source, "shadow=0"), <, 0.9 * ink_with (source, ""));
}

TEST ("a-far-tree-gets-fewer-strokes")
{
  g_autoptr (InkSource) source        = grove ((Tree[]) { { -2.6f, 14 }, { 7, 32 } }, 2, TRUE);
  guint                 strokes[2][2] = { { 0 } };

  for (int i = 0; i < 2; i++)
    {
      g_autoptr (InkDrawing) drawing = test_draw ("foliage", source, NULL, i ? "abstraction=1" : "abstraction=0");

      ink_of (test_marks (drawing, "Leaves"), 0, 420, &strokes[i][0]);
      ink_of (test_marks (drawing, "Leaves"), 420, WIDTH, &strokes[i][1]);
      g_assert_cmpuint (strokes[i][1], <, strokes[i][0]);
    }
  g_assert_cmpuint (2 * strokes[1][1], <, strokes[0][1]);
}

/* The hole is bare, and has a rim unless that is of needles; and the horizon stops at the crown. */
TEST ("a-sky-hole-stays-open")
{
  g_autoptr (InkSource) source = grove (&near, 1, TRUE);
  const float           scale  = FOCAL / near.distance;
  const InkVec          hole   = ink_vec_add (middle_of (near), (InkVec) { 0, -scale });

  for (const char *const *kind =
           (const char *const[]) { "primitive=disc", "primitive=ellipse", "primitive=leaf", "primitive=needles", NULL };
       *kind; kind++)
    {
      g_autoptr (InkDrawing) drawing = test_draw ("foliage", source, NULL, *kind);
      const GArray *arcs = test_marks (drawing, "Leaves")->points, *lines = test_marks (drawing, "Outlines")->points;
      gboolean      sectors[8] = { FALSE };

      for (guint i = 0; i < arcs->len; i++)
        {
          const InkVec arm = ink_vec_sub (g_array_index (arcs, InkPoint, i).at, hole);

          g_assert_cmpfloat (ink_vec_length (arm), >, 0.5 * HOLE * scale);
          sectors[(int) (atan2f (arm.y, arm.x) * 4 / INK_PI + 8) % 8] |= ink_vec_length (arm) < 1.5 * HOLE * scale;
        }
      for (int i = 0; i < 8; i++)
        g_assert_true (sectors[i] || ! kind[1]);
      for (guint i = 0; i < lines->len; i++)
        g_assert_cmpfloat (ink_vec_distance (g_array_index (lines, InkPoint, i).at, middle_of (near)), >, 1.1 * scale);
    }
}

TEST ("a-wall-before-a-tree-keeps-its-outline")
{
  g_autoptr (InkSource) source = grove (&near, 1, TRUE);

  for (int i = 300 * WIDTH; i < WIDTH * HEIGHT; i++)
    {
      source->passes[INK_ROLE_DEPTH].plane->data[i] = 6;
      source->passes[INK_ROLE_ID].plane->data[i]    = 2;
    }

  g_autoptr (InkDrawing) drawing = test_draw ("foliage", source, NULL, "wobble=0");
  const InkMarks        *lines   = test_marks (drawing, "Outlines");
  float                  length  = 0;

  for (guint i = 0; i < lines->strokes->len; i++)
    for (guint k = 1; k < ink_marks_stroke (lines, i)->count; k++)
      {
        const InkPoint *point = ink_marks_points (lines, ink_marks_stroke (lines, i)) + k;

        length += fabsf (point->at.y - 300) < 1 ? fabsf (point->at.x - point[-1].at.x) : 0;
      }
  g_assert_cmpfloat (length, >, 0.98 * WIDTH);
}

TEST ("the-side-away-from-the-light-is-darker")
{
  g_autoptr (InkSource) source = grove (&near, 1, TRUE);

  for (int side = -1; side <= 1; side += 2)
    {
      g_autoptr (InkDrawing) drawing =
          test_draw ("foliage", source, NULL, side < 0 ? "light-angle=160" : "light-angle=20");
      const double left  = ink_of (test_marks (drawing, "Leaves"), 0, WIDTH / 2.0f, &(guint) { 0 }),
                   right = ink_of (test_marks (drawing, "Leaves"), WIDTH / 2.0f, WIDTH, &(guint) { 0 });

      g_assert_cmpfloat (side < 0 ? right : left, >, 1.2 * (side < 0 ? left : right));
    }
}

/* A wall of 20 by 20 squares, each turned 30 degrees about the upright. */
TEST ("a-mesh-gives-its-real-leaves")
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < 400; i++)
    g_string_append_printf (text, "v %d %d 0\nv %d.866 %d -0.5\nv %d.866 %d.9 -0.5\nv %d %d.9 0\nf -4 -3 -2 -1\n",
                            i % 20, i / 20, i % 20, i / 20, i % 20, i / 20, i % 20, i / 20);

  g_autofree char        *path     = test_write_file ("leaves.obj", text->str, text->len);
  g_autoptr (InkMesh)     mesh     = ink_mesh_read (path, NULL, &test_job, NULL);
  g_autoptr (InkSettings) settings = ink_settings_new (&ink_style_viewfinder.schema);
  const InkMeshParams    *params   = &((InkViewfinderParams *) settings->values)->mesh;

  g_assert_true (ink_settings_parse (settings, "width=400 height=400 azimuth=0 elevation=0 orthographic=true", NULL));

  g_autoptr (InkSource) source = ink_mesh_figure (mesh, params, COLOR_AND_DEPTH, &test_job, NULL);
  g_autoptr (GBytes)    stored = ink_leaves_store (source->leaves, source->passes[INK_ROLE_DEPTH].plane);
  g_autoptr (GArray)    leaves = ink_leaves_load (stored, ink_depth_mark (source->passes[INK_ROLE_DEPTH].plane));
  const double          pitch  = 360 / 19.9;

  g_assert_cmpuint (leaves->len, ==, 400);
  for (guint i = 0; i < leaves->len; i++)
    {
      const InkLeaf *leaf = &g_array_index (leaves, InkLeaf, i);

      g_assert_cmpfloat_with_epsilon (fmod (leaf->at.x - 200 + 10 * pitch, pitch), pitch / 2, 0.1);
      g_assert_cmpfloat_with_epsilon (leaf->lean.x, 0.5, 0.01);
    }
  g_assert_cmpfloat (ink_with (source, "size=30"), >, 1400);
}

/* One part holds a deep crown on the left, and on the right a narrow hedge whose leaves lie almost in a plane. */
TEST ("a-mesh's-small-shrub-is-found-beside-a-crown")
{
  g_autoptr (GString) text = g_string_new ("o post\nv -3 0 0\nv -2 0 0\nv -2 20 0\nf -3 -2 -1\no plants\n");

  for (guint32 i = 0; i < 9000; i++)
    {
      const gboolean shrub = i % 4 == 0;
      const int      x = shrub ? 3000 + ink_hash (i, 0) % 400 : ink_hash (i, 0) % 2000, y = ink_hash (i, 1) % 2000,
                z = ink_hash (i, 2) % (shrub ? 30 : 1500);

      for (int k = 0; k < 4; k++)
        g_string_append_printf (text, "v %de-2 %de-2 %de-2\n", x + 40 * (k == 1 || k == 2), y + 40 * (k > 1),
                                z + k / 2);
      g_string_append (text, "f -4 -3 -2 -1\n");
    }

  g_autofree char        *path     = test_write_file ("garden.obj", text->str, text->len);
  g_autoptr (InkMesh)     mesh     = ink_mesh_read (path, NULL, &test_job, NULL);
  g_autoptr (InkSettings) settings = ink_settings_new (&ink_style_viewfinder.schema);
  const InkMeshParams    *params   = &((InkViewfinderParams *) settings->values)->mesh;

  g_assert_true (ink_settings_parse (settings, "width=720 height=540 azimuth=0 elevation=0 lens=100", NULL));

  g_autoptr (InkSource) source = ink_mesh_figure (mesh, params, ALL_PASSES, &test_job, NULL);
  g_autoptr (InkPlane)  leafy  = find_leaves (source);
  const InkPlane       *ids    = source->passes[INK_ROLE_ID].plane;
  double                plants = 0, found = 0;

  for (gsize i = 0; i < ink_plane_pixels (ids); i++)
    {
      plants += ids->data[i] == 2;
      found += ids->data[i] == 2 && leafy->data[i] > 0;
    }
  g_assert_cmpfloat (found / plants, >, 0.95);
}
