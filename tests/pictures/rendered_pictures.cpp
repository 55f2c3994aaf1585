#include "core/features/scene/scene.h"
#include "tests/support/process.h"
#include "tests/support/window/desk.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace inbetween {
namespace {

std::filesystem::path picturePath(const std::string& name) {
    return sourcePath("docs/pictures/" + name);
}

void render(const std::string& example, const std::filesystem::path& output, std::vector<std::string> options) {
    options.insert(options.begin(), {"render", sourcePath("resources/examples/" + example + ".inb"), "-o", output});
    const Outcome outcome = runInbetween(options);
    INFO(outcome.errors);
    REQUIRE(outcome.status == 0);
}

} // namespace

TEST_CASE("shapes and simulation", "[rendered]") {
    render("landscape", picturePath("shapes.png"), {"--size", "640x360", "--frames", "120"});
    render("flag", picturePath("simulation.png"), {"--size", "640x360", "--frames", "70"});
    for (const auto& [example, frame] :
         {std::pair<std::string, std::string>("demolition", "36"), {"campfire", "60"}, {"crowd", "120"}}) {
        render(example, picturePath(example + ".png"), {"--size", "640x360", "--frames", frame});
    }
}

TEST_CASE("thumbnails", "[rendered]") {
    const std::map<std::string, int> frames{
        {"crowd", 120},     {"demolition", 36}, {"dominoes", 50},   {"film/film", 166},  {"flag", 70},
        {"flour-sack", 30}, {"fountain", 70},   {"jelly", 40},      {"live-action", 40}, {"robot-arm", 45},
        {"solids", 1},      {"splash", 20},     {"subdivision", 1}, {"tower", 30},       {"walk", 49}};
    for (const auto& [example, frame] : frames) {
        render(example,
               sourcePath("resources/examples/thumbnails") / std::filesystem::path(example + ".png").filename(),
               {"--size", "384x216", "--frames", std::to_string(frame)});
    }
}

TEST_CASE("live action", "[rendered]") {
    render("live-action", picturePath("live-action.png"), {"--frames", "40"});
}

TEST_CASE("film", "[rendered]") {
    render("film/film", picturePath("film.gif"),
           {"--size", "384x216", "--samples", "4", "--frames", "208-320", "--step", "2"});
}

TEST_CASE("methods", "[rendered]") {
    hands::startApplication();
    const ScratchFolder folder;
    QImage sheet(3 * 426, 2 * 240, QImage::Format_RGB32);
    QPainter painter(&sheet);
    int place = 0;
    for (const auto& [key, label] : schemaOf<Output>().find("method")->choices) {
        render("still-life", folder / "one.png", {"--size", "426x240", "--frames", "1", "--method", std::string(key)});
        const QPoint corner(place % 3 * 426, place / 3 * 240);
        painter.drawImage(corner, QImage(pathText(folder / "one.png")));
        const QRect caption = painter.boundingRect(QRect(corner + QPoint(12, 10), QSize(200, 24)), 0, toQt(label));
        painter.fillRect(caption.adjusted(-6, -3, 6, 3), theme::well);
        painter.setPen(theme::text);
        painter.drawText(caption, 0, toQt(label));
        ++place;
    }
    painter.end();
    REQUIRE(sheet.save(pathText(picturePath("methods.png")), nullptr, 0));
}

} // namespace inbetween
