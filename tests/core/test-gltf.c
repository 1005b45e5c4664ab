/* glTF files that are written here, whose pictures are known from the format's rules. */
#include "scene/ink-object-list.h"
#include "support/ink-meshes.h"

#include <meshoptimizer.h>
#include <webp/encode.h>

/* Accessors: 0 is a square of side 2 about the origin as a strip, facing z; 1 its UVs; 2 two times; 3 two moves, of
 * which the second goes 4 along x; 4 a morph that lifts the top by 2; 5 joints; 6 weights; 7 two morph weights. */
static const float numbers[] = { -1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, 0, 1, 1, 1, 0, 0, 1, 0, 0, 2, 0, 0, 0,
                                 4,  0,  0, 0, 0,  0, 0,  0, 0, 0, 2, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0,
                                 0,  0,  1, 0, 0,  0, 1,  0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1 };

#define ACCESSOR(at, count, type)                                                                                      \
  "{'bufferView':0,'componentType':5126,'byteOffset':" #at ",'count':" #count ",'type':'" type "'}"
#define SQUARE(more) "{'primitives':[{'mode':5,'attributes':{'POSITION':0,'TEXCOORD_0':1}" more "}]}"
#define ONE_SQUARE "'nodes':[{'mesh':0}],'meshes':[" SQUARE (",'material':0") "],"
#define MOVE(node, path, output)                                                                                       \
  "'animations':[{'samplers':[{'input':2,'output':" #output "}],'channels':[{'sampler':0,'target':{'node':" #node      \
  ",'path':'" path "'}}]}]"

/* With single quotes for double ones. Its texture is red on the left, and clear green on the right. */
static char *
gltf (const char *members)
{
  guint8          *webp;
  const gsize      size  = WebPEncodeLosslessRGBA ((const guint8[]) { 255, 0, 0, 255, 0, 255, 0, 1 }, 2, 1, 8, &webp);
  g_autofree char *image = g_base64_encode (webp, size),
                  *data  = g_base64_encode ((const guint8 *) numbers, sizeof numbers);

  WebPFree (webp);
  return g_strdelimit (
      g_strdup_printf (
          "{'asset':{'version':'2.0'},'buffers':[{'byteLength':%zu,'uri':'data:application/octet-stream;base64,%s'}],"
          "'bufferViews':[{'buffer':0,'byteLength':%zu}],'images':[{'uri':'data:image/"
          "webp;base64,%s'},{'uri':'lost.png'}],"
          "'samplers':[{'magFilter':9728}],'textures':[{'sampler':0,'extensions':{'EXT_texture_webp':{'source':0}}},{'"
          "source':1}],"
          "'accessors':[" ACCESSOR (0, 4, "VEC3") "," ACCESSOR (48, 4, "VEC2") "," ACCESSOR (80, 2, "SCALAR") "," ACCESSOR (
              88, 2,
              "VEC3") "," ACCESSOR (112, 4,
                                    "VEC3") "," ACCESSOR (160, 4,
                                                          "VEC4") "," ACCESSOR (224, 4,
                                                                                "VEC4") "," ACCESSOR (288, 2,
                                                                                                      "SCALAR") "],%s}",
          sizeof numbers, data, sizeof numbers, image, members),
      "'", '"');
}

static InkSource *
see (const char *members, const char *settings)
{
  g_autofree char *text = gltf (members);

  return view ("a.gltf", text, settings);
}

/* Its longest side at that time, and the x and y of its middle. */
static void
assert_pose (const char *members, double time, double side, double x, double y)
{
  g_autofree char    *text = gltf (members);
  g_autoptr (InkMesh) rest = read_text ("a.gltf", text, NULL, NULL), posed = ink_mesh_pose (rest, time, &test_job);
  const InkMesh      *mesh = posed ? posed : rest;

  g_assert_cmpfloat_with_epsilon (2 * mesh->size, side, 1e-5);
  g_assert_cmpfloat_with_epsilon (mesh->origin.x, x, 1e-5);
  g_assert_cmpfloat_with_epsilon (mesh->origin.y, y, 1e-5);
}

TEST ("instances-animations-morphs-and-skins-place-the-faces")
{
  const char *const moving = ONE_SQUARE MOVE (0, "translation", 3);

  assert_pose ("'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':3}}}}],'meshes'"
               ":[" SQUARE ("") "]",
               0, 6, 2, 0);
  assert_pose (moving, 0.5, 2, 1, 0);
  assert_pose (moving, 3.5, 2, 3, 0);
  assert_pose ("'nodes':[{'mesh':0}],'meshes':[" SQUARE (",'targets':[{'POSITION':4}]") "]," MOVE (0, "weights", 7), 1,
               3, 0, 0.5);

  /* The top follows the second joint, and the skinned node's own scale does not count. */
  assert_pose ("'nodes':[{'mesh':0,'skin':0,'scale':[0.1,0.1,0.1]},{},{}],'skins':[{'joints':[1,2]}],'meshes':[{'"
               "primitives':[{'mode':5,"
               "'attributes':{'POSITION':0,'JOINTS_0':5,'WEIGHTS_0':6}}]}]," MOVE (2, "translation", 3),
               2, 6, 2, 0);
}

TEST ("a-texture-follows-its-transform")
{
  g_autoptr (InkSource) plain =
      see (ONE_SQUARE "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}]", FRONT);
  g_autoptr (InkSource) moved =
      see (ONE_SQUARE "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'extensions':"
                      "{'KHR_texture_transform':{'offset':[0.5,0]}}}}}]",
           FRONT);

  for (int c = 0; c < 2; c++)
    {
      g_assert_cmpfloat_with_epsilon (value_at (plain, INK_ROLE_ALBEDO, 100, 200, c), c == 0, 0.01);
      g_assert_cmpfloat_with_epsilon (value_at (moved, INK_ROLE_ALBEDO, 100, 200, c), c == 1, 0.01);
    }
}

TEST ("depth-and-edges-follow-a-cut-out")
{
  g_autoptr (InkSource) source = see (
      ONE_SQUARE "'materials':[{'alphaMode':'MASK','pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}]", FRONT);
  float length;

  g_assert_cmpfloat (value_at (source, INK_ROLE_DEPTH, 190, 200, 0), >, 0);
  g_assert_cmpfloat (value_at (source, INK_ROLE_DEPTH, 210, 200, 0), ==, 0);
  count_edges (source, 0, &length);
  g_assert_cmpfloat_with_epsilon (length, 2 * 360, 8);
}

TEST ("one-sided-faces-are-culled-also-when-mirrored")
{
  static const struct
  {
    const char *members, *settings;
    gboolean    seen;
  } cases[] = {
    { ONE_SQUARE "'materials':[{}]", FRONT, TRUE },
    { ONE_SQUARE "'materials':[{}]", FRONT "azimuth=180", FALSE },
    { ONE_SQUARE "'materials':[{'doubleSided':true}]", FRONT "azimuth=180", TRUE },
    { "'nodes':[{'mesh':0,'scale':[-1,1,1]}],'meshes':[" SQUARE (",'material':0") "],'materials':[{}]", FRONT, TRUE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (InkSource) source = see (cases[i].members, cases[i].settings);

      g_assert_cmpint (value_at (source, INK_ROLE_ID, 200, 200, 0) > 0, ==, cases[i].seen);
      g_assert_cmpint (source->exact->len > 0, ==, cases[i].seen);
    }
}

static gboolean
lists (const InkSource *source, const char *text, guint id)
{
  g_autoptr (InkObjectList) list = ink_object_list_parse ("ids", text, source->objects, NULL);

  return ink_object_list_group (list, id) > 0;
}

TEST ("glass-shows-what-is-behind-it-and-is-known-as-metal-is")
{
  const char *const members =
      "'nodes':[{'mesh':0},{'mesh':1,'translation':[0,0,-1],'scale':[0.5,0.5,1]}],'meshes':[" SQUARE (
          ",'material':0") "," SQUARE (",'material':1") "],'materials':[{'alphaMode':'BLEND','pbrMetallicRoughness':{'"
                                                        "baseColorFactor':[1,1,1,0.3]}},{'pbrMetallicRoughness':{'"
                                                        "roughnessFactor':0.2}}]";
  g_autoptr (InkSource) clear = see (members, FRONT), solid = see (members, FRONT "see-through=false");
  float                 length;

  g_assert_cmpfloat (value_at (clear, INK_ROLE_ID, 200, 200, 0), ==, 2);
  g_assert_cmpfloat (value_at (clear, INK_ROLE_ID, 50, 200, 0), ==, 1);
  g_assert_cmpint (count_edges (clear, 0, &length), ==, 8);
  g_assert_cmpfloat (value_at (solid, INK_ROLE_ID, 200, 200, 0), ==, 1);
  g_assert_true (lists (clear, "material:glass", 1) && ! lists (clear, "material:glass", 2));
  g_assert_true (lists (clear, "material:metal", 2) && ! lists (clear, "material:metal", 1));
}

TEST ("the-materials-of-one-part-can-be-told-apart")
{
  g_autoptr (InkSource) source = see ("'nodes':[{'mesh':0,'name':'Sign'},{'mesh':1,'translation':[3,0,0]}],'meshes':[{'"
                                      "primitives':[{'attributes':{'POSITION':0},'material':0},"
                                      "{'attributes':{'POSITION':0},'mode':5,'material':1}]}," SQUARE (
                                          "") "],'materials':[{'name':'Oak'},{'name':'Paint'}]",
                                      FRONT);
  const guint           oak    = (guint) value_at (source, INK_ROLE_ID, 40, 250, 0),
              paint            = (guint) value_at (source, INK_ROLE_ID, 150, 150, 0);

  g_assert_true (lists (source, "material:oak", oak) && ! lists (source, "material:oak", paint));
  g_assert_true (lists (source, "sign", oak) && lists (source, "sign", paint) && lists (source, "1", paint) &&
                 ! lists (source, "2", paint));
}

/* From 4 away, with a view 90 degrees high, the square spans a quarter of the picture. */
TEST ("the-file's-camera-is-taken-by-name-or-number")
{
  for (const char *const *text = (const char *const[]) { VIEW "camera=1", VIEW "camera=EYE", NULL }; *text; text++)
    {
      g_autoptr (InkSource) source =
          see ("'nodes':[{'mesh':0},{'name':'Eye','camera':0,'translation':[0,0,4]}],'meshes':[" SQUARE (
                   "") "],"
                       "'cameras':[{'type':'perspective','perspective':{'yfov':1.5708,'znear':0.1}}]",
               *text);
      float length;

      count_edges (source, 0, &length);
      g_assert_cmpfloat_with_epsilon (length, 4 * 100, 1);
    }
}

TEST ("a-missing-texture-is-named-and-a-shared-one-is-decoded-once")
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autofree char      *text     = gltf (
      ONE_SQUARE
      "'materials':[{'emissiveTexture':{'index':0},'normalTexture':{'index':1}},{'emissiveTexture':{'index':0}}]");
  g_autoptr (InkMesh) mesh = read_text ("a.gltf", text, warnings, NULL);

  g_assert_cmpuint (mesh->textures->len, ==, 2);
  g_assert_cmpuint (warnings->len, ==, 1);
  g_assert_nonnull (strstr (warnings->pdata[0], "lost.png"));
}

static char *
packed (gsize count, gsize lack)
{
  guint8      bytes[2048];
  const gsize size =
      meshopt_encodeVertexBuffer (bytes, sizeof bytes, (const gint16[]) { 0, 0, 0, 0, 8, 0, 0, 0, 0, 6, 0, 0 }, 3, 8) -
      lack;
  g_autofree char *data = g_base64_encode (bytes, size);

  return g_strdelimit (
      g_strdup_printf (
          "{'asset':{'version':'2.0'},'buffers':[{'byteLength':%zu,'uri':'data:application/octet-stream;base64,%s'},"
          "{'byteLength':24,'extensions':{'EXT_meshopt_compression':{'fallback':true}}}],'bufferViews':[{'buffer':1,'"
          "byteLength':24,"
          "'byteStride':8,'extensions':{'EXT_meshopt_compression':{'buffer':0,'byteLength':%zu,'byteStride':8,'count':%"
          "zu,'mode':'ATTRIBUTES'}}}],"
          "'accessors':[{'bufferView':0,'componentType':5122,'count':%zu,'type':'VEC3'}],'meshes':[{'primitives':[{'"
          "attributes':{'POSITION':0}}]}]}",
          size, data, size, count, count),
      "'", '"');
}

/* Takes over @text. */
static void
assert_refused (char *text, const char *word)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (read_text ("bad.gltf", text, NULL, &error));
  test_assert_mentions (error, "bad.gltf", word, NULL);
  g_free (text);
}

TEST ("meshopt-and-whole-numbers-are-unpacked")
{
  g_autofree char    *text = packed (3, 0);
  g_autoptr (InkMesh) mesh = read_text ("a.gltf", text, NULL, NULL);

  g_assert_cmpfloat (mesh->origin.x, ==, 4);
  g_assert_cmpfloat (mesh->origin.y, ==, 3);
}

TEST ("damage-and-false-sizes-are-refused")
{
  assert_refused (packed (3, 5), "damaged");
  assert_refused (packed (3000000, 0), "damaged");
  assert_refused (packed (600000000, 0), "200 million");
  assert_refused (gltf ("'scenes':[{'nodes':[0]}],'nodes':[{'children':[0]}]"), "within itself");
  assert_refused (gltf ("'nodes':[{'mesh':7}]"), "not there");
}

TEST ("a-changed-character-never-crashes")
{
  g_autofree char *text =
      gltf ("'nodes':[{'mesh':0,'skin':0,'children':[1]},{'camera':0}],'skins':[{'joints':[1,0],'inverseBindMatrices':"
            "5}],'meshes':[{'primitives':[{"
            "'mode':5,'material':0,'targets':[{'POSITION':4}],'attributes':{'POSITION':0,'JOINTS_0':5,'WEIGHTS_0':6}}]}"
            "],'materials':[{'normalTexture':{'index':0}}],"
            "'cameras':[{'type':'perspective','perspective':{'yfov':1,'znear':1}}]," MOVE (1, "rotation", 6));

  for (char *at = strstr (text, "\"samplers"); *at; at++)
    for (const char *other = "139", *own = g_ascii_isdigit (*at) ? at : NULL; own && *other; other++)
      {
        g_autofree char   *changed = g_strdup (text);
        g_autoptr (GError) error   = NULL;

        changed[at - text] = *other;

        g_autoptr (InkMesh) mesh  = read_text ("a.gltf", changed, NULL, &error),
                            posed = mesh ? ink_mesh_pose (mesh, 0.7, &test_job) : NULL;

        g_assert_true ((mesh == NULL) == (error != NULL));
      }
}
