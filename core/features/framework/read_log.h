#pragma once

#include "core/features/framework/scene_query.h"

#include <optional>

namespace inbetween {

/// The questions that a computation asked of the scene, with their answers. Its result holds for as long as the same
/// questions get the same answers: a verifying trace (Mokhov, Mitchell and Peyton Jones 2018).
class ReadLog {
public:
    /// Passes questions on to `scene`, and adds them here. `owner` is the object that is being computed.
    std::unique_ptr<SceneQuery> recording(SceneQuery& scene, ObjectId owner);

    /// Asks again in order, for the same owner or a duplicate of it. It stops at the first answer that differs, since
    /// later questions may depend on that one. `fresh` must be empty, and gets the answers up to there.
    bool holdsIn(SceneQuery& scene, ObjectId owner, Fingerprint& fresh) const;

    const Fingerprint& answers() const { return answers_; }

private:
    class Recorder;

    struct Read {
        std::function<void(SceneQuery&, ObjectId, Fingerprint&)> repeat;
        std::optional<ObjectId> object; ///< None for the owner.
        std::optional<double> time;     ///< None for the scene's own.
        std::size_t end;                ///< Of its answer among the bytes of all.
    };

    std::vector<Read> reads_;
    Fingerprint answers_;
};

} // namespace inbetween
