#pragma once

#include "core/evaluate/frame.h"
#include "core/io/usd/exchange.h"

namespace inbetween {

/// The materials, cameras, lights and world of a clip, for USD.
class UsdLooks {
public:
    UsdLooks(const Document& document, const Frame& first) : document_(&document), first_(&first) {}

    /// Adds the next frame's samples.
    void follow(const Frame& frame, const Request& request);

    /// For each slot, a place in the exchange's list of materials, or null.
    Json putMaterials(const ObjectList& slots, std::span<const double> frames, UsdExchange& exchange);
    /// Adds an object's camera or light to the description of its node.
    void describe(ObjectId object, Json& node, std::span<const double> frames, UsdExchange& exchange) const;
    Json describeWorld();

    std::map<std::string, Shared<Picture>> pictures; ///< That the descriptions name, by their paths from the file.

private:
    void add(ObjectId object, std::string_view key, std::span<const float> numbers);
    void add(ObjectId object, std::initializer_list<std::pair<std::string_view, float>> numbers);
    Json putValues(ObjectId object, std::span<const double> frames, UsdExchange& exchange) const;
    Json describeMaps(const Material& material);
    std::string pathOf(const Shared<Picture>& picture);

    const Document* document_;
    const Frame* first_;
    std::map<ObjectId, std::map<std::string_view, SampledNumbers>> values_;
    std::map<ObjectId, std::size_t> materials_;
};

} // namespace inbetween
