#include "core/base/files.h"
#include "core/features/framework/catalogue.h"
#include "core/io/project/migration.h"
#include "core/io/scene_files.h"
#include "tests/support/catch.h"
#include "tests/support/support.h"

#include <sstream>

namespace inbetween {

TEST_CASE("each choice of format 1 migrates from its label to its key") {
    // A line has a feature, a property, and that property's labels in their order, with tabs between them.
    std::istringstream lines(readFile(sourcePath("tests/fixtures/format-1-choices.tsv")));
    int properties = 0;
    for (std::string type, key, labels; lines >> type >> key && std::getline(lines >> std::ws, labels); ++properties) {
        CAPTURE(type, key);
        REQUIRE(findFeatureType(type));
        const Property* property = findFeatureType(type)->schema->find(key);
        REQUIRE(property);
        std::istringstream fields(labels);
        std::size_t place = 0;
        for (std::string label; std::getline(fields, label, '\t'); ++place) {
            Json object;
            object["features"][0]["type"] = type;
            object["features"][0]["values"][key] = label;
            CHECK(migratedObject(object, 1)["features"][0]["values"][key].get<std::string>() ==
                  property->choices.at(place).key);
        }
    }
    CHECK(properties > 40);
}

TEST_CASE("every example and saved fixture opens with no warning") {
    int projects = 0;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(sourcePath(GENERATE("resources/examples", "tests/fixtures")))) {
        if (entry.path().extension() == projectExtension) {
            CAPTURE(entry.path());
            Warnings warnings;
            readScene(entry.path(), warnings);
            CAPTURE(warnings);
            CHECK(warnings.empty());
            ++projects;
        }
    }
    CHECK(projects >= 6);
}

} // namespace inbetween
