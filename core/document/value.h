#pragma once

#include "core/animation/curve.h"
#include "core/animation/pace.h"
#include "core/document/channel.h"
#include "core/geometry/geometry_cache.h"
#include "core/image/footage.h"
#include "core/image/picture.h"
#include "core/math/colour.h"
#include "core/reflectance/measured_brdf.h"

#include <variant>

namespace inbetween {

/// One of a list of numbers that are keyed one by one.
struct Weight {
    std::string name;
    float value = 0;

    bool operator==(const Weight&) const = default;
};

using Weights = std::vector<Weight>;
using ObjectList = Buffer<ObjectId>;
/// Points that are drawn and not keyed. Their feature says what the last two numbers of each mean.
using PointList = Buffer<Vec4>;
using Pins = std::vector<Pin>;

/// One of a list of vectors that are keyed one by one. Its id stays when others come and go.
struct Element {
    int id = 0;
    Vec3 value = Vec3::Zero();

    bool operator==(const Element&) const = default;
};

using Vectors = std::vector<Element>;

/// Null when the list has none with this id.
template <class List>
auto* findElement(List& list, int id) {
    const bool inPlace = static_cast<std::size_t>(id) < list.size() && list[id].id == id;
    const auto found = inPlace ? list.begin() + id : std::ranges::find(list, id, &Element::id);
    return found == list.end() ? nullptr : &found->value;
}

/// Anything that a property can hold. A choice is held as its place in the list of choices.
using Value = std::variant<bool, int, float, Vec3, Quat, Colour, Weights, Vectors, Pins, std::string, ObjectId,
                           ObjectList, Component, Mat4, Buffer<Affine>, Shared<Mesh>, Shared<Curve>, Texture,
                           Shared<Footage>, PointList, Shared<GeometryCache>, Shared<MeasuredBrdf>>;

/// The types that take keys, and how each maps to the up to four numbers that curves animate.
template <class T>
struct Numbers {
    static constexpr int count = 0;
};

template <>
struct Numbers<bool> {
    static constexpr int count = 1;
    static Vec4 read(bool value, int) { return {value ? 1.0F : 0.0F, 0, 0, 0}; }
    static void write(bool& value, int, const Vec4& numbers) { value = numbers[0] >= 0.5F; }
};

template <>
struct Numbers<int> {
    static constexpr int count = 1;
    static Vec4 read(int value, int) { return {static_cast<float>(value), 0, 0, 0}; }
    static void write(int& value, int, const Vec4& numbers) { value = static_cast<int>(std::lround(numbers[0])); }
};

template <>
struct Numbers<float> {
    static constexpr int count = 1;
    static Vec4 read(float value, int) { return {value, 0, 0, 0}; }
    static void write(float& value, int, const Vec4& numbers) { value = numbers[0]; }
};

template <>
struct Numbers<Vec3> {
    static constexpr int count = 3;
    static Vec4 read(const Vec3& value, int) { return {value.x(), value.y(), value.z(), 0}; }
    static void write(Vec3& value, int, const Vec4& numbers) { value = numbers.head<3>(); }
};

template <>
struct Numbers<Colour> {
    static constexpr int count = 3;
    static Vec4 read(const Colour& value, int) { return Numbers<Vec3>::read(value.rgb, 0); }
    static void write(Colour& value, int, const Vec4& numbers) { value.rgb = numbers.head<3>().cwiseMax(0); }
};

template <>
struct Numbers<Quat> {
    static constexpr int count = 4;
    static Vec4 read(const Quat& value, int) { return value.coeffs(); }
    static void write(Quat& value, int, const Vec4& numbers) { value.coeffs() = numbers; }
};

/// In either kind of list, an element that is absent reads as zero and is not written.
template <>
struct Numbers<Vectors> {
    static constexpr int count = 3;
    static Vec4 read(const Vectors& list, int element) {
        const Vec3* value = findElement(list, element);
        return value ? Numbers<Vec3>::read(*value, 0) : Vec4::Zero();
    }
    static void write(Vectors& list, int element, const Vec4& numbers) {
        if (Vec3* value = findElement(list, element)) {
            *value = numbers.head<3>();
        }
    }
};
template <>
struct Numbers<Weights> {
    static constexpr int count = 1;
    static Vec4 read(const Weights& list, int element) {
        return {static_cast<std::size_t>(element) < list.size() ? list[element].value : 0, 0, 0, 0};
    }
    static void write(Weights& list, int element, const Vec4& numbers) {
        if (static_cast<std::size_t>(element) < list.size()) {
            list[element].value = numbers[0];
        }
    }
};

} // namespace inbetween
