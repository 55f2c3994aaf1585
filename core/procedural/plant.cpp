#include "core/procedural/plant.h"

#include "core/base/error.h"
#include "core/procedural/assembly.h"

#include <numeric>

namespace inbetween {
namespace {

/// Along Y from its stalk, and folded along its midrib.
const std::array<Vec3, 6>& leafPoints() {
    static const std::array<Vec3, 6> points{Vec3(0, 0, 0),      Vec3(0.26F, 0.3F, 0.07F),   Vec3(0.22F, 0.65F, 0.05F),
                                            Vec3(0, 1, -0.08F), Vec3(-0.22F, 0.65F, 0.05F), Vec3(-0.26F, 0.3F, 0.07F)};
    return points;
}

} // namespace

TurtleGeometry::TurtleGeometry(std::span<const Symbol> symbols, const PlantForm& form)
    : sides_(form.sides), stems_{{0, Quat::Identity()}} {
    walk(symbols, form);
    refuseFaces(static_cast<double>(stems_.size() * (sides_ + 1) + 2 * leaves_.size()), mostMadeFaces / 2);
    const Box box = boundsOf(pointsAt(1, 1));
    if (box.isEmpty() || furthest_ == 0 || box.sizes().maxCoeff() < 1e-9F) {
        throw Error("The rules draw nothing. F draws a stem, and L a leaf.");
    }
    scale_ = 1 / box.sizes().maxCoeff();
    grown_ = faces();
}

void TurtleGeometry::walk(std::span<const Symbol> symbols, const PlantForm& form) {
    struct Turtle {
        Index stem = 0;
        Quat facing = Quat::Identity();
        float radius = 0.05F;
        bool mayJoin = false;
    };
    std::vector<Turtle> turtles(1);
    for (const Symbol& symbol : symbols) {
        Turtle& turtle = turtles.back();
        const auto number = [&](float otherwise) { return symbol.count > 0 ? symbol.numbers[0] : otherwise; };
        if (const std::size_t turn = std::string_view("&^/\\+-").find(symbol.sign); turn != std::string_view::npos) {
            turtle.facing *=
                Quat(Eigen::AngleAxisf(radians(number(degrees(form.angle))) * (turn % 2 == 0 ? 1.0F : -1.0F),
                                       Vec3::Unit(static_cast<int>(turn / 2))));
        } else if (symbol.sign == '|') {
            turtle.facing *= Quat(0, 0, 0, 1);
        } else if (symbol.sign == '!') {
            turtle.radius = std::abs(number(1.4F * turtle.radius)) / 2;
        } else if (symbol.sign == '[') {
            turtles.push_back({turtle.stem, turtle.facing, turtle.radius});
        } else if (symbol.sign == ']') {
            turtles.pop_back();
        } else if (symbol.sign == 'L' && form.leafSize > 0) {
            leaves_.push_back({turtle.stem, turtle.facing, form.leafSize * number(1)});
        } else if (symbol.sign == 'F' || symbol.sign == 'f') {
            const Vec3 sag = (turtle.facing * Vec3::UnitY()).cross(-form.droop * Vec3::UnitY());
            turtle.facing =
                (sag.isZero() ? turtle.facing : Eigen::AngleAxisf(sag.norm(), sag.normalized()) * turtle.facing)
                    .normalized();
            turtle.radius = symbol.count > 1 ? std::abs(symbol.numbers[1]) / 2 : turtle.radius;
            const Stem& parent = stems_[turtle.stem];
            const bool drawn = symbol.sign == 'F';
            const Stem stem{turtle.stem,
                            turtle.facing,
                            number(1),
                            form.thickness * turtle.radius,
                            parent.reach + std::abs(parent.length),
                            drawn,
                            drawn && turtle.mayJoin};
            furthest_ = std::max(furthest_, stem.reach + std::abs(stem.length));
            turtle.stem = stems_.size();
            turtle.mayJoin = drawn;
            stems_.push_back(stem);
        }
    }
}

std::vector<Vec3> TurtleGeometry::pointsAt(float growth, float size) const {
    // Parts further from the root start growing later, and all finish when `growth` is 1.
    const auto grownAt = [&](float reach) {
        const float birth = 0.6F * reach / (furthest_ + 1e-20F);
        return std::clamp((growth - birth) / (1 - birth), 0.0F, 1.0F);
    };
    const float scale = size * scale_;
    std::vector<Vec3> points;
    std::vector<Vec3> tips(stems_.size(), Vec3::Zero());
    std::vector<Vec3> across(stems_.size(), Vec3::UnitX());
    for (std::size_t index = 1; index < stems_.size(); ++index) {
        const Stem& stem = stems_[index];
        const float age = grownAt(stem.reach);
        const Vec3 heading = stem.facing * Vec3::UnitY();
        tips[index] = tips[stem.parent] + scale * stem.length * age * (2 - age) * heading;
        // Rings are parallel-transported, since following the turtle's roll would twist the stem.
        const Vec3 carried = across[stem.parent] - heading * heading.dot(across[stem.parent]);
        across[index] = carried.isZero(1e-3F) ? heading.unitOrthogonal() : carried.normalized();
        const auto addRing = [&](const Vec3& centre, float radius) {
            for (int side = 0; side < sides_; ++side) {
                const float turn = 2 * pi * static_cast<float>(side) / static_cast<float>(sides_);
                points.emplace_back(
                    centre + scale * age * radius *
                                 (std::cos(turn) * across[index] + std::sin(turn) * heading.cross(across[index])));
            }
        };
        if (stem.drawn && !stem.joined) {
            addRing(tips[stem.parent], stem.radius);
        }
        if (stem.drawn) {
            addRing(tips[index], 0.85F * stem.radius);
        }
    }
    for (const Leaf& leaf : leaves_) {
        const float age = grownAt(stems_[leaf.stem].reach);
        for (const Vec3& point : leafPoints()) {
            points.emplace_back(tips[leaf.stem] + scale * leaf.size * age * (2 - age) * (leaf.facing * point));
        }
    }
    return points;
}

Mesh TurtleGeometry::faces() const {
    Assembly made;
    std::ranges::for_each(pointsAt(1, 1), [&](const Vec3& point) { made.addPoint(point); });
    const auto sides = static_cast<Index>(sides_);
    std::vector<Index> rings(stems_.size());
    std::vector<bool> isTip(stems_.size());
    Index next = 0;
    for (std::size_t index = 1; index < stems_.size(); ++index) {
        if (const Stem& stem = stems_[index]; stem.drawn) {
            const Index base = stem.joined ? rings[stem.parent] : std::exchange(next, next + sides);
            const Index top = rings[index] = std::exchange(next, next + sides);
            isTip[index] = true;
            isTip[stem.parent] = isTip[stem.parent] && !stem.joined;
            for (Index side = 0; side < sides; ++side) {
                const Vec2 u = Eigen::Vector2<Index>(side, side + 1).cast<float>() / sides_;
                made.addFace({base + side, base + (side + 1) % sides, top + (side + 1) % sides, top + side},
                             {{u[0], 1}, {u[1], 1}, {u[1], 0}, {u[0], 0}});
            }
        }
    }
    for (std::size_t index = 1; index < stems_.size(); ++index) {
        if (isTip[index]) {
            std::vector<Index> ring(sides);
            std::iota(ring.begin(), ring.end(), rings[index]);
            made.addFace(ring, std::vector<Vec2>(sides, Vec2::Zero()));
        }
    }
    const auto uv = [](int point) { return Vec2(0.5F + leafPoints()[point].x() / 0.52F, 1 - leafPoints()[point].y()); };
    for (std::size_t leaf = 0; leaf < leaves_.size(); ++leaf, next += 6) {
        made.addFace({next, next + 1, next + 2, next + 3}, {uv(0), uv(1), uv(2), uv(3)}, 1);
        made.addFace({next, next + 3, next + 4, next + 5}, {uv(0), uv(3), uv(4), uv(5)}, 1);
    }
    return made.take(radians(75));
}

Mesh TurtleGeometry::mesh(float growth, float size) const {
    return withPoints(grown_, pointsAt(growth, size));
}

} // namespace inbetween
