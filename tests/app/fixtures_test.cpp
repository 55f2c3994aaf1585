#include "core/features/framework/catalogue.h"
#include "core/io/project/project_file.h"
#include "tests/support/catch.h"
#include "tests/support/process.h"
#include "tests/support/soak.h"
#include "tests/support/stage.h"

#include <nlohmann/json.hpp>
#include <sys/resource.h>

#include <chrono>
#include <iostream>

namespace inbetween {

TEST_CASE("each fixture opens whole, and poses as it did when it was saved") {
    const std::string name =
        GENERATE("tests/fixtures/format-1", "tests/fixtures/format-1-dynamics", "tests/fixtures/format-1-shapes",
                 "tests/fixtures/format-1-looks", "tests/fixtures/format-2", "tests/fixtures/format-2-imports",
                 "tests/fixtures/format-2-shrink-wrap", "tests/fixtures/format-1-walk", "tests/fixtures/format-2-rig",
                 "tests/fixtures/format-2-shots", "tests/fixtures/format-2-motion", "tests/fixtures/format-2-take",
                 "tests/fixtures/format-2-cache", "tests/fixtures/format-2-crowds", "tests/fixtures/format-2-footage",
                 "tests/fixtures/format-2-face");
    const Outcome outcome = runInbetween({"inspect", sourcePath(name + ".inb"), "--time", "0.4", "--vertices"});
    CHECK(outcome.errors.empty());
    auto poses = nlohmann::json::parse(outcome.output);
    if (name.ends_with("dynamics")) { // Its record of the water is that of the last whole frame.
        const Outcome whole = runInbetween({"inspect", sourcePath(name + ".inb"), "--time", "0.375", "--vertices"});
        const nlohmann::json::json_pointer water("/samples/0/objects/10");
        REQUIRE(poses.at(water).at("name") == "Water");
        poses[water] = nlohmann::json::parse(whole.output).at(water);
    }
    const auto now = poses.flatten();
    const auto then = nlohmann::json::parse(readFile(sourcePath(name + ".json"))).flatten();
    for (const auto& entry : then.items()) {
        INFO(entry.key());
        if (entry.value().is_number()) {
            REQUIRE(now.at(entry.key()).get<double>() == Approx(entry.value().get<double>()).margin(1e-3));
        } else {
            REQUIRE(now.at(entry.key()) == entry.value());
        }
    }
}

TEST_CASE("the fixtures keep their sounds, their poses' shapes and the editor's state") {
    Warnings warnings;
    const auto open = [&](const char* name) { return parseSavedProject(readFile(sourcePath(name)), warnings); };
    const auto soundsOf = [](const SavedProject& project) {
        std::vector<std::pair<std::string, double>> sounds;
        for (const Clip& clip : project.document.clips) {
            for (const Sound& sound : clip.sounds) {
                CHECK(!sound.file.empty());
                sounds.emplace_back(sound.name, sound.start);
            }
        }
        return sounds;
    };
    using Sounds = std::vector<std::pair<std::string, double>>;
    const SavedProject first = open("tests/fixtures/format-1.inb");
    CHECK(soundsOf(first) == Sounds{{"click.wav", 0}});
    CHECK(!first.editor);

    const SavedProject second = open("tests/fixtures/format-2.inb");
    CHECK(soundsOf(second) == Sounds{{"click.wav", 0}, {"echo.wav", 0.5}});
    REQUIRE(second.editor);
    CHECK(second.editor->time == 0.5);
    CHECK(second.editor->selection == ObjectIds{ObjectId{36}});
    CHECK(projectText(second).find(R"("shapes":[{"name":"Shape","value":1.0}],"shapeOwners":[36])") !=
          std::string::npos);

    const Speech speech = open("tests/fixtures/format-2-face.inb").document.clips.front().sounds.at(0).speech;
    CHECK(speech.transcript == "a map");
    CHECK(speech.phonemes[3] == Phoneme{Phone::P, 0.41, 0.45});
    CHECK(warnings.empty());
}

TEST_CASE("the fixture of an import keeps what its poses do not show") {
    Warnings warnings;
    const Stage3d stage{readScene(sourcePath("tests/fixtures/format-2-imports.inb"), warnings)};
    const Frame frame = stage.frame();
    const PlacedObject& sleeve = *frame.find(objectNamed(stage.document, "Sleeve"));
    const Texture& tiled = frame.materialOf(sleeve, 0).roughnessMap;
    CHECK(sleeve.mesh()->secondUvs.at(1) == Vec2(2, 1));
    CHECK((tiled.usesSecondUvs && tiled.reading == Reading::Inverted && tiled.picture->tiles.size() == 2));
    const Mesh& panel = *frame.find(objectNamed(stage.document, "Panel"))->mesh();
    CHECK((panel.hasAuthoredNormals && panel.alphas[2] == 0.25F));
    CHECK(stage.document.clips.front().isFromFbx);
}

TEST_CASE("the latest fixtures use every feature") {
    const std::string text = projectText(everyFeature());
    for (const FeatureType& type : featureTypes()) {
        INFO(type.schema->key);
        CHECK(text.find(R"("type":")" + std::string(type.schema->key) + '"') != std::string::npos);
    }
}

TEST_CASE("a project with its fields in another order reads the same") {
    const std::string text = projectText(everyFeature());
    Warnings warnings;
    CHECK(projectText(parseProject(nlohmann::json::parse(text).dump(4, ' ', true), warnings)) == text);
    CHECK(warnings.empty());
}

TEST_CASE("a sample file that is cut short gives an error or a valid scene", "[soak][samples]") {
    const auto samples = sampleFile(".");
    if (!samples) {
        return;
    }
    const ScratchFolder folder;
    std::filesystem::copy(*samples, folder.path(), std::filesystem::copy_options::recursive);
    writeScene(emptyDocument(), folder / "empty.inb");
    const int cuts = rounds(1, 10);
    std::map<int, int> statuses;
    std::chrono::duration<double> slowest{};
    for (const auto& entry : std::filesystem::recursive_directory_iterator(*samples)) {
        const std::filesystem::path cut = folder / entry.path().lexically_relative(*samples).replace_filename(
                                                       "cut " + entry.path().filename().string());
        const bool isPanorama = extensionOf(cut) == ".hdr" || extensionOf(cut) == ".exr";
        const std::string whole = entry.is_regular_file() ? readFile(entry) : "";
        for (int place = 1; place <= cuts && !whole.empty(); ++place) {
            INFO(cut << ", cut " << place);
            writeFileAtomically(cut, whole.substr(0, whole.size() * place / (cuts + 1)));
            const auto start = std::chrono::steady_clock::now();
            const Outcome outcome = isPanorama
                                        ? runInbetween({"render", folder / "empty.inb", "--environment", cut, "--size",
                                                        "8x8", "--no-denoise", "-o", folder / "out.png"})
                                        : runInbetween({"convert", cut, folder / "out.inb"});
            slowest = std::max<std::chrono::duration<double>>(slowest, std::chrono::steady_clock::now() - start);
            ++statuses[outcome.status];
            CHECK((outcome.status == 0 || (outcome.status == 1 && outcome.errors.find("cut ") != std::string::npos)));
            if (outcome.status == 0 && !isPanorama) {
                const Outcome reopened = runInbetween({"inspect", folder / "out.inb"});
                CHECK((reopened.status == 0 && reopened.errors.empty()));
            }
        }
    }
    rusage children{};
    getrusage(RUSAGE_CHILDREN, &children);
    std::cout << "Cut short: " << statuses[0] << " scenes and " << statuses[1] << " errors; at most " << slowest.count()
              << " s and " << children.ru_maxrss / 1000 << " MB\n";
}

} // namespace inbetween
