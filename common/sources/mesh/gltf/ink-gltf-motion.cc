/* Animations, morphs and skins. */
#include "sources/mesh/gltf/ink-gltf-document.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace ink
{

InkPlacing
operator* (const InkPlacing &outer, const InkPlacing &inner)
{
  return ink_placing_join (&outer, &inner);
}

InkPlacing
placing_of (const double *translation, const double *rotation, const double *scale)
{
  const double x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
  const double two        = 2 / (x * x + y * y + z * z + w * w + 1e-300);
  const double turn[3][3] = { { 1 - two * (y * y + z * z), two * (x * y - z * w), two * (x * z + y * w) },
                              { two * (x * y + z * w), 1 - two * (x * x + z * z), two * (y * z - x * w) },
                              { two * (x * z - y * w), two * (y * z + x * w), 1 - two * (x * x + y * y) } };
  InkPlacing   placing;

  for (int i = 0; i < 12; i++)
    placing.rows[i / 4][i % 4] = i % 4 < 3 ? turn[i / 4][i % 4] * scale[i % 4] : translation[i / 4];
  return placing;
}

/* Animations that move the same thing are alternatives, such as walking and running, of which the first is played. */
std::vector<Track>
read_tracks (const tinygltf::Model &model)
{
  std::vector<Track>                     tracks;
  std::set<std::pair<int, std::string> > moved;

  for (const tinygltf::Animation &animation : model.animations)
    {
      const auto is_moved = [&] (const auto &channel) {
        return moved.count ({ channel.target_node, channel.target_path });
      };

      if (std::any_of (animation.channels.begin (), animation.channels.end (), is_moved))
        continue;
      for (const tinygltf::AnimationChannel &channel : animation.channels)
        {
          const tinygltf::AnimationSampler &sampler = animation.samplers.at (channel.sampler);
          Track                             track   = { channel.target_node, channel.target_path, sampler.interpolation,
                                                        read_accessor (model, sampler.input).values, read_accessor (model, sampler.output).values };

          if ((size_t) track.node < model.nodes.size () && ! track.times.empty () &&
              moved.insert ({ track.node, track.path }).second)
            tracks.push_back (std::move (track));
        }
    }
  return tracks;
}

/* The weights of two rotations that turn from one to the other at an even rate, the short way. */
static std::array<double, 2>
slerp (const float *one, const float *other, double t)
{
  const double cosine = std::inner_product (one, one + 4, other, 0.0),
               angle  = acos (std::min (fabs (cosine), 0.999999));

  return { sin ((1 - t) * angle) / sin (angle), copysign (sin (t * angle) / sin (angle), cosine) };
}

static std::vector<double>
value_at (const Track &track, double time)
{
  const bool          cubic = track.interpolation == "CUBICSPLINE";
  const size_t        keys = track.times.size (), step = track.values.size () / keys, width = cubic ? step / 3 : step;
  const size_t        after = std::upper_bound (track.times.begin (), track.times.end (), time) - track.times.begin ();
  const size_t        from = after ? after - 1 : 0, to = std::min (after, keys - 1);
  const double        span = track.times[to] - track.times[from];
  const double        t    = span > 0 && track.interpolation != "STEP" ? (time - track.times[from]) / span : 0;
  const float        *one = track.values.data () + from * step + cubic * width, *other = one + (to - from) * step;
  const auto          shares = cubic ? std::array<double, 2>{ 1 - t * t * (3 - 2 * t), t * t * (3 - 2 * t) }
                               : track.path == "rotation" && width == 4 ? slerp (one, other, t)
                                                                        : std::array<double, 2>{ 1 - t, t };
  std::vector<double> values (width);

  /* A cubic key has its tangents before and after its value. */
  for (size_t k = 0; k < width; k++)
    values[k] = shares[0] * one[k] + shares[1] * other[k] +
                (cubic ? span * t * (1 - t) * ((1 - t) * one[width + k] - t * (other - width)[k]) : 0);
  return values;
}

Pose
pose_of (const tinygltf::Node &node, const std::vector<const Track *> &tracks, double time)
{
  std::vector<double> translation = node.translation, rotation = node.rotation, scale = node.scale,
                      weights = node.weights;

  for (const Track *track : tracks)
    if (auto *values = track->path == "translation" ? &translation
                       : track->path == "rotation"  ? &rotation
                       : track->path == "scale"     ? &scale
                       : track->path == "weights"   ? &weights
                                                    : nullptr)
      *values = value_at (*track, time);
  translation.resize (3);
  rotation.resize (4);
  scale.resize (3, 1);
  return { node.matrix.size () == 16 ? placing_of_columns (node.matrix.data ())
                                     : placing_of (translation.data (), rotation.data (), scale.data ()),
           weights };
}

static void
skin (Floats &values, const Geometry &geometry, const std::vector<InkPlacing> &joints, bool are_points)
{
  Floats moved (values.size ()), sums (geometry.count);

  for (int set = 0;; set++)
    {
      const auto bones   = geometry.attributes.find ("JOINTS_" + std::to_string (set)),
                 weights = geometry.attributes.find ("WEIGHTS_" + std::to_string (set));

      if (bones == geometry.attributes.end () || weights == geometry.attributes.end ())
        break;
      for (size_t i = 0; i < 4 * geometry.count; i++)
        {
          const float bone = bones->second.values[i], weight = weights->second.values[i], *at = &values[i / 4 * 3];

          if (! (weight > 0 && bone >= 0 && bone < (float) joints.size ()))
            continue;
          sums[i / 4] += weight;
          for (int axis = 0; axis < 3; axis++)
            {
              const double *row = joints[(size_t) bone].rows[axis];

              moved[i / 4 * 3 + axis] +=
                  weight * (row[0] * at[0] + row[1] * at[1] + row[2] * at[2] + are_points * row[3]);
            }
        }
    }
  for (size_t i = 0; i < values.size (); i++)
    values[i] = sums[i / 3] > 0 ? moved[i] / sums[i / 3] : values[i];
}

Floats
deform (const Geometry &geometry, const std::string &name, const std::vector<double> &weights,
        const std::vector<InkPlacing> &joints)
{
  Floats values = geometry.attributes.at (name).values;

  for (size_t target = 0; target < std::min (weights.size (), geometry.targets.size ()); target++)
    if (const auto change = geometry.targets[target].find (name);
        change != geometry.targets[target].end () && weights[target] != 0)
      for (size_t i = 0; i < values.size (); i++)
        values[i] += weights[target] * change->second.values[i];
  if (! joints.empty ())
    skin (values, geometry, joints, name == "POSITION");
  return values;
}

}
