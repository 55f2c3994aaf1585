#pragma once

#include "core/base/progress.h"
#include "core/document/document.h"
#include "core/evaluate/request.h"

// An operation takes a draft of the document and alters it. It has no undo code: the caller keeps the original, and
// drops the draft if the operation throws an Error.

namespace inbetween {

/// The shape that a key gives its curve.
struct KeyStyle {
    Interpolation interpolation = Interpolation::Bezier;
    Tangents tangents = Tangents::Auto;

    bool operator==(const KeyStyle&) const = default;
};

/// Where in the animation an edit happens, and how new keys are made.
struct EditContext {
    ClipId clip{};
    double time = 0;
    bool autoKey = false;
    KeyStyle style{};

    ObjectId layer{}; ///< One of the clip's, or null for its base.
    bool stepped = false;
    Pose pose = Pose::Posed;
    ProgressSpan progress{}; ///< A long edit reports here, and stops here when it is cancelled.

    /// Edits see the animation alone, so none waits for a solver or depends on how far one has got.
    Request request() const {
        return {.clip = clip, .time = time, .pose = pose, .stepped = stepped, .leftOutFrom = SolverOrder::Rigid};
    }
    EditContext at(double otherTime) const {
        EditContext other = *this;
        other.time = otherTime;
        return other;
    }
    /// For one of `count` equal steps of a long edit.
    EditContext step(std::size_t index, std::size_t count) const {
        EditContext other = *this;
        other.progress = progress.step(index, count);
        return other;
    }
};

/// The keys that edits work on.
inline Layer& layerOf(Document& document, const EditContext& context) {
    return document.clip(context.clip).layer(context.layer);
}
inline const Layer& layerOf(const Document& document, const EditContext& context) {
    return document.clip(context.clip).layer(context.layer);
}

} // namespace inbetween
