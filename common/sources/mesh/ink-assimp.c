#include "sources/mesh/ink-assimp.h"

#include "base/ink-error.h"
#include "base/ink-file.h"
#include "sources/mesh/ink-mesh-frame.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

/* The gray that assimp makes up for a material without a color. */
#define MADE_UP_GRAY 0.6f

typedef struct
{
  const char           *path;
  GBytes               *content;
  InkAssembly          *assembly;
  const struct aiScene *scene;
  guint64               vertices, triangles;
  gboolean              adding;   /* And not counting. */
  gboolean              guessing; /* A file was missing. Assimp then tries other names, which are not worth telling. */
} Import;

/* Assimp reads through these, so that it gets our content and finds companions as we do. */
typedef struct
{
  struct aiFile file;
  GBytes       *bytes;
  gsize         at;
} Stream;

static size_t
stream_size (struct aiFile *file)
{
  return g_bytes_get_size (((Stream *) file)->bytes);
}

static size_t
stream_tell (struct aiFile *file)
{
  return ((Stream *) file)->at;
}

static size_t
stream_read (struct aiFile *file, char *out, size_t size, size_t count)
{
  Stream *stream = (Stream *) file;

  count = size ? MIN (count, (stream_size (file) - stream->at) / size) : 0;
  memcpy (out, (const char *) g_bytes_get_data (stream->bytes, NULL) + stream->at, size * count);
  stream->at += size * count;
  return count;
}

static enum aiReturn
stream_seek (struct aiFile *file, size_t offset, enum aiOrigin origin)
{
  const gsize to = offset + (origin == aiOrigin_CUR   ? stream_tell (file)
                             : origin == aiOrigin_END ? stream_size (file)
                                                      : 0);

  if (to > stream_size (file))
    return aiReturn_FAILURE;
  ((Stream *) file)->at = to;
  return aiReturn_SUCCESS;
}

static GBytes *
read_companion (const char *path)
{
  g_autoptr (GBytes) file = ink_file_read_text (path, NULL);

  return file ? ink_mesh_frame_mend (file, ink_file_has_extension (path, "mtl") ? "mtl" : "") : NULL;
}

static struct aiFile *
stream_open (struct aiFileIO *io, const char *name, G_GNUC_UNUSED const char *mode)
{
  Import          *import = (Import *) io->UserData;
  g_autofree char *own    = g_path_get_basename (import->path);
  g_autofree char *path = g_str_equal (name, own) ? NULL : ink_assembly_find (import->assembly, name, import->guessing);
  GBytes *bytes         = g_str_equal (name, own) ? g_bytes_ref (import->content) : path ? read_companion (path) : NULL;
  Stream *stream        = bytes ? g_new (Stream, 1) : NULL;

  import->guessing |= ! bytes;
  if (stream)
    *stream = (Stream) {
      { .ReadProc = stream_read, .TellProc = stream_tell, .FileSizeProc = stream_size, .SeekProc = stream_seek }, bytes
    };
  return (struct aiFile *) stream;
}

static void
stream_close (G_GNUC_UNUSED struct aiFileIO *io, struct aiFile *file)
{
  g_bytes_unref (((Stream *) file)->bytes);
  g_free (file);
}

static int
add_image (const Import *import, const char *name)
{
  g_autofree char *slashed = g_strdelimit (g_strdup (name), "\\", '/'), *base = g_path_get_basename (slashed);

  for (guint i = 0; i < import->scene->mNumTextures; i++)
    {
      const struct aiTexture *texture = import->scene->mTextures[i];

      if (texture->mHeight == 0 && (name[0] == '*' ? g_ascii_strtoull (name + 1, NULL, 10) == i
                                                   : g_str_has_suffix (texture->mFilename.data, base)))
        return ink_assembly_add_image (import->assembly, name, texture->pcData, texture->mWidth);
    }
  return ink_assembly_add_image (import->assembly, name, NULL, 0);
}

static InkMap
map_of (const Import *import, const struct aiMaterial *material, enum aiTextureType type)
{
  struct aiString       name     = { 0 };
  struct aiUVTransform  moved    = { .mScaling = { 1, 1 } };
  enum aiTextureMapMode modes[3] = { 0 };
  guint                 uv_set = 0, floats = sizeof moved / sizeof (float);

  if (aiGetMaterialTexture (material, type, 0, &name, NULL, &uv_set, NULL, NULL, modes, NULL) != aiReturn_SUCCESS ||
      ! name.length)
    return (InkMap) { 0 };
  aiGetMaterialFloatArray (material, AI_MATKEY_UVTRANSFORM (type, 0), (float *) &moved, &floats);

  InkMap map = { add_image (import, name.data),
                 uv_set == 1,
                 { { moved.mScaling.x, 0, moved.mTranslation.x }, { 0, -moved.mScaling.y, 1 - moved.mTranslation.y } },
                 .by_gray = TRUE };

  for (int axis = 0; axis < 2; axis++)
    map.wrap[axis] = modes[axis] == aiTextureMapMode_Mirror ? INK_WRAP_MIRROR : INK_WRAP_REPEAT;
  return map;
}

static float
float_of (const struct aiMaterial *material, const char *key, guint type, guint index, float otherwise)
{
  aiGetMaterialFloatArray (material, key, type, index, &otherwise, NULL);
  return otherwise;
}

static void
add_material (const Import *import, const struct aiMaterial *given)
{
  struct aiColor4D color   = { 1, 1, 1, 1 };
  struct aiString  name    = { 0 };
  const float      opacity = float_of (given, AI_MATKEY_OPACITY, 1);

  aiGetMaterialColor (given, AI_MATKEY_COLOR_DIFFUSE, &color);
  aiGetMaterialString (given, AI_MATKEY_NAME, &name);

  /* Programs disagree on whether 0 is clear or opaque, and nobody models what cannot be seen. */
  InkMaterial material = {
    g_str_equal (name.data, "DefaultMaterial") ? "" : name.data,
    { color.r, color.g, color.b },
    .is_plain = color.r == color.g && color.g == color.b && (color.r == MADE_UP_GRAY || color.r == 1),
    .opacity  = opacity > 0 ? MAX (opacity, 0.1f) : 1,
    .metal    = float_of (given, AI_MATKEY_METALLIC_FACTOR, 0),
    .relief   = 1,
    .roughness =
        float_of (given, AI_MATKEY_ROUGHNESS_FACTOR, aiGetMaterialTextureCount (given, aiTextureType_DIFFUSE) > 0),
    .maps = { map_of (import, given, aiTextureType_DIFFUSE), map_of (import, given, aiTextureType_OPACITY),
              [INK_MAP_NORMAL] = map_of (import, given, aiTextureType_NORMALS) }
  };

  material.maps[INK_MAP_COLOR].replaces_color = TRUE;
  material.cutoff                             = material.maps[INK_MAP_OPACITY].image ? material.opacity / 2 : 0;
  ink_assembly_add_material (import->assembly, &material);
}

/* An STL's normals are only those of its facets. */
static void
add_surface (const Import *import, const struct aiMesh *mesh, const InkPlacing *placing)
{
  g_autofree guint32 *indices = g_new (guint32, 3 * (gsize) mesh->mNumFaces + 1);
  guint               count   = 0;

  for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++)
    if (face->mNumIndices == 3)
      memcpy (indices + 3 * (gsize) count++, face->mIndices, 3 * sizeof *indices);
  ink_assembly_add_surface (
      import->assembly,
      &(InkSurface) { mesh->mNumVertices,
                      count,
                      (const float *) mesh->mVertices,
                      ink_file_has_extension (import->path, "stl") ? NULL : (const float *) mesh->mNormals,
                      { (const float *) mesh->mTextureCoords[0], (const float *) mesh->mTextureCoords[1] },
                      (const float *) mesh->mColors[0],
                      3,
                      4,
                      FALSE,
                      indices,
                      (int) mesh->mMaterialIndex + 1,
                      *placing });
}

/* Assimp makes up names for what has none. */
static char *
name_of (const struct aiNode *node)
{
  const char *given = node->mName.data;

  return g_strdelimit (
      g_strdup (given[0] == '<' || strstr (given, "$Assimp") || g_str_equal (given, "defaultobject") ? "" : given),
      INK_SPACE_IN_NAME, ' ');
}

/* Each node with faces is a part. Transforms are joined in double precision. */
static void
walk (Import *import, const struct aiNode *node, const InkPlacing *outer, const InkGroup *group)
{
  g_autofree char          *name    = name_of (node);
  const struct aiMatrix4x4 *m       = &node->mTransformation;
  const InkPlacing          placing = ink_placing_join (
      outer, &(InkPlacing) {
                 { { m->a1, m->a2, m->a3, m->a4 }, { m->b1, m->b2, m->b3, m->b4 }, { m->c1, m->c2, m->c3, m->c4 } } });

  for (guint i = 0, found = 0; i < node->mNumMeshes; i++)
    {
      const struct aiMesh *mesh = import->scene->mMeshes[node->mMeshes[i]];

      if (! (mesh->mPrimitiveTypes & (aiPrimitiveType_TRIANGLE | aiPrimitiveType_POLYGON)))
        continue;
      import->vertices += mesh->mNumVertices;
      import->triangles += mesh->mNumFaces;
      if (import->adding && ! found++)
        ink_assembly_add_part (import->assembly, name, group);
      if (import->adding)
        add_surface (import, mesh, &placing);
    }
  if (import->adding && node->mNumChildren && node->mParent && ! node->mNumMeshes)
    group = ink_assembly_add_group (import->assembly, name, group);
  for (guint i = 0; i < node->mNumChildren; i++)
    walk (import, node->mChildren[i], &placing, group);
}

static void
convert (Import *import)
{
  walk (import, import->scene->mRootNode, &ink_placing_as_is, NULL);
  import->adding = ink_assembly_reserve (import->assembly, import->vertices, import->triangles);
  for (guint i = 0; import->adding && i < import->scene->mNumMaterials; i++)
    add_material (import, import->scene->mMaterials[i]);
  if (import->adding)
    walk (import, import->scene->mRootNode, &ink_placing_as_is, NULL);
}

/* Assimp reads past the end of a cut-off PLY, and triangulates whatever numbers it finds. Its own validation would also
 * refuse files for faults in what is not drawn. */
static gboolean
faces_have_vertices (const struct aiScene *scene)
{
  for (guint i = 0; i < scene->mNumMeshes; i++)
    for (guint face = 0; face < scene->mMeshes[i]->mNumFaces; face++)
      {
        const struct aiMesh *mesh = scene->mMeshes[i];

        for (guint k = 0; mesh->mFaces && k < mesh->mFaces[face].mNumIndices; k++)
          if (mesh->mFaces[face].mIndices[k] >= mesh->mNumVertices)
            return FALSE;
      }
  return TRUE;
}

void
ink_assimp_read (const char *path, GBytes *content, InkAssembly *assembly)
{
  g_autofree char *own    = g_path_get_basename (path);
  Import           import = { path, content, assembly };
  struct aiFileIO  io     = { stream_open, stream_close, (aiUserData) &import };

  import.scene = aiImportFileEx (own, 0, &io);

  const gboolean sound = import.scene && faces_have_vertices (import.scene);

  /* Where this fails, it has released the scene. */
  if (sound)
    import.scene = aiApplyPostProcessing (import.scene, aiProcess_Triangulate);
  if (sound && import.scene && import.scene->mRootNode)
    convert (&import);
  else
    ink_assembly_fail (assembly, sound          ? ""
                                 : import.scene ? _ ("A face uses a vertex that is not there.")
                                                : aiGetErrorString ());
  aiReleaseImport (import.scene);
}
