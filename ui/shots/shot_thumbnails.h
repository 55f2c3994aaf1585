#pragma once

#include "ui/state/workspace.h"

#include <QImage>
#include <QTimer>

namespace inbetween {

/// A small render of the middle of each shot. They are made on another thread, once the artist pauses.
class ShotThumbnails : public QObject {
public:
    static constexpr int height = 54;

    /// None is made while the widget is hidden, and it is drawn again as each arrives.
    ShotThumbnails(Workspace& workspace, QWidget& widget);
    // A job's thread posts to it, so that must end first.
    ~ShotThumbnails() override { qDeleteAll(findChildren<Job*>()); }

    /// Null until it has been made. One that is out of date shows until then.
    QImage of(const SequenceShot& shot) const;
    void refreshSoon();

private:
    using Subject = std::tuple<ClipId, ObjectId, int>;
    struct Thumbnail {
        std::uint64_t digest = 0;
        QImage image;
    };

    static Subject subjectOf(const SequenceShot& shot) {
        return {shot.clip, shot.camera, (shot.range.first + shot.range.last) / 2};
    }
    void start();

    Workspace* workspace_;
    QWidget* widget_;
    std::map<Subject, Thumbnail> made_;
    QTimer pause_;
    QPointer<Job> job_;
};

} // namespace inbetween
