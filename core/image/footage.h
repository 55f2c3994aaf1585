#pragma once

#include "core/image/picture.h"

#include <filesystem>
#include <functional>
#include <optional>

namespace inbetween {

/// Where footage lies that a project links, and does not store.
struct FootageFile {
    std::filesystem::path path; ///< Absolute. In the name of a sequence, a run of # stands for each picture's number.
    std::optional<int> firstNumber{}; ///< Of a sequence.
    int count = 1;                    ///< Of frames.
    int width = 1;
    int height = 1;

    /// The file that holds a frame, counted from 0.
    std::filesystem::path pathOf(int frame) const;
};

/// A still picture or a video.
struct Footage {
    std::string name;
    std::vector<Shared<Picture>> frames; ///< Those that the project stores. There are none if it is linked.
    double fps = 24;
    float aspect = 1; ///< Width over height.
    std::optional<FootageFile> file{};
    /// Gives a linked frame as a picture with a `source`, and as the same one until its file is written again.
    std::function<Shared<Picture>(int)> linkedFrame{};

    int count() const { return file ? file->count : static_cast<int>(frames.size()); }
    Shared<Picture> frame(int index) const { return file ? linkedFrame(index) : frames[index]; }
    /// The frame that shows some seconds after the first. The ends hold.
    int indexAt(double seconds) const;
};

} // namespace inbetween
