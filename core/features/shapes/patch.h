#pragma once

#include "core/features/framework/building.h"
#include "core/features/framework/deformer.h"
#include "core/procedural/nurbs.h"

namespace inbetween {

enum class PatchKind : std::uint8_t { Bezier, BSpline, Nurbs };
enum class PatchRows : std::uint8_t { Open, Loops, Arcs };

/// A surface that follows a net of points.
struct Patch {
    static constexpr Presentation presentation{.icon = "patch"};

    PatchKind kind = PatchKind::Bezier;
    PatchRows ends = PatchRows::Open;
    int columns = 4;
    int rows = 4;
    int degree = 3;
    int steps = 32;
    Vectors net{}; ///< Row by row.
    Weights weights{};

    bool isSpline() const { return kind != PatchKind::Bezier; }
    bool isRational() const { return kind == PatchKind::Nurbs; }
    bool isClosed() const { return isSpline() && ends != PatchRows::Open; }
    int pointCount() const { return columns * rows; }
    float weightOf(int point) const {
        return isRational() && point < std::ssize(weights) ? std::clamp(weights[point].value, 0.01F, 100.0F) : 1;
    }

    /// `pointAt` is given a column and a row, and gives a point and its weight.
    void lay(const std::function<Vec4(int, int)>& pointAt) {
        net.clear();
        weights.clear();
        for (int point = 0; point < pointCount(); ++point) {
            const Vec4 own = pointAt(point % columns, point / columns);
            net.push_back({point, own.head<3>()});
            weights.push_back({{}, own.w()});
        }
    }

    void adapt(const Patch& before) {
        const std::vector<Vec3> old = denseOffsets(before.net, before.pointCount());
        if (columns != before.columns || rows != before.rows) {
            NurbsSurface cage{before.isClosed() ? Basis::looped(before.columns, 1) : Basis::clamped(before.columns, 1),
                              Basis::clamped(before.rows, 1),
                              {}};
            std::ranges::transform(old, std::back_inserter(cage.net), [](const Vec3& point) -> Eigen::Vector4d {
                return point.cast<double>().homogeneous();
            });
            lay([&](int column, int row) -> Vec4 {
                return cage.at(column / (columns - (isClosed() ? 0.0 : 1.0)), row / (rows - 1.0))
                    .cast<float>()
                    .homogeneous();
            });
        }
    }

    NurbsSurface surface() const {
        const int order = isSpline() ? degree : Basis::mostDegree;
        const Basis closed = ends == PatchRows::Arcs ? Basis::arcs(columns) : Basis::looped(columns, order);
        NurbsSurface made{isClosed() ? closed : Basis::clamped(columns, order), Basis::clamped(rows, order), {}};
        for (int id = 0; const Vec3& point : denseOffsets(net, pointCount())) {
            made.net.emplace_back(point.x(), point.y(), point.z(), weightOf(id++));
        }
        return made;
    }

    void check() const { refuseFaces(static_cast<double>(steps) * steps); }

    Built build(const BuildContext&) const {
        const NurbsSurface own = surface();
        const Loft loft{steps + (isClosed() ? 0 : 1), steps + 1, isClosed(), false, false, radians(60)};
        return {loft.mesh([&](int u, int v) -> Vec3 {
            return own.at(static_cast<double>(u) / steps, static_cast<double>(v) / steps).cast<float>();
        })};
    }

    Handles handles() const {
        Handles handles{{}, {denseOffsets(net, pointCount()), gridEdges({columns, rows, 1})}};
        const float unit = boundsOf(handles.wires.points).diagonal().norm() / 20 + 1e-6F;
        for (int row = 0; row < rows && isClosed(); ++row) {
            handles.wires.edges.emplace_back(row * columns, (row + 1) * columns - 1);
        }
        for (int point = 0; point < pointCount(); ++point) {
            handles.addPoint("net", handles.wires.points[point], Vec3::Zero(), point);
        }
        for (int point = 0; point < pointCount() && isRational(); ++point) {
            addRuler(handles, "weights", {handles.knobs[point].place, unit * Vec3::UnitY()}, weightOf(point));
            handles.knobs.back().element = point;
        }
        return handles;
    }

    static Schema describe() {
        using P = Patch;
        return schema<P>(
            "patch", "Patch",
            {property<&P::kind>("kind", "Kind",
                                "A Bézier point moves it all. A B-spline's moves a part, and NURBS add weights")
                 .oneOf({{"bezier", "Bézier"}, {"bSpline", "B-spline"}, {"nurbs", "NURBS"}}),
             property<&P::ends>("ends", "Rows are",
                                "Arcs run from each second point to the next, and can be exact circles")
                 .oneOf({{"open", "Open"}, {"loops", "Loops"}, {"arcs", "Arcs"}})
                 .when<&P::isSpline>(),
             property<&P::columns>("columns", "Columns", "Points in each row").between(2, 16).unkeyed(),
             property<&P::rows>("rows", "Rows", "Of the net").between(2, 16).unkeyed(),
             property<&P::degree>("degree", "Degree", "1 is straight, and 3 is smooth")
                 .between(1, 5)
                 .when<&P::isSpline>(),
             property<&P::steps>("steps", "Steps", "Faces along each side").between(3, 1e5F),
             property<&P::net>("net", "Point", "Of the net").in(Unit::Metres).inPose(),
             property<&P::weights>("weights", "Weight", "How hard the point pulls")
                 .between(0.01F, 100)
                 .ofPoints()
                 .when<&P::isRational>()});
    }
};

} // namespace inbetween
