#pragma once

#include "core/evaluate/gait_sampling.h"
#include "core/evaluate/snapshots.h"
#include "core/evaluate/stack.h"
#include "core/evaluate/transform_evaluator.h"

namespace inbetween {

/// The scene at one time, evaluated on demand: it hands each question to the part that answers it. Whole frames and
/// single questions both go through it, so they agree within rounding. The document must have no loop.
class Placer final : public SceneQuery {
public:
    /// For a few questions: it compiles only the objects that they lead to.
    Placer(const Document& document, const Request& request, SimulationSet* simulations = nullptr)
        : graph_(document, request), sampler_(graph_, simulations) {}
    Placer(Plan& plan, const Request& request, Frame& frame)
        : graph_(plan, request, frame), sampler_(graph_, nullptr) {}

    Placer(const Placer&) = delete;
    Placer& operator=(const Placer&) = delete;

    SimulationSampler& sampler() { return sampler_; }
    TransformEvaluator& transforms() { return transforms_; }
    StackEvaluator& stacks() { return stacks_; }

    /// The links from one object down to another, as they are finally posed.
    std::vector<Link> chainBetween(ObjectId top, ObjectId end) { return transforms_.chainBetween(top, end); }
    ScaleCorrection scaleCorrectionOf(ObjectId object) { return graph_.scaleCorrectionOf(graph_.slotOf(object)); }
    /// Why a live shape has no mesh, or nothing.
    std::string faultOf(ObjectId object);

    double time() const override { return graph_.request().time; }
    double startTime() const override;
    std::unique_ptr<SceneQuery> at(double time) const override;
    float aspect() const override { return outputOf(graph_.document()).aspect(); }
    bool exists(ObjectId object) const override { return graph_.contains(object); }
    std::string nameOf(ObjectId object) const override { return graph_.document().object(object).name; }

    Affine worldOf(ObjectId object) override { return transforms_.place(graph_.slotOf(object)).world; }
    Vec3 pivotOf(ObjectId object) override { return transforms_.place(graph_.slotOf(object)).pivot; }
    Affine spaceOf(ObjectId object, FeatureId before) override {
        return transforms_.carriedSpace(graph_.slotOf(object), before);
    }
    Affine parentSpaceOf(ObjectId object) override { return transforms_.parentSpaceOf(graph_.slotOf(object)); }
    const Course& courseOf(ObjectId object) override { return transforms_.courseOf(graph_.slotOf(object)); }

    ObjectList materialsOf(ObjectId object) override;
    Shared<Mesh> meshOf(ObjectId object) override { return stacks_.outputOf(object).geometry.mesh(); }
    Shared<Mesh> meshBeforeStack(ObjectId object) override { return stacks_.outputOf(object).source.mesh(); }
    Shared<Mesh> meshBefore(ObjectId object, const Schema& type) override { return stacks_.meshBefore(object, type); }
    const Snapshot& snapshotOf(ObjectId object, const Schema& type) override {
        return sampler_.snapshotOf(object, type);
    }

    std::vector<double> firingsOf(ObjectId trigger) const override {
        return inbetween::firingsOf(graph_.document(), graph_.request(), trigger);
    }
    Shared<Gaits> gaitsOf(ObjectId character) const override { return sampledGaits(graph_.document(), character); }
    const void* valuesOf(ObjectId object, const Schema& type) override;
    Fingerprint fingerprintOf(ObjectId object, const Schema& type) override;
    float numberAt(const Channel& channel, double time) const override;
    std::vector<double> keyTimes(const Channel& channel) const override;

private:
    SceneGraph graph_;
    SimulationSampler sampler_;
    TransformEvaluator transforms_{graph_, *this};
    StackEvaluator stacks_{graph_, *this};
};

} // namespace inbetween
