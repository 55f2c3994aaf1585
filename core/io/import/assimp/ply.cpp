#include "core/io/import/assimp/assimp_parts.h"

#include <sstream>

namespace inbetween {

namespace {

struct PlyElement {
    std::string name;
    std::size_t count = 0;
    /// Of each property: the bytes of a list's length, or zero for no list, and the bytes of each number.
    std::vector<std::pair<std::size_t, std::size_t>> sizes{};
};

std::size_t bytesOfPlyType(const std::string& type) {
    if (type == "double" || type.ends_with("64")) {
        return 8;
    }
    if (type.ends_with("char") || type.ends_with('8')) {
        return 1;
    }
    return type.ends_with("short") || type.ends_with("16") ? 2 : 4;
}

std::vector<PlyElement> elementsOf(const std::string& header) {
    std::vector<PlyElement> elements;
    std::istringstream lines(header);
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        std::array<std::string, 4> own;
        words >> own[0] >> own[1];
        if (own[0] == "element") {
            words >> elements.emplace_back(PlyElement{own[1]}).count;
        } else if (own[0] == "property" && !elements.empty()) {
            words >> own[2] >> own[3];
            elements.back().sizes.emplace_back(own[1] == "list" ? bytesOfPlyType(own[2]) : 0,
                                               bytesOfPlyType(own[own[1] == "list" ? 3 : 1]));
        }
    }
    return elements;
}

/// Takes one element off the front of a binary body, and gives whether it is all there.
bool takeBinaryElement(std::string_view& body, const PlyElement& element, bool isBigEndian) {
    for (const auto& [lengthSize, numberSize] : element.sizes) {
        std::size_t length = lengthSize == 0 ? 1 : 0;
        for (std::size_t byte = 0; byte < std::min(lengthSize, body.size()); ++byte) {
            length = length << 8U | static_cast<unsigned char>(
                                        body[isBigEndian ? byte : std::min(lengthSize, body.size()) - 1 - byte]);
        }
        if (length > body.size() || lengthSize + length * numberSize > body.size()) {
            return false;
        }
        body.remove_prefix(lengthSize + length * numberSize);
    }
    return true;
}

bool takeLine(std::string_view& body) {
    const std::size_t start = body.find_first_not_of(" \t\r\n");
    body.remove_prefix(std::min(body.find_first_of("\r\n", start), body.size()));
    return start != std::string_view::npos;
}

} // namespace

std::string plyForAssimp(std::string ply) {
    const std::size_t end = ply.find("end_header");
    if (end == std::string::npos) {
        throw Error("It is cut short or of another type: its header does not end.");
    }
    const std::string header = ply.substr(0, end);
    std::string_view body = std::string_view(ply).substr(std::min(ply.find('\n', end), ply.size() - 1) + 1);
    const bool isText = header.find("format ascii") != std::string::npos;
    const bool isBigEndian = header.find("format binary_big") != std::string::npos;
    for (const PlyElement& element : elementsOf(header)) {
        for (std::size_t index = 0; index < element.count && !element.sizes.empty(); ++index) {
            if (!(isText ? takeLine(body) : takeBinaryElement(body, element, isBigEndian))) {
                throw Error("It is cut short: its list of %1 ends after %2 of %3.",
                            inQuotes(element.name.substr(0, 40)), index, element.count);
            }
        }
    }
    // Assimp takes vertex colours only under their short names; photogrammetry tools write the long ones.
    const std::size_t vertices = ply.find("element vertex");
    for (const std::string name : {"red", "green", "blue"}) {
        const std::size_t place = ply.find(" diffuse_" + name, vertices);
        if (place < std::min(ply.find("end_header"), ply.find("\nelement ", vertices))) {
            ply.erase(place + 1, std::string_view("diffuse_").size());
        }
    }
    return ply;
}

} // namespace inbetween
