/* Walks the scene of a glTF file. Each node with faces is a part, and so is each of its instances. */
#include "sources/mesh/gltf/ink-gltf.h"

#include "sources/mesh/gltf/ink-gltf-document.h"

#include <algorithm>
#include <cmath>
#include <memory>

using namespace ink;

struct _InkGltf
{
  tinygltf::Model  model;          /* Without its data. */
  std::vector<int> order, parents; /* All nodes, each after its parent; and for each that, or -1. */
  std::vector<int> shown;          /* Those of the scene. */
  std::map<int, std::vector<Geometry> >   meshes;
  std::map<int, std::vector<InkPlacing> > instances; /* By the node. */
  std::vector<Floats>                     bindings;  /* For each skin, its inverse bind matrices. */
  std::vector<Track>                      tracks;
  double                                  duration = 0;
};

static std::vector<int>
descend (const tinygltf::Model &model, const std::vector<int> &roots)
{
  std::vector<int>  nodes, waiting (roots.rbegin (), roots.rend ());
  std::vector<bool> seen (model.nodes.size ());

  while (! waiting.empty ())
    {
      const int   node     = waiting.back ();
      const auto &children = model.nodes.at (node).children;

      require (! seen[node], "A node lies within itself, or has two parents.");
      seen[node] = true;
      nodes.push_back (node);
      waiting.pop_back ();
      waiting.insert (waiting.end (), children.rbegin (), children.rend ());
    }
  return nodes;
}

static void
find_nodes (InkGltf &gltf)
{
  tinygltf::Model &model = gltf.model;
  std::vector<int> roots;

  /* A file may be a mere library of meshes. */
  for (size_t i = model.nodes.empty () ? 0 : model.meshes.size (); i < model.meshes.size (); i++)
    model.nodes.emplace_back ().mesh = (int) i;
  gltf.parents.assign (model.nodes.size (), -1);
  for (size_t i = 0; i < model.nodes.size (); i++)
    for (const int child : model.nodes[i].children)
      gltf.parents.at (child) = (int) i;
  for (size_t i = 0; i < model.nodes.size (); i++)
    if (gltf.parents[i] < 0)
      roots.push_back ((int) i);
  gltf.order = descend (model, roots);
  gltf.shown =
      model.scenes.empty () ? gltf.order : descend (model, model.scenes.at (std::max (model.defaultScene, 0)).nodes);
}

static bool
has_faces (const tinygltf::Primitive &primitive)
{
  return primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.attributes.count ("POSITION");
}

static const tinygltf::Value &
instancing_of (const tinygltf::Node &node)
{
  return member (extension (node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
}

static size_t
count_instances (const tinygltf::Model &model, const tinygltf::Node &node)
{
  const std::vector<std::string> names = instancing_of (node).Keys ();

  return names.empty () ? 1 : model.accessors.at (whole (instancing_of (node).Get (names[0]))).count;
}

/* By what the file says, before anything is unpacked. */
static bool
check_size (const InkGltf &gltf, InkAssembly *assembly)
{
  const tinygltf::Model &model    = gltf.model;
  double                 vertices = 0, triangles = 0;

  for (const int index : gltf.shown)
    if (const tinygltf::Node &node = model.nodes[index]; node.mesh >= 0)
      for (const tinygltf::Primitive &primitive : model.meshes.at (node.mesh).primitives)
        if (has_faces (primitive))
          {
            const double copies = count_instances (model, node),
                         own    = model.accessors.at (primitive.attributes.at ("POSITION")).count;

            vertices += copies * std::max (own, 1.0);
            triangles += copies * (primitive.indices < 0 ? own : model.accessors.at (primitive.indices).count) /
                         (primitive.mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1);
          }
  return ink_assembly_check (assembly, (guint64) std::min (vertices, 1e15), (guint64) std::min (triangles, 1e15));
}

static std::vector<InkPlacing>
read_instances (const tinygltf::Model &model, const tinygltf::Node &node)
{
  std::vector<InkPlacing> placings (count_instances (model, node));
  std::vector<double>     values[3];
  const char *const       names[] = { "TRANSLATION", "ROTATION", "SCALE" };

  for (int k = 0; k < 3; k++)
    {
      const int    accessor = whole (member (instancing_of (node), names[k]));
      const Floats given    = accessor < 0 ? Floats () : read_accessor (model, accessor).values;

      values[k].assign (given.begin (), given.end ());
      values[k].resize (4 * placings.size (), k == 2);
    }
  for (size_t i = 0; i < placings.size (); i++)
    placings[i] = placing_of (&values[0][3 * i], &values[1][4 * i], &values[2][3 * i]);
  return placings;
}

static void
read_data (InkGltf &gltf)
{
  const tinygltf::Model &model = gltf.model;

  for (const int index : gltf.shown)
    if (const tinygltf::Node &node = model.nodes[index]; node.mesh >= 0)
      {
        const auto [geometries, is_new] = gltf.meshes.try_emplace (node.mesh);

        for (const tinygltf::Primitive &primitive : model.meshes[node.mesh].primitives)
          if (is_new && has_faces (primitive))
            geometries->second.push_back (read_geometry (model, primitive));
        if (! geometries->second.empty ())
          gltf.instances[index] = read_instances (model, node);
      }
  for (const tinygltf::Skin &skin : model.skins)
    gltf.bindings.push_back (skin.inverseBindMatrices < 0 ? Floats ()
                                                          : read_accessor (model, skin.inverseBindMatrices).values);
  gltf.tracks = read_tracks (model);
  for (const Track &track : gltf.tracks)
    gltf.duration =
        std::isfinite (track.times.back ()) ? std::max (gltf.duration, (double) track.times.back ()) : gltf.duration;
}

InkGltf *
ink_gltf_open (GBytes *file, InkAssembly *assembly)
try
  {
    auto gltf = std::make_unique<InkGltf> ();

    gltf->model = parse (file, assembly);
    find_nodes (*gltf);
    if (! check_size (*gltf, assembly))
      return nullptr;
    unpack_views (gltf->model);
    read_data (*gltf);
    add_materials (gltf->model, assembly);
    gltf->model.buffers.clear ();
    gltf->model.images.clear ();
    return gltf.release ();
  }
catch (const std::exception &failure)
  {
    ink_assembly_fail (assembly, dynamic_cast<const std::out_of_range *> (&failure)
                                     ? "It refers to something that is not there."
                                     : failure.what ());
    return nullptr;
  }

void
ink_gltf_free (InkGltf *gltf)
{
  delete gltf;
}

double
ink_gltf_duration (const InkGltf *gltf)
{
  return gltf->duration;
}

static std::vector<Pose>
pose_nodes (const InkGltf &gltf, double time)
{
  std::vector<Pose>                        poses (gltf.model.nodes.size (), { ink_placing_as_is, {} });
  std::vector<std::vector<const Track *> > tracks (poses.size ());

  for (const Track &track : gltf.tracks)
    tracks[track.node].push_back (&track);
  for (const int node : gltf.order)
    {
      poses[node] = pose_of (gltf.model.nodes[node], tracks[node], time);
      if (gltf.parents[node] >= 0)
        poses[node].placing = poses[gltf.parents[node]].placing * poses[node].placing;
    }
  return poses;
}

static std::vector<InkPlacing>
joints_of (const InkGltf &gltf, int skin, const std::vector<Pose> &poses)
{
  std::vector<InkPlacing> joints;

  for (const int joint : skin < 0 ? std::vector<int> () : gltf.model.skins.at (skin).joints)
    {
      const Floats &binding = gltf.bindings[skin];
      const size_t  first   = 16 * joints.size ();

      joints.push_back (poses.at (joint).placing *
                        (first + 16 <= binding.size () ? placing_of_columns (&binding[first]) : ink_placing_as_is));
    }
  return joints;
}

static void
add_geometry (const Geometry &geometry, const InkPlacing &placing, const std::vector<double> &weights,
              const std::vector<InkPlacing> &joints, InkAssembly *assembly)
{
  const auto values_of = [&] (const char *name) {
    return geometry.attributes.count (name) ? geometry.attributes.at (name).values.data () : nullptr;
  };
  const bool   skinned = ! joints.empty () && values_of ("JOINTS_0"), deformed = skinned || ! geometry.targets.empty ();
  const Floats positions = deformed ? deform (geometry, "POSITION", weights, joints) : Floats ();
  const Floats normals   = deformed && values_of ("NORMAL") ? deform (geometry, "NORMAL", weights, joints) : Floats ();

  /* Joints already hold the whole way into the scene. */
  const InkSurface surface = { (guint) geometry.count,
                               (guint) (geometry.indices.size () / 3),
                               deformed ? positions.data () : values_of ("POSITION"),
                               normals.empty () ? values_of ("NORMAL") : normals.data (),
                               { values_of ("TEXCOORD_0"), values_of ("TEXCOORD_1") },
                               values_of ("COLOR_0"),
                               2,
                               values_of ("COLOR_0") ? geometry.attributes.at ("COLOR_0").width : 0,
                               TRUE,
                               geometry.indices.data (),
                               geometry.material < G_MAXINT ? geometry.material + 1 : 0,
                               skinned ? ink_placing_as_is : placing };

  ink_assembly_add_surface (assembly, &surface);
}

static void
add_node (const InkGltf &gltf, int index, const std::vector<Pose> &poses, const InkGroup *group, InkAssembly *assembly)
{
  const tinygltf::Node         &node   = gltf.model.nodes[index];
  const tinygltf::Mesh         &mesh   = gltf.model.meshes[node.mesh];
  const std::vector<InkPlacing> joints = joints_of (gltf, node.skin, poses);

  for (const InkPlacing &instance : gltf.instances.at (index))
    {
      ink_assembly_add_part (assembly, (node.name.empty () ? mesh.name : node.name).c_str (), group);
      for (const Geometry &geometry : gltf.meshes.at (node.mesh))
        add_geometry (geometry, poses[index].placing * instance,
                      poses[index].weights.empty () ? mesh.weights : poses[index].weights, joints, assembly);
    }
}

static void
add_camera (const InkGltf &gltf, const tinygltf::Node &node, const Pose &pose, InkAssembly *assembly)
{
  const tinygltf::Camera &given        = gltf.model.cameras.at (node.camera);
  const bool              orthographic = given.type == "orthographic";
  const InkFileCamera     camera       = { (node.name.empty () ? given.name : node.name).c_str (), pose.placing,
                                 orthographic ? fabs (given.orthographic.ymag) : tan (given.perspective.yfov / 2),
                                           orthographic };

  if (camera.half_height > 0)
    ink_assembly_add_camera (assembly, &camera);
}

void
ink_gltf_pose (const InkGltf *gltf, double time, InkAssembly *assembly)
try
  {
    const std::vector<Pose> poses =
        pose_nodes (*gltf, time > gltf->duration && gltf->duration > 0 ? fmod (time, gltf->duration) : time);
    guint64 vertices = 0, triangles = 0;

    for (const auto &[node, instances] : gltf->instances)
      for (const Geometry &geometry : gltf->meshes.at (gltf->model.nodes[node].mesh))
        {
          vertices += instances.size () * geometry.count;
          triangles += instances.size () * geometry.indices.size () / 3;
        }
    if (! ink_assembly_reserve (assembly, vertices, triangles))
      return;

    /* For each node, the group that its children are in. One that is a part itself is no group. */
    std::vector<const InkGroup *> groups (gltf->model.nodes.size ());

    for (const int node : gltf->order)
      {
        const tinygltf::Node &own = gltf->model.nodes[node];

        groups[node] = gltf->parents[node] < 0 ? nullptr : groups[gltf->parents[node]];
        if (own.mesh < 0 && ! own.children.empty ())
          groups[node] = ink_assembly_add_group (assembly, own.name.c_str (), groups[node]);
      }
    for (const int node : gltf->shown)
      {
        if (gltf->instances.count (node))
          add_node (*gltf, node, poses, groups[node], assembly);
        if (gltf->model.nodes[node].camera >= 0)
          add_camera (*gltf, gltf->model.nodes[node], poses[node], assembly);
      }
  }
catch (const std::exception &failure)
  {
    ink_assembly_fail (assembly, failure.what ());
  }
