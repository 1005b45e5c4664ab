/* Has TinyGLTF parse a file, and leaves its images as they are stored. */
#include "sources/mesh/gltf/ink-gltf-document.h"

#include <cstring>
#include <json-glib/json-glib.h>
#include <string_view>

namespace ink
{

/* The words of a GLB's header. */
enum
{
  MAGIC,
  VERSION,
  LENGTH,
  JSON_LENGTH,
  JSON_TYPE,
  WORDS
};

/* TinyGLTF wants data for the buffers that only stand for what meshopt unpacks. */
static void
fill_stand_in (JsonArray *, guint, JsonNode *node, gpointer)
{
  JsonObject *buffer     = JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : nullptr;
  JsonNode   *extensions = buffer ? json_object_get_member (buffer, "extensions") : nullptr;

  if (extensions && JSON_NODE_HOLDS_OBJECT (extensions) &&
      json_object_has_member (json_node_get_object (extensions), "EXT_meshopt_compression"))
    {
      json_object_set_string_member (buffer, "uri", "data:application/octet-stream;base64,AA==");
      json_object_set_int_member (buffer, "byteLength", 1);
    }
}

static std::string
mend_json (std::string json)
{
  /* It knows only some kinds of data URI, and our decoder goes by the content. */
  for (size_t at = 0; (at = json.find ("\"data:image/webp", at)) != std::string::npos;)
    json.replace (at, 16, "\"data:image/jpeg");

  g_autoptr (JsonNode) root =
      json.find ("EXT_meshopt_compression") != std::string::npos ? json_from_string (json.c_str (), nullptr) : nullptr;
  JsonNode *buffers =
      root && JSON_NODE_HOLDS_OBJECT (root) ? json_object_get_member (json_node_get_object (root), "buffers") : nullptr;

  if (! buffers || ! JSON_NODE_HOLDS_ARRAY (buffers))
    return json;
  json_array_foreach_element (json_node_get_array (buffers), fill_stand_in, nullptr);

  g_autofree char *mended = json_to_string (root, FALSE);

  return mended;
}

static std::string
mend_binary (std::string_view file)
{
  guint32 head[WORDS];

  require (file.size () >= sizeof head, "");
  memcpy (head, file.data (), sizeof head);

  const size_t length = GUINT32_FROM_LE (head[LENGTH]), json_length = GUINT32_FROM_LE (head[JSON_LENGTH]);

  require (length <= file.size () && sizeof head + json_length <= length, "");

  std::string            json = mend_json (std::string (file.substr (sizeof head, json_length)));
  const std::string_view rest = file.substr (sizeof head + json_length, length - sizeof head - json_length);

  json.append (-json.size () % 4, ' ');
  head[LENGTH]      = GUINT32_TO_LE (sizeof head + json.size () + rest.size ());
  head[JSON_LENGTH] = GUINT32_TO_LE (json.size ());
  return json.insert (0, (const char *) head, sizeof head).append (rest);
}

/* Only buffers are read here; an image's file is left to the assembly, which reads those that are used. */
static tinygltf::FsCallbacks
files_of (InkAssembly *assembly)
{
  const auto read = [assembly] (std::vector<unsigned char> *out, std::string *, const std::string &name, void *) {
    const bool       is_image = g_regex_match_simple ("\\.(png|jpe?g|webp|ktx2)$", name.c_str (), G_REGEX_CASELESS, {});
    g_autofree char *path     = is_image ? nullptr : ink_assembly_find (assembly, name.c_str (), FALSE);
    g_autoptr (GMappedFile) file = path ? g_mapped_file_new (path, FALSE, nullptr) : nullptr;

    if (file)
      out->assign (g_mapped_file_get_contents (file),
                   g_mapped_file_get_contents (file) + g_mapped_file_get_length (file));
    return file != nullptr;
  };

  return { [] (const std::string &, void *) { return true; },
           [] (const std::string &name, void *) { return name; },
           read,
           [] (std::string *, const std::string &, const std::vector<unsigned char> &, void *) { return false; },
           [] (size_t *size, std::string *, const std::string &, void *) { return (*size = 1) > 0; },
           nullptr };
}

static bool
keep_image (tinygltf::Image *image, int, std::string *, std::string *, int, int, const unsigned char *bytes, int size,
            void *)
{
  /* One in a buffer view is taken from there, once the view has been checked. */
  if (image->bufferView < 0)
    image->image.assign (bytes, bytes + size);
  return true;
}

tinygltf::Model
parse (GBytes *file, InkAssembly *assembly)
{
  const std::string_view content ((const char *) g_bytes_get_data (file, nullptr), g_bytes_get_size (file));
  const bool             is_binary = content.substr (0, 4) == "glTF";
  const std::string      mended    = is_binary ? mend_binary (content) : mend_json (std::string (content));
  tinygltf::TinyGLTF     parser;
  tinygltf::Model        model;
  std::string            report, warning;

  require (mended.size () < G_MAXUINT, "bad_alloc");
  parser.SetFsCallbacks (files_of (assembly));
  parser.SetImageLoader (keep_image, nullptr);

  /* The assembly decodes a name itself, and keeps its plus signs. */
  parser.SetURICallbacks (
      { nullptr, [] (const std::string &in, std::string *out, void *) { return ! (*out = in).empty (); }, nullptr });

  const bool parsed = is_binary
                          ? parser.LoadBinaryFromMemory (&model, &report, &warning,
                                                         (const unsigned char *) mended.data (), mended.size ())
                          : parser.LoadASCIIFromString (&model, &report, &warning, mended.data (), mended.size (), "");

  require (parsed, report.substr (0, 300).c_str ());
  return model;
}

}
