#include "core/document/history.h"
#include "core/edit/keys/timing.h"
#include "core/evaluate/evaluator.h"
#include "core/evaluate/simulation/simulation_set.h"
#include "core/evaluate/simulation/state_store.h"
#include "core/features/framework/catalogue.h"
#include "core/io/project/project_file.h"
#include "tests/support/catch.h"
#include "tests/support/random_edits.h"
#include "tests/support/soak.h"
#include "tests/support/stage.h"

#include <iostream>

namespace inbetween {
namespace {

std::vector<Vec4> materialNumbers(const Frame& frame) {
    std::vector<Vec4> numbers;
    for (const auto& [id, material] : frame.materials) {
        for (const Property& property : schemaOf<Material>().properties) {
            if (property.read) {
                numbers.push_back(property.read(&material, 0));
            }
        }
    }
    return numbers;
}

/// The first object whose place or points differ at all, or nothing.
std::string differenceBetween(const Document& document, const Frame& a, const Frame& b) {
    if (a.objects.size() != b.objects.size() || materialNumbers(a) != materialNumbers(b) || a.cameras != b.cameras) {
        return "the scene";
    }
    for (const PlacedObject& own : a.objects) {
        const PlacedObject* other = b.find(own.id);
        const auto bytesOf = [](const PlacedObject& object) {
            return object.mesh() ? std::string_view(reinterpret_cast<const char*>(object.mesh()->points.data()),
                                                    object.mesh()->points.bytes())
                                 : "";
        };
        if (!other || own.visible != other->visible || own.world.matrix() != other->world.matrix() ||
            bytesOf(own) != bytesOf(*other)) {
            return document.object(own.id).name +
                   (other && own.world.matrix() == other->world.matrix() ? "'s mesh" : "'s place");
        }
    }
    return {};
}

/// The first line in which two texts differ, as each has it.
std::string firstChange(const std::string& a, const std::string& b) {
    if (a == b) {
        return {};
    }
    const std::size_t place = std::ranges::mismatch(a, b).in1 - a.begin();
    const std::size_t start = a.rfind('\n', place) + 1;
    const auto line = [start](const std::string& text) { return text.substr(start, text.find('\n', start) - start); };
    return line(a) + "\n" + line(b);
}

std::string faultInReopening(const Document& document, const Request& request, const Frame& frame) {
    const std::string text = projectText(document);
    Warnings warnings;
    const Document reopened = parseProject(text, warnings);
    const std::string fault = warnings.empty() ? firstChange(text, projectText(reopened)) : warnings.front();
    return fault.empty() ? differenceBetween(document, frame, Evaluator().evaluate(reopened, request)) : fault;
}

/// One step into the first clip, which takes in every solver.
Frame simulatedFrame(Evaluator& evaluator, const Document& document) {
    const Clip& clip = document.clips.front();
    return evaluator.evaluate(document, {clip.id, document.rate.timeOf(clip.range.first + 1)});
}

std::string faultInSimulating(Evaluator& warm, const Document& document) {
    const Frame frame = simulatedFrame(warm, document);
    SimulationSet::forgetAll(StateStore::standardBudget);
    Evaluator cold;
    return differenceBetween(document, frame, simulatedFrame(cold, document));
}

/// What went wrong first, and after which edit, or nothing.
std::string faultInRun(const Document& start, RandomEdits& edits, int length) {
    const std::string startText = projectText(start);
    History history(start);
    Evaluator warm;
    simulatedFrame(warm, start);
    while (std::cmp_less(history.position(), length)) {
        Document document = history.document();
        const std::optional<std::string> name = edits.apply(document);
        if (!name || document == history.document()) {
            continue;
        }
        history.record(*name, document);
        const Request request = edits.context(document).request();
        const Frame frame = warm.evaluate(document, request);
        // A cold frame costs many edits, so a long run makes one for every fifth. The warm cache sees them all.
        if (history.position() % rounds(1, 5) != 0) {
            continue;
        }
        if (const std::string object = differenceBetween(document, frame, Evaluator().evaluate(document, request));
            !object.empty()) {
            return "The warm cache, after " + *name + ": " + object;
        }
        if (const std::string fault = history.position() % 10 == 0 ? faultInReopening(document, request, frame) : "";
            !fault.empty()) {
            return "Reopening, after " + *name + ": " + fault;
        }
    }
    if (const std::string object = faultInSimulating(warm, history.document()); !object.empty()) {
        return "Simulating: " + object;
    }
    while (history.canUndo()) {
        history.goTo(history.position() - 1);
    }
    const Request request = edits.context(start).request();
    return firstChange(startText, projectText(history.document())) +
           differenceBetween(start, warm.evaluate(history.document(), request), Evaluator().evaluate(start, request));
}

} // namespace

TEST_CASE("keys that a new frame rate has stretched reopen with the very same slopes") {
    Stage3d stage;
    const ObjectId cube = stage.cube();
    RandomValues random;
    for (int frame = 1; frame < 90; frame += 3) {
        stage.key(cube, "position", frame, random.vector(3));
    }
    setRate(stage.document, Rate::near(29.97), KeptTiming::Frames);
    Warnings warnings;
    const Stage3d reopened{parseProject(projectText(stage.document), warnings)};
    CHECK((reopened.track(cube, "position").curves == stage.track(cube, "position").curves));
}

TEST_CASE("random edits undo to the start, reopen exactly, and look the same from a warm cache", "[soak]") {
    constexpr int editsInRun = 50;
    const Document start = everyFeature();
    std::set<std::string_view> changedTypes;
    for (int run = firstSeed(); run < rounds(12, 2000); ++run) {
        INFO("Seed " << run);
        RandomEdits edits(run);
        CHECK_THAT(faultInRun(start, edits, editsInRun), Catch::Matchers::Equals(""));
        changedTypes.insert(edits.changedTypes().begin(), edits.changedTypes().end());
        if ((run + 1) % 100 == 0) {
            std::cout << (run + 1) * editsInRun << " random edits are done\n" << std::flush;
        }
    }
    const auto hasValues = [](const FeatureType& type) { return !type.schema->properties.empty(); };
    CHECK(std::ssize(changedTypes) >= rounds(40, static_cast<int>(std::ranges::count_if(featureTypes(), hasValues))));
}

} // namespace inbetween
