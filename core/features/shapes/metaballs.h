#pragma once

#include "core/features/framework/building.h"
#include "core/procedural/implicit.h"

namespace inbetween {

/// Balls that flow together as they come near.
struct Metaballs {
    static constexpr Presentation presentation{.icon = "implicit"};

    int count = 0;
    float cell = 0.04F;
    float reach = 2;
    Vectors centres{};
    Weights radii{};

    void adapt(const Metaballs&) {
        for (auto id = static_cast<int>(centres.size()); id < count; ++id) {
            const auto turn = static_cast<float>(id);
            centres.push_back({id, 0.85F * std::sqrt(turn) * Vec3(std::cos(2.4F * turn), 0, std::sin(2.4F * turn)) +
                                       Vec3(0, 0.5F, 0)});
        }
        centres.resize(count);
        radii.resize(count, {{}, 0.35F});
    }

    std::vector<Blob> blobs() const {
        std::vector<Blob> all(centres.size());
        std::ranges::transform(centres, all.begin(), [this](const Element& centre) -> Blob {
            return {centre.value, Numbers<Weights>::read(radii, centre.id)[0]};
        });
        return all;
    }

    void check() const { checkBlobs(blobs(), cell, reach); }

    Built build(const BuildContext&) const { return {surfaceOfBlobs(blobs(), cell, reach)}; }

    Handles handles() const {
        Handles handles;
        std::ranges::for_each(centres, [&](const Element& centre) {
            handles.addPoint("centres", centre.value, Vec3::Zero(), centre.id);
        });
        for (const auto& [id, centre] : centres) {
            if (id < std::ssize(radii)) {
                addRuler(handles, "radii", {centre, Vec3::UnitX()}, radii[id].value);
                handles.knobs.back().element = id;
            }
        }
        return handles;
    }

    static Schema describe() {
        using M = Metaballs;
        return schema<M>(
            "metaballs", "Metaballs",
            {property<&M::count>("count", "Balls", "How many there are").between(0, 200).unkeyed(),
             property<&M::reach>("reach", "Reach", "How many radii away they start to merge").between(1.2F, 4),
             property<&M::cell>("cell", "Cell size", "Less is finer and slower").in(Unit::Metres).between(1e-4F, 100),
             property<&M::centres>("centres", "Ball", "Its middle").in(Unit::Metres).inPose(),
             property<&M::radii>("radii", "Radius", "A negative one carves into the others")
                 .in(Unit::Metres)
                 .ofPoints()});
    }
};

} // namespace inbetween
