#pragma once

#include "core/base/shared.h"
#include "core/document/channel.h"
#include "core/dynamics/firings.h"
#include "core/features/framework/solver_order.h"

#include <cstdint>
#include <optional>

namespace inbetween {

enum class Quality : std::uint8_t { Viewport, Render };
enum class Pose : std::uint8_t { Posed, Rest };

/// What the artist is doing to one mesh, which then shows in a way that suits the work.
struct MeshWork {
    ObjectId object{};

    /// The deformer whose mask is being painted, and shows as heat. With none, points are being edited, and the
    /// deformers are left out.
    FeatureId painted{};
    ObjectId joint{}; ///< If `painted` is a skin, the joint whose weights are painted in place of its mask.
    std::optional<std::size_t> shape{};     ///< The blend shape that is being edited, which is mixed in whole.
    bool isPosed = false;                   ///< That shape corrects a pose, so the mesh shows as it is deformed.
    std::optional<std::size_t> inBetween{}; ///< Of that shape, if one of those is being edited in its place.

    bool edits(ObjectId mesh) const { return mesh && object == mesh && !painted; }
    bool undeforms(ObjectId mesh) const { return edits(mesh) && !isPosed; }
    bool paints(ObjectId mesh) const { return mesh && object == mesh && painted; }
    bool operator==(const MeshWork&) const = default;
};

/// With a document, all that decides a frame.
struct Request {
    ClipId clip{};
    double time = 0; ///< Seconds.
    Quality quality = Quality::Viewport;
    Pose pose = Pose::Posed;
    bool stepped = false; ///< Every curve holds its last key, as when blocking.

    MeshWork work{};
    SolverOrder leftOutFrom = SolverOrder::End; ///< The solvers of this order and later ones do nothing.
    bool waits = true; ///< For the solvers. Otherwise a frame that they have not reached is pending.
    ObjectId camera{}; ///< A shot's, in place of the one that the scene or a cut chooses.
    /// For a request that a solver makes: all that the triggers have done, at least up to its time.
    Shared<Firings> firings{};

    Request at(double otherTime) const {
        Request other = *this;
        other.time = otherTime;
        return other;
    }
    bool operator==(const Request&) const = default;
};

} // namespace inbetween
