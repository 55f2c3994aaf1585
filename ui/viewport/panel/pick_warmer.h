#pragma once

#include "ui/session/editor_session.h"

#include <QTimer>

namespace inbetween {

/// Builds the search trees of heavy meshes in the background while the artist pauses, so that a click need not.
class PickWarmer : public QObject {
public:
    explicit PickWarmer(EditorSession& session);

    bool isReady() const { return !pause_.isActive() && !working_; }

private:
    void warm();

    EditorSession* session_;
    QTimer pause_;
    bool working_ = false;
};

} // namespace inbetween
