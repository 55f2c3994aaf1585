#include "core/io/project/project_source.h"

#include "core/base/base64.h"
namespace inbetween {
namespace {

/// The place after the string that opens at `start`.
std::size_t endOfString(std::string_view text, std::size_t start) {
    for (std::size_t quote = text.find('"', start + 1); quote != std::string_view::npos;
         quote = text.find('"', quote + 1)) {
        if ((quote - text.find_last_not_of('\\', quote - 1)) % 2 == 1) {
            return quote + 1;
        }
    }
    return text.size();
}

/// Follows the brackets and keys of JSON, and judges nothing else.
class BulkFinder {
public:
    BulkFinder(std::string_view text, std::vector<std::string_view>& parts) : text_(text), parts_(&parts) {}

    std::string outline() {
        for (std::size_t at = 0; at < text_.size(); ++at) {
            const char sign = text_[at];
            if (sign == '"') {
                at = passString(at) - 1;
            } else if (sign == '{' || sign == '[') {
                open(at);
            } else if ((sign == '}' || sign == ']') && !keys_.empty()) {
                close(at + 1);
            } else if (sign == ':' || sign == ',') {
                separate(at);
            }
        }
        return outline_.append(text_.substr(copied_));
    }

private:
    bool isInTracks() const {
        return (keys_.size() == 4 || (keys_.size() == 6 && keys_[3] == R"("layers")")) && keys_[1] == R"("clips")" &&
               keys_.back() == R"("tracks")";
    }

    bool isInData() const { return keys_.size() == 2 && keys_[1] == R"("data")"; }

    void separate(std::size_t at) {
        key_ = text_[at] == ':' ? lastString_ : std::string_view();
        if (isInData() && text_[at] == ',') {
            replace(at, at + 1, "},{");
        } else if (!isInData() && text_[at] == ':' && !fields_.empty()) {
            refuseMoreThan("It passes the limit of %1 fields in one pair of braces.", limits::fields, ++fields_.back());
        }
    }

    std::size_t passString(std::size_t start) {
        const std::size_t end = endOfString(text_, start);
        lastString_ = text_.substr(start, end - start);
        if (isInData() && !key_.empty() && end < text_.size()) {
            lift(start, end);
        }
        return end;
    }

    void open(std::size_t at) {
        if (keys_.size() == limits::nesting) {
            throw Error("Line %1 nests more than %2 deep.", std::ranges::count(text_.substr(0, at), '\n') + 1,
                        limits::nesting);
        }
        trackStart_ = isInTracks() ? at : trackStart_;
        keys_.push_back(std::exchange(key_, {}));
        fields_.push_back(0);
        if (isInData() && text_[at] == '{') {
            replace(at, at + 1, "[{");
        }
    }

    void close(std::size_t end) {
        if (isInData() && text_[end - 1] == '}') {
            replace(end - 1, end, "}]");
        }
        keys_.pop_back();
        fields_.pop_back();
        if (isInTracks()) {
            lift(trackStart_, end);
        }
    }

    /// A stand-in is a list of one number. No list that the text had in such a place is left to be mistaken for it.
    void lift(std::size_t start, std::size_t end) {
        replace(start, end, "[" + std::to_string(parts_->size()) + "]");
        parts_->push_back(text_.substr(start, end - start));
    }

    void replace(std::size_t start, std::size_t end, std::string_view by) {
        outline_.append(text_.substr(copied_, start - copied_)).append(by);
        copied_ = end;
    }

    std::string_view text_;
    std::vector<std::string_view>* parts_;
    std::string outline_;
    std::size_t copied_ = 0;
    std::vector<std::string_view> keys_; ///< Of each open bracket, with its quotes.
    std::vector<std::size_t> fields_;    ///< Within each open bracket, so far.
    std::string_view key_;               ///< Of the value that comes next.
    std::string_view lastString_;
    std::size_t trackStart_ = 0;
};

} // namespace

ProjectSource::ProjectSource(std::string_view text) : text_(text) {
    outline_ = parsed(BulkFinder(text, parts_).outline());
}

Json ProjectSource::parsed(std::string_view part) const {
    // As a tree, text takes up to ten times its size.
    refuseMoreThan("It passes the limit of %1 MiB of objects, or of one track.", 256,
                   part.starts_with('"') ? 0 : part.size() >> 20U);
    Json json = Json::parse(part, nullptr, false);
    if (json.is_discarded()) {
        try { // Only the whole text tells the line.
            json = Json::parse(text_, [](int, Json::parse_event_t, Json&) { return false; });
        } catch (const Json::exception& error) {
            throw Refusal("It is damaged or cut short: %1", causeOf(error).substr(0, 200));
        }
        throw Refusal("It is damaged.");
    }
    return json;
}

Json ProjectSource::track(const Json& standIn) const {
    return parsed(parts_.at(standIn.at(0).get<std::size_t>()));
}

std::string ProjectSource::array(const Json& standIn) const {
    const std::string_view part = parts_.at(standIn.at(0).get<std::size_t>());
    // Some writers of JSON escape each slash.
    const std::string unescaped = part.find('\\') == std::string_view::npos ? "" : parsed(part).get<std::string>();
    return fromBase64(unescaped.empty() ? part.substr(1, part.size() - 2) : unescaped);
}

} // namespace inbetween
