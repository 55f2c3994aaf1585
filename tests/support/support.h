#pragma once

#include "core/math/types.h"
#include "tests/support/catch.h"

#include <filesystem>
#include <optional>
#include <random>

namespace inbetween {

/// A folder that is removed with all it holds. Its name has a space and an accent, as users' folders do.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

std::filesystem::path sourcePath(const std::filesystem::path& relative);

/// A file among the optional sample models, for a test that is tagged [samples]. When they are absent, it has those
/// tests reported as skipped, and gives nothing.
std::optional<std::filesystem::path> sampleFile(const std::filesystem::path& relative);

/// The largest difference between the elements of two vectors or matrices.
template <class A, class B>
typename A::Scalar gap(const Eigen::MatrixBase<A>& a, const Eigen::MatrixBase<B>& b) {
    return (a - b).cwiseAbs().template maxCoeff<Eigen::PropagateNaN>();
}

/// Seeded values for property tests.
class RandomValues {
public:
    explicit RandomValues(unsigned seed = 1) : engine_(seed) {}

    float number(float low, float high) { return std::uniform_real_distribution(low, high)(engine_); }
    int integer(int low, int high) { return std::uniform_int_distribution(low, high)(engine_); }
    Vec3 vector(float extent) { return {number(-extent, extent), number(-extent, extent), number(-extent, extent)}; }
    Quat rotation() { return Quat{number(-1, 1), number(-1, 1), number(-1, 1), number(-1, 1)}.normalized(); }

private:
    std::mt19937 engine_;
};

} // namespace inbetween
