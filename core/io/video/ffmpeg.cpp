#include "core/io/video/ffmpeg.h"

namespace inbetween {
namespace {

constexpr const char* notStarted = translatable("Video and sound need the %1 program, which did not start: %2.");

} // namespace

pid_t startFfmpeg(std::vector<std::string> arguments, std::span<const int> descriptors) {
    arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-y", "-loglevel", "error"});
    return startProgram(std::move(arguments), descriptors, notStarted);
}

std::string outputOfFfmpeg(const std::vector<std::string>& words, std::span<const std::byte> input,
                           const std::string& name, const Progress& progress) {
    const MemoryFile given(input);
    const MemoryFile output;
    const MemoryFile complaints;
    const std::array descriptors{given.descriptor(), output.descriptor(), complaints.descriptor()};
    const pid_t process = words.front() == "ffmpeg" ? startFfmpeg({words.begin() + 1, words.end()}, descriptors)
                                                    : startProgram(words, descriptors, notStarted);
    const int status = awaitProgram(process, progress);
    std::string result = output.contents();
    if (status != 0 || result.empty()) {
        refuseMedia(name, complaints.contents());
    }
    return result;
}

void refuseMedia(const std::string& name, std::string said) {
    said = said.substr(0, said.find('\n'));
    if (const std::size_t colon = said.rfind(": "); said.starts_with("/dev/stdin: ") || said.starts_with("file:")) {
        said = said.substr(colon == std::string::npos ? 0 : colon + 2);
    } else if (const std::size_t bracket = said.find("] "); said.starts_with('[') && bracket != std::string::npos) {
        said = said.substr(bracket + 2);
    }
    throw said.empty() ? Error("Cannot read %1: it is damaged, or holds nothing of this kind.", inQuotes(name))
                       : Error("Cannot read %1: it is damaged, or holds nothing of this kind. ffmpeg says %2.",
                               inQuotes(name), inQuotes(said));
}

} // namespace inbetween
