#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

// The one public header: what it declares keeps working in later versions. All other headers are internal.
// A failure throws a std::runtime_error whose message names the cause.

namespace inbetween {

std::string version();

/// An object at one moment.
struct ObjectPose {
    std::string name;
    std::string kind;              ///< "empty", "mesh", "joint", "camera", "light" or "path". More may be added.
    std::array<float, 16> world{}; ///< Column-major.
    std::vector<std::array<float, 3>> vertices{}; ///< In the world, after all deformers.
};

/// A project, or an imported model, to read from. One thread uses it, and its copies, at a time.
class Project {
public:
    /// Reads a project or anything that can be imported.
    explicit Project(const std::filesystem::path& path);

    /// What reading had to leave out or repair.
    const std::vector<std::string>& warnings() const;
    double fps() const;
    std::vector<std::string> clips() const;
    /// The first and last frame of a clip. Here and below, no name means the first clip.
    std::array<int, 2> range(const std::string& clip = {}) const;
    /// Every object and joint, parents first.
    std::vector<ObjectPose> pose(double seconds, const std::string& clip = {}) const;
    /// For each object, in the order of `pose`, the frames at which any layer of a clip has a key for it, in order.
    std::vector<std::vector<double>> keyFrames(const std::string& clip = {}) const;
    /// For each object, in the order of `pose`, the name of the link that it comes from. The project's own have none.
    std::vector<std::string> linkNames() const;
    /// Writes the format that the extension names. A project that it replaces is kept as a backup. It throws, and
    /// writes nothing, for a model that would miss the default tolerance or replace the file that was read.
    void save(const std::filesystem::path& path) const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

} // namespace inbetween
