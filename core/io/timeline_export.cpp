#include "core/io/timeline_export.h"

#include "core/evaluate/playback/sound_cuts.h"
#include "core/io/project/json.h"

namespace inbetween {
namespace {

Json timeRange(const Rate& rate, int first, int count) {
    const auto time = [&](int frames) {
        return Json{{"OTIO_SCHEMA", "RationalTime.1"}, {"rate", rate.fps()}, {"value", static_cast<double>(frames)}};
    };
    return {{"OTIO_SCHEMA", "TimeRange.1"}, {"duration", time(count)}, {"start_time", time(first)}};
}

Json timelineItem(const char* schema, const std::string& name) {
    return {{"OTIO_SCHEMA", schema},   {"metadata", Json::object()}, {"name", name},
            {"source_range", nullptr}, {"effects", Json::array()},   {"markers", Json::array()}};
}

/// As a relative URL (RFC 3986).
std::string percentEncoded(std::string_view name) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string url;
    for (const unsigned char byte : name) {
        const bool isPlain = (byte < 128 && std::isalnum(byte) != 0) ||
                             std::string_view("-._~").find(static_cast<char>(byte)) != std::string_view::npos;
        url +=
            isPlain ? std::string(1, static_cast<char>(byte)) : std::string{'%', digits[byte / 16], digits[byte % 16]};
    }
    return url;
}

/// `lead` frames of the video come before the clip.
Json timelineClip(const Document& document, const std::string& name, FrameRange range, int lead,
                  const std::string& url) {
    Json clip = timelineItem("Clip.1", name);
    clip["source_range"] = timeRange(document.rate, range.first, range.count());
    clip["media_reference"] = {
        {"OTIO_SCHEMA", "ExternalReference.1"},
        {"metadata", Json::object()},
        {"name", ""},
        {"available_range", timeRange(document.rate, range.first - lead, document.sequence.range().count())},
        {"target_url", url}};
    return clip;
}

} // namespace

void exportTimeline(const Document& document, const std::filesystem::path& path) {
    const Sequence& sequence = document.sequence;
    if (sequence.shots.empty()) {
        throw Error("The sequence has no shots.");
    }
    const std::string url = percentEncoded(path.stem().string() + ".mp4");
    Json pictures = timelineItem("Track.1", "Shots");
    pictures["kind"] = "Video";
    int lead = 0;
    for (const SequenceShot& shot : sequence.shots) {
        Json clip = timelineClip(document, shot.name, shot.range, lead, url);
        clip["metadata"]["inbetween"] = {{"clip", document.clip(shot.clip).name},
                                         {"camera", shot.camera ? Json(document.object(shot.camera).name) : Json()}};
        pictures["children"].push_back(std::move(clip));
        lead += shot.range.count();
    }
    Json stack = timelineItem("Stack.1", "tracks");
    stack["children"].push_back(std::move(pictures));
    if (!soundsOfSequence(document).empty()) {
        Json sound = timelineItem("Track.1", "Sound");
        sound["kind"] = "Audio";
        sound["children"].push_back(timelineClip(document, "Mix", {0, lead - 1}, 0, url));
        stack["children"].push_back(std::move(sound));
    }
    const Json timeline{{"OTIO_SCHEMA", "Timeline.1"},
                        {"metadata", Json::object()},
                        {"name", path.stem().string()},
                        {"global_start_time", nullptr},
                        {"tracks", std::move(stack)}};
    writeFileAtomically(path, timeline.dump(4, ' ', false, Json::error_handler_t::replace) + '\n');
}

} // namespace inbetween
