#pragma once

#include "core/edit/objects.h"
#include "core/edit/values.h"
#include "core/evaluate/evaluator.h"
#include "core/evaluate/values.h"
#include "core/features/generators/primitives.h"
#include "core/features/scene/scene.h"
#include "tests/support/support.h"

namespace inbetween {

/// A document to edit in tests, with times in frames.
struct Stage3d {
    Document document = emptyDocument();

    EditContext at(double frame) const { return {document.clips.front().id, document.rate.timeOf(frame)}; }
    ObjectId cube(const Vec3& position = Vec3::Zero()) { return addPrimitive(document, schemaOf<Cube>(), position); }

    void set(ObjectId object, const std::string& property, const Vec3& value) {
        setStored(document, transformChannel(object, property), value);
    }
    void key(ObjectId object, const std::string& property, double frame, const Vec3& value) {
        setKey(document, at(frame), transformChannel(object, property), Numbers<Vec3>::read(value, 0));
    }

    const Track& track(ObjectId object, const std::string& property) const {
        return *document.clips.front().base.find(transformChannel(object, property));
    }
    Frame frame(double number = 1) const { return Evaluator().evaluate(document, at(number).request()); }
    Affine world(ObjectId object, double number = 1) const { return frame(number).find(object)->world; }
    Vec3 position(ObjectId object, double number = 1) const { return world(object, number).translation(); }
};

/// A property of an object's first feature of a type.
template <class T>
Channel channelOf(const Document& document, ObjectId object, const std::string& property) {
    return {object, document.object(object).featureOf<T>()->id, property};
}

inline ObjectId objectNamed(const Document& document, const std::string& name) {
    for (const auto& [id, object] : document.objects) {
        if (object.name == name) {
            return id;
        }
    }
    return {};
}

/// The frames of a curve's keys, to two decimals.
inline std::vector<double> framesOf(const Curve& curve, const Rate& rate = {}) {
    std::vector<double> frames(curve.keys.size());
    std::ranges::transform(curve.keys, frames.begin(),
                           [&](const Key& key) { return std::round(rate.frameAt(key.time) * 100) / 100; });
    return frames;
}

using FrameList = std::vector<double>;

} // namespace inbetween
