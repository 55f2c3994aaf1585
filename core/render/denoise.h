#pragma once

#include "core/base/progress.h"
#include "core/render/scene/film.h"

#include <memory>

namespace inbetween {

/// False in a build without Open Image Denoise.
bool hasNeuralDenoiser();

/// Keeps its network loaded between pictures. One thread uses it at a time.
class Denoiser {
public:
    enum class Effort : std::uint8_t { Quick, Full };

    /// For a finished picture. Only paths leave grain that needs the larger network.
    static Effort effortFor(const Output& output) { return output.followsPaths() ? Effort::Full : Effort::Quick; }

    Denoiser();
    ~Denoiser();
    Denoiser(const Denoiser&) = delete;
    Denoiser& operator=(const Denoiser&) = delete;

    /// Cleans the light, guided by the albedo and normals. A build that has no network uses `filterNoise`.
    void clean(RenderPasses& passes, Effort effort, const Progress& progress);

private:
    struct Network;
    std::unique_ptr<Network> network_;
};

} // namespace inbetween
