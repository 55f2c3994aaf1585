#pragma once

#include "core/base/memo.h"
#include "core/base/translation.h"
#include "core/document/channel.h"
#include "core/document/settings.h"
#include "core/features/framework/course.h"
#include "core/geometry/mesh.h"
#include "core/rigging/chain.h"

#include <functional>

namespace inbetween {

struct Gaits;
struct Snapshot;

/// What a feature may ask about the scene at one time. Loops are searched for in its properties, so it may ask only
/// about its own object and those that they name, and for a mesh only if `FeatureType::readsMeshes`. Asking about an
/// object that is gone throws an Error.
class SceneQuery {
public:
    virtual ~SceneQuery() = default;

    virtual double time() const = 0;
    /// Of the first frame of the clip.
    virtual double startTime() const = 0;
    virtual std::unique_ptr<SceneQuery> at(double time) const = 0;

    virtual bool exists(ObjectId object) const = 0;
    virtual Affine worldOf(ObjectId object) = 0;
    virtual Vec3 pivotOf(ObjectId object) = 0;
    /// The space that an object's transform acts in, as its constraints before one of them leave it. The null feature
    /// stands for after them all.
    virtual Affine spaceOf(ObjectId object, FeatureId before) = 0;
    /// Its parent's world matrix times its offset.
    virtual Affine parentSpaceOf(ObjectId object) = 0;
    virtual std::string nameOf(ObjectId object) const = 0;
    /// Of the rendered frame.
    virtual float aspect() const = 0;
    virtual ObjectList materialsOf(ObjectId object) = 0;
    /// As its generator makes it. Null for an object that has none.
    virtual Shared<Mesh> meshBeforeStack(ObjectId object) = 0;
    /// Throws an Error that says why, for an object that gives no course.
    virtual const Course& courseOf(ObjectId object) = 0;
    /// After its deformers, in its own space. Null for an object that has none.
    virtual Shared<Mesh> meshOf(ObjectId object) = 0;

    /// The same, as it reaches the first feature of a type in its stack.
    virtual Shared<Mesh> meshBefore(ObjectId object, const Schema& type) = 0;
    /// Of the solver of one of the object's features.
    virtual const Snapshot& snapshotOf(ObjectId object, const Schema& type) = 0;
    /// The times so far at which a trigger has taken effect.
    virtual std::vector<double> firingsOf(ObjectId trigger) const = 0;
    /// The cycles that a character's clips hold. Throws an Error if there are none.
    virtual Shared<Gaits> gaitsOf(ObjectId character) const = 0;
    /// The values now of an object's first feature of a type. Null if it has none.
    template <class T>
    const T* find(ObjectId object) {
        return static_cast<const T*>(valuesOf(object, schemaOf<T>()));
    }
    virtual const void* valuesOf(ObjectId object, const Schema& type) = 0;
    /// It differs whenever those values do.
    virtual Fingerprint fingerprintOf(ObjectId object, const Schema& type) = 0;

    virtual float numberAt(const Channel& channel, double time) const = 0;
    /// The times of a channel's keys, in order. Those of later loops of a placed clip may be left out.
    virtual std::vector<double> keyTimes(const Channel& channel) const = 0;
};

/// Where in the scene a feature is acting.
struct FeatureContext {
    SceneQuery& query;
    ObjectId object;
    FeatureId feature;
    /// Tells the artist, in a translated sentence, of something that did not stop the feature from working.
    std::function<void(std::string)> warn = [](const std::string&) {};

    Channel channel(std::string property) const { return {object, feature, std::move(property)}; }
};

struct ChainContext : FeatureContext {
    /// Lets the feature change the links from its object down to `end`. Throws an Error if that is not under it.
    std::function<void(ObjectId end, const std::function<void(std::span<Link>)>& change)> poseChain;
};

} // namespace inbetween
