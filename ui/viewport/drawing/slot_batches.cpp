#include "ui/viewport/drawing/slot_batches.h"

namespace inbetween {

namespace {

bool isUniform(const Material& material) {
    return !material.hasPattern() && !material.hasTextures();
}

} // namespace

Material SlotBatches::sharedPartOf(Material material) {
    if (isUniform(material)) {
        const auto rounded = [](float value) { return std::round(8 * value) / 8; };
        material.colour = Colour::grey(1);
        material.sheen = {};
        for (float* value : {&material.metallic, &material.roughness, &material.specular}) {
            *value = rounded(*value);
        }
    }
    return material;
}

SlotBatches::SlotBatches(const Frame& frame, const PlacedObject& object, const VertexLayout& layout)
    : palette(layout.slotRanges.rbegin()->first + 1, Vec3::Ones()) {
    std::map<std::array<float, 13>, std::uint16_t> firsts;
    for (const auto& [slot, range] : layout.slotRanges) {
        const Material& own = frame.materialOf(object, slot);
        std::uint16_t first = slot;
        if (isUniform(own)) {
            const Material shared = sharedPartOf(own);
            const Vec3 glow = shared.emitted();
            const std::array look{shared.metallic,
                                  shared.apparentRoughness(),
                                  shared.specular,
                                  shared.opacity,
                                  shared.cutoff,
                                  shared.transmission,
                                  glow.x(),
                                  glow.y(),
                                  glow.z(),
                                  static_cast<float>(shared.alphaMode),
                                  static_cast<float>(shared.model),
                                  shared.bump,
                                  shared.oneSided ? 1.0F : 0.0F};
            first = firsts.try_emplace(look, slot).first->second;
            palette[slot] = own.colour.rgb;
        }
        members[first].push_back(slot);
    }
}

} // namespace inbetween
