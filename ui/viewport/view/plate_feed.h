#pragma once

#include "core/image/picture.h"
#include "ui/session/job.h"

#include <QPointer>

namespace inbetween {

/// Decodes a view's plate on another thread, so that a seek does not hold up the window.
class PlateFeed : public QObject {
public:
    explicit PlateFeed(std::function<void()> redraw) : redraw_(std::move(redraw)) {}
    ~PlateFeed() override { delete job_; }

    /// The picture as pixels, if that takes only a moment; and else the last that there was, until the redraw.
    Shared<Picture> pixelsOf(const Shared<Picture>& wanted);

private:
    std::function<void()> redraw_;
    Shared<Picture> loaded_;
    Shared<Picture> pixels_;
    QPointer<Job> job_;
    bool isLoading_ = false;
    bool isLate_ = false;
};

/// Decoded, and no larger than a screen needs.
Shared<Picture> plateForDrawing(const Picture& picture);

} // namespace inbetween
