#pragma once

#include "core/evaluate/node.h"
#include "core/evaluate/part.h"
#include "core/evaluate/scale_correction.h"

#include <map>
#include <unordered_map>

namespace inbetween {

class Plan;
class SimulationSet;
struct Islands;

using Snapshots = std::map<Part, Snapshot>;

/// Works out where objects are at one moment, each once and after those that it needs. Whole frames and single
/// questions both go through it, so they agree within rounding. The document must have no loop.
class Placer final : public SceneQuery {
public:
    /// For a few questions: it compiles only the objects that they lead to.
    /// It finds the document's simulations itself unless it is given them.
    Placer(const Document& document, const Request& request, SimulationSet* simulations = nullptr)
        : document_(&document), request_(request), simulations_(simulations) {}
    /// For a frame whose objects have been placed locally from a plan's nodes.
    Placer(Plan& plan, const Request& request, Frame& frame);

    /// Comes first, for the nodes that have solvers. `shown` holds those of the last frame, and then these.
    void takeSnapshots(std::span<const std::size_t> simulated, Snapshots& shown);
    /// Puts all of the frame's objects in the world, and traces its paths.
    void placeAll(const Islands& islands);

    /// Gives the frame's objects their meshes, once they are placed.
    void buildMeshes();

    /// The links from one object down to another, as they are finally posed.
    std::vector<Link> chainBetween(ObjectId top, ObjectId end);

    ScaleCorrection scaleCorrectionOf(ObjectId object) { return scaleCorrectionOf(slotOf(object)); }

    double time() const override { return request_.time; }
    double startTime() const override;
    std::unique_ptr<SceneQuery> at(double time) const override;
    bool exists(ObjectId object) const override;
    Affine worldOf(ObjectId object) override { return placed(object).world; }
    Vec3 pivotOf(ObjectId object) override { return placed(object).pivot; }
    Affine spaceOf(ObjectId object, FeatureId before) override;
    Affine parentSpaceOf(ObjectId object) override { return parentSpaceOf(slotOf(object)); }
    std::string nameOf(ObjectId object) const override;
    float aspect() const override;
    ObjectList materialsOf(ObjectId object) override;
    Shared<Mesh> meshBeforeStack(ObjectId object) override;
    /// Why a live shape has no mesh, or nothing.
    std::string faultOf(ObjectId object);
    const Course& courseOf(ObjectId object) override;
    Shared<Mesh> meshOf(ObjectId object) override;
    Shared<Mesh> meshBefore(ObjectId object, const Schema& type) override;
    const Snapshot& snapshotOf(ObjectId object, const Schema& type) override;
    const void* valuesOf(ObjectId object, const Schema& type) override;
    void poseChain(ObjectId top, ObjectId end, const std::function<void(std::span<Link>)>& change) override;
    float numberAt(const Channel& channel, double time) const override;
    std::vector<double> keyTimes(const Channel& channel) const override;

private:
    struct Slot {
        Node* node = nullptr;
        PlacedObject* object = nullptr;
        Slot* parent = nullptr;
        bool inWorld = false;
        bool traced = false;
        std::vector<Problem> problems{};
    };

    struct Compiled {
        Node node;
        PlacedObject object;
        Slot slot;
    };

    Slot& slotOf(ObjectId object);
    const PlacedObject& placed(ObjectId object) { return place(slotOf(object)); }
    const PlacedObject& place(Slot& slot);
    ScaleCorrection scaleCorrectionOf(const Slot& slot) const;
    /// For a slot that is placed locally, once its ancestors are sampled.
    void inheritScale(Slot& slot) const;
    void settle(Slot& slot);
    void constrain(Slot& slot);
    Affine carriedSpace(Slot& slot, FeatureId before);
    void trace(Slot& slot);
    void outline(Slot& slot);
    bool simulates(ObjectId object, const Simulation& simulation) const;
    Affine parentSpaceOf(Slot& slot);
    /// Gives a node that was compiled for a question the mesh of its generator.
    Node& generated(ObjectId object);
    std::vector<Slot*> slotsBetween(ObjectId top, ObjectId end);
    static std::vector<Link> linksOf(std::span<Slot* const> slots, std::span<const Affine> worlds);

    /// Runs a stack, unless nothing that it reads has changed since it last ran. After `placeAll`, any number of
    /// threads may build different objects.
    const BuiltMesh& build(Slot& slot);
    /// All that decides what a live shape builds. Empty for other objects.
    Fingerprint inputsOfSource(Slot& slot);
    /// What a stack starts from.
    BuiltMesh sourceOf(Slot& slot);
    /// Runs a feature, and notes why if it fails.
    void attempt(Slot& slot, const LiveFeature& feature, const std::function<void(const FeatureContext&)>& act);

    const Document* document_;
    Request request_;
    SimulationSet* simulations_ = nullptr;
    std::shared_ptr<SimulationSet> ownSimulations_;
    Snapshots snapshots_;
    Frame* frame_ = nullptr;
    std::vector<Slot> slots_;                         ///< One for each of the frame's objects.
    std::unordered_map<ObjectId, Compiled> compiled_; ///< When there is no frame.
};

} // namespace inbetween
