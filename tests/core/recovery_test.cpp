#include "core/edit/meshes.h"
#include "core/io/backups.h"
#include "core/io/recovery.h"
#include "tests/support/catch.h"
#include "tests/support/soak.h"
#include "tests/support/stage.h"

#include <sys/resource.h>

#include <csignal>

namespace inbetween {
namespace {

std::map<std::string, FileStamp> filesUnder(const std::filesystem::path& folder) {
    std::map<std::string, FileStamp> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file() && entry.path().filename() != "lock") {
            files[entry.path().filename()] = *stampOf(entry);
        }
    }
    return files;
}

/// While it lives, writing past a size fails as it does on a full disk.
class SmallDisk {
public:
    explicit SmallDisk(rlim_t bytes) {
        std::signal(SIGXFSZ, SIG_IGN);
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{bytes, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~SmallDisk() { setrlimit(RLIMIT_FSIZE, &before_); }
    SmallDisk(const SmallDisk&) = delete;
    SmallDisk& operator=(const SmallDisk&) = delete;

private:
    rlimit before_{};
};

} // namespace

TEST_CASE("kept work comes back exactly, but only once its editor has gone") {
    const ScratchFolder root;
    const Document document = everyFeature();
    auto first = RecoveryStore::create(root.path());
    const auto second = RecoveryStore::create(root.path());
    first->keep({document}, "/films/é\nshot.inb");
    second->keep({emptyDocument()}, {});
    CHECK(RecoveryStore::claimAbandoned(root.path()).empty());

    first.reset();
    auto left = RecoveryStore::claimAbandoned(root.path());
    REQUIRE(left.size() == 1);
    CHECK(RecoveryStore::claimAbandoned(root.path()).empty());
    Warnings warnings;
    CHECK(projectText(left[0]->restore(warnings).document) == projectText(document));
    CHECK(left[0]->file() == "/films/é\nshot.inb");
    CHECK(warnings.empty());

    left[0]->discard();
    left.clear();
    CHECK(filesUnder(root.path()).size() == 1);
}

TEST_CASE("keeping work writes a mesh once, and drops it when it is gone") {
    const ScratchFolder root;
    Stage3d stage;
    const ObjectId cube = stage.cube();
    makeEditable(stage.document, stage.at(1), cube);
    const auto store = RecoveryStore::create(root.path());
    store->keep({stage.document}, {});
    auto before = filesUnder(root.path());
    stage.set(cube, "position", {1, 2, 3});
    store->keep({stage.document}, {});
    auto after = filesUnder(root.path());
    CHECK(before.erase("work") + after.erase("work") == 2);
    CHECK((before.size() == 1 && after == before));

    deleteObjects(stage.document, std::array{cube});
    store->keep({stage.document}, {});
    CHECK(filesUnder(root.path()).size() == 1);
}

TEST_CASE("keeping work writes only the tracks that changed, and the loss of one pack spares the rest") {
    const ScratchFolder root;
    Stage3d stage;
    RandomValues random;
    const ObjectId cube = stage.cube();
    for (int frame = 1; frame <= 1000; ++frame) {
        stage.key(cube, "position", frame, random.vector(1));
    }
    const auto store = RecoveryStore::create(root.path());
    store->keep({stage.document}, {});
    const auto before = filesUnder(root.path());
    stage.key(cube, "scale", 1, {1, 2, 3});
    store->keep({stage.document}, {});
    Warnings warnings;
    CHECK(projectText(store->restore(warnings).document) == projectText(stage.document));

    for (const auto& entry : std::filesystem::recursive_directory_iterator(root.path())) {
        if (entry.is_regular_file() && entry.file_size() > 10'000) {
            CHECK(before.at(entry.path().filename()) == *stampOf(entry));
            std::filesystem::resize_file(entry, 5000);
        }
    }
    const Stage3d restored{store->restore(warnings).document};
    CHECK(restored.track(cube, "scale").curves[2].keys[0].value == 3);
    REQUIRE(warnings.size() == 1);
    CHECK_THAT(warnings[0], ContainsSubstring("position"));
}

TEST_CASE("each save keeps the version before, and one that runs out of room harms nothing") {
    const ScratchFolder folder;
    Stage3d stage;
    const Document large = everyFeature();
    saveProject({emptyDocument()}, folder / "shot.inb");
    stage.cube();
    saveProject({stage.document}, folder / "shot.inb");
    const auto store = RecoveryStore::create(folder / "recovery");
    store->keep({stage.document}, {});
    const auto before = filesUnder(folder.path());
    {
        const SmallDisk disk(4000);
        CHECK_THROWS_WITH(saveProject({large}, folder / "shot.inb"), ContainsSubstring("shot.inb"));
        CHECK_THROWS_AS(store->keep({large}, {}), Error);
    }
    Warnings warnings;
    CHECK(filesUnder(folder.path()) == before);
    CHECK(readFile(backupsOf(folder / "shot.inb").back()) == projectText(emptyDocument()));
    CHECK(projectText(store->restore(warnings).document) == readFile(folder / "shot.inb"));
}

} // namespace inbetween
