#include "tests/support/footage.h"

#include "core/base/error.h"
#include "tests/support/process.h"

#include <cstring>
#include <fstream>

namespace inbetween {

void runFfmpeg(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-y", "-loglevel", "error"});
    if (const Outcome outcome = runProcess(arguments); outcome.status != 0) {
        throw Error(outcome.errors);
    }
}

int levelsApart(const Pixels& one, const Pixels& other) {
    int most = one.width == other.width && one.height == other.height ? 0 : 256;
    for (std::size_t index = 0; most < 256 && index < 3 * one.pixels.size(); ++index) {
        most = std::max(most, std::abs(one.pixels[index / 3][index % 3] - other.pixels[index / 3][index % 3]));
    }
    return most;
}

double peakSignalToNoise(const Pixels& one, const Pixels& other) {
    double squares = 0;
    for (std::size_t index = 0; index < 3 * one.pixels.size(); ++index) {
        squares += std::pow(one.pixels[index / 3][index % 3] - other.pixels.at(index / 3)[index % 3], 2);
    }
    return 10 * std::log10(255.0 * 255 * 3 * static_cast<double>(one.pixels.size()) / squares);
}

std::filesystem::path yardFootage() {
    return sourcePath("resources/examples/live-action.mp4");
}

KnownCamera yardCamera() {
    std::ifstream file(sourcePath("tests/fixtures/yard-camera.txt"));
    KnownCamera camera{};
    file >> camera.focalLength;
    for (Vec3 position; file >> position.x() >> position.y() >> position.z();) {
        camera.positions.push_back(position);
    }
    return camera;
}

float pathError(std::span<const Vec3> found, std::span<const Vec3> truth) {
    // Horn's method (1987): the best turn is the leading eigenvector of a matrix, which repeated squaring finds.
    std::array<Vec3, 2> middles{Vec3::Zero(), Vec3::Zero()};
    float length = 0;
    for (std::size_t index = 0; index < truth.size(); ++index) {
        middles[0] += found[index] / static_cast<float>(truth.size());
        middles[1] += truth[index] / static_cast<float>(truth.size());
        length += (truth[index] - truth[std::max<std::size_t>(index, 1) - 1]).norm();
    }
    Eigen::Matrix4d sums = Eigen::Matrix4d::Zero();
    Vec2 spreads = Vec2::Zero();
    for (std::size_t index = 0; index < truth.size(); ++index) {
        const Vec3d one = (found[index] - middles[0]).cast<double>();
        const Vec3d other = (truth[index] - middles[1]).cast<double>();
        sums.topLeftCorner<3, 3>() +=
            one * other.transpose() + other * one.transpose() - one.dot(other) * Eigen::Matrix3d::Identity();
        sums.topRightCorner<3, 1>() += one.cross(other);
        sums.bottomLeftCorner<1, 3>() += one.cross(other).transpose();
        sums(3, 3) += one.dot(other);
        spreads += Vec2(one.squaredNorm(), other.squaredNorm());
    }
    sums += sums.norm() * Eigen::Matrix4d::Identity();
    for (int round = 0; round < 40; ++round) {
        sums = (sums * sums).normalized().eval();
    }
    const Quat turn(Vec4((sums * Eigen::Vector4d(0.1, 0.2, 0.3, 1)).normalized().cast<float>()));
    float worst = 0;
    for (std::size_t index = 0; index < truth.size(); ++index) {
        const Vec3 aligned = std::sqrt(spreads.y() / spreads.x()) * (turn * (found[index] - middles[0]));
        worst = std::max(worst, (aligned - truth[index] + middles[1]).norm());
    }
    return worst / length;
}

std::string ggxTable(const Vec3& colour, double roughness, const Vec3& matt) {
    constexpr std::array<std::int32_t, 3> sides{90, 90, 180};
    constexpr std::size_t count = std::size_t{90} * 90 * 180;
    constexpr double degree = std::numbers::pi / 180;
    const std::array<double, 3> headOn{colour.x(), colour.y(), colour.z()};
    const std::array<double, 3> diffuse{matt.x(), matt.y(), matt.z()};
    const std::array scales{1500.0, 1500 / 1.15, 1500 / 1.66};
    const double alpha2 = std::pow(roughness, 4);
    const auto lambda = [&](double cosine) { return (std::sqrt(1 + alpha2 * (1 / (cosine * cosine) - 1)) - 1) / 2; };
    std::vector<double> cells(3 * count);
    double* cell = cells.data();
    for (int half = 0; half < sides[0]; ++half) {
        const double halfAngle = (half + 0.5) * (half + 0.5) / 90 * degree;
        const double facets =
            alpha2 / (std::numbers::pi * std::pow(std::pow(std::cos(halfAngle), 2) * (alpha2 - 1) + 1, 2));
        for (int difference = 0; difference < sides[1]; ++difference) {
            const double angle = (difference + 0.5) * degree;
            const double grazing = std::pow(1 - std::cos(angle), 5);
            const double middle = std::cos(halfAngle) * std::cos(angle);
            const double reach = std::sin(halfAngle) * std::sin(angle);
            for (int azimuth = 0; azimuth < sides[2]; ++azimuth, ++cell) {
                const double in = middle - reach * std::cos((azimuth + 0.5) * degree);
                const double out = 2 * middle - in;
                const double gloss = facets / (4 * in * out * (1 + lambda(in) + lambda(out)));
                for (std::size_t channel = 0; channel < 3; ++channel) {
                    const double value = gloss * (headOn[channel] + (1 - headOn[channel]) * grazing) +
                                         diffuse[channel] / std::numbers::pi;
                    cell[channel * count] = in > 0 && out > 0 ? value * scales[channel] : -1;
                }
            }
        }
    }
    std::string bytes(reinterpret_cast<const char*>(sides.data()), sizeof sides);
    return bytes.append(reinterpret_cast<const char*>(cells.data()), cells.size() * sizeof(double));
}

} // namespace inbetween
