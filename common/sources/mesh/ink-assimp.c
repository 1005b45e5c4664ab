#include "sources/mesh/ink-assimp.h"

#ifndef HAVE_ASSIMP

InkMesh *
ink_assimp_read (const char *path, G_GNUC_UNUSED GBytes *content, G_GNUC_UNUSED GPtrArray *warnings,
                 G_GNUC_UNUSED InkReads *reads, GError **error)
{
  ink_fail_without (error, path, "assimp");
  return NULL;
}

#else

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include "base/ink-file.h"
#include "base/ink-memory.h"
#include "base/ink-srgb.h"

typedef struct
{
  const char           *path;
  GBytes               *content;
  GPtrArray            *warnings;
  InkReads             *reads;
  const struct aiScene *scene;
  GArray               *instances;
  guint                 parts;
  char                 *lost; /* The name of a buffer that is not there. */
} Import;

typedef struct
{
  const struct aiMesh *mesh;
  InkMatrix            turn;
  InkVec3              move;
  guint                part;
  const char          *name;
} Instance;

/* A glTF file names its companions by URI, where a space is %20, and assimp passes that on. */
static char *
find_companion (Import *import, const char *given)
{
  g_autofree char *plain = g_uri_unescape_string (given, NULL);
  const char      *name  = plain ? plain : given;
  char            *path  = ink_file_find_companion (import->path, given, import->reads);

  path = path ? path : ink_file_find_companion (import->path, name, import->reads);
  if (! path && ink_file_has_extension (name, "bin"))
    g_set_str (&import->lost, name);
  else if (! path && import->warnings && import->warnings->len == 0)
    {
      g_autofree char *shown = g_filename_display_basename (name);

      g_ptr_array_add (import->warnings,
                       g_strdup_printf (_ ("The model’s colors are missing. Put “%s” beside it to get them."), shown));
    }
  return path;
}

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

static struct aiFile *
stream_open (struct aiFileIO *io, const char *name, G_GNUC_UNUSED const char *mode)
{
  Import          *import = (Import *) io->UserData;
  g_autofree char *own    = g_path_get_basename (import->path);
  g_autofree char *path   = g_str_equal (name, own) ? NULL : find_companion (import, name);
  GBytes          *bytes  = g_str_equal (name, own) ? g_bytes_ref (import->content)
                            : path                  ? ink_file_read_text (path, NULL)
                                                    : NULL;
  Stream          *stream = bytes ? g_new (Stream, 1) : NULL;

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

/* Each node with faces is a part. Transforms are joined in double precision. */
static void
gather (Import *import, const struct aiNode *node, Instance outer)
{
  const struct aiMatrix4x4 *m   = &node->mTransformation;
  const InkMatrix           own = { { { m->a1, m->a2, m->a3 }, { m->b1, m->b2, m->b3 }, { m->c1, m->c2, m->c3 } } };
  Instance                  instance = { .move = ink_vec3_step (outer.move,
                                                                ink_matrix_apply (&outer.turn, (InkVec3) { m->a4, m->b4, m->c4 }), 1),
                                         .part = import->parts,
                                         .name = node->mName.data };

  for (int row = 0; row < 3; row++)
    instance.turn.row[row] = ink_matrix_undo (&own, outer.turn.row[row]);
  for (guint i = 0; i < node->mNumMeshes; i++)
    if (import->scene->mMeshes[node->mMeshes[i]]->mPrimitiveTypes &
        (aiPrimitiveType_TRIANGLE | aiPrimitiveType_POLYGON))
      {
        instance.mesh = import->scene->mMeshes[node->mMeshes[i]];
        g_array_append_val (import->instances, instance);
        import->parts = instance.part + 1;
      }
  for (guint i = 0; i < node->mNumChildren; i++)
    gather (import, node->mChildren[i], instance);
}

static InkVec3
vector_of (struct aiVector3D vector)
{
  return (InkVec3) { vector.x, vector.y, vector.z };
}

static InkVec3
position_of (const Instance *instance, guint vertex)
{
  return ink_vec3_step (instance->move,
                        ink_matrix_apply (&instance->turn, vector_of (instance->mesh->mVertices[vertex])), 1);
}

static gboolean
is_sound (const Instance *instance, const struct aiFace *face)
{
  for (guint k = 0; k < face->mNumIndices; k++)
    if (! isfinite (ink_vec3_dot (position_of (instance, face->mIndices[k]), (InkVec3) { 1, 1, 1 })))
      return FALSE;
  return face->mNumIndices == 3;
}

static void
measure (InkMesh *mesh, const GArray *instances)
{
  InkVec3 low = { G_MAXDOUBLE, G_MAXDOUBLE, G_MAXDOUBLE }, high = ink_vec3_scale (low, -1);

  for (const Instance *instance = (Instance *) instances->data;
       instance < (Instance *) instances->data + instances->len; instance++)
    for (const struct aiFace *face = instance->mesh->mFaces; face < instance->mesh->mFaces + instance->mesh->mNumFaces;
         face++)
      for (int k = is_sound (instance, face) ? 0 : 3; k < 3; k++)
        {
          const InkVec3 at = position_of (instance, face->mIndices[k]);

          low  = (InkVec3) { MIN (low.x, at.x), MIN (low.y, at.y), MIN (low.z, at.z) };
          high = (InkVec3) { MAX (high.x, at.x), MAX (high.y, at.y), MAX (high.z, at.z) };
        }
  mesh->origin = ink_vec3_scale (ink_vec3_step (low, high, 1), 0.5);
  mesh->size   = MAX (MAX (high.x - low.x, high.y - low.y), MAX (high.z - low.z, 1e-30)) / 2;
}

static GdkPixbuf *
load_texture (Import *import, const char *name)
{
  g_autoptr (GInputStream) stream = NULL;
  g_autofree char         *base   = g_path_get_basename (name);

  for (guint i = 0; i < import->scene->mNumTextures && ! stream; i++)
    {
      const struct aiTexture *texture = import->scene->mTextures[i];

      if (texture->mHeight == 0 && (name[0] == '*' ? g_ascii_strtoull (name + 1, NULL, 10) == i
                                                   : g_str_has_suffix (texture->mFilename.data, base)))
        stream = g_memory_input_stream_new_from_data (texture->pcData, texture->mWidth, NULL);
    }

  g_autofree char *path = stream ? NULL : find_companion (import, name);

  return stream ? gdk_pixbuf_new_from_stream (stream, NULL, NULL) : path ? gdk_pixbuf_new_from_file (path, NULL) : NULL;
}

/* Materials hold linear colors. Those that assimp makes up for a file without any give way to our plain one. */
static InkMaterial
material_of (Import *import, const struct aiMaterial *given, InkMaterial plain)
{
  struct aiColor4D color   = { 1, 1, 1, 1 };
  struct aiString  texture = { 0 };

  aiGetMaterialColor (given, AI_MATKEY_COLOR_DIFFUSE, &color);
  if (aiGetMaterialTexture (given, aiTextureType_DIFFUSE, 0, &texture, NULL, NULL, NULL, NULL, NULL, NULL) ==
      aiReturn_SUCCESS)
    plain.texture = load_texture (import, texture.data);
  if (plain.texture && ! ink_file_has_extension (import->path, "gltf,glb"))
    plain.color = (InkRgb) { 1, 1, 1 };
  else if (plain.texture || color.r != color.g || color.g != color.b || (color.r != 0.6f && color.r != 1))
    plain.color = (InkRgb) { ink_srgb_encode (ink_saturate (color.r)), ink_srgb_encode (ink_saturate (color.g)),
                             ink_srgb_encode (ink_saturate (color.b)) };
  return plain;
}

static void
take_corner (InkMesh *mesh, guint32 corner, const Instance *instance, guint vertex, const InkMatrix *normal_turn,
             gboolean linear)
{
  const struct aiMesh *from = instance->mesh;
  const InkVec3 at     = ink_vec3_scale (ink_vec3_sub (position_of (instance, vertex), mesh->origin), 1 / mesh->size);
  const InkVec3 normal = from->mNormals && normal_turn
                             ? ink_matrix_apply (normal_turn, vector_of (from->mNormals[vertex]))
                             : (InkVec3) { 0 };

  mesh->vertices[corner] = mesh->n_vertices + vertex;
  ink_vec3_put (mesh->positions + 3 * (gsize) mesh->vertices[corner], at);
  if (isnormal (ink_vec3_dot (normal, normal)))
    ink_mesh_set_normal (mesh, corner, normal);
  if (from->mTextureCoords[0])
    mesh->uvs[corner] = (InkVec) { ink_clamp (from->mTextureCoords[0][vertex].x, -1e4f, 1e4f),
                                   ink_clamp (from->mTextureCoords[0][vertex].y, -1e4f, 1e4f) };
  for (int c = 0; mesh->colors && c < 3; c++)
    {
      const struct aiColor4D color = from->mColors[0] ? from->mColors[0][vertex] : (struct aiColor4D) { 1, 1, 1, 1 };
      const float            value = c == 0 ? color.r : c == 1 ? color.g : color.b;

      mesh->colors[corner][c] = ink_to_byte (linear ? ink_srgb_look_up (ink_srgb_table (), value) : value);
    }
}

static void
take_instance (InkMesh *mesh, const Import *import, const Instance *instance)
{
  const struct aiMesh *from     = instance->mesh;
  const InkVec3       *rows     = instance->turn.row;
  const InkMatrix      cofactor = { { ink_vec3_cross (rows[1], rows[2]), ink_vec3_cross (rows[2], rows[0]),
                                      ink_vec3_cross (rows[0], rows[1]) } };
  const gboolean       faceted  = ink_file_has_extension (import->path, "stl"),
                 linear         = ink_file_has_extension (import->path, "gltf,glb");

  for (const struct aiFace *face = from->mFaces; face < from->mFaces + from->mNumFaces; face++)
    if (is_sound (instance, face))
      {
        for (int k = 0; k < 3; k++)
          take_corner (mesh, 3 * mesh->n_triangles + k, instance, face->mIndices[k], faceted ? NULL : &cofactor,
                       linear);
        mesh->faces[mesh->n_triangles++] =
            (InkFace) { instance->part, MIN (from->mMaterialIndex + 1, mesh->materials->len - 1) };
      }
  mesh->n_vertices += from->mNumVertices;
}

static InkMesh *
convert (Import *import, const char *name, GError **error)
{
  const Instance *instances = (Instance *) import->instances->data;
  guint64         vertices = 0, triangles = 0;
  gboolean        has_uvs = FALSE, has_colors = FALSE;

  for (guint i = 0; i < import->instances->len; i++)
    {
      vertices += instances[i].mesh->mNumVertices;
      triangles += instances[i].mesh->mNumFaces;
      has_uvs |= instances[i].mesh->mTextureCoords[0] != NULL;
      has_colors |= instances[i].mesh->mColors[0] != NULL;
    }
  if (! ink_mesh_check_size (name, vertices, triangles, error))
    return NULL;

  InkMesh *mesh = ink_mesh_new (vertices, triangles);

  mesh->n_vertices = mesh->n_triangles = 0;
  mesh->n_parts                        = import->parts;
  mesh->uvs                            = has_uvs ? ink_alloc_large (3 * triangles + 1, sizeof *mesh->uvs) : NULL;
  mesh->colors                         = has_colors ? ink_alloc_large (3 * triangles + 1, sizeof *mesh->colors) : NULL;
  if (has_colors)
    g_array_index (mesh->materials, InkMaterial, 0).color = (InkRgb) { 1, 1, 1 };
  for (guint i = 0; i < import->scene->mNumMaterials; i++)
    {
      const InkMaterial material =
          material_of (import, import->scene->mMaterials[i], g_array_index (mesh->materials, InkMaterial, 0));

      g_array_append_val (mesh->materials, material);
    }
  measure (mesh, import->instances);
  for (guint i = 0; i < import->instances->len; i++)
    {
      struct aiString material = { 0 };

      take_instance (mesh, import, &instances[i]);
      if (instances[i].mesh->mMaterialIndex < import->scene->mNumMaterials)
        aiGetMaterialString (import->scene->mMaterials[instances[i].mesh->mMaterialIndex], AI_MATKEY_NAME, &material);
      if (i == 0 || instances[i].part != instances[i - 1].part)
        ink_object_table_add (mesh->objects, instances[i].part + 1, FALSE, instances[i].name);
      ink_object_table_add (mesh->objects, instances[i].part + 1, TRUE, material.data);
    }
  return mesh;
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

static void
explain (const Import *import, const char *name, const char *report, GError **error)
{
  g_autofree char *cause = g_utf8_make_valid (report, -1);
  g_autofree char *lost  = import->lost ? g_filename_display_name (import->lost) : NULL;

  if (lost)
    ink_fail (error, INK_ERROR_INPUT, _ ("“%s” keeps its data in “%s”, which is missing. Put that file beside it."),
              name, lost);
  else if (strstr (cause, "bad_alloc"))
    ink_fail (error, INK_ERROR_LIMIT, _ ("“%s” needs more memory than is available. Decimate it first."), name);
  else
    ink_fail (error, INK_ERROR_INPUT, _ ("“%s” is damaged, cut off or without faces. Export or copy it again.\n%s"),
              name, cause);
}

InkMesh *
ink_assimp_read (const char *path, GBytes *content, GPtrArray *warnings, InkReads *reads, GError **error)
{
  g_autoptr (GArray) instances = g_array_new (FALSE, FALSE, sizeof (Instance));
  g_autofree char   *own       = g_path_get_basename (path);
  g_autofree char   *name      = g_filename_display_name (path);
  Import             import    = { path, content, warnings, reads, .instances = instances };
  struct aiFileIO    io        = { stream_open, stream_close, (aiUserData) &import };

  import.scene = aiImportFileEx (own, 0, &io);

  const gboolean sound = import.scene && faces_have_vertices (import.scene);
  InkMesh       *mesh  = NULL;

  /* Where this fails, it has released the scene. */
  if (sound)
    import.scene = aiApplyPostProcessing (import.scene, aiProcess_Triangulate);
  if (sound && import.scene)
    {
      if (import.scene->mRootNode)
        gather (&import, import.scene->mRootNode, (Instance) { .turn = ink_orbit_upright (INK_UP_Z) });
      mesh = convert (&import, name, error);
    }
  else
    explain (&import, name,
             import.scene ? _ ("A face uses a vertex that is not there.")
             : sound      ? ""
                          : aiGetErrorString (),
             error);
  aiReleaseImport (import.scene);
  g_free (import.lost);
  return mesh;
}

#endif
