#pragma once

#include "core/render/preview/preview_image.h"
#include "ui/state/time_lane.h"
#include "ui/widgets/text.h"

#include <functional>
#include <utility>

namespace inbetween {

/// Shows along the timeline how clean each frame is in the preview.
class AheadStrip : public TimeLane {
public:
    AheadStrip(Workspace& workspace, std::function<PreviewQuality(double time)> qualityAt)
        : TimeLane(workspace, "render strip", 8), gradeAt_(std::move(qualityAt)) {}
    void refresh() { view().invalidate(); }

protected:
    void paintContent(QPainter& painter) override;
    std::optional<Drag> grab(const Pointer& pointer) override { return scrub(pointer); }
    QString hover(const Pointer&) override {
        return uiText("The brighter the green, the cleaner that frame is in the preview");
    }

private:
    std::function<PreviewQuality(double)> gradeAt_;
};

} // namespace inbetween
