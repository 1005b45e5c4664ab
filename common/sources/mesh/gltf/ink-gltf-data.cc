/* Unpacks the numbers of a glTF file, and checks that they are there. */
#include "sources/mesh/gltf/ink-gltf-document.h"

#include <algorithm>
#include <cstring>
#include <draco/compression/decode.h>
#include <meshoptimizer.h>
#include <numeric>

namespace ink
{

/* Meshopt packs no better than this, even zeros. */
constexpr size_t BEST_RATIO = 128;

/* An accessor without data stands for no more than so many zeros. */
constexpr size_t MOST_ZEROS = 30000000;

static const guint8 *
buffer_bytes (const tinygltf::Model &model, int index, size_t offset, size_t length)
{
  const auto &data = model.buffers.at (index).data;

  require (offset <= data.size () && length <= data.size () - offset, "A view reaches past its buffer.");
  return data.data () + offset;
}

const guint8 *
view_bytes (const tinygltf::Model &model, int index, size_t offset, size_t length)
{
  const tinygltf::BufferView &view = model.bufferViews.at (index);

  require (offset <= view.byteLength && length <= view.byteLength - offset, "An accessor reaches past its view.");
  return buffer_bytes (model, view.buffer, view.byteOffset, view.byteLength) + offset;
}

static std::vector<guint8>
unpack (const tinygltf::Model &model, const tinygltf::Value &packing)
{
  const size_t count = whole (member (packing, "count"), 0), stride = whole (member (packing, "byteStride"), 0),
               length = whole (member (packing, "byteLength"), 0);
  const guint8 *packed =
      buffer_bytes (model, whole (member (packing, "buffer")), whole (member (packing, "byteOffset"), 0), length);
  const auto &mode   = member (packing, "mode").Get<std::string> (),
             &filter = member (packing, "filter").Get<std::string> ();
  const auto decode =
      mode == "TRIANGLES" ? static_cast<decltype (&meshopt_decodeVertexBuffer)> (meshopt_decodeIndexBuffer)
      : mode == "INDICES" ? static_cast<decltype (&meshopt_decodeVertexBuffer)> (meshopt_decodeIndexSequence)
                          : meshopt_decodeVertexBuffer;

  /* The library asserts all this. */
  require (mode == "ATTRIBUTES"
               ? stride && stride % 4 == 0 && stride <= 256
               : (stride == 2 || stride == 4) && (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0)),
           "Meshopt data has a wrong layout.");
  require (count * stride <= BEST_RATIO * length, "Meshopt data is too short.");

  std::vector<guint8> bytes (count * stride);

  require (decode (bytes.data (), count, stride, packed, length) == 0, "Meshopt data cannot be unpacked.");
  if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8))
    meshopt_decodeFilterOct (bytes.data (), count, stride);
  else if (filter == "QUATERNION" && stride == 8)
    meshopt_decodeFilterQuat (bytes.data (), count, stride);
  else if (filter == "EXPONENTIAL" && stride % 4 == 0)
    meshopt_decodeFilterExp (bytes.data (), count, stride);
  return bytes;
}

void
unpack_views (tinygltf::Model &model)
{
  for (tinygltf::BufferView &view : model.bufferViews)
    if (const auto &packing = extension (view.extensions, "EXT_meshopt_compression"); packing.IsObject ())
      {
        std::vector<guint8> bytes = unpack (model, packing);

        view.buffer                        = (int) model.buffers.size ();
        view.byteOffset                    = 0;
        model.buffers.emplace_back ().data = std::move (bytes);
      }
}

template <typename Stored, typename Value>
static void
convert (const guint8 *from, size_t stride, size_t count, int width, Value *to)
{
  for (size_t i = 0; i < count; i++)
    for (int k = 0; k < width; k++)
      {
        Stored value;

        memcpy (&value, from + i * stride + k * sizeof value, sizeof value);
        *to++ = (Value) value; /* NOLINT(bugprone-signed-char-misuse): they are numbers. */
      }
}

template <typename Value>
static std::vector<Value>
read_view (const tinygltf::Model &model, int view, size_t offset, int type, size_t count, int width)
{
  const int    size   = tinygltf::GetComponentSizeInBytes (type);
  const size_t stride = std::max (model.bufferViews.at (view).byteStride, (size_t) size * width);

  require (size > 0 && size <= 4 && count < G_MAXUINT &&
               (std::is_floating_point_v<Value> || type != TINYGLTF_COMPONENT_TYPE_FLOAT),
           "An accessor has a wrong type.");

  const guint8      *from = count ? view_bytes (model, view, offset, (count - 1) * stride + size * width) : nullptr;
  std::vector<Value> values (count * width);

  (type == TINYGLTF_COMPONENT_TYPE_BYTE             ? convert<gint8, Value>
   : type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE  ? convert<guint8, Value>
   : type == TINYGLTF_COMPONENT_TYPE_SHORT          ? convert<gint16, Value>
   : type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ? convert<guint16, Value>
   : type == TINYGLTF_COMPONENT_TYPE_FLOAT          ? convert<float, Value>
                                           : convert<guint32, Value>) (from, stride, count, width, values.data ());
  return values;
}

template <typename Value>
static std::vector<Value>
read_values (const tinygltf::Model &model, const tinygltf::Accessor &accessor)
{
  const int   width  = tinygltf::GetNumComponentsInType (accessor.type);
  const auto &sparse = accessor.sparse;

  require (width > 0 && (accessor.bufferView >= 0 || accessor.count <= MOST_ZEROS / width), "An accessor has no data.");

  std::vector<Value> values = accessor.bufferView < 0
                                  ? std::vector<Value> (accessor.count * width)
                                  : read_view<Value> (model, accessor.bufferView, accessor.byteOffset,
                                                      accessor.componentType, accessor.count, width);

  if (! sparse.isSparse)
    return values;

  const auto places = read_view<guint32> (model, sparse.indices.bufferView, sparse.indices.byteOffset,
                                          sparse.indices.componentType, sparse.count, 1);
  const auto others = read_view<Value> (model, sparse.values.bufferView, sparse.values.byteOffset,
                                        accessor.componentType, sparse.count, width);

  for (size_t i = 0; i < others.size (); i++)
    values.at ((size_t) places[i / width] * width + i % width) = others[i];
  return values;
}

static void
normalize (Floats &values, const tinygltf::Accessor &accessor)
{
  const int type = accessor.componentType;

  if (accessor.normalized && type < TINYGLTF_COMPONENT_TYPE_INT)
    for (float &value : values)
      value = std::max (value / (type == TINYGLTF_COMPONENT_TYPE_BYTE            ? G_MAXINT8
                                 : type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE ? G_MAXUINT8
                                 : type == TINYGLTF_COMPONENT_TYPE_SHORT         ? G_MAXINT16
                                                                                 : G_MAXUINT16),
                        -1.0f);
}

Attribute
read_accessor (const tinygltf::Model &model, int index)
{
  const tinygltf::Accessor &accessor = model.accessors.at (index);
  Attribute attribute = { read_values<float> (model, accessor), tinygltf::GetNumComponentsInType (accessor.type) };

  normalize (attribute.values, accessor);
  return attribute;
}

/* The least width of an attribute that is used, and else 0. */
static int
width_of (const std::string &name)
{
  return name == "POSITION" || name == "NORMAL" || name == "COLOR_0"         ? 3
         : name == "TEXCOORD_0" || name == "TEXCOORD_1"                      ? 2
         : name.rfind ("JOINTS_", 0) == 0 || name.rfind ("WEIGHTS_", 0) == 0 ? 4
                                                                             : 0;
}

static void
read_draco (Geometry &geometry, const tinygltf::Model &model, const tinygltf::Primitive &primitive,
            const tinygltf::Value &packing)
{
  const int            view   = whole (member (packing, "bufferView"));
  const size_t         length = model.bufferViews.at (view).byteLength;
  draco::DecoderBuffer buffer;

  buffer.Init ((const char *) view_bytes (model, view, 0, length), length);

  auto result = draco::Decoder ().DecodeMeshFromBuffer (&buffer);

  require (result.ok (), "Draco data cannot be unpacked.");

  const std::unique_ptr<draco::Mesh> mesh = std::move (result).value ();

  for (draco::FaceIndex face (0); face < mesh->num_faces (); ++face)
    for (const draco::PointIndex &point : mesh->face (face))
      geometry.indices.push_back (point.value ());
  for (const auto &[name, accessor] : primitive.attributes)
    {
      const int   id     = whole (member (member (packing, "attributes"), name.c_str ()));
      const auto *packed = id >= 0 && width_of (name) ? mesh->GetAttributeByUniqueId (id) : nullptr;

      if (! packed)
        continue;

      const int  width     = packed->num_components ();
      Attribute &attribute = geometry.attributes[name] = { Floats ((size_t) mesh->num_points () * width), width };

      for (draco::PointIndex point (0); point < mesh->num_points (); ++point)
        packed->ConvertValue (packed->mapped_index (point), &attribute.values[(size_t) point.value () * width]);
      if (! packed->normalized ())
        normalize (attribute.values, model.accessors.at (accessor));
    }
}

static std::vector<guint32>
triangles_of (std::vector<guint32> indices, int mode)
{
  std::vector<guint32> triangles;

  if (mode == TINYGLTF_MODE_TRIANGLES)
    {
      indices.resize (indices.size () / 3 * 3);
      return indices;
    }
  for (size_t i = 2; i < indices.size (); i++)
    if (mode == TINYGLTF_MODE_TRIANGLE_FAN)
      triangles.insert (triangles.end (), { indices[0], indices[i - 1], indices[i] });
    else
      triangles.insert (triangles.end (), { indices[i - 2 + i % 2], indices[i - 1 - i % 2], indices[i] });
  return triangles;
}

/* Those that do not fit the positions are left out. */
static void
check_attributes (Attributes &attributes, size_t count)
{
  for (auto each = attributes.begin (); each != attributes.end ();)
    {
      const auto &[name, attribute] = *each;
      const bool fits               = attribute.width == width_of (name) || (name == "COLOR_0" && attribute.width == 4);

      each = fits && attribute.values.size () == count * attribute.width ? std::next (each) : attributes.erase (each);
    }
}

Geometry
read_geometry (const tinygltf::Model &model, const tinygltf::Primitive &primitive)
{
  const auto &packing = extension (primitive.extensions, "KHR_draco_mesh_compression");
  Geometry    geometry;

  if (packing.IsObject ())
    read_draco (geometry, model, primitive, packing);
  for (const auto &[name, accessor] : primitive.attributes)
    if (width_of (name) && ! geometry.attributes.count (name))
      geometry.attributes[name] = read_accessor (model, accessor);
  require (geometry.attributes["POSITION"].width == 3, "Positions have a wrong type.");
  geometry.count    = geometry.attributes["POSITION"].values.size () / 3;
  geometry.material = primitive.material;
  check_attributes (geometry.attributes, geometry.count);
  for (const auto &target : primitive.targets)
    {
      Attributes &own = geometry.targets.emplace_back ();

      for (const auto &[name, accessor] : target)
        if (name == "POSITION" || name == "NORMAL")
          own[name] = read_accessor (model, accessor);
      check_attributes (own, geometry.count);
    }
  if (! packing.IsObject ())
    {
      std::vector<guint32> indices (primitive.indices < 0 ? geometry.count : 0);

      std::iota (indices.begin (), indices.end (), 0);
      geometry.indices =
          triangles_of (primitive.indices < 0 ? std::move (indices)
                                              : read_values<guint32> (model, model.accessors.at (primitive.indices)),
                        primitive.mode);
    }
  for (const guint32 index : geometry.indices)
    require (index < geometry.count, "A face uses a vertex that is not there.");

  /* Our v points up. */
  for (auto &[name, attribute] : geometry.attributes)
    for (size_t i = 1; attribute.width == 2 && i < attribute.values.size (); i += 2)
      attribute.values[i] = 1 - attribute.values[i];
  return geometry;
}

}
