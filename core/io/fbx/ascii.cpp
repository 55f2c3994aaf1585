#include "core/io/fbx/ascii.h"

#include "core/document/limits.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace inbetween {

namespace {

/// A record is a name and a colon, values with commas between them, and then its children in braces. An array is a
/// star and its length, and then a child named "a" with its numbers.
class AsciiFbxReader {
public:
    explicit AsciiFbxReader(std::string_view text) : text_(text) {}

    FbxRecord read() {
        FbxRecord root;
        while (next() != '\0') {
            root.children.push_back(record(1));
        }
        return root;
    }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        const auto line = 1 + std::ranges::count(text_.substr(0, at_), '\n');
        throw at_ >= text_.size() ? Error("It is cut short: it ends on line %1, in the middle of a record.", line)
                                  : Error("It is damaged or of another type: on line %1, %2.", line, cause);
    }

    /// Skips white space and comments. Gives zero at the end.
    char next() {
        for (; at_ < text_.size(); ++at_) {
            if (text_[at_] == ';') {
                at_ = std::min(text_.find_first_of("\r\n", at_), text_.size() - 1);
            } else if (static_cast<unsigned char>(text_[at_]) > ' ') {
                return text_[at_];
            }
        }
        return '\0';
    }

    bool take(char sign) {
        const bool found = next() == sign;
        at_ += found ? 1 : 0;
        return found;
    }

    void expect(char sign) {
        if (!take(sign)) {
            fail(translate("%1 is missing", inQuotes({&sign, 1})));
        }
    }

    std::string_view word() {
        next();
        const std::size_t start = at_;
        const auto ends = [](char sign) {
            return static_cast<unsigned char>(sign) <= ' ' || sign == ',' || sign == ':' || sign == '{' ||
                   sign == '}' || sign == ';' || sign == '"';
        };
        while (at_ < text_.size() && !ends(text_[at_])) {
            ++at_;
        }
        return text_.substr(start, at_ - start);
    }

    bool isAtValue() {
        if (next() == '"') {
            return true;
        }
        const std::size_t start = at_;
        const bool found = !word().empty() && next() != ':';
        at_ = start;
        return found;
    }

    std::string quoted() {
        const std::size_t end = text_.find('"', at_);
        if (end == std::string_view::npos) {
            at_ = text_.size();
            fail({});
        }
        std::string own(text_.substr(at_, end - at_));
        at_ = end + 1;
        for (const auto& [escape, sign] :
             {std::pair<std::string_view, char>("&quot;", '"'), {"&cr;", '\r'}, {"&lf;", '\n'}}) {
            for (std::size_t found = 0; (found = own.find(escape, found)) != std::string::npos;) {
                own.replace(found, escape.size(), 1, sign);
            }
        }
        return own;
    }

    double numberIn(std::string_view own) const {
        double number = 0;
        const auto [end, failure] = std::from_chars(own.begin() + (own.starts_with('+') ? 1 : 0), own.end(), number);
        if (end != own.end() && *end == '#') { // As Microsoft's library prints it: 1.#INF, -1.#IND.
            return NAN;
        }
        if (failure == std::errc::invalid_argument || end != own.end()) {
            fail(translate("%1 is not a number", inQuotes(own.substr(0, 40))));
        }
        return number;
    }

    FbxValue value() {
        if (take('"')) {
            return quoted();
        }
        const std::string_view own = word();
        if (std::int64_t integer = 0;
            !own.empty() && std::from_chars(own.begin(), own.end(), integer) == std::from_chars_result{own.end(), {}}) {
            return integer;
        }
        const bool isLetter = !own.empty() && std::isalpha(static_cast<unsigned char>(own[0])) != 0 &&
                              !own.starts_with("nan") && own != "inf";
        return isLetter ? FbxValue(own[0]) : FbxValue(numberIn(own));
    }

    std::vector<double> array() {
        word();
        expect('{');
        std::vector<double> numbers;
        if (take('a')) {
            expect(':');
            for (bool goesOn = true; goesOn && next() != '}'; goesOn = take(',')) {
                numbers.push_back(numberIn(word()));
            }
        }
        expect('}');
        return numbers;
    }

    FbxRecord record(std::size_t depth) {
        refuseMoreThan("It passes the limit of %1 records within records.", limits::nesting, depth);
        FbxRecord own{std::string(word())};
        if (own.name.empty() || !take(':')) {
            fail(translate("a record's name should stand"));
        }
        if (take('*')) {
            own.values.emplace_back(array());
            return own;
        }
        take(',');
        for (bool goesOn = true; goesOn && isAtValue(); goesOn = take(',')) {
            own.values.push_back(value());
        }
        for (const bool opens = take('{'); opens && !take('}');) {
            own.children.push_back(record(depth + 1));
        }
        return own;
    }

    std::string_view text_;
    std::size_t at_ = 0;
};

} // namespace

FbxTree parseAsciiFbx(std::string_view text) {
    FbxTree tree{.root = AsciiFbxReader(text).read(), .isBinary = false};
    if (const double version = tree.root["FBXHeaderExtension"]["FBXVersion"].number(); version > 0 && version < 1e5) {
        tree.version = static_cast<int>(version);
    }
    return tree;
}

} // namespace inbetween
