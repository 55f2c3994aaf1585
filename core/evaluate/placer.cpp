#include "core/evaluate/placer.h"

#include "core/evaluate/strip_blending.h"
#include "core/evaluate/values.h"

namespace inbetween {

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
    const std::set<double> times =
        playedKeyTimes(graph_.document(), graph_.document().clip(graph_.request().clip), channel, time() + sameTime);
    return {times.begin(), times.end()};
}

} // namespace inbetween
