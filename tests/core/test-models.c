/* Models as people export them, and how they are staged. The samples are Debian's assimp-testmodels and occt-misc. */
#include "sources/mesh/ink-texture.h"
#include "support/ink-meshes.h"

#define ASSIMP "/usr/share/assimp/models/"
#define OCCT "/usr/share/opencascade/data/"

#define WALL "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nf 1 2 3 4\n"

static void
assert_wall (const char *name, const char *text)
{
  g_autoptr (InkSource) source = view (name, text, FRONT "up=y");
  float                 length;

  g_assert_cmpint (count_edges (source, 0, &length), >=, 4);
  g_assert_cmpfloat_with_epsilon (length, 4 * 360, 2);
  g_assert_cmpfloat (value_at (source, INK_ROLE_ID, 100, 100, 0), ==, value_at (source, INK_ROLE_ID, 300, 300, 0));
}

TEST ("indents-capitals-specks-and-seams-leave-a-plain-wall")
{
  assert_wall ("indented.obj", "  v 0 0 0 \n\tv 2 0 0\n  v 2 2 0\n  v 0 2 0\n  f 1 2 3 4  \n");
  assert_wall ("speck.obj", WALL "v 9e5 0 0\nv 9e5 0.1 0\nv 9e5 0 0.1\nf 5 6 7\n");
  assert_wall (
      "seam.obj",
      "v 0 0 0\nv 1 0 0\nv 1 2 0\nv 0 2 0\nv 1 1 0\nv 2 0 0\nv 2 1 0\nv 2 2 0\nf 1 2 3 4\nf 2 6 7 5\nf 5 7 8 3\n");
  assert_wall (
      "loud.stl",
      "SOLID A\nFACET NORMAL 0 0 1\nOUTER LOOP\nVERTEX 0 0 0\nVERTEX 2 0 0\nVERTEX 2 2 0\nENDLOOP\nENDFACET\n"
      "FACET NORMAL 0 0 1\nOUTER LOOP\nVERTEX 0 0 0\nVERTEX 2 2 0\nVERTEX 0 2 0\nENDLOOP\nENDFACET\nENDSOLID A\n");
}

TEST ("a-small-thing-nearby-is-no-speck")
{
  g_autoptr (InkMesh) mesh = read_text ("near.obj", WALL "v 5 0 0\nv 5 0.01 0\nv 5 0 0.01\nf 5 6 7\n", NULL, NULL);

  g_assert_cmpfloat_with_epsilon (mesh->size, 2.5, 1e-6);
}

TEST ("doubles-in-map-coordinates-keep-their-digits")
{
  const double        corners[] = { 512345.1, 5412345.1, 0, 512345.4, 5412345.1, 0, 512345.1, 5412345.3, 0 };
  g_autoptr (GString) ply =
      g_string_new ("ply\nformat binary_little_endian 1.0\nelement vertex 3\nproperty double x\nproperty double y\n"
                    "property double z\nelement face 1\nproperty list uchar uchar vertex_indices\nend_header\n");

  g_string_append_len (g_string_append_len (ply, (const char *) corners, sizeof corners), "\3\0\1\2", 4);

  g_autofree char    *path = test_write_file ("survey.ply", ply->str, ply->len);
  g_autoptr (InkMesh) mesh = ink_mesh_read (path, NULL, &test_job, NULL);

  g_assert_cmpfloat_with_epsilon (mesh->size, 0.15, 1e-6);
  g_assert_cmpfloat_with_epsilon (mesh->origin.y, 5412345.2, 1e-6);
}

TEST ("a-wire-thinner-than-a-pixel-is-unbroken")
{
  g_autoptr (InkSource) source = view ("wire.obj", "v 0 0 0\nv 2 1.3 0\nv 2 1.301 0\nv 0 0.001 0\nf 1 2 3 4\n", FRONT);

  for (int x = 22; x < 378; x++)
    {
      float covered = 0;

      for (int y = 0; y < 400; y++)
        covered += value_at (source, INK_ROLE_ID, x, y, 0) * value_at (source, INK_ROLE_COLOR, x, y, 3);
      g_assert_cmpfloat (covered, >, 0);
    }
}

/* With the light at the eye nothing casts a shadow that can be seen. */
TEST ("the-ground-darkens-where-a-wall-stands-on-it")
{
  g_autoptr (InkSource) source = view ("wall.obj", WALL, FRONT "elevation=45 ground=true light-height=90");
  int                   foot   = 399;

  while (value_at (source, INK_ROLE_ID, 200, foot - 1, 0) != 1)
    foot--;
  g_assert_cmpfloat (value_at (source, INK_ROLE_COLOR, 200, foot + 2, 1), <,
                     value_at (source, INK_ROLE_COLOR, 200, 398, 1) - 0.05);
}

TEST ("one-can-walk-into-a-dark-room-and-see")
{
  g_free (test_write_file ("dark.mtl", "newmtl a\nKd 0.04 0.04 0.04\n", 27));

  g_autoptr (InkSource) source =
      view ("room.obj",
            "mtllib dark.mtl\nusemtl a\n" WALL
            "v 0 0 2\nv 2 0 2\nv 2 2 2\nv 0 2 2\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n",
            VIEW "azimuth=0 elevation=0 walk=1");

  g_assert_cmpfloat_with_epsilon (value_at (source, INK_ROLE_DEPTH, 200, 200, 0), 1, 1e-3);
  g_assert_cmpfloat (value_at (source, INK_ROLE_COLOR, 200, 200, 1), >, 0.5);
}

static InkMesh *
sample (const char *path)
{
  g_autoptr (GError) error = NULL;
  InkMesh           *mesh  = ink_mesh_read (path, NULL, &test_job, &error);

  g_assert_no_error (error);
  return mesh;
}

static gboolean
lacks (const char *folder)
{
  if (! g_file_test (folder, G_FILE_TEST_IS_DIR))
    g_test_skip (folder);
  return g_test_failed ();
}

TEST ("twins-in-other-encodings-are-alike")
{
  static const char *const twins[][2] = {
    { ASSIMP "glTF2/draco/2CylinderEngine.gltf", ASSIMP "glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb" },
    { ASSIMP "OBJ/box_UTF16BE.obj", ASSIMP "OBJ/box.obj" },
    { ASSIMP "Collada/cube_UTF16LE.dae", ASSIMP "Collada/cube_UTF8BOM.dae" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (twins) && ! lacks (ASSIMP); i++)
    {
      g_autoptr (InkMesh) one = sample (twins[i][0]), other = sample (twins[i][1]);

      g_assert_cmpuint (one->n_parts, ==, other->n_parts);
      g_assert_cmpfloat_with_epsilon (one->size / other->size, 1, 0.01);
      g_assert_cmpfloat_with_epsilon ((double) one->n_triangles / other->n_triangles, 1, 0.05);
    }
}

TEST ("fbx-and-collada-have-their-textures-and-3mf-opens")
{
  if (lacks (ASSIMP))
    return;

  g_autoptr (InkMesh) fbx = sample (ASSIMP "FBX/embedded_ascii/box.FBX"), duck = sample (ASSIMP "Collada/duck.dae"),
                      box = sample (ASSIMP "3MF/box.3mf");

  g_assert_true (fbx->textures->len && fbx->textures->pdata[0]);
  g_assert_cmpint (ink_mesh_material (duck, 0)->maps[INK_MAP_COLOR].image, >, 0);
  g_assert_cmpuint (box->n_triangles, ==, 12);
}

/* The screw is one solid, so its faces must meet all around. */
TEST ("step-and-iges-are-read-and-damage-is-named")
{
#ifdef G_OS_WIN32
  g_test_skip ("The build for Windows has no Open CASCADE");
#endif
  if (lacks (OCCT))
    return;

  g_autoptr (InkMesh) screw = sample (OCCT "step/screw.step"), hammer = sample (OCCT "iges/hammer.iges");
  g_autoptr (GError)  error = NULL;

  for (guint i = 0; i < screw->edges->len; i++)
    g_assert_cmpuint (g_array_index (screw->edges, InkMeshEdge, i).corners[1], !=, INK_BORDER);
  g_assert_cmpuint (screw->n_pieces, ==, 1);
  g_assert_cmpuint (hammer->n_triangles, >, 0);
  g_assert_null (read_text ("cut.step", "ISO-10303-21;\nHEADER;\nFILE_", NULL, &error));
  test_assert_mentions (error, "cut.step", "damaged", NULL);
}

TEST ("a-tga-texture-has-its-rows-from-the-bottom-and-blue-first")
{
  static const guint8 file[]  = { 0, 0, 2, [12] = 1, 0, 2, 0, 24, 0, 1, 2, 3, 4, 5, 6 };
  g_autoptr (GBytes)  content = g_bytes_new_static (file, sizeof file);
  InkTexture         *texture = ink_texture_decode (content);
  const guint8       *pixels  = g_bytes_get_data (texture->bytes, NULL);

  g_assert_cmpmem (pixels, 6, ((guint8[]) { 6, 5, 4, 3, 2, 1 }), 6);
  ink_texture_free (texture);
}
