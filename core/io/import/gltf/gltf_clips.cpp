#include "core/io/import/gltf/gltf_parts.h"

namespace inbetween {
namespace {

/// `values` has a column for each key, or three for a cubic one: the slope in, the value and the slope out.
Track gltfTrack(const Eigen::MatrixXd& times, const Eigen::MatrixXf& values, const std::string& interpolation) {
    const bool cubic = interpolation == "CUBICSPLINE";
    Key shape{.interpolation = interpolation == "STEP" ? Interpolation::Step : Interpolation::Linear};
    if (cubic) {
        shape = Key{.interpolation = Interpolation::Bezier, .tangents = Tangents::Broken};
    }
    Track track;
    for (Eigen::Index index = 0; index < times.size(); ++index) {
        shape.time = times(index);
        const Eigen::Index column = cubic ? 3 * index + 1 : index;
        appendKeys(track, {values.col(column).data(), static_cast<std::size_t>(values.rows())}, shape);
        for (Eigen::Index component = 0; cubic && component < values.rows(); ++component) {
            Key& key = track.curves[component].keys.back();
            key.in.slope = values(component, column - 1);
            key.out.slope = values(component, column + 1);
            key.tangents = key.in.slope == key.out.slope ? Tangents::Aligned : Tangents::Broken;
        }
    }
    return track;
}

} // namespace

DraftClip readGltfClip(const tinygltf::Model& model, const tinygltf::Animation& source,
                       const std::map<int, std::size_t>& places, Warnings& warnings) {
    const std::map<std::string, std::pair<std::string, int>> targets{{"translation", {"position", 3}},
                                                                     {"rotation", {"quaternion", 4}},
                                                                     {"scale", {"scale", 3}},
                                                                     {"weights", {"weights", 1}}};
    DraftClip clip{source.name};
    for (const tinygltf::AnimationChannel& channel : source.channels) {
        const auto node = places.find(channel.target_node);
        const auto target = targets.find(channel.target_path);
        if (node == places.end() || target == targets.end()) {
            warnOnce(warnings, "Keys on something other than the scene's transforms and shapes were left out.");
            continue;
        }
        const auto& [property, components] = target->second;
        const tinygltf::AnimationSampler& sampler =
            gltfItem(source.samplers, channel.sampler, "It refers to a sampler that does not exist.");
        const Eigen::MatrixXd times = readAccessor(model, sampler.input, 1, 1);
        const Eigen::MatrixXf values = readAccessor(model, sampler.output, components, components).cast<float>();
        const Eigen::Index columns = times.size() * (sampler.interpolation == "CUBICSPLINE" ? 3 : 1);
        if (columns == 0 || values.cols() % columns != 0 || (components > 1 && values.cols() != columns) ||
            !values.allFinite()) {
            throw Error("The values of the clip %1 do not match its times.", inQuotes(source.name));
        }
        if (components > 1) {
            clip.tracks.push_back({node->second, property, 0, gltfTrack(times, values, sampler.interpolation)});
            continue;
        }
        const Eigen::Map<const Eigen::MatrixXf> byShape(values.data(), values.cols() / columns, columns);
        for (int shape = 0; shape < byShape.rows(); ++shape) {
            clip.tracks.push_back({node->second, property, shape,
                                   gltfTrack(times, byShape.row(shape), sampler.interpolation), DraftPart::Shapes});
        }
    }
    return clip;
}

} // namespace inbetween
