#pragma once

#include "ui/session/editor_session.h"
#include "ui/widgets/drag.h"

#include <QTimer>
#include <QTransform>

namespace inbetween {

/// What a drag does to the chosen keys.
struct KeyMotion {
    QTransform pixels;                   ///< From where they were drawn as it began.
    std::function<Invocation()> command; ///< It may be slow to make.
};

/// Previews a drag of keys. With too many to edit at each step of the mouse, only their picture follows it, and the
/// edit catches up whenever it rests.
class LaggingPreview : public QObject {
public:
    LaggingPreview(EditorSession& session, QWidget& widget);

    /// As `editDrag`.
    Drag drag(std::function<KeyMotion(const Pointer&)> motionFor, const std::function<void(bool clicked)>& onEnd);
    /// Whether a drag that may lag is under way.
    bool isLagging() const { return isLagging_; }
    /// From where the chosen keys are in the document to where they are to be seen.
    QTransform lag() const { return pending_ ? previewed_.inverted() * pending_->pixels : QTransform(); }

    std::function<void()> onLagging; ///< `isLagging` has changed.

private:
    void follow(KeyMotion motion);
    void catchUp();
    void end();

    EditorSession* session_;
    QWidget* widget_;
    QTimer resting_;
    std::optional<KeyMotion> pending_;
    QTransform previewed_;
    bool isLagging_ = false;
};

} // namespace inbetween
