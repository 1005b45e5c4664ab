/* What the files of the glTF reader share. Whatever is wrong with a file is thrown as a std::exception. */
#pragma once

#include "sources/mesh/ink-assembly.h"

#include <array>
#include <stdexcept>
#include <tiny_gltf.h>

namespace ink
{

using Floats = std::vector<float>;

struct Attribute
{
  Floats values;
  int    width = 0;
};

using Attributes = std::map<std::string, Attribute>;

/* A primitive, unpacked. */
struct Geometry
{
  Attributes              attributes;
  std::vector<Attributes> targets;
  std::vector<guint32>    indices; /* Of triangles. */
  size_t                  count    = 0;
  int                     material = -1;
};

/* One animated property of a node. */
struct Track
{
  int         node;
  std::string path, interpolation;
  Floats      times, values;
};

/* A node at one moment. */
struct Pose
{
  InkPlacing          placing;
  std::vector<double> weights;
};

inline void
require (bool holds, const char *complaint)
{
  if (! holds)
    throw std::runtime_error (complaint);
}

/* A member of an object, or the null value. */
inline const tinygltf::Value &
member (const tinygltf::Value &object, const char *name)
{
  static const tinygltf::Value none;

  return object.Has (name) ? object.Get (name) : none;
}

inline const tinygltf::Value &
extension (const tinygltf::ExtensionMap &extensions, const char *name)
{
  const auto found = extensions.find (name);

  return found != extensions.end () ? found->second : member (tinygltf::Value (), name);
}

inline double
number (const tinygltf::Value &value, double otherwise)
{
  return value.IsNumber () ? value.GetNumberAsDouble () : otherwise;
}

inline double
number_at (const tinygltf::Value &array, size_t index, double otherwise)
{
  return index < array.ArrayLen () ? number (array.Get ((int) index), otherwise) : otherwise;
}

/* A count or an index, or @otherwise. */
inline int
whole (const tinygltf::Value &value, int otherwise = -1)
{
  return number (value, -1) >= 0 && number (value, -1) <= G_MAXINT ? (int) number (value, -1) : otherwise;
}

/* ink-gltf-file.cc */
tinygltf::Model parse (GBytes *file, InkAssembly *assembly);

/* ink-gltf-data.cc */
void          unpack_views (tinygltf::Model &model);
Attribute     read_accessor (const tinygltf::Model &model, int index);
Geometry      read_geometry (const tinygltf::Model &model, const tinygltf::Primitive &primitive);
const guint8 *view_bytes (const tinygltf::Model &model, int index, size_t offset, size_t length);

/* ink-gltf-materials.cc */
void add_materials (const tinygltf::Model &model, InkAssembly *assembly);

/* ink-gltf-motion.cc. */
InkPlacing         operator* (const InkPlacing &outer, const InkPlacing &inner);
InkPlacing         placing_of (const double *translation, const double *rotation, const double *scale);
std::vector<Track> read_tracks (const tinygltf::Model &model);
Pose               pose_of (const tinygltf::Node &node, const std::vector<const Track *> &tracks, double time);

/* Morphs its positions or normals by @weights, and moves them with @joints unless there are none. */
Floats deform (const Geometry &geometry, const std::string &name, const std::vector<double> &weights,
               const std::vector<InkPlacing> &joints);

template <typename Matrix>
InkPlacing
placing_of_columns (const Matrix *matrix)
{
  InkPlacing placing;

  for (int i = 0; i < 12; i++)
    placing.rows[i / 4][i % 4] = matrix[i % 4 * 4 + i / 4];
  return placing;
}

}
