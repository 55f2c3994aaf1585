#include "core/evaluate/placer.h"

#include "core/evaluate/blending.h"
#include "core/evaluate/values.h"

namespace inbetween {
namespace {

/// The times at which a channel's keys play in a clip, as far as `until` and a little beyond.
void addKeyTimes(const Document& document, const Clip& clip, const Channel& channel, double until,
                 std::set<double>& times) {
    for (const ObjectId layer : clip.layerIds()) {
        if (const Track* track = clip.layer(layer).find(channel)) {
            std::ranges::transform(track->firstKeyed().keys, std::inserter(times, times.end()), &Key::time);
        }
    }
    for (const Strip& strip : clip.strips) {
        const Clip& source = document.clip(strip.clip);
        const double duration = loopDuration(document, strip);
        const double first = document.rate.timeOf(source.range.first);
        std::set<double> own;
        addKeyTimes(document, source, channel, first + duration, own);
        const auto loops = static_cast<int>(std::max(std::min(strip.end, until) - strip.start, 0.0) / duration);
        for (int loop = 0; loop <= loops && !own.empty(); ++loop) {
            for (const double time : own) {
                times.insert(strip.start + loop * duration + std::clamp(time - first, 0.0, duration));
            }
        }
    }
}

} // namespace

double Placer::startTime() const {
    return graph_.document().rate.timeOf(graph_.document().clip(graph_.request().clip).range.first);
}

std::unique_ptr<SceneQuery> Placer::at(double time) const {
    return std::make_unique<Placer>(graph_.document(), graph_.request().at(time), sampler_.simulations());
}

std::string Placer::faultOf(ObjectId object) {
    const std::vector<Problem> problems = stacks_.outputOf(object).problems;
    return graph_.slotOf(object).node->builder() && !problems.empty() ? problems.front().message : "";
}

ObjectList Placer::materialsOf(ObjectId object) {
    const Node& node = *graph_.slotOf(object).node;
    return node.builder() && node.materials.empty() ? stacks_.outputOf(object).materials : node.materials;
}

const void* Placer::valuesOf(ObjectId object, const Schema& type) {
    const LiveFeature* feature = graph_.slotOf(object).node->featureOf(type);
    return feature ? feature->data() : nullptr;
}

Fingerprint Placer::fingerprintOf(ObjectId object, const Schema& type) {
    const Node& node = *graph_.slotOf(object).node;
    Fingerprint values;
    if (const LiveFeature* feature = node.featureOf(type)) {
        node.addValues(values, *feature);
    }
    return values;
}

float Placer::numberAt(const Channel& channel, double time) const {
    return numbersAt(graph_.document(), graph_.request().at(time), channel)[0];
}

std::vector<double> Placer::keyTimes(const Channel& channel) const {
    std::set<double> times;
    addKeyTimes(graph_.document(), graph_.document().clip(graph_.request().clip), channel, time() + sameTime, times);
    return {times.begin(), times.end()};
}

} // namespace inbetween
