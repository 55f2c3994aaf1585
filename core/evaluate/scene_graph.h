#pragma once

#include "core/evaluate/node.h"

#include <mutex>
#include <unordered_map>

namespace inbetween {

class Plan;

/// What `Transform::inheritance` does to an object's matrix in its parent's space. Its origin stays.
struct ScaleCorrection {
    Vec3 removed = Vec3::Ones();  ///< The parent's scale, which is taken out along the parent's axes.
    Vec3 acquired = Vec3::Ones(); ///< What is put back along the object's own.

    Affine applied(Affine local) const {
        local.linear() = reciprocalOf(removed).asDiagonal() * local.linear() * acquired.asDiagonal();
        return local;
    }

    Affine undone(const Affine& local) const {
        return ScaleCorrection{reciprocalOf(removed), reciprocalOf(acquired)}.applied(local);
    }

private:
    /// What hangs from a flattened parent is flattened with it.
    static Vec3 reciprocalOf(const Vec3& scale) {
        return scale.unaryExpr([](float own) { return std::abs(own) < 1e-9F ? 1.0F : 1 / own; });
    }
};

/// The spatial objects at one time, each with its values sampled and its matrix first in its parent's space.
class SceneGraph {
public:
    /// One object, and how far its evaluation has come.
    struct Slot {
        Node* node = nullptr;
        PlacedObject* object = nullptr;
        Slot* parent = nullptr;
        bool inWorld = false;
        bool traced = false;
        bool built = false;
        std::mutex building{};           ///< Guards `built` and the node's stack.
        std::vector<Problem> problems{}; ///< Of its constraints and its path.
    };

    /// Compiles objects as they are asked for.
    // NOLINTNEXTLINE(modernize-pass-by-value): callers keep their request, so it is copied either way.
    SceneGraph(const Document& document, const Request& request) : document_(&document), request_(request) {}
    /// For a frame whose objects have been placed locally from a plan's nodes.
    SceneGraph(Plan& plan, const Request& request, Frame& frame);

    const Document& document() const { return *document_; }
    const Request& request() const { return request_; }
    bool isWholeFrame() const { return frame_ != nullptr; }
    /// One for each object of a whole frame.
    std::span<Slot> slotList() { return slots_; }

    bool contains(ObjectId object) const;
    /// Throws an Error for an object that is gone.
    Slot& slotOf(ObjectId object);
    ScaleCorrection scaleCorrectionOf(const Slot& slot) const;

private:
    struct Compiled {
        Node node;
        PlacedObject object;
        Slot slot;
    };

    /// For a slot that is placed locally, once its ancestors are sampled.
    void inheritScale(Slot& slot) const;

    const Document* document_;
    Request request_;
    const Frame* frame_ = nullptr;
    std::vector<Slot> slots_;
    std::unordered_map<ObjectId, Compiled> compiled_; ///< When there is no frame.
};

} // namespace inbetween
