#pragma once

#include "core/commands/paths.h"
#include "core/math/polyline.h"
#include "ui/state/workspace.h"
#include "ui/viewport/view/view_options.h"
#include "ui/viewport/view/view_tool.h"

namespace inbetween {

/// Puts down the points of a path or a route, by clicks or freehand. While it is held it takes every click.
class Pen : public ViewTool {
public:
    Pen(Workspace& workspace, const ViewOptions& options, std::function<void()> redraw);

    /// It is put away after `count` points; with zero it goes on, and can sketch.
    void pickUp(const QString& hint, std::size_t count, std::optional<DrawnPath> kind);
    /// Adds to the end of a path that exists.
    void extend(ObjectId path);
    void putAway();
    /// Puts it away if the path that it was drawing is no longer the active object.
    void followSelection();
    bool isHeld() const { return job_.has_value(); }

    void draw(Strokes& overlay, const View& view) const override;
    std::optional<Drag> press(const Aim& aim) override;
    QString hover(const Aim& aim) override;
    bool doubleClick(const Aim& aim) override;
    bool fillMenu(QMenu&, const Aim& aim) override { return doubleClick(aim); }

private:
    struct Job {
        QString hint;
        std::size_t count;
        std::optional<DrawnPath> kind; ///< None while it extends a path.
        ObjectId path{};
    };

    struct Spot {
        Vec3 point;
        ObjectId mesh{};
    };

    std::vector<Vec3> pointsSoFar() const;
    Spot spotAt(const View& view, const Pointer& pointer) const;
    bool wouldClose(const View& view, const Vec2& pixel) const;
    void add(std::span<const Vec3> points, ObjectId mesh, bool closes);
    void finishSketch(const View& view);

    Workspace* workspace_;
    EditorSession* session_;
    const ViewOptions* options_;
    std::function<void()> redraw_;
    std::optional<Job> job_;
    std::optional<Vec3> hovered_;
    Polyline sketch_;
};

} // namespace inbetween
