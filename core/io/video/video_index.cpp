#include "core/io/video/video_index.h"

#include "core/base/files.h"
#include "core/io/video/ffmpeg.h"

#include <nlohmann/json.hpp>

#include <ranges>

namespace inbetween {
namespace {

double fractionOf(const std::string& text) {
    const std::size_t slash = text.find('/');
    return static_cast<double>(std::stoll(text)) /
           static_cast<double>(std::max(std::stoll(text.substr(slash + 1)), 1LL));
}

/// The stated rate, unless the pictures mostly come at another.
double usualRate(const VideoIndex& index, double stated) {
    std::vector<std::int64_t> gaps(index.stamps.size() - 1);
    for (std::size_t place = 0; place < gaps.size(); ++place) {
        gaps[place] = index.stamps[place + 1] - index.stamps[place];
    }
    std::ranges::sort(gaps);
    const double found = gaps.empty() ? 0 : index.secondsOf(gaps[gaps.size() / 2]);
    if (found <= 0 || std::abs(stated * found - 1) < 0.07) {
        return std::clamp(stated, 1.0, 1000.0);
    }
    return std::clamp(std::round(1 / found), 1.0, 1000.0);
}

/// HDR's white lies at 203 cd/m² (ITU-R BT.2408), and what is brighter is rolled off. Other video keeps its transfer
/// curve, as players show it.
std::string conversionToSrgb(const nlohmann::json& stream) {
    const std::string transfer = stream.value("color_transfer", "");
    const std::string primaries = stream.value("color_primaries", "");
    const std::string finish = ",zscale=t=iec61966-2-1,format=gbrp";
    if (transfer == "smpte2084" || transfer == "arib-std-b67") {
        return ",zscale=t=linear:npl=203,format=gbrpf32le,zscale=p=bt709,tonemap=mobius:param=0.6:desat=0:peak=5" +
               finish;
    }
    if (primaries == "bt2020" || primaries == "smpte432") {
        return ",format=gbrp16le,setparams=color_trc=iec61966-2-1,zscale=t=linear,format=gbrpf32le,zscale=p=bt709" +
               finish;
    }
    return {};
}

} // namespace

int VideoIndex::countAt(double rate) const {
    const double seconds = secondsOf(stamps.back() - stamps.front()) + 1 / fps;
    return static_cast<int>(std::clamp(std::round(seconds * rate), 1.0, 1e7));
}

std::size_t VideoIndex::nearest(double seconds) const {
    const double wanted = static_cast<double>(stamps.front()) + seconds / tick;
    const auto after =
        std::ranges::lower_bound(stamps, wanted, {}, [](std::int64_t own) { return static_cast<double>(own); });
    const bool isBefore =
        after == stamps.end() || (after != stamps.begin() && 2 * wanted <= static_cast<double>(*after + *(after - 1)));
    return after - stamps.begin() - (isBefore ? 1 : 0);
}

VideoIndex indexVideo(const std::filesystem::path& path, const Progress& progress) {
    if (!stampOf(path)) {
        throw Error("The footage %1 is missing.", inQuotes(path.string()));
    }
    const std::string entries = "packet=stream_index,pts,flags:stream=index,codec_type,time_base,r_frame_rate,"
                                "color_transfer,color_primaries:"
                                "stream_disposition=attached_pic:format=start_time";
    const nlohmann::json json = nlohmann::json::parse(
        outputOfFfmpeg({"ffprobe", "-loglevel", "error", "-protocol_whitelist", "file", "-skip_frame", "all",
                        "-show_entries", entries, "-of", "json=compact=1", "file:" + path.string()},
                       {}, path.filename(), progress));
    const nlohmann::json& streams = json.at("streams");
    const auto video = std::ranges::find_if(streams, [](const nlohmann::json& own) {
        return own.value("codec_type", "") == "video" && own.at("disposition").at("attached_pic") == 0;
    });
    if (video == streams.end() || !json.contains("packets")) {
        throw Error("%1 holds no video.", inQuotes(path.filename().string()));
    }
    const double stated = fractionOf(video->at("r_frame_rate"));
    VideoIndex index{.tick = fractionOf(video->at("time_base")),
                     .origin = nlohmann::json::parse(json.at("format").value("start_time", "0")).get<double>(),
                     .hasSound = std::ranges::any_of(
                         streams, [](const nlohmann::json& own) { return own.value("codec_type", "") == "audio"; }),
                     .toSrgb = conversionToSrgb(*video)};
    auto packets = std::views::filter(
        json.at("packets"), [&](const nlohmann::json& own) { return own.at("stream_index") == video->at("index"); });
    // Some containers keep no times. Their pictures are counted from the start.
    const bool isTimed = std::ranges::all_of(packets, [](const auto& own) { return own.contains("pts"); });
    for (const nlohmann::json& packet : packets) {
        const std::string flags = packet.at("flags");
        const std::int64_t stamp = isTimed ? packet.at("pts").get<std::int64_t>() : std::ssize(index.stamps);
        index.stamps.insert(index.stamps.end(), flags.find('D') == std::string::npos ? 1 : 0, stamp);
        index.keyStamps.insert(index.keyStamps.end(), isTimed && flags.starts_with('K') ? 1 : 0, stamp);
    }
    if (index.stamps.empty()) {
        throw Error("%1 holds no video.", inQuotes(path.filename().string()));
    }
    if (!isTimed) {
        index.tick = 1 / std::max(stated, 1.0);
        index.origin = 0;
    }
    std::ranges::sort(index.stamps);
    std::ranges::sort(index.keyStamps);
    index.fps = usualRate(index, stated);
    return index;
}

} // namespace inbetween
