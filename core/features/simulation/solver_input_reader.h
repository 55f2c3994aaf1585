#pragma once

#include "core/base/memo.h"
#include "core/base/revision_cache.h"
#include "core/document/document.h"
#include "core/document/hierarchy.h"
#include "core/dynamics/crowd/strides.h"
#include "core/dynamics/environment.h"
#include "core/features/framework/simulation.h"

#include <map>

namespace inbetween {

/// The objects that have each type of feature that simulates or acts on simulations, in order of id.
using SimulationMembers = std::map<const Schema*, ObjectIds>;

SimulationMembers simulationMembersOf(const Document& document);

struct SimulationGuest {
    ObjectId object;
    const Schema* type;
};
/// The solvers that are solved with the rigid bodies: those that push back, and that need no other solver's results.
std::vector<SimulationGuest> guestsOf(const Document& document, const SimulationMembers& byType);

/// Reads the scene at one frame for a solver, and digests all that it hands out. An input that is made of nothing else
/// is known by that digest, in any document.
class SolverInputReader {
public:
    /// `hashes` spares it reading again the arrays that have not changed since the last frame.
    SolverInputReader(const Document& document, ClipId clip, const SimulationMembers& byType, SceneQuery& query,
                      SolverOrder order, RevisionCache<std::size_t>& hashes)
        : document_(&document), clip_(clip), members_(&byType), query_(&query), order_(order), hashes_(&hashes) {}

    /// Null if the object has no such feature.
    template <class T>
    const T* settingsOf(ObjectId object) {
        return static_cast<const T*>(valuesOf(object, schemaOf<T>()));
    }
    template <class T>
    ObjectIds having() const {
        const auto found = members_->find(&schemaOf<T>());
        return found == members_->end() ? ObjectIds() : found->second;
    }
    std::vector<SimulationGuest> guests() const { return guestsOf(*document_, *members_); }
    /// Whether it reads for the rigid bodies and their guests.
    bool isHosting() const { return order_ == SolverOrder::Rigid; }
    ObjectId parentOf(ObjectId object) const { return document_->object(object).parent; }
    /// For messages, so it is not digested.
    const std::string& nameOf(ObjectId object) const { return document_->object(object).name; }

    Affine worldOf(ObjectId object);
    /// An object that has no faces stands for a cube of side one.
    PlacedMesh shapeOf(ObjectId object);
    /// As it reaches the first feature of a type in its stack.
    PlacedMesh shapeBefore(ObjectId object, const Schema& type);
    /// The same, for a solver that keeps its normals, UVs, colours and slots too.
    PlacedMesh wholeShapeBefore(ObjectId object, const Schema& type);
    /// As its generator makes it.
    Shared<Mesh> restMeshOf(ObjectId object);
    std::vector<Stride> stridesOf(ObjectId character);
    /// From the start, of this frame and the next.
    std::array<double, 2> frameTimes();
    /// From the start.
    std::vector<double> timesOfMarkers(const std::string& name);
    /// Empty for number zero.
    Buffer<float> maskOf(const Mesh& mesh, int number);
    /// Places along a path, or the pivot of any other object.
    std::vector<Vec3> routeOf(ObjectId object);
    std::vector<Vec3> jointsBetween(ObjectId top, ObjectId end);

    /// The Earth's gravity is among them, unless the scene has one of its own.
    Forces forces();
    /// The colliders that are switched on, other than those that this solver or a later one moves.
    ObjectIds colliders();
    /// Rigid bodies are barriers too. The object itself is not, nor is any mesh that it deforms.
    Environment environmentOf(ObjectId object);

    std::uint64_t digest() const { return std::hash<std::string>()(read_.bytes()); }

private:
    const void* valuesOf(ObjectId object, const Schema& type);
    PlacedMesh placed(ObjectId object, Shared<Mesh> mesh);
    bool isSeen(ObjectId object) const;
    template <class T>
    void note(const Buffer<T>& buffer);

    const Document* document_;
    ClipId clip_;
    const SimulationMembers* members_;
    SceneQuery* query_;
    SolverOrder order_;
    RevisionCache<std::size_t>* hashes_;
    Fingerprint read_;
};

} // namespace inbetween
