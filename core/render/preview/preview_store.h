#pragma once

#include "core/base/shared.h"
#include "core/render/preview/preview_image.h"

#include <cstdint>
#include <map>

namespace inbetween {

/// The best image so far of each frame. After an edit each is unverified, until its digest is found to be the same.
class PreviewStore {
public:
    /// Null if there is none, or it is unverified.
    Shared<PreviewImage> at(double time) const;
    PreviewQuality qualityAt(double time) const;
    /// The times of those that are unverified.
    std::vector<double> doubted() const;
    std::size_t bytes() const;

    void doubtAll();
    /// Keeps or drops the image at a time, now that the digest there is known.
    void confirm(double time, std::uint64_t digest, const Look& look);
    void put(std::uint64_t digest, Shared<PreviewImage> preview);
    /// Drops the images that are furthest from a time, until they fit. The nearest always stays.
    void trim(double time, std::size_t mostBytes);

private:
    struct Entry {
        std::uint64_t digest;
        Shared<PreviewImage> preview;
        bool inDoubt;
    };

    std::map<double, Entry> entries_;
};

} // namespace inbetween
