#pragma once

#include "core/commands/shapes.h"
#include "core/edit/paths/paths.h"
#include "core/edit/procedural/live_shapes.h"
#include "core/edit/scene/choices.h"
#include "core/image/image_files.h"
#include "tests/support/lab.h"

namespace inbetween {

/// A stage for live shapes.
struct Workshop : Lab {
    ObjectId shape(std::string_view recipe, const ObjectIds& selected = {}) {
        return addShape(document, at(1), recipe, selected);
    }

    /// Of the feature that comes after the object's transform.
    Channel setting(ObjectId object, const std::string& property, int element = 0) const {
        return {object, document.object(object).features.at(1).id, property, element};
    }
    void choose(ObjectId object, const std::string& property, const Value& value) {
        chooseValue(document, at(1), setting(object, property), value);
    }

    ObjectId line(std::initializer_list<Vec3> points, bool closed = false, PathType type = PathType::Linear) {
        Path path{.type = type, .closed = closed};
        std::ranges::for_each(
            points, [&](const Vec3& point) { path.points.push_back({static_cast<int>(path.points.size()), point}); });
        return addPath(document, Settings::of(path));
    }

    Mesh made(ObjectId object) const { return meshAt(object, 1); }
    std::string problem() const {
        const std::vector<Problem> problems = frame().problems;
        return problems.empty() ? "" : problems.front().message;
    }
};

/// `colourAt` is given UVs, and gives sRGB from 0 to 1.
inline Pixels painted(int width, int height, const std::function<Vec3(const Vec2&)>& colourAt) {
    Pixels pixels(width, height, {0, 0, 0, 255});
    for (int index = 0; index < width * height; ++index) {
        const Eigen::Array2f uv =
            (Eigen::Array2i(index % width, index / width).cast<float>() + 0.5F) / Eigen::Array2f(width, height);
        Eigen::Vector3<std::uint8_t>::Map(pixels.pixels[index].data()) =
            (255 * colourAt(uv.matrix())).array().round().cast<std::uint8_t>();
    }
    return pixels;
}

/// A small disc on black.
inline Pixels spot(const Vec2& centre, const Vec3& colour) {
    return painted(128, 128,
                   [&](const Vec2& uv) -> Vec3 { return (uv - centre).norm() < 0.04F ? colour : Vec3::Zero(); });
}

inline Texture textureOf(const Pixels& pixels) {
    return {makePicture("Picture", encodePng(pixels))};
}

} // namespace inbetween
