#include "core/io/import/lamp_units.h"

#include "core/animation/curve_tools.h"
#include "core/edit/values.h"
#include "core/evaluate/evaluator.h"

namespace inbetween {

namespace {

Frame openingFrameOf(const Document& document) {
    const Clip& clip = document.clips.front();
    return Evaluator().evaluate(document, {clip.id, document.rate.timeOf(clip.range.first)});
}

} // namespace

float distanceToSubject(const Frame& frame, const Vec3& lamp) {
    const Box box = frame.bounds();
    return box.isEmpty() ? 1 : std::max({(lamp - box.center()).norm(), box.diagonal().norm() / 4, 1e-3F});
}

float irradianceOfSubject(const Document& document) {
    const Frame frame = openingFrameOf(document);
    float sum = 0;
    for (const PlacedLight& lamp : frame.lights) {
        const float distance = lamp.light.isSun() ? 1 : distanceToSubject(frame, lamp.position);
        sum += lamp.light.intensity * lamp.light.colour.rgb.maxCoeff() / (distance * distance);
    }
    return sum;
}

void scaleIntensity(Document& document, ObjectId light, float factor) {
    const Object object = document.object(light);
    const Channel channel{light, object.featureOf<Light>()->id, "intensity"};
    setStored(document, channel, std::min(factor * object.find<Light>()->intensity, Property::largest));
    for (Clip& clip : document.clips) {
        for (const ObjectId layer : clip.layerIds()) {
            if (const Track* track = clip.layer(layer).find(channel)) {
                clip.layer(layer).set(channel, {{rescaled(track->curves[0], factor)}});
            }
        }
    }
}

void matchLampDecays(Document& document, const std::map<ObjectId, int>& powers) {
    std::optional<Frame> frame;
    for (const auto& [light, power] : powers) {
        if (power != 2 && !document.object(light).find<Light>()->isSun()) {
            if (!frame) {
                frame = openingFrameOf(document);
            }
            const float distance = distanceToSubject(*frame, frame->find(light)->world.translation());
            scaleIntensity(document, light, std::pow(distance, static_cast<float>(2 - power)));
        }
    }
}

} // namespace inbetween
