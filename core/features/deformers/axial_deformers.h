#pragma once

#include "core/features/framework/deformer.h"

namespace inbetween {

/// The settings of a deformer that works along a line through the mesh.
struct Axial : Deformer {
    Vec3 start = Vec3::Zero();
    Vec3 end = Vec3::UnitY();

    /// Upright through the middle, unless the box is clearly longer another way.
    void fit(const Box& box);
    float length() const { return std::max((end - start).norm(), 1e-6F); }

    /// With its origin at the start and Y along the line, turned about that by an angle.
    Affine frame(float turn = 0) const;

    /// Adds the line and its two ends.
    Handles withEnds(Handles handles) const;
};

template <class T>
Schema axialSchema(std::string_view key, std::string_view label, std::vector<Property> properties) {
    properties.insert(
        properties.end(),
        {property<&Axial::start, T>("start", "Start", "The end of its axis that stays still").in(Unit::Metres),
         property<&Axial::end, T>("end", "End", "The other end of its axis").in(Unit::Metres)});
    return deformerSchema<T>(key, label, std::move(properties));
}

struct Bend : Axial {
    float angle = radians(45);
    float direction = 0;

    void deform(std::span<Vec3> points, const DeformContext& context) const;
    Handles handles() const;
    static Schema describe();
};

struct Twist : Axial {
    float angle = radians(45);

    void deform(std::span<Vec3> points, const DeformContext& context) const;
    Handles handles() const;
    static Schema describe();
};

struct Taper : Axial {
    float factor = 0.5F;

    void deform(std::span<Vec3> points, const DeformContext& context) const;
    Handles handles() const;
    static Schema describe();
};

/// Keeps the volume.
struct Squash : Axial {
    float stretch = 1;
    float bulge = 0.5F;

    void deform(std::span<Vec3> points, const DeformContext& context) const;
    Handles handles() const;
    static Schema describe();
};

enum class WaveShape : std::uint8_t { AlongAxis, Rings };

struct Wave : Axial {
    WaveShape shape = WaveShape::AlongAxis;
    float amplitude = 0.1F;
    float wavelength = 1;
    float frequency = 1;
    float phase = 0;
    float growth = 0;
    float direction = 0;

    /// Rings on a box that is flat and level.
    void fit(const Box& box);
    bool runsAlong() const { return shape == WaveShape::AlongAxis; }
    void deform(std::span<Vec3> points, const DeformContext& context) const;
    Handles handles() const;
    static Schema describe();

private:
    float heightAt(float distance, float shift) const;
};

} // namespace inbetween
