#include "core/inbetween.h"

#include "core/edit/keys/key_selection.h"
#include "core/evaluate/evaluator.h"
#include "core/io/scene_files.h"

#include <set>

namespace inbetween {

struct Project::State {
    std::filesystem::path source;
    Document document;
    Warnings warnings;
    Evaluator evaluator;
};

std::string version() {
    return INBETWEEN_VERSION;
}

Project::Project(const std::filesystem::path& path) : state_(std::make_shared<State>()) {
    state_->source = std::filesystem::absolute(path);
    state_->document = readScene(path, state_->warnings);
}

const std::vector<std::string>& Project::warnings() const {
    return state_->warnings;
}

double Project::fps() const {
    return state_->document.rate.fps();
}

std::vector<std::string> Project::clips() const {
    std::vector<std::string> names;
    std::ranges::transform(state_->document.clips, std::back_inserter(names), &Clip::name);
    return names;
}

std::array<int, 2> Project::range(const std::string& clip) const {
    const FrameRange& frames = clipNamed(state_->document, clip).range;
    return {frames.first, frames.last};
}

std::vector<ObjectPose> Project::pose(double seconds, const std::string& clip) const {
    const Document& document = state_->document;
    const Frame frame = state_->evaluator.evaluate(document, {clipNamed(document, clip).id, seconds, Quality::Render});
    std::vector<ObjectPose> poses;
    for (const PlacedObject& object : frame.objects) {
        ObjectPose pose{document.object(object.id).name, std::string(nameOf(object.kind))};
        std::copy_n(object.world.data(), pose.world.size(), pose.world.begin());
        for (const Vec3& point : object.mesh() ? object.mesh()->points : Buffer<Vec3>()) {
            const Vec3 placed = object.world * point;
            pose.vertices.push_back({placed.x(), placed.y(), placed.z()});
        }
        poses.push_back(std::move(pose));
    }
    return poses;
}

std::vector<std::string> Project::linkNames() const {
    const Document& document = state_->document;
    std::vector<std::string> names;
    const Frame frame = Evaluator().evaluate(document, EditContext{clipNamed(document, {}).id}.request());
    for (const PlacedObject& object : frame.objects) {
        const ObjectId link = document.linkOf(object.id);
        names.push_back(link ? document.object(link).name : "");
    }
    return names;
}

std::vector<std::vector<double>> Project::keyFrames(const std::string& clip) const {
    const Document& document = state_->document;
    const Clip& keyed = clipNamed(document, clip);
    std::vector<std::vector<double>> frames;
    const Frame frame = Evaluator().evaluate(document, EditContext{keyed.id}.request());
    for (const PlacedObject& object : frame.objects) {
        std::set<double> own;
        for (const ObjectId layer : keyed.layerIds()) {
            for (const auto& [channel, times] : allKeys(keyed.layer(layer), {&object.id, 1})) {
                for (const double time :
                     anyComponent(times)) { // Times that were stored as floats lie just off their frames.
                    const double snapped = document.rate.snapped(time);
                    own.insert(
                        std::round(1e3 * document.rate.frameAt(std::abs(snapped - time) < sameTime ? snapped : time)) /
                        1e3);
                }
            }
        }
        frames.emplace_back(own.begin(), own.end());
    }
    return frames;
}

void Project::save(const std::filesystem::path& path) const {
    writeScene(state_->document, path, state_->source);
}

} // namespace inbetween
