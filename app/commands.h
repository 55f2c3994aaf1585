#pragma once

#include "core/base/error.h"
#include "core/document/rate.h"

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace inbetween {

struct SavedProject;

/// The command line asks for something that makes no sense. The exit status is 2.
class UsageError : public Error {
public:
    using Error::Error;
};

struct RenderOptions {
    std::string file;
    std::string pattern;
    std::string frames;
    std::string size;
    std::string camera;
    std::string clip;
    std::optional<int> samples;
    std::optional<int> bounces;
    std::string method;
    unsigned seed = 0;
    bool noDenoise = false;
    bool passes = false;
    bool skipExisting = false;
    bool transparent = false;
    bool noLightCache = false;
    int step = 1;
    std::string environment;
    bool sequence = false;
    bool picturesOnly = false;
};

struct SubmitOptions {
    RenderOptions render;
    std::vector<std::string> sbatch;
    std::string program;
};

struct ConvertOptions {
    std::string from;
    std::string to;
    std::string clip;
    std::string frames;
    std::optional<float> tolerance; ///< Millimetres, as is the next.
    std::optional<float> surfaceTolerance;
    std::optional<float> bakedLimit; ///< Megabytes.
    std::vector<std::string> frozen;
    std::vector<std::string> leftOut;
    std::vector<std::string> subdivision; ///< NAME=LEVEL.
    std::string preset;
    std::string keys;  ///< "keep" or "bake".
    std::string files; ///< "one" or "per-clip".
    std::string unit;  ///< Of the input, as is the next.
    std::string up;
    bool fromZero = false;
    bool inPlace = false;
};

struct EditOptions {
    std::string from;
    std::string to;
    std::string command;
    std::vector<std::string> arguments; ///< KEY=VALUE.
};

struct InspectOptions {
    std::string file;
    std::string clip;
    std::string frames;
    std::optional<double> time;
    bool vertices = false;
    bool keys = false;
};

struct BenchOptions {
    std::string file;
    std::string clip;
    std::string frames;
};

void runRender(const RenderOptions& options);
void runSubmit(const SubmitOptions& options);
void runConvert(const ConvertOptions& options);
void runEdit(const EditOptions& options);
void listCommands();
void listFeatures();
/// Saves a project, or exports a model, as `convert` does once it has read its input.
void writeConverted(const SavedProject& project, const ConvertOptions& options);
void runInspect(const InspectOptions& options);
void runBench(const BenchOptions& options);

/// "A-B" or "N", where any may be negative; nothing for no text.
std::optional<FrameRange> parseFrames(const std::string& text);
/// "WxH".
std::pair<int, int> parseSize(const std::string& text, int largest);
void printWarnings(const std::vector<std::string>& warnings);

} // namespace inbetween
