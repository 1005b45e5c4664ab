/* Reading meshes, their passes and their exact edges. */
#include "base/ink-random.h"
#include "settings/ink-script.h"
#include "sources/mesh/ink-mesh-frame.h"
#include "support/ink-meshes.h"

static const int box_faces[12][3] = { { 0, 2, 1 }, { 1, 2, 3 }, { 4, 5, 6 }, { 5, 7, 6 }, { 0, 1, 4 }, { 1, 5, 4 },
                                      { 2, 6, 3 }, { 3, 6, 7 }, { 0, 4, 2 }, { 2, 4, 6 }, { 1, 3, 5 }, { 3, 7, 5 } };

/* A cube of side 2 in loose triangles, which @seed, unless it is 0, winds at random. */
static void
add_cube (GString *obj, double x, double y, guint32 seed)
{
  for (int face = 0; face < 12; face++)
    {
      for (int k = 0; k < 3; k++)
        {
          const int corner = box_faces[face][k];

          g_string_append_printf (obj, "v %.3f %.3f %d\n", x + (corner & 1 ? 1 : -1), y + (corner & 2 ? 1 : -1),
                                  corner & 4 ? 1 : -1);
        }
      g_string_append (obj, seed && ink_random (seed, face) < 0.5f ? "f -1 -2 -3\n" : "f -3 -2 -1\n");
    }
}

static GString *
cube (void)
{
  GString *obj = g_string_new (NULL);

  add_cube (obj, 0, 0, 0);
  return obj;
}

/* Seen along its diagonal a cube is a hexagon, and all its edges are as long as the hexagon's radius. */
static void
assert_cube (const char *name, const char *text)
{
  g_autoptr (InkSource)  source  = view (name, text, VIEW "orthographic=true azimuth=45 elevation=35.264");
  g_autoptr (InkDrawing) drawing = test_draw ("outline", source, "plain", "scale=1 line-width=2 paper=none");
  g_autoptr (GBytes)     pixels  = test_pixels (drawing, 1);
  const float            radius  = 0.9f * 200;
  float                  length, ink = 0;

  g_assert_cmpint (count_edges (source, 0, &length), ==, 9);
  g_assert_cmpfloat_with_epsilon (length, 9 * radius, 10);
  g_assert_cmpint (count_edges (source, INK_EXACT_HIDDEN, &length), ==, 3);
  g_assert_cmpfloat_with_epsilon (length, 3 * radius, 10);
  for (gsize i = 3; i < g_bytes_get_size (pixels); i += 4)
    ink += ((const guint8 *) g_bytes_get_data (pixels, NULL))[i] / 255.0f;
  g_assert_cmpfloat_with_epsilon (ink / (2 * 9 * radius), 1, 0.04);
}

TEST ("a-cube-of-loose-triangles-shows-nine-edges-however-wound")
{
  for (guint32 seed = 0; seed < 4; seed++)
    {
      g_autoptr (GString) obj = g_string_new (NULL);

      add_cube (obj, 0, 0, seed);
      assert_cube ("cube.obj", obj->str);
    }
}

TEST ("a-far-or-untidy-file-gives-the-same-cube")
{
  g_autoptr (GString) far = g_string_new (NULL);
  g_autoptr (GString) obj = cube ();

  add_cube (far, 512345678.125, 5412345.375, 0);
  assert_cube ("far.obj", far->str);
  g_string_append (obj, "f 1 1 2\nf 1 2 3\nf 3 2 1\n\n");
  g_string_prepend (obj, "\xef\xbb\xbfmtllib lost.mtl\nusemtl steel\n");
  g_string_replace (obj, "\n", "\r\n", 0);
  assert_cube ("Würfel 1.OBJ", obj->str);
}

TEST ("a-coarse-tilted-torus-has-an-unbroken-outline")
{
  enum
  {
    AROUND = 14,
    ACROSS = 9
  };
  g_autoptr (GString) obj = g_string_new (NULL);

  for (int i = 0; i < AROUND; i++)
    for (int k = 0; k < ACROSS; k++)
      {
        const double turn = 2 * G_PI * i / AROUND, twist = 2 * G_PI * k / ACROSS, reach = 1 + 0.35 * cos (twist);

        g_string_append_printf (obj, "v %f %f %f\n", reach * cos (turn), 0.35 * sin (twist), reach * sin (turn));
      }
  for (int i = 0; i < AROUND; i++)
    for (int k = 0, next = (i + 1) % AROUND; k < ACROSS; k++)
      g_string_append_printf (obj, "f %d %d %d %d\n", i * ACROSS + k + 1, next * ACROSS + k + 1,
                              next * ACROSS + (k + 1) % ACROSS + 1, i * ACROSS + (k + 1) % ACROSS + 1);
  for (int elevation = 15; elevation < 80; elevation += 12)
    {
      g_autofree char       *text   = g_strdup_printf (VIEW "roll=17 elevation=%d", elevation);
      g_autoptr (InkSource)  source = view ("torus.obj", obj->str, text);
      g_autoptr (InkDrawing) drawing =
          test_draw ("outline", source, "plain", "scale=1 line-width=2 paper=none creases=false");
      g_autoptr (GBytes) pixels = test_pixels (drawing, 1);
      const InkPlane    *ids    = source->passes[INK_ROLE_ID].plane;

      /* Each pixel on the rim of the torus is under ink. */
      for (int i = 400; i < 400 * 399; i++)
        if (ids->data[i] && ! (ids->data[i - 1] && ids->data[i + 1] && ids->data[i - 400] && ids->data[i + 400]))
          g_assert_cmpint (((const guint8 *) g_bytes_get_data (pixels, NULL))[4 * i + 3], >, 60);
    }
}

TEST ("pieces-become-parts")
{
  g_autoptr (GString) obj = cube ();

  add_cube (obj, 4, 0, 1);

  g_autoptr (InkSource) source = view ("two.obj", obj->str, VIEW "orthographic=true azimuth=0 elevation=0");

  g_assert_cmpfloat (value_at (source, INK_ROLE_ID, 80, 200, 0), ==, 1);
  g_assert_cmpfloat (value_at (source, INK_ROLE_ID, 200, 200, 0), ==, 0);
  g_assert_cmpfloat (value_at (source, INK_ROLE_ID, 320, 200, 0), ==, 2);
  for (int x = 270; x < 370; x += 10)
    g_assert_cmpfloat_with_epsilon (value_at (source, INK_ROLE_NORMAL, x, 210, 2), 1, 1e-4);
}

TEST ("a-section-is-capped")
{
  g_autoptr (GString)   obj = cube ();
  g_autoptr (InkSource) source =
      view ("cube.obj", obj->str, VIEW "section=near section-depth=0.4 cut-tint=1 cut-color=red");

  g_assert_cmpfloat_with_epsilon (value_at (source, INK_ROLE_NORMAL, 200, 200, 2), 1, 1e-4);
  g_assert_cmpfloat_with_epsilon (value_at (source, INK_ROLE_ALBEDO, 200, 200, 1), 0, 1e-4);
}

TEST ("a-camera-inside-sees-the-walls")
{
  g_autoptr (GString)   obj    = cube ();
  g_autoptr (InkSource) source = view ("cube.obj", obj->str, VIEW "eye=0,0,0 azimuth=45 elevation=35 lens=24");
  float                 length;

  for (int i = 0; i < 400 * 400; i++)
    g_assert_cmpfloat_with_epsilon (source->passes[INK_ROLE_DEPTH].plane->data[i], 1.2, 0.55);
  g_assert_cmpint (count_edges (source, 0, &length), ==, 3);
}

TEST ("stored-edges-serve-only-their-own-depth")
{
  g_autoptr (GString)   obj    = cube ();
  g_autoptr (InkSource) source = view ("cube.obj", obj->str, VIEW);
  g_autoptr (InkSource) other  = view ("cube.obj", obj->str, VIEW "azimuth=-35");
  const InkPlane       *depth  = source->passes[INK_ROLE_DEPTH].plane;
  g_autoptr (GBytes)    bytes  = ink_exact_store (source->exact, depth);
  g_autoptr (GBytes)    cut    = g_bytes_new_from_bytes (bytes, 0, 5);
  g_autoptr (GArray)    back   = ink_exact_load (bytes, ink_depth_mark (depth));

  g_assert_cmpuint (back->len, ==, source->exact->len);
  for (guint i = 0; i < back->len; i++)
    g_assert_cmpfloat (ink_vec_distance (g_array_index (back, InkExactPoint, i).at,
                                         g_array_index (source->exact, InkExactPoint, i).at),
                       <, 0.01);
  g_assert_null (ink_exact_load (bytes, ink_depth_mark (other->passes[INK_ROLE_DEPTH].plane)));
  g_assert_null (ink_exact_load (cut, ink_depth_mark (depth)));
}

TEST ("a-bad-file-is-named")
{
#define PLY "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
  static const char *const cases[][3] = {
    { "nothing.obj", "", "empty" },
    { "points.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n", "faces" },
    { "points.ply", PLY "end_header\n0 0 0\n1 0 0\n0 1 0\n", "faces" },
    { "cut.ply", PLY "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n", "cut off" },
    { "cut.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 1 2", "cut off" },
    { "cut.stl", "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\n", "cut off" },
    { "wild.ply",
      PLY "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n4 0 1 2 90000000\n",
      "damaged" },
    { "cut.glb", "glTF\2", "cut off" },
    { "notes.txt", "v 0 0 0\n", "OBJ" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (read_text (cases[i][0], cases[i][1], NULL, &error));
      test_assert_mentions (error, cases[i][0], cases[i][2], NULL);
    }
}

static void
append_words (GString *to, int count, const guint32 *words)
{
  for (int i = 0; i < 4 * count; i++)
    g_string_append_c (to, (char) (words[i / 4] >> 8 * (i % 4)));
}

/* The float 1. */
#define ONE 0x3f800000

/* A unit square as one face. Its first byte is @first, which moves a corner by next to nothing. */
static GString *
binary_square (guint faces, guint8 first)
{
  GString *ply = g_string_new (NULL);

  g_string_printf (ply,
                   "ply\nformat binary_little_endian 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
                   "property float z\nelement face %u\nproperty list uchar int vertex_indices\nend_header\n",
                   faces);
  append_words (ply, 12, (guint32[]) { first, 0, 0, ONE, 0, 0, ONE, ONE, 0, 0, ONE, 0 });
  append_words (g_string_append_c (ply, 4), 4, (guint32[]) { 0, 1, 2, 3 });
  return ply;
}

static GString *
binary_triangle (guint32 faces)
{
  GString *stl = g_string_new (NULL);

  append_words (stl, 21, (guint32[21]) { [20] = faces });
  append_words (stl, 12, (guint32[]) { 0, 0, ONE, 0, 0, 0, ONE, 0, 0, 0, ONE, 0 });
  return g_string_append_len (stl, "\0", 2);
}

/* Takes over @content, which is cut or padded to a length that differs by @more. */
static InkMesh *
read_binary (const char *name, GString *content, gint64 more, GError **error)
{
  g_autofree char          *path   = test_write_file (name, content->str, content->len + MIN (more, 0));
  g_autoptr (GFile)         file   = g_file_new_for_path (path);
  g_autoptr (GFileIOStream) stream = g_file_open_readwrite (file, NULL, NULL);

  g_assert_true (more <= 0 || (g_seekable_seek (G_SEEKABLE (stream), more - 1, G_SEEK_END, NULL, NULL) &&
                               g_output_stream_write (g_io_stream_get_output_stream (G_IO_STREAM (stream)), "", 1, NULL,
                                                      NULL) == 1));
  g_clear_object (&stream);
  g_string_free (content, TRUE);
  return ink_mesh_read (path, NULL, &test_job, error);
}

static void
assert_unit_triangles (InkMesh *taken, guint count)
{
  g_autoptr (InkMesh) mesh = taken;

  g_assert_nonnull (mesh);
  g_assert_cmpuint (mesh->n_triangles, ==, count);
  g_assert_cmpfloat_with_epsilon (mesh->size, 0.5, 1e-6);
}

static void
assert_refused (const char *name, GString *content, gint64 more, const char *word)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (read_binary (name, content, more, &error));
  test_assert_mentions (error, name, word, NULL);
}

TEST ("binary-data-may-begin-with-a-line-end-or-be-padded-but-not-cut")
{
  for (int first = '\t'; first <= '\r'; first++)
    assert_unit_triangles (read_binary ("square.ply", binary_square (1, first), 0, NULL), 2);
  assert_unit_triangles (read_binary ("padded.stl", binary_triangle (1), 2, NULL), 1);
  for (int lack = 1; lack <= 17; lack++)
    assert_refused ("cut.ply", binary_square (1, 0), -lack, "cut off");
}

TEST ("too-many-triangles-are-refused-by-the-header")
{
  assert_refused ("vast.stl", binary_triangle (45000000), (gint64) 50 * 44999999, "45 million");
  assert_refused ("vast.ply", binary_square (45000000, 0), (gint64) 17 * 44999999, "45 million");
}

TEST ("the-faces-of-text-are-counted-before-it-is-parsed")
{
  static const char *const cases[][2] = { { "obj", "f 1 2 3\n# f 1\nv 0 0 0\n\n f\t1 2 3\nfoo" },
                                          { "stl", "solid\n facet normal\n endfacet\r\n facet normal\n endfacet\n" } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GBytes) file = g_bytes_new (cases[i][1], strlen (cases[i][1]));

      g_assert_cmpuint (ink_mesh_frame_count (file, cases[i][0]), ==, 2);
    }
}

TEST ("a-buffer-is-named-by-uri")
{
  static const char gltf[] =
      "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
      "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
      "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
      "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"buffers\":[{\"uri\":\"my%20model.bin\",\"byteLength\":36}]"
      "}";
  g_autoptr (GString) corners = g_string_new (NULL);

  assert_refused ("a.gltf", g_string_new (gltf), 0, "“my model.bin”, which is missing");
  append_words (corners, 9, (guint32[]) { 0, 0, 0, ONE, 0, 0, 0, ONE, 0 });
  g_free (test_write_file ("my model.bin", corners->str, corners->len));
  assert_unit_triangles (read_text ("a.gltf", gltf, NULL, NULL), 1);
}

/* From the front they are two squares with one side in common, and each edge has another behind it. */
TEST ("no-line-is-drawn-twice")
{
  g_autoptr (GString) obj = g_string_new ("o left\n");

  add_cube (obj, 0, 0, 0);
  g_string_append (obj, "o right\n");
  add_cube (obj, 2, 0, 0);

  g_autoptr (InkSource)  source  = view ("pair.obj", obj->str, FRONT);
  g_autoptr (InkDrawing) drawing = test_draw ("outline", source, "plain", "paper=none hidden=shown");
  float                  length = 0, top = G_MAXFLOAT;

  for (guint layer = 0; layer < drawing->layers->len; layer++)
    for (guint i = 0; i < ink_drawing_layer (drawing, layer)->marks->strokes->len; i++)
      {
        const InkMarks  *marks  = ink_drawing_layer (drawing, layer)->marks;
        const InkStroke *stroke = ink_marks_stroke (marks, i);

        length += ink_points_length (ink_marks_points (marks, stroke), stroke->count);
        top = ink_min (top, ink_marks_points (marks, stroke)->at.y);
      }
  g_assert_cmpfloat_with_epsilon (length / (400 - 2 * top), 7, 0.2);
}

TEST ("materials-are-found-or-missed-aloud")
{
  g_autoptr (GString)   obj      = g_string_prepend (cube (), "mtllib C:\\models\\Paint.MTL\nusemtl red\n");
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (InkMesh)   bare     = read_text ("cube.obj", obj->str, warnings, NULL);

  g_assert_nonnull (bare);
  g_assert_cmpuint (warnings->len, ==, 1);
  g_assert_nonnull (strstr (warnings->pdata[0], "Paint.MTL"));
  g_free (test_write_file ("paint.mtl", "newmtl red\nKd 1 0 0\n", 20));

  g_autoptr (InkSource) source = view ("cube.obj", obj->str, VIEW);

  g_assert_cmpfloat (value_at (source, INK_ROLE_ALBEDO, 200, 200, 0), >, 0.99);
  g_assert_cmpfloat (value_at (source, INK_ROLE_ALBEDO, 200, 200, 1), <, 0.01);
}

TEST ("a-view-can-be-copied-as-a-script")
{
  g_autoptr (InkSettings) settings = ink_settings_new (&ink_style_viewfinder.schema);
  g_autoptr (GString)     script   = g_string_new (NULL);

  ink_settings_set (settings, "azimuth", "10", NULL);
  ink_script_append_settings (script, settings, "");
  g_assert_cmpstr (script->str, ==, "\n#:settings \"azimuth=10\"");
}
