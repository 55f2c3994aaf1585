#include "ui/viewport/paths/pen.h"

#include "core/edit/paths/paths.h"
#include "core/evaluate/queries/picking.h"
#include "ui/viewport/tools/bearings.h"
#include "ui/viewport/view/glyphs.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

namespace inbetween {
namespace {

constexpr float closingReach = 10; // Pixels.

bool showsNear(const View& view, const Vec3& point, const Vec2& pixel, float reach) {
    const std::optional<Vec2> shown = view.project(point);
    return shown && (*shown - pixel).norm() < reach;
}

} // namespace

Pen::Pen(Workspace& workspace, const ViewOptions& options, std::function<void()> redraw)
    : workspace_(&workspace), session_(&workspace.session), options_(&options), redraw_(std::move(redraw)) {}

void Pen::pickUp(const QString& hint, std::size_t count, std::optional<DrawnPath> kind) {
    job_ = {hint, count, kind};
    emit session_->noticed(hint);
    redraw_();
}

void Pen::extend(ObjectId path) {
    pickUp(uiText("Click to add points to the end"), 0, {});
    job_->path = path;
}

void Pen::putAway() {
    if (isHeld()) {
        job_.reset();
        hovered_.reset();
        emit session_->noticed({});
        workspace_->actions.refresh();
        redraw_();
    }
}

void Pen::followSelection() {
    if (job_ && job_->path && job_->path != session_->active()) {
        putAway();
    }
}

std::vector<Vec3> Pen::pointsSoFar() const {
    std::vector<Vec3> points;
    if (job_->path) {
        for (const ControlPoint& point : controlPointsOf(session_->document(), session_->request(), job_->path)) {
            if (!point.owner) {
                points.push_back(point.place);
            }
        }
    }
    return points;
}

Pen::Spot Pen::spotAt(const View& view, const Pointer& pointer) const {
    const Vec2 pixel = toVec2(pointer.at);
    const Ray ray = view.rayAt(pixel);
    const bool snaps = options_->snap != pointer.control();
    const auto snapped = [&](const Vec3& point) -> Vec3 {
        const float step = gridStep(view, point);
        return snaps ? Vec3((point / step).array().round() * step) : point;
    };
    if (const auto hit =
            pickSurface(session_->frame(), ray, [&](const PlacedObject& object) { return options_->shows(object); })) {
        const Vec3 point = ray.at(hit->distance);
        return {{snapped(point).x(), point.y(), snapped(point).z()}, hit->object};
    }
    if (const std::optional<Vec3> ground = view.onPlane(pixel, Vec3::Zero(), Vec3::UnitY());
        ground && ray.direction.cwiseAbs().y() > 0.02F) {
        return {snapped({ground->x(), 0, ground->z()})};
    }
    // From the side, or against the sky, it keeps as far away as the point before.
    const std::vector<Vec3> points = pointsSoFar();
    return {snapped(view.onPlane(pixel, points.empty() ? Vec3::Zero() : points.back(), view.camera().forward())
                        .value_or(ray.at(1)))};
}

bool Pen::wouldClose(const View& view, const Vec2& pixel) const {
    const std::vector<Vec3> points = pointsSoFar();
    return points.size() > 2 && session_->document().object(job_->path).find<Path>() &&
           showsNear(view, points.front(), pixel, closingReach);
}

void Pen::add(std::span<const Vec3> points, ObjectId mesh, bool closes) {
    DrawPath drawn{{}, job_->path, job_->kind.value_or(DrawnPath::Curve), mesh, closes, job_->kind.has_value()};
    for (int id = 0; const Vec3& point : points) {
        drawn.through.push_back({id++, point});
    }
    if (session_->perform({drawn, closes ? translate("Close path") : ""}) && job_) {
        job_->path = session_->active();
        if (closes || pointsSoFar().size() == job_->count) {
            putAway();
        }
    }
}

void Pen::finishSketch(const View& view) {
    const Polyline drawn = std::exchange(sketch_, {});
    const Vec3 first = drawn.front().cast<float>();
    const double pixel = view.pixelSizeAt(first);
    const auto count = static_cast<std::size_t>(std::clamp(distancesAlong(drawn).back() / (3 * pixel), 2.0, 4000.0));
    std::vector<Vec3> points;
    // The path has the knots without their handles, so it needs them closer than a fit within sight would put them.
    for (const FittedKnot& fitted :
         fitBezier(smoothed(resampled(drawn, count), false, Smoothing::Convolution, 4), 0.7 * pixel)) {
        points.emplace_back(fitted.knot.point.cast<float>());
    }
    const bool whole = !job_->path;
    const bool closes = whole && points.size() > 3 &&
                        showsNear(view, first, view.project(points.back()).value_or(Vec2::Zero()), 2 * closingReach);
    add(std::span(points).first(points.size() - (closes ? 1 : 0)), {}, closes);
    if (whole) {
        putAway();
    }
}

std::optional<Drag> Pen::press(const Aim& aim) {
    if (!job_) {
        return std::nullopt;
    }
    const Spot start = spotAt(aim.view, aim.pointer);
    const auto follow = [this, view = aim.view, start](const Pointer& pointer) {
        if (sketch_.empty()) {
            sketch_.emplace_back(start.point.cast<double>());
        }
        sketch_.emplace_back(spotAt(view, pointer).point.cast<double>());
        redraw_();
    };
    const auto finish = [this, view = aim.view, start](const Pointer& pointer) {
        // A hand that slips during a click is not sketching.
        if (job_->count == 0 && !sketch_.empty() &&
            distancesAlong(sketch_).back() > 2 * closingReach * view.pixelSizeAt(start.point)) {
            finishSketch(view);
            return;
        }
        sketch_.clear();
        const bool closes = wouldClose(view, toVec2(pointer.start));
        add({&start.point, closes ? 0U : 1U}, start.mesh, closes);
    };
    return Drag{follow, finish, [this] {
                    sketch_.clear();
                    redraw_();
                }};
}

QString Pen::hover(const Aim& aim) {
    if (!job_) {
        return {};
    }
    const bool closes = wouldClose(aim.view, aim.pixel());
    hovered_ = closes ? pointsSoFar().front() : spotAt(aim.view, aim.pointer).point;
    redraw_();
    if (closes) {
        return uiText("Click: close the path");
    }
    return job_->count == 0 ? uiText("Click: add a point · Drag: sketch · Ctrl: snap · Enter or right button: finish")
                            : uiText("%1 · Escape: stop", job_->hint);
}

bool Pen::doubleClick(const Aim&) {
    const bool held = isHeld();
    putAway();
    return held;
}

void Pen::draw(Strokes& overlay, const View& view) const {
    if (!job_) {
        return;
    }
    Polyline shown = sketch_;
    if (const std::vector<Vec3> points = pointsSoFar(); sketch_.empty() && hovered_) {
        shown = {(points.empty() ? *hovered_ : points.back()).cast<double>(), hovered_->cast<double>()};
        addDot(overlay, view, *hovered_, theme::focus, 7);
    }
    for (std::size_t index = 1; index < shown.size(); ++index) {
        addProjected(overlay, view,
                     line(shown[index - 1].cast<float>(), shown[index].cast<float>(), inkOf(theme::focus), 1.5F));
    }
}

} // namespace inbetween
