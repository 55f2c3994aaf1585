#include "core/animation/tangents.h"
#include "core/base/files.h"
#include "core/edit/keys/keys.h"
#include "core/edit/objects/parenting.h"
#include "core/features/framework/catalogue.h"
#include "core/io/project/project_file.h"
#include "core/io/scene_files.h"
#include "tests/support/stage.h"

#include <numeric>
#include <sstream>

namespace inbetween {
namespace {

struct SavedStage : Stage3d {
    SavedStage() {
        set(parent, "scale", {1, 2, 3});
        for (int number = 1; number < 50; number += 4) {
            key(child, "position", number, random.vector(3));
        }
        setParent(document, at(1), std::array{child}, parent);
        renameObject(document, child, "Épée \"剣\"");
        addLight(document, LightType::Spot, {0, 3, 0});
    }
    /// The project after a change to its text.
    Stage3d reread(const std::string& from = {}, const std::string& to = {}) {
        std::string text = projectText(document);
        return {parseProject(text.replace(text.find(from), from.size(), to), warnings)};
    }

    RandomValues random;
    ObjectId parent = cube({0.25F, 1234.5F, 0});
    ObjectId child = cube();
    Warnings warnings;
};

std::vector<std::string> linesOf(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(line);
    }
    return lines;
}

} // namespace

TEST_CASE_METHOD(SavedStage, "a key on every frame is saved in columns, which read back exactly or are reported") {
    Track take{std::vector<Curve>(3)};
    for (int number = 0; number < 600; ++number) {
        Key own{.time = document.rate.timeOf(std::floor(number / 3.0)),
                .value = random.number(-9, 9),
                .interpolation = Interpolation::Linear};
        if (number % 30 == 2) {
            own = Key{.time = own.time + 0.01, .value = 1, .in = {2}, .out = {-3}, .tangents = Tangents::Broken};
        }
        take.curves[number % 3].keys.push_back(own);
    }
    std::ranges::for_each(take.curves, [](Curve& curve) { refreshTangents(curve); });
    const std::size_t before = projectText(document).size();
    document.clips.front().base.set(transformChannel(parent, "position"), take);
    CHECK(projectText(document).size() - before < 16 * 600 + 2000);
    CHECK(reread().track(parent, "position") == take);
    CHECK(warnings.empty());
    const Track damaged = reread(R"("slopes":")", R"("slopes":"AAAA)").track(parent, "position");
    CHECK(damaged.curves[1] == take.curves[1]);
    CHECK_THAT(warnings.at(0), ContainsSubstring("not as many slopes as values"));
}

TEST_CASE_METHOD(SavedStage, "a project plays the same when reopened, and saves to the same bytes") {
    const Stage3d reopened = reread();
    CHECK(warnings.empty());
    CHECK(reopened.world(child, 7.5).matrix() == world(child, 7.5).matrix());
    CHECK(projectText(reopened.document) == projectText(document));
}

TEST_CASE("each list of points reopens whole, whether it is longer or shorter than it began") {
    Vectors list(GENERATE(1, 3, 20));
    for (int id = 0; Element & element : list) {
        element = {id, Vec3::Constant(static_cast<float>(id + 1))};
        ++id;
    }
    for (const FeatureType& type : featureTypes()) {
        for (const Property& property : type.schema->properties) {
            if (property.is<Vectors>()) {
                INFO(type.schema->key << '.' << property.key);
                Stage3d stage;
                const ObjectId cube = stage.cube();
                const FeatureId feature = addFeature(stage.document, cube, Settings(*type.schema).with(property, list));
                Warnings warnings;
                const Document reopened = parseProject(projectText(stage.document), warnings);
                CHECK(std::get<Vectors>(reopened.object(cube).feature(feature)->settings.get(property)) == list);
            }
        }
    }
}

TEST_CASE_METHOD(SavedStage, "moving one key changes one line") {
    const std::vector<std::string> before = linesOf(projectText(document));
    retimeKeys(document, at(1), {{transformChannel(child, "position"), ChosenTimes{{{at(9).time}}}}},
               {.shift = at(1).time});
    const std::vector<std::string> after = linesOf(projectText(document));
    REQUIRE(after.size() == before.size());
    CHECK(std::transform_reduce(before.begin(), before.end(), after.begin(), 0, std::plus(), std::not_equal_to()) == 1);
}

TEST_CASE_METHOD(SavedStage, "a decimal-comma locale leaves saved numbers alone") {
    struct Comma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
    };
    const std::string plain = projectText(document);
    const std::locale before = std::locale::global(std::locale(std::locale(), new Comma));
    const std::string local = projectText(reread().document);
    std::locale::global(before);
    CHECK(local == plain);
}

TEST_CASE_METHOD(SavedStage, "one bad value is repaired and reported, and the rest opens") {
    const Stage3d reopened = reread("1234.5", GENERATE("null", "\"high\"", "1e20", "[]"));
    REQUIRE(warnings.size() == 1);
    CHECK_THAT(warnings[0], ContainsSubstring("position"));
    CHECK(reopened.track(child, "position") == track(child, "position"));
}

TEST_CASE_METHOD(SavedStage, "a feature from a later version survives opening and saving") {
    CHECK_THAT(projectText(reread("\"cube\"", "\"hypercube\"").document), ContainsSubstring("hypercube"));
}

TEST_CASE_METHOD(SavedStage, "a later format, a cut file and a missing one are refused with the cause") {
    const ScratchFolder folder;
    CHECK_THROWS_WITH(reread("\"version\":2", "\"version\":99"), ContainsSubstring("later version"));
    writeFileAtomically(folder / "cut.inb", projectText(document).substr(0, 900));
    CHECK_THROWS_WITH(readScene(folder / "cut.inb", warnings),
                      ContainsSubstring("cut.inb") && ContainsSubstring("cut short"));
    CHECK_THROWS_WITH(readScene(folder / "none.inb", warnings),
                      ContainsSubstring("none.inb") && ContainsSubstring("No such file"));
}

TEST_CASE_METHOD(SavedStage, "saving replaces a file whole, and leaves only its backup") {
    const ScratchFolder folder;
    writeScene(emptyDocument(), folder / "shot.inb");
    std::filesystem::create_hard_link(folder / "shot.inb", folder / "old.inb");
    writeScene(document, folder / "shot.inb");
    CHECK(readScene(folder / "old.inb", warnings).objects.size() == 1);
    CHECK(readFile(folder / "shot.inb") == projectText(document));
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 3);
    CHECK(readFile(folder / "shot.inb.backups/shot.1.inb") == readFile(folder / "old.inb"));
}

} // namespace inbetween
