#pragma once

#include "ui/state/workspace.h"
#include "ui/viewport/footage/plate_view.h"
#include "ui/viewport/view/view_tool.h"

namespace inbetween {

/// The work that is done on a plate by mouse. The tracks also show while their camera is selected.
class FootageTool : public ViewTool {
public:
    enum class Task : std::uint8_t { None, EditTracks, Mask, Floor, Scale, FlatEdges, UprightEdges, Sun };

    FootageTool(Workspace& workspace, std::function<void()> redraw)
        : workspace_(&workspace), redraw_(std::move(redraw)) {}

    Task task() const { return task_; }
    void take(Task task);
    /// What to do next, in a sentence.
    QString advice() const;

    void draw(Strokes& overlay, const View& view) const override;
    std::optional<Drag> press(const Aim& aim) override;
    QString hover(const Aim& aim) override;

    std::function<void()> onChange = [] {};

private:
    bool matches() const { return task_ == Task::FlatEdges || task_ == Task::UprightEdges; }
    Vectors edgesOf(const PlateView& plate) const;
    void drawEdges(Strokes& overlay, const PlateView& plate) const;

    Drag dragBox(const PlateView& plate);
    void pickPoint(const PlateView& plate, const Vec2& pixel);
    std::optional<Drag> dragEdge(const PlateView& plate, const Vec2& pixel);
    std::optional<Drag> dragShadow(const Aim& aim);
    void finishWith(Invocation invocation);

    Workspace* workspace_;
    std::function<void()> redraw_;
    Task task_ = Task::None;
    Vectors picked_; ///< In the world: tracked points, or a shadow's tip.
    std::optional<QRectF> box_;
    std::optional<Ray> toCaster_; ///< While the place under it is still to be clicked.
    std::optional<Vec2> pointer_;
};

} // namespace inbetween
