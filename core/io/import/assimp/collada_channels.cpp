#include "core/io/import/assimp/collada_channels.h"

#include "core/document/limits.h"

#include <charconv>
#include <sstream>

namespace inbetween {

namespace {

/// The array of one of a sampler's inputs.
pugi::xml_node inputOf(const ColladaIds& ids, pugi::xml_node sampler, const char* semantic,
                       const char* array = "float_array") {
    return elementAt(ids, sampler.find_child_by_attribute("input", "semantic", semantic).attribute("source").value())
        .child(array);
}

/// A tangent is a control point: a time and a value, or in older files only a value, a third of the way along the span.
Handle handleToward(std::span<const double> tangent, const Key& key, double duration) {
    const double reach = tangent.size() == 2 ? tangent[0] - key.time : duration / 3;
    const double slope = (tangent.back() - key.value) / reach;
    if (!(reach / duration > 1e-4) || !std::isfinite(static_cast<float>(slope))) {
        return {};
    }
    const bool isThird = std::abs(reach / duration - Handle::unweighted) < 1e-4;
    return {static_cast<float>(slope),
            isThird ? Handle::unweighted : static_cast<float>(std::min(reach / duration, 1.0))};
}

/// A curve for each number of its output.
std::vector<Curve> curvesOfSampler(const ColladaIds& ids, pugi::xml_node sampler) {
    const std::vector<double> times = numbersIn(inputOf(ids, sampler, "INPUT"));
    const std::vector<double> values = numbersIn(inputOf(ids, sampler, "OUTPUT"));
    const std::array tangents{numbersIn(inputOf(ids, sampler, "IN_TANGENT")),
                              numbersIn(inputOf(ids, sampler, "OUT_TANGENT"))};
    if (times.empty() || values.empty()) {
        return {};
    }
    if (values.size() % times.size() != 0) {
        throw Error("It is damaged: the values of the animation %1 do not match its times.",
                    inQuotes(sampler.attribute("id").value()));
    }
    const std::size_t width = values.size() / times.size();
    const std::size_t tangentSize =
        tangents[0].size() == tangents[1].size() ? std::min<std::size_t>(tangents[0].size() / values.size(), 2) : 0;
    std::istringstream kinds(inputOf(ids, sampler, "INTERPOLATION", "Name_array").child_value());
    Track track;
    std::string kind;
    for (std::size_t index = 0; index < times.size(); ++index) {
        kinds >> kind;
        Key shape{.time = times[index], .interpolation = kind == "STEP" ? Interpolation::Step : Interpolation::Linear};
        shape.interpolation =
            kind == "BEZIER" || kind == "HERMITE" || kind == "CARDINAL" ? Interpolation::Bezier : shape.interpolation;
        const std::span own = std::span(values).subspan(index * width, width);
        appendKeys(track, std::vector<float>(own.begin(), own.end()), shape);
        for (std::size_t number = 0; number < width && tangentSize > 0 && kind != "HERMITE"; ++number) {
            Key& key = track.curves[number].keys.back();
            const auto tangent = [&](std::size_t side) {
                return std::span(tangents.at(side)).subspan((index * width + number) * tangentSize, tangentSize);
            };
            key.in = index > 0 ? handleToward(tangent(0), key, times[index - 1] - key.time) : key.in;
            key.out = index + 1 < times.size() ? handleToward(tangent(1), key, times[index + 1] - key.time) : key.out;
            key.tangents = key.in.slope == key.out.slope ? Tangents::Aligned : Tangents::Broken;
            key.weighted = key.in.weight != Handle::unweighted || key.out.weight != Handle::unweighted;
        }
    }
    return std::move(track.curves);
}

/// Of ".Y", ".ANGLE", "(7)" or, in a matrix, "(3)(1)", which is a column and a row.
std::size_t placeOfMember(std::string_view member) {
    if (member.starts_with('.')) {
        const std::map<std::string_view, std::size_t> places{{".Y", 1}, {".G", 1},     {".Z", 2},
                                                             {".B", 2}, {".ANGLE", 3}, {".A", 3}};
        return places.contains(member) ? places.at(member) : 0;
    }
    std::size_t place = 0;
    for (std::size_t stride = 1; member.starts_with('('); stride *= 4) {
        std::size_t own = 0;
        std::from_chars(member.begin() + 1, member.end(), own);
        place += stride * own;
        member.remove_prefix(std::min(member.find('(', 1), member.size()));
    }
    return place;
}

/// A target is an id, then the scoped ids that lead to the element, and then which of its numbers is meant.
void addChannel(const ColladaIds& ids, pugi::xml_node channel, ColladaCurves& curves, Warnings& warnings) {
    const std::string_view target = channel.attribute("target").value();
    const std::size_t memberAt =
        std::min(target.find_first_of(target.find('/') == std::string_view::npos ? "(" : ".(", target.rfind('/') + 1),
                 target.size());
    std::istringstream path{std::string(target.substr(0, memberAt))};
    std::string step;
    std::getline(path, step, '/');
    pugi::xml_node element = elementAt(ids, step);
    while (std::getline(path, step, '/')) {
        element = element.find_node([&](pugi::xml_node own) { return own.attribute("sid").value() == step; });
    }
    if (element.empty()) {
        warnOnce(warnings, "The keys of %1, which is not in the file, were left out.", inQuotes(target));
        return;
    }
    std::size_t place = placeOfMember(target.substr(memberAt));
    for (Curve& curve : curvesOfSampler(ids, elementAt(ids, channel.attribute("source").value()))) {
        curves[element][place++] = std::move(curve);
    }
}

} // namespace

pugi::xml_node elementAt(const ColladaIds& ids, std::string_view address) {
    const auto found = ids.find(address.substr(address.starts_with('#') ? 1 : 0));
    return found == ids.end() ? pugi::xml_node() : found->second;
}

std::vector<pugi::xml_node> elementsUnder(pugi::xml_node top, const char* name) {
    std::vector<pugi::xml_node> found;
    top.find_node([&](pugi::xml_node own) {
        if (own.type() == pugi::node_element && (!name || std::string_view(own.name()) == name)) {
            found.push_back(own);
        }
        return false;
    });
    return found;
}

std::vector<double> numbersIn(pugi::xml_node element) {
    constexpr std::string_view blanks = " \t\r\n+";
    std::vector<double> numbers;
    const std::string_view text = element.child_value();
    for (std::size_t at = 0; (at = text.find_first_not_of(blanks, at)) != std::string_view::npos;) {
        const auto [end, failure] = std::from_chars(&text[at], text.end(), numbers.emplace_back());
        if (failure == std::errc::invalid_argument || !std::isfinite(numbers.back())) {
            throw Error("It is damaged: %1, in its %2, is not a number.", inQuotes(text.substr(at, 20)),
                        inQuotes(element.name()));
        }
        at = end - text.begin();
    }
    return numbers;
}

std::vector<ColladaClip> readColladaClips(pugi::xml_node root, const ColladaIds& ids, Warnings& warnings) {
    const auto addChannels = [&](pugi::xml_node animation, ColladaClip& clip) {
        std::ranges::for_each(elementsUnder(animation, "channel"),
                              [&](pugi::xml_node own) { addChannel(ids, own, clip.curves, warnings); });
    };
    std::vector<ColladaClip> clips;
    for (const pugi::xml_node given : elementsUnder(root, "animation_clip")) {
        refuseMoreThan("It passes the limit of %1 clips.", limits::clips, clips.size() + 1);
        ColladaClip& clip =
            clips.emplace_back(ColladaClip{given.attribute("name").as_string(given.attribute("id").value())});
        if (const std::pair span(given.attribute("start").as_double(), given.attribute("end").as_double());
            span.second > span.first) {
            clip.span = span;
        }
        for (const pugi::xml_node instance : given.children("instance_animation")) {
            addChannels(elementAt(ids, instance.attribute("url").value()), clip);
        }
    }
    if (clips.empty()) {
        addChannels(root, clips.emplace_back());
        clips.resize(clips.back().curves.empty() ? 0 : 1);
    }
    return clips;
}

} // namespace inbetween
