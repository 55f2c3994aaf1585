#include "core/base/text.h"
#include "core/io/import/importers.h"
#include "core/io/import/scene_draft.h"
#include "core/io/import/transform_stack.h"

#include <charconv>

namespace inbetween {
namespace {

/// Splits text at white space, and knows which line it is on.
class BvhWords {
public:
    explicit BvhWords(std::string_view text) : rest_(text) {}

    bool atEnd() {
        const std::size_t start = std::min(rest_.find_first_not_of(blanks), rest_.size());
        line_ += std::ranges::count(rest_.substr(0, start), '\n');
        rest_.remove_prefix(start);
        return rest_.empty();
    }

    std::string_view word() { return upTo(blanks); }

    /// Whether so many words are left. One that the text ends in may have been cut, and counts only if `mayEnd`.
    bool holds(std::size_t count, bool mayEnd) const {
        if (rest_.size() > 100 * count && rest_.find_last_not_of(blanks) > 100 * count) {
            return true;
        }
        BvhWords ahead = *this;
        for (; count > 0 && !ahead.atEnd(); --count) {
            ahead.word();
        }
        return count == 0 && (mayEnd || !ahead.rest_.empty());
    }

    /// Names may hold spaces, so one runs to the end of its line.
    std::string name() {
        const std::string_view text = upTo("{\r\n");
        return std::string(text.substr(0, text.find_last_not_of(blanks) + 1));
    }

    /// Takes the next word if it is `keyword`, which is in capitals, in any case.
    bool take(std::string_view keyword) {
        const auto upper = [](char letter) { return letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter; };
        const bool found = !atEnd() && std::ranges::equal(rest_.substr(0, keyword.size()), keyword, {}, upper);
        rest_.remove_prefix(found ? keyword.size() : 0);
        return found;
    }

    void expect(std::string_view keyword) {
        if (!take(keyword)) {
            fail(translate("%1 should stand in place of %2", keyword, inQuotes(word().substr(0, 40))));
        }
    }

    double number() {
        const std::string_view text = word();
        double value = 0;
        const auto [end, failure] = std::from_chars(text.begin() + (text.starts_with('+') ? 1 : 0), text.end(), value);
        if (failure != std::errc() || end != text.end() || !(std::abs(value) <= Property::largest)) {
            fail(translate("%1 is not a usable number", inQuotes(text.substr(0, 40))));
        }
        return value;
    }

    [[noreturn]] void fail(const std::string& cause) const { throw Error("On line %1, %2.", line_, cause); }

private:
    static constexpr std::string_view blanks = " \t\r\n";

    std::string_view upTo(std::string_view stops) {
        if (atEnd()) {
            fail(translate("it ends too early"));
        }
        const std::string_view text = rest_.substr(0, rest_.find_first_of(stops));
        rest_.remove_prefix(text.size());
        return text;
    }

    std::string_view rest_;
    std::ptrdiff_t line_ = 1;
};

/// One number of each frame.
struct BvhColumn {
    std::size_t node;
    bool rotation;
    int axis;
};

void readChannels(BvhWords& words, SceneDraft& draft, std::vector<BvhColumn>& columns) {
    std::array<std::vector<int>, 2> listed;
    const double count = words.number();
    for (int index = 0; index < count; ++index) {
        int axis = 0;
        while (axis < 3 && !words.take(std::string_view("XYZ").substr(axis, 1))) {
            ++axis;
        }
        const bool rotation = words.take("ROTATION");
        std::vector<int>& own = listed[rotation ? 1 : 0];
        if (axis == 3 || (!rotation && !words.take("POSITION")) || std::ranges::count(own, axis) > 0) {
            words.fail(translate("a channel is unknown or repeated"));
        }
        own.push_back(axis);
        columns.push_back({draft.nodes.size() - 1, rotation, axis});
    }
    draft.nodes.back().transform.rotationMode = static_cast<RotationMode>(orderOfListed(listed[1]));
}

std::vector<BvhColumn> readSkeleton(BvhWords& words, SceneDraft& draft) {
    std::vector<BvhColumn> columns;
    std::optional<std::size_t> open;
    words.expect("HIERARCHY");
    while (open || !words.take("MOTION")) {
        if (open && words.take("}")) {
            open = draft.nodes[*open].parent;
            continue;
        }
        DraftNode node{.parent = open, .joint = true};
        if (open && words.take("END")) {
            words.name();
            node.name = draft.nodes[*open].name + std::string(bvhEndSuffix);
        } else {
            words.expect(open ? "JOINT" : "ROOT");
            node.name = words.name();
        }
        words.expect("{");
        words.expect("OFFSET");
        for (float& coordinate : node.transform.position) {
            coordinate = static_cast<float>(words.number());
        }
        open = draft.nodes.size();
        draft.nodes.push_back(std::move(node));
        if (words.take("CHANNELS")) {
            readChannels(words, draft, columns);
        }
    }
    return columns;
}

/// Capture wraps angles at half a turn, and flips two of them at a pole; between frames that would be a spin.
void unwind(Track& track, EulerOrder order) {
    std::vector<Curve>& curves = track.curves;
    const bool complete = std::ranges::none_of(curves, [](const Curve& curve) { return curve.keys.empty(); });
    for (std::size_t index = 1; complete && index < curves[0].keys.size(); ++index) {
        const auto angles = [&](std::size_t at) {
            return Vec3(curves[0].keys[at].value, curves[1].keys[at].value, curves[2].keys[at].value);
        };
        if ((angles(index) - angles(index - 1)).cwiseAbs().maxCoeff() > pi / 2) {
            const Vec3 nearest = toEuler(fromEuler(angles(index), order), order, angles(index - 1));
            for (int axis = 0; axis < 3; ++axis) {
                curves[axis].keys[index].value = nearest[axis];
            }
        }
    }
}

} // namespace

Document importBvh(const SourceFile& file, Warnings& warnings, const ShareReport& /*report*/) {
    const std::string text = withoutByteOrderMark(file.bytes);
    BvhWords words(text);
    SceneDraft draft;
    const std::vector<BvhColumn> columns = readSkeleton(words, draft);
    for (const std::string_view keyword : {"FRAMES", ":"}) {
        words.expect(keyword);
    }
    const double frames = words.number();
    for (const std::string_view keyword : {"FRAME", "TIME", ":"}) {
        words.expect(keyword);
    }
    const double frameTime = words.number();
    if (frameTime <= sameTime) {
        words.fail(translate("the frame time is too short"));
    }
    draft.rate = Rate::near(1 / frameTime);

    std::map<std::pair<std::size_t, bool>, Track> tracks;
    std::vector<Curve*> curves;
    for (const BvhColumn& column : columns) {
        Track& track = tracks.try_emplace({column.node, column.rotation}, Track{std::vector<Curve>(3)}).first->second;
        curves.push_back(&track.curves[column.axis]);
    }
    bool isShort = false;
    for (int frame = 0; frame < frames && !columns.empty(); ++frame) {
        if (frame > 0 && !words.holds(columns.size(), frame + 1 >= frames)) {
            warnOnce(warnings, "The file ends after %1 of the %2 frames that it declares.", frame, std::lround(frames));
            isShort = true;
            break;
        }
        for (std::size_t index = 0; index < columns.size(); ++index) {
            const auto value = static_cast<float>(words.number());
            curves[index]->keys.push_back(Key{.time = draft.rate.timeOf(frame),
                                              .value = columns[index].rotation ? radians(value) : value,
                                              .interpolation = Interpolation::Linear});
        }
    }
    if (!isShort && !words.atEnd()) {
        warnOnce(warnings, "The file goes on past the number of frames that it declares. The rest was left out.");
    }
    DraftClip& clip = draft.clips.emplace_back(DraftClip{file.path.stem()});
    for (auto& [owner, track] : tracks) {
        if (owner.second) {
            unwind(track, draft.nodes[owner.first].transform.order());
        }
        clip.tracks.push_back({owner.first, owner.second ? "euler" : "position", 0, std::move(track)});
    }
    return buildDocument(std::move(draft), warnings);
}

} // namespace inbetween
