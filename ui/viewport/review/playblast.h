#pragma once

#include "ui/session/editor_session.h"
#include "ui/viewport/view/view_options.h"

#include <QByteArray>
#include <QWidget>

namespace inbetween {

/// The frames of a playblast as JPEGs, by their clips and their numbers there.
using PlayblastFrames = std::map<std::pair<ClipId, int>, QByteArray>;

struct PlayblastJob {
    QString path;
    bool isSequence = false;
    FrameRange range{};
    QSize size{};
    bool showsFrame = true;
    bool showsShot = false; ///< Its name, or the clip's.
    bool showsCamera = false;
    QString note{};
    ViewOptions options{};
    std::optional<PlacedCamera> view{}; ///< For a scene that has no camera.
};

/// Records the session's clip or its sequence as the viewport draws it, with sound, in a window of its own. Frames are
/// evaluated, captioned and encoded on another thread, and the artist can go on working.
void recordPlayblast(QWidget& parent, EditorSession& session, PlayblastJob job,
                     std::function<void(PlayblastFrames)> onDone);

} // namespace inbetween
