/* The materials of a glTF file. */
#include "sources/mesh/gltf/ink-gltf-document.h"

#include <cmath>

namespace ink
{

/* A blended texture, as on hair or leaves, is cut out at this opacity. */
constexpr float BLEND_CUTOFF = 0.4f;

static InkWrap
wrap_of (int mode)
{
  return mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE     ? INK_WRAP_CLAMP
         : mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? INK_WRAP_MIRROR
                                                         : INK_WRAP_REPEAT;
}

static int
add_image (const tinygltf::Model &model, int index, InkAssembly *assembly)
{
  const tinygltf::Image &image = model.images.at (index);
  const std::string      name  = image.name + " #" + std::to_string (index + 1);

  if (image.bufferView < 0)
    return image.image.empty ()
               ? ink_assembly_add_image (assembly, image.uri.c_str (), nullptr, 0)
               : ink_assembly_add_image (assembly, name.c_str (), image.image.data (), image.image.size ());

  const size_t length = model.bufferViews.at (image.bufferView).byteLength;

  return ink_assembly_add_image (assembly, name.c_str (), view_bytes (model, image.bufferView, 0, length), length);
}

static InkMap
map_of (const tinygltf::Model &model, int index, int uv_set, const tinygltf::Value &transform, InkAssembly *assembly)
{
  if (index < 0 || (size_t) index >= model.textures.size ())
    return {};

  const tinygltf::Texture &texture = model.textures[index];
  const tinygltf::Sampler  sampler = texture.sampler < 0 ? tinygltf::Sampler () : model.samplers.at (texture.sampler);
  const int                source =
      whole (member (extension (texture.extensions, "EXT_texture_webp"), "source"),
             texture.source >= 0 ? texture.source
                                 : whole (member (extension (texture.extensions, "KHR_texture_basisu"), "source")));
  const double angle      = number (member (transform, "rotation"), 0);
  const double turn[2][2] = { { cos (angle), sin (angle) }, { -sin (angle), cos (angle) } };
  InkMap       map        = {};

  map.image   = source < 0 ? 0 : add_image (model, source, assembly);
  map.uv_set  = whole (member (transform, "texCoord"), uv_set) == 1;
  map.wrap[0] = wrap_of (sampler.wrapS);
  map.wrap[1] = wrap_of (sampler.wrapT);
  map.sharp   = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;

  /* The file's v is 1 less ours. */
  for (int row = 0; row < 2; row++)
    {
      map.transform[row][0] = turn[row][0] * number_at (member (transform, "scale"), 0, 1);
      map.transform[row][1] = -turn[row][1] * number_at (member (transform, "scale"), 1, 1);
      map.transform[row][2] = number_at (member (transform, "offset"), row, 0) - map.transform[row][1];
    }
  return map;
}

template <typename Info>
static InkMap
map_of (const tinygltf::Model &model, const Info &info, InkAssembly *assembly)
{
  return map_of (model, info.index, info.texCoord, extension (info.extensions, "KHR_texture_transform"), assembly);
}

/* Older files have their colors in the extension for glossiness. */
static void
take_color (InkMaterial &material, const tinygltf::Model &model, const tinygltf::Material &given, InkAssembly *assembly)
{
  const auto &base    = given.pbrMetallicRoughness;
  const auto &glossy  = extension (given.extensions, "KHR_materials_pbrSpecularGlossiness");
  const auto &diffuse = member (glossy, "diffuseTexture");

  for (int c = 0; c < 4; c++)
    (c < 3 ? material.color[c] : material.opacity) =
        glossy.IsObject () ? number_at (member (glossy, "diffuseFactor"), c, 1) : base.baseColorFactor.at (c);
  material.maps[INK_MAP_COLOR] =
      glossy.IsObject () ? map_of (model, whole (member (diffuse, "index")), whole (member (diffuse, "texCoord"), 0),
                                   member (member (diffuse, "extensions"), "KHR_texture_transform"), assembly)
                         : map_of (model, base.baseColorTexture, assembly);

  /* A wholly rough metal is what a file gets by saying nothing. */
  material.metal     = glossy.IsObject () || (base.roughnessFactor == 1 && base.metallicRoughnessTexture.index < 0)
                           ? 0
                           : base.metallicFactor;
  material.roughness = glossy.IsObject () ? 1 - number (member (glossy, "glossinessFactor"), 1) : base.roughnessFactor;
  material.maps[INK_MAP_METAL] = map_of (model, base.metallicRoughnessTexture, assembly);
}

void
add_materials (const tinygltf::Model &model, InkAssembly *assembly)
{
  for (const tinygltf::Material &given : model.materials)
    {
      const double strength =
          number (member (extension (given.extensions, "KHR_materials_emissive_strength"), "emissiveStrength"), 1);
      InkMaterial material = {};

      take_color (material, model, given, assembly);
      material.name      = given.name.c_str ();
      material.one_sided = ! given.doubleSided;
      material.unlit     = (gboolean) given.extensions.count ("KHR_materials_unlit");
      material.relief    = given.normalTexture.scale;
      material.transmits =
          number (member (extension (given.extensions, "KHR_materials_transmission"), "transmissionFactor"), 0) > 0.5;
      for (size_t c = 0; c < 3 && c < given.emissiveFactor.size (); c++)
        material.emission[c] = strength * given.emissiveFactor[c];
      if (given.alphaMode == "MASK")
        material.cutoff = std::max (given.alphaCutoff, 1e-6);
      else if (given.alphaMode != "BLEND")
        material.opacity = 1;
      else if (material.opacity >= INK_GLASS_OPACITY)
        material.cutoff = BLEND_CUTOFF;
      material.maps[INK_MAP_OPACITY]  = material.cutoff > 0 ? material.maps[INK_MAP_COLOR] : InkMap{};
      material.maps[INK_MAP_EMISSION] = map_of (model, given.emissiveTexture, assembly);
      material.maps[INK_MAP_NORMAL]   = map_of (model, given.normalTexture, assembly);
      ink_assembly_add_material (assembly, &material);
    }
}

}
