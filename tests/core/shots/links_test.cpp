#include "core/base/files.h"
#include "core/edit/links/links.h"
#include "core/edit/meshes.h"
#include "core/edit/objects/copying.h"
#include "core/edit/shots/performer.h"
#include "core/features/deformers/blend_shapes.h"
#include "core/features/generators/stored_mesh.h"
#include "core/io/backups.h"
#include "core/io/frames/export_frames.h"
#include "tests/support/soak.h"
#include "tests/support/studio.h"

#include <iostream>

namespace inbetween {
namespace {

/// A rigged character in a file, and a shot that links it twice.
struct LinkedShot : TypedSession {
    LinkedShot() {
        Biped biped;
        renameObject(biped.document, biped.addBody(), "Flesh");
        source.open(biped.document, {});
        source.type("rig.auto");
        source.save(hero);
        type("link.add", {"file=" + hero.string(), "name=Ann"});
        type("link.add", {"file=" + hero.string(), "name=Bob"});
        type("value.set", {"property=Bob.position.x", "value=2"});
        keyControl(*this, "Ann/Left foot", 0.2F);
        save(shot);
    }

    static void keyControl(TypedSession& session, const std::string& control, float height) {
        for (const int frame : {1, 11}) {
            session.type("value.set",
                         {"property=" + control + ".position.y", "value=" + std::to_string(frame == 1 ? 0.01F : height),
                          "autoKey=true", "at=" + std::to_string(frame)});
        }
    }
    void revise(std::string_view id, const std::vector<std::string>& words) {
        source.type(id, words);
        source.save(hero);
    }

    ScratchFolder folder;
    std::filesystem::path hero = folder / "hero.inb";
    std::filesystem::path shot = folder / "shot.inb";
    TypedSession source;
};

/// What a rigger does to a character: none of it moves a control that stays.
void reviseAtRandom(TypedSession& source, RandomValues& random, int number) {
    const auto anyOf = [&](const std::function<bool(ObjectId)>& suits) {
        ObjectIds ids = hierarchyOrder(source.document());
        std::erase_if(ids, std::not_fn(suits));
        return ids.empty() ? std::string()
                           : std::to_string(ids[random.integer(0, static_cast<int>(ids.size()) - 1)].value);
    };
    const auto object = [&](ObjectId id) -> const Object& { return source.document().object(id); };
    const std::string any = anyOf([](ObjectId) { return true; });
    const std::string joint = anyOf([&](ObjectId id) { return object(id).kind == ObjectKind::Joint; });
    const std::string spare = anyOf([&](ObjectId id) { return object(id).name.starts_with("Spare"); });
    const std::string mesh = anyOf([&](ObjectId id) { return object(id).kind == ObjectKind::Mesh; });
    switch (random.integer(0, 5)) {
    case 0:
        source.type("object.rename", {"object=" + any, "name=Renamed " + std::to_string(number)});
        return;
    case 1: // A name that another has, or had.
        source.type("object.rename", {"object=" + any, "name=" + object(source.named(joint)).name});
        return;
    case 2:
        source.type("add.joint", {"objects=" + joint});
        source.type("object.rename",
                    {"object=" + std::to_string(source.active().value), "name=Spare " + std::to_string(number)});
        return;
    case 3:
        spare.empty() || object(source.named(spare)).find<RigControl>() || object(source.named(spare)).find<BodyRole>()
            ? void()
            : source.type("object.delete", {"objects=" + spare});
        return;
    case 4:
        source.type("object.delete", {"objects=" + mesh});
        source.type(random.integer(0, 1) == 0 ? "add.mesh.sphere" : "add.mesh.cube");
        return;
    default:
        source.type("deform.twist", {"objects=" + mesh});
        return;
    }
}

} // namespace

TEST_CASE_METHOD(LinkedShot, "two links to one character move apart, keep its names, and share its mesh") {
    load(shot);
    CHECK(warnings.empty());
    CHECK(positionOf("Ann/Foot.L", 11).y() == Approx(0.3).margin(1e-3));
    CHECK(gap(positionOf("Bob/Foot.L", 11), Vec3(2.1F, 0.1F, 0)) < 1e-3F);
    CHECK(document().object(named("Bob/Hips")).name == "Hips");
    CHECK(storedMeshOf(document().object(named("Ann/Flesh"))) == storedMeshOf(document().object(named("Bob/Flesh"))));
    CHECK(readFile(shot).find("Knee.L") == std::string::npos);
    CHECK(projectText(SavedProject{document()}, shot) == readFile(shot));
}

TEST_CASE_METHOD(LinkedShot, "ten linked characters with no keys take a few kilobytes") {
    TypedSession crowd;
    for (int count = 0; count < 10; ++count) {
        crowd.type("link.add", {"file=" + hero.string()});
    }
    crowd.save(shot);
    CHECK(readFile(shot).size() < 20'000);
}

TEST_CASE_METHOD(LinkedShot, "twenty shots keep their keys and their motion through random revisions", "[soak]") {
    RandomValues random(3);
    for (int number = 0; number < 8; ++number) {
        source.type("add.joint", {"objects=Head"});
        source.type("object.rename",
                    {"object=" + std::to_string(source.active().value), "name=Spare " + std::to_string(number)});
    }
    source.save(hero);
    std::vector<Document> originals;
    const auto fileOf = [&](std::size_t number) { return folder / ("shot " + std::to_string(number) + ".inb"); };
    for (std::size_t number = 0; number < 20; ++number) {
        TypedSession own;
        own.type("link.add", {"file=" + hero.string()});
        for (const char* part : {"Left foot", "Right hand", "Body", "Flesh"}) {
            keyControl(own, part, random.number(-0.2F, 0.2F));
        }
        keyControl(own, "Spare " + std::to_string(number % 8), 0.7F);
        own.type("range.set", {"last=true", "frame=11"});
        own.save(fileOf(number));
        originals.push_back(own.document());
    }
    float worst = 0;
    std::size_t strays = 0;
    for (int edit = 1; edit <= 200; ++edit) {
        reviseAtRandom(source, random, edit);
        if (edit % rounds(50, 1) != 0) {
            continue;
        }
        source.save(hero);
        for (std::size_t number = 0; number < originals.size(); ++number) {
            const Document& original = originals[number];
            load(fileOf(number));
            REQUIRE(warnings.empty());
            REQUIRE(countOwnKeys(document()) == countOwnKeys(original));
            // A control that the shot does not know of may get any id.
            ObjectIds keyed;
            for (const auto& [id, tracks] : original.clips.front().base.tracks) {
                keyed.insert(keyed.end(), original.object(id).find<RigControl>() ? 1 : 0, id);
            }
            REQUIRE(keyed.size() == 3);
            worst = std::max(worst, poseGap(original, document(), focus().clip, keyed));
            strays += edit == 200 ? strayChannels(document(), document().links.begin()->first).size() : 0;
            number % 2 == 0 ? save(fileOf(number)) : void(); // Half are worked on meanwhile.
        }
    }
    std::cout << "After 200 revisions, controls stray " << 1000 * worst << " mm, and " << strays
              << " tracks have no target\n";
    CHECK(worst < 1e-4F);
    CHECK(strays >= 20);
}

TEST_CASE_METHOD(LinkedShot, "an override is marked, outlasts a revision, and is reverted") {
    type("value.set", {"property=Bob/Flesh.scale.x", "value=3"});
    const Channel scale = transformChannel(named("Bob/Flesh"), "scale");
    CHECK(isOverridden(document(), scale));
    CHECK_FALSE(isOverridden(document(), named("Ann/Flesh")));
    CHECK_FALSE(isOverridden(document(), named("Ann/Left foot")));
    save(shot);
    revise("value.set", {"property=Flesh.scale", "value=2,2,2"});
    revise("value.set", {"property=Flesh.position.z", "value=5"});
    GENERATE(false, true) ? load(shot) : type("link.reloadAll");
    CHECK(document().object(scale.object).find<Transform>()->scale == Vec3(3, 1, 1));
    CHECK(document().object(scale.object).find<Transform>()->position.z() == 5);
    GENERATE(false, true) ? type("link.revert", {"objects=Bob/Flesh"})
                          : type("link.revertValue", {"property=Bob/Flesh.scale"});
    CHECK(document().object(scale.object).find<Transform>()->scale == Vec3(2, 2, 2));
}

TEST_CASE_METHOD(LinkedShot,
                 "what a shot deletes stays deleted, and a feature that it adds meets one of the source's") {
    type("object.delete", {"objects=Ann/Flesh"});
    type("deform.twist", {"objects=Bob/Flesh"});
    type("value.set", {"property=Bob/Flesh.twist.angle", "value=20", "autoKey=true"});
    save(shot);
    revise("deform.bend", {"objects=Flesh"});
    load(shot);
    CHECK(warnings.empty());
    CHECK_THROWS(named("Ann/Flesh"));
    const auto numberAt = [&](const char* address) {
        return numbersAt(document(), context().request(), parseAddress(document(), address).channel)[0];
    };
    CHECK(numberAt("Bob/Flesh.twist.angle") == Approx(radians(20)));
    CHECK_NOTHROW(numberAt("Bob/Flesh.bend.angle"));
    type("link.revertAll", {"objects=Ann"});
    CHECK_NOTHROW(named("Ann/Flesh"));
}

TEST_CASE_METHOD(LinkedShot, "keys on what the source has lost are listed, saved, and play again when it is back") {
    keyControl(*this, "Ann/Flesh", 1);
    save(shot);
    const std::size_t keys = countOwnKeys(document());
    revise("object.delete", {"objects=Flesh"});
    load(shot);
    CHECK(strayChannels(document(), named("Ann")) == std::set{transformChannel(named("Ann/Flesh"), "position")});
    save(shot);
    SECTION("by undo") {
        source.goTo(source.history().position() - 1);
    }
    SECTION("as a new mesh of that name") {
        source.type("add.mesh.sphere");
        source.type("object.rename", {"object=Sphere", "name=Flesh"});
    }
    source.save(hero);
    load(shot);
    CHECK(strayChannels(document(), named("Ann")).empty());
    CHECK(document().object(named("Ann/Flesh")).kind == ObjectKind::Mesh);
    CHECK(countOwnKeys(document()) == keys);
}

TEST_CASE_METHOD(LinkedShot, "a stand-in takes no new feature, and no keys for one") {
    keyControl(*this, "Ann/Flesh", 1);
    save(shot);
    revise("object.delete", {"objects=Flesh"});
    load(shot);
    type("add.empty");
    const std::size_t keys = countOwnKeys(document());
    type("value.setHolder", {"property=Ann/Flesh.position", "holder=Empty", "at=5"});
    CHECK(countOwnKeys(document()) == keys);
}

TEST_CASE_METHOD(LinkedShot, "a stand-in that nothing uses any more reopens with the rest") {
    type("object.rename", {"object=Ann/Flesh", "name=Body"});
    save(shot);
    revise("object.delete", {"objects=Flesh"});
    load(shot);
    type("link.revertAll", {"objects=Ann"});
    const std::size_t objects = document().objects.size();
    save(shot);
    load(shot);
    CHECK(document().objects.size() == objects);
}

TEST_CASE("a layer whose last key has gone equals a new one, so that a linked clip counts as unchanged") {
    Stage3d stage;
    const ObjectId cube = stage.cube();
    stage.key(cube, "position", 1, Vec3::Ones());
    Layer layer = stage.document.clips.front().base;
    layer.set(transformChannel(cube, "position"), {});
    CHECK(layer == Layer());
}

TEST_CASE_METHOD(LinkedShot, "keys find their controls in a source that was made afresh, with other ids") {
    Stage3d fresh;
    fresh.cube();
    merge(fresh.document, source.document());
    writeScene(fresh.document, hero);
    load(shot);
    CHECK(strayChannels(document(), named("Ann")).empty());
    CHECK(positionOf("Ann/Foot.L", 11).y() == Approx(0.3).margin(1e-3));
}

TEST_CASE_METHOD(LinkedShot, "keys follow a blend shape that the source has moved in its list, or lost") {
    const auto saveFace = [&](const std::vector<std::string>& names) {
        Stage3d face;
        BlendShapes shapes;
        std::ranges::for_each(names, [&](const std::string& name) { shapes.weights.push_back({name}); });
        addFeature(face.document, face.cube(), shapes);
        writeScene(face.document, folder / "face.inb");
    };
    saveFace({"Smile", "Blink"});
    type("link.add", {"file=" + (folder / "face.inb").string()});
    type("value.set", {"property=face/Cube.weights[1]", "value=0.5", "autoKey=true"});
    for (const std::vector<std::string>& names :
         {std::vector<std::string>{"Blink", "Frown", "Smile"}, {"Smile"}, {"Smile", "Pout", "Blink"}}) {
        save(shot);
        saveFace(names);
        load(shot);
        const ObjectId cube = named("face/Cube");
        const Settings now =
            settingsAt(document(), context().request(), cube, document().object(cube).featureOf<BlendShapes>()->id);
        for (const Weight& weight : now.as<BlendShapes>()->weights) {
            CHECK(weight.value == (weight.name == "Blink" ? 0.5F : 0));
        }
        CHECK(strayChannels(document(), named("face")).size() == (names.size() == 1 ? 1 : 0));
    }
}

TEST_CASE_METHOD(LinkedShot, "a missing source loses nothing on save, is not rendered, and can be found") {
    type("value.set", {"property=Bob/Flesh.scale.x", "value=3"});
    type("add.mesh.cube");
    type("object.parentRiding", {"objects=Cube,Ann/Hand.L"});
    save(shot);
    const std::string whole = readFile(shot);
    std::filesystem::rename(hero, folder / "moved.inb");
    load(shot);
    CHECK_THAT(warnings.at(0), ContainsSubstring("hero.inb"));
    save(shot);
    CHECK(readFile(shot) == whole);
    Progress progress;
    CHECK_THROWS_WITH(exportFrames(document(), {folder / "a.png", focus().clip, {1, 1}, {}}, progress),
                      ContainsSubstring("hero.inb"));
    CHECK_THROWS_WITH(writeScene(document(), folder / "a.glb"), ContainsSubstring("hero.inb"));
    type("link.find", {"objects=Ann", "file=" + (folder / "moved.inb").string()});
    CHECK(positionOf("Ann/Foot.L", 11).y() == Approx(0.3).margin(1e-3));
    CHECK(document().object(named("Bob/Flesh")).find<Transform>()->scale.x() == 3);
    CHECK(document().object(named("Cube")).parent == named("Ann/Hand.L"));
}

TEST_CASE_METHOD(LinkedShot, "links nest, move with their folder, and open from a backup") {
    TypedSession film;
    film.type("link.add", {"file=" + shot.string(), "name=Pair"});
    film.type("value.set", {"property=Pair/Bob.position.z", "value=4"});
    std::filesystem::create_directory(folder / "reel");
    film.save(folder / "reel/film.inb");
    film.type("add.empty");
    film.save(folder / "reel/film.inb");
    revise("object.rename", {"object=Hips", "name=Pelvis joint"});
    const ScratchFolder elsewhere;
    std::filesystem::rename(folder.path(), elsewhere / "all");
    film.load(GENERATE(false, true) ? backupsOf(elsewhere / "all/reel/film.inb").front()
                                    : elsewhere / "all/reel/film.inb");
    CHECK(film.warnings.empty());
    CHECK(gap(film.positionOf("Pair/Bob/Pelvis joint", 1), Vec3(2, 1, 4)) < 1e-3F);
}

TEST_CASE_METHOD(LinkedShot, "a loop of links is refused by name") {
    const auto namesLoop = ContainsSubstring(R"("hero.inb", "shot.inb", "hero.inb")");
    CHECK_THROWS_WITH(source.type("link.add", {"file=" + shot.string()}), namesLoop);
    CHECK_THROWS_WITH(writeScene(document(), hero), ContainsSubstring("loop"));

    // One that another program makes, by renaming a file.
    TypedSession other;
    other.type("link.add", {"file=" + shot.string()});
    other.save(folder / "other.inb");
    std::filesystem::rename(folder / "other.inb", hero);
    const std::size_t keys = countOwnKeys(document());
    load(shot);
    CHECK_THAT(warnings.at(0), ContainsSubstring(R"("shot.inb", "hero.inb", "shot.inb")"));
    CHECK(countOwnKeys(document()) == keys);
}

TEST_CASE_METHOD(LinkedShot, "a shot opens although its source now makes a loop with it") {
    revise("add.empty", {});
    type("link.reloadAll");
    type("constraint.copyPosition", {"objects=Ann/Empty,Ann/Flesh"});
    save(shot);
    revise("constraint.copyPosition", {"objects=Flesh,Empty"});
    load(shot);
    CHECK_THAT(warnings.at(0), ContainsSubstring("cannot be linked as it is now"));
    CHECK(countOwnKeys(document()) == 6);
}

TEST_CASE_METHOD(LinkedShot, "a packed project needs no other file, and plays the same") {
    const Document linked = document();
    type("link.pack");
    save(folder / "packed.inb");
    std::filesystem::remove(hero);
    load(folder / "packed.inb");
    CHECK(warnings.empty());
    CHECK(document().links.empty());
    CHECK(poseGap(linked, document(), focus().clip, objectsOfKind(linked, ObjectKind::Joint)) == 0);
}

TEST_CASE_METHOD(LinkedShot, "the copy of a link is a link with the same keys, and deleting one leaves nothing") {
    const std::size_t objects = document().objects.size();
    if (GENERATE(false, true)) {
        type("object.duplicate", {"objects=Ann"});
    } else {
        type("object.copy", {"objects=Ann"});
        type("object.paste");
    }
    save(shot);
    load(shot);
    CHECK(document().links.size() == 3);
    CHECK(positionOf("Ann 2/Foot.L", 11).y() == Approx(0.3).margin(1e-3));
    type("object.delete", {"objects=Ann 2"});
    CHECK(document().objects.size() == objects);
    CHECK(countOwnKeys(document()) == 6);
}

TEST_CASE_METHOD(LinkedShot, "a character is replaced by a larger one, by role, and still holds its prop") {
    Biped giant;
    giant.document.update(giant.named("Hips"), [](Object& hips) { hips.offset = Eigen::Scaling(2.0F) * hips.offset; });
    for (const ObjectId id : objectsOfKind(giant.document, ObjectKind::Joint)) {
        renameObject(giant.document, id, "b_" + giant.document.object(id).name);
    }
    TypedSession other;
    other.open(giant.document, {});
    const bool isRigged = GENERATE(false, true);
    isRigged ? other.type("rig.auto") : void();
    other.save(folder / "giant.inb");
    type("add.mesh.cube");
    type("object.parentRiding", {"objects=Cube,Ann/Hand.L"});
    type("link.replace", {"objects=Ann", "file=" + (folder / "giant.inb").string()});
    save(shot);
    load(shot);
    CHECK(warnings.empty());
    CHECK(gap(positionOf("Ann/b_Foot.L", 11), Vec3(0.2F, 0.6F, 0)) < 5e-3F);
    CHECK(document().object(named("Cube")).parent == named("Ann/b_Hand.L"));
    CHECK((countOwnKeys(document()) == 6) == isRigged);
}

TEST_CASE_METHOD(LinkedShot, "keys are pasted from one character onto another, part for part") {
    keyControl(*this, "Ann/Body", -0.1F);
    type("keys.copy", {"objects=Ann/Body,Ann/Left foot"});
    type("keys.paste", {"objects=" + std::string(GENERATE("Bob", "Bob/Right hand")), "at=21"});
    CHECK(gap(positionOf("Bob/Foot.L", 31), Vec3(2.1F, 0.3F, 0)) < 1e-3F);
    CHECK(positionOf("Bob/Hips", 31).y() == Approx(0.9).margin(1e-3));
    CHECK(countOwnKeys(document()) == 24);
}

TEST_CASE_METHOD(LinkedShot, "every command on keys takes those that have no target") {
    for (const char* frame : {"at=1", "at=11"}) {
        type("value.key", {"property=Ann/Left foot.footRoll.roll", frame});
    }
    save(shot);
    std::filesystem::remove(hero);
    load(shot);
    const Document start = document();
    int done = 0;
    for (const Command& command : commandTable()) {
        if (command.needs.holds == findCommand("keys.reverse")->needs.holds || command.id.starts_with("key") ||
            command.id.starts_with("blend.")) {
            open(start, shot);
            try {
                type(command.id, {"objects=Ann/Left foot", "keys=1,11", "at=5"});
                ++done;
            } catch (const Error& error) {
                CHECK_FALSE(std::string(error.what()).empty());
            }
        }
    }
    CHECK(done > 40);
}

} // namespace inbetween
