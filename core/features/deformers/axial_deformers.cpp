#include "core/features/deformers/axial_deformers.h"

#include "core/base/parallel.h"
#include "core/deform/axial.h"
#include "core/math/affine.h"
#include "core/math/rotation.h"

namespace inbetween {
namespace {

template <class Move>
void moveInFrame(std::span<Vec3> points, const Affine& frame, Move&& move) {
    const Affine back = frame.inverse(Eigen::Isometry);
    parallelFor(points.size(), 2048,
                [&](std::size_t index) { points[index] = frame * move(Vec3(back * points[index])); });
}

Vec3 roundAxis(float angle, float radius, float height) {
    return {radius * std::cos(angle), height, -radius * std::sin(angle)};
}

/// A dial that goes round the axis, on a ring.
void addTurnDial(Handles& handles, std::string_view key, float angle, const Affine& frame, float radius, float height) {
    handles.addDial(key, frame, roundAxis(angle, radius, height), [angle](const Vec3& place) {
        return angle + std::remainder(std::atan2(-place.z(), place.x()) - angle, 2 * pi);
    });
    handles.knobs.back().normal = frame.linear().col(1);
    handles.wires.addCurve(48, [&](float share) { return frame * roundAxis(2 * pi * share, radius, height); });
}

/// The outline of a strip beside the axis, as it is deformed.
void addProfile(Handles& handles, const Affine& frame, const Vec3& corner,
                const std::function<Vec3(const Vec3&)>& move) {
    for (const float side : {-1.0F, 1.0F}) {
        handles.wires.addCurve(24,
                               [&](float share) { return frame * move({side * corner.x(), share * corner.y(), 0}); });
    }
}

template <auto Member>
Property directionProperty() {
    return property<Member>("direction", "Direction", "Which way round the axis it goes").in(Unit::Radians);
}

} // namespace

void Axial::fit(const Box& box) {
    const Vec3 sizes = roomyBox(box, 1).sizes();
    int axis = 0;
    sizes.cwiseProduct(Vec3(1, 1.5F, 1)).maxCoeff(&axis);
    start = box.center() - sizes[axis] / 2 * Vec3::Unit(axis);
    end = box.center() + sizes[axis] / 2 * Vec3::Unit(axis);
}

Affine Axial::frame(float turn) const {
    const Quat along = start == end ? Quat::Identity() : turnBetween(Vec3::UnitY(), end - start);
    return compose({start, along * fromAxisAngle({Vec3::UnitY(), turn})});
}

Handles Axial::withEnds(Handles handles) const {
    handles.addPoint("start", start);
    handles.addPoint("end", end);
    handles.wires.addCurve(1, [this](float share) -> Vec3 { return start + share * (end - start); });
    return handles;
}

void Bend::deform(std::span<Vec3> points, const DeformContext&) const {
    moveInFrame(points, frame(direction),
                [this, along = length()](const Vec3& point) { return bent(point, along, angle); });
}

Handles Bend::handles() const {
    Handles handles;
    // The chord of an arc leans by half its angle.
    const Vec3 tip = 1.25F * length() * Vec3(std::sin(angle / 2), std::cos(angle / 2), 0);
    handles.addDial("angle", frame(direction), tip,
                    [](const Vec3& place) { return 2 * std::atan2(place.x(), place.y()); });
    handles.wires.addCurve(
        24, [this](float share) { return frame(direction) * bent({0, share * length(), 0}, length(), angle); });
    handles.wires.edges.emplace_back(24, 25);
    handles.wires.points.push_back(handles.knobs.front().place);
    addTurnDial(handles, "direction", direction, frame(), length() / 3, 0);
    return withEnds(std::move(handles));
}

Schema Bend::describe() {
    return axialSchema<Bend>("bend", "Bend",
                             {property<&Bend::angle>("angle", "Angle", "How far the end is turned from the start")
                                  .in(Unit::Radians)
                                  .inPose(),
                              directionProperty<&Bend::direction>()});
}

void Twist::deform(std::span<Vec3> points, const DeformContext&) const {
    moveInFrame(points, frame(), [this, along = length()](const Vec3& point) { return twisted(point, along, angle); });
}

Handles Twist::handles() const {
    Handles handles;
    addTurnDial(handles, "angle", angle, frame(), length() / 2, length());
    addProfile(handles, frame(), {length() / 2, length(), 0},
               [this](const Vec3& point) { return twisted(point, length(), angle); });
    return withEnds(std::move(handles));
}

Schema Twist::describe() {
    return axialSchema<Twist>(
        "twist", "Twist",
        {property<&Twist::angle>("angle", "Angle", "The turn between the two ends").in(Unit::Radians).inPose()});
}

void Taper::deform(std::span<Vec3> points, const DeformContext&) const {
    moveInFrame(points, frame(), [this, along = length()](const Vec3& point) { return tapered(point, along, factor); });
}

Handles Taper::handles() const {
    Handles handles;
    const float radius = length() / 2;
    handles.addDial("factor", frame(), {factor * radius, length(), 0},
                    [radius](const Vec3& place) { return place.x() / radius; });
    addProfile(handles, frame(), {radius, length(), 0},
               [this](const Vec3& point) { return tapered(point, length(), factor); });
    return withEnds(std::move(handles));
}

Schema Taper::describe() {
    return axialSchema<Taper>("taper", "Taper",
                              {property<&Taper::factor>("factor", "Width", "What the width at the end is multiplied by")
                                   .atLeast(0)
                                   .inPose()});
}

void Squash::deform(std::span<Vec3> points, const DeformContext&) const {
    moveInFrame(points, frame(),
                [this, along = length()](const Vec3& point) { return squashed(point, along, stretch, bulge); });
}

Handles Squash::handles() const {
    Handles handles;
    handles.addDial("stretch", frame(), {0, (stretch + 0.25F) * length(), 0},
                    [along = length()](const Vec3& place) { return place.y() / along - 0.25F; });
    handles.wires.addCurve(1,
                           [this](float share) { return frame() * Vec3(0, share * (stretch + 0.25F) * length(), 0); });
    addProfile(handles, frame(), {length() / 2, length(), 0},
               [this](const Vec3& point) { return squashed(point, length(), stretch, bulge); });
    return withEnds(std::move(handles));
}

Schema Squash::describe() {
    return axialSchema<Squash>(
        "squash", "Squash and stretch",
        {property<&Squash::stretch>("stretch", "Stretch", "What the length is multiplied by. The volume stays")
             .between(0.02F, 50)
             .inPose(),
         property<&Squash::bulge>("bulge", "Bulge", "How much more the middle changes than the ends").between(0, 1)});
}

void Wave::fit(const Box& box) {
    Axial::fit(box);
    wavelength = length() / 2;
    amplitude = length() / 20;
    if (box.sizes().y() < std::min(box.sizes().x(), box.sizes().z()) / 4) {
        shape = WaveShape::Rings;
        amplitude /= 2;
        start = box.center();
        end = start + wavelength * Vec3::UnitY();
    }
}

float Wave::heightAt(float distance, float shift) const {
    return amplitude * std::lerp(1.0F, std::clamp(distance / length(), 0.0F, 1.0F), growth) *
           std::sin(2 * pi * distance / wavelength - shift);
}

void Wave::deform(std::span<Vec3> points, const DeformContext& context) const {
    const float shift = phase + 2 * pi * static_cast<float>(std::fmod(frequency * context.query.time(), 1));
    moveInFrame(points, frame(direction), [&](Vec3 point) {
        (runsAlong() ? point.x() : point.y()) +=
            heightAt(runsAlong() ? point.y() : std::hypot(point.x(), point.z()), shift);
        return point;
    });
}

Handles Wave::handles() const {
    // In this frame the wave runs along Y and swings along X.
    const Affine own = runsAlong() ? frame(direction) : Affine(frame(pi) * Eigen::AngleAxisf(pi / 2, Vec3::UnitZ()));
    Handles handles;
    handles.addDial("amplitude", own, {amplitude, wavelength / 4, 0}, [](const Vec3& place) { return place.x(); });
    handles.addDial("wavelength", own, {-amplitude, 0.75F * wavelength, 0},
                    [](const Vec3& place) { return place.y() / 0.75F; });
    handles.wires.addCurve(
        32, [&](float share) { return own * Vec3(amplitude * std::sin(2 * pi * share), share * wavelength, 0); });
    return withEnds(std::move(handles));
}

Schema Wave::describe() {
    return axialSchema<Wave>(
        "wave", "Wave",
        {property<&Wave::shape>("shape", "Runs", "Along the axis as in a flag, or out from it as on a pond")
             .oneOf({{"alongTheAxis", "Along the axis"}, {"inRings", "In rings"}}),
         property<&Wave::amplitude>("amplitude", "Height", "From rest to a crest").in(Unit::Metres).inPose(),
         property<&Wave::wavelength>("wavelength", "Length", "From one crest to the next")
             .in(Unit::Metres)
             .atLeast(1e-4F),
         property<&Wave::frequency>("frequency", "Per second",
                                    "How many crests pass in a second. To vary the speed, make it zero and key Phase"),
         property<&Wave::phase>("phase", "Phase", "Moves the crests on").in(Unit::Radians),
         property<&Wave::growth>("growth", "Growth",
                                 "At 1 it grows from nothing at the start, over the length of the axis")
             .between(0, 1),
         directionProperty<&Wave::direction>().when<&Wave::runsAlong>()});
}

} // namespace inbetween
