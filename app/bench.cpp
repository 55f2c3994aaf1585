#include "app/commands.h"
#include "core/evaluate/evaluator.h"
#include "core/io/project/json.h"
#include "core/io/scene_files.h"

#include <chrono>
#include <iostream>

namespace inbetween {

void runBench(const BenchOptions& options) {
    const std::optional<FrameRange> asked = parseFrames(options.frames);
    Warnings warnings;
    const Document document = readScene(options.file, warnings);
    printWarnings(warnings);
    const Clip& clip = clipNamed(document, options.clip);
    const FrameRange range = asked.value_or(clip.range);
    Evaluator evaluator;
    Frame frame;
    std::vector<double> milliseconds;
    for (int number = range.first; number <= range.last; ++number) {
        const auto start = std::chrono::steady_clock::now();
        frame = evaluator.evaluate(document, {clip.id, document.rate.timeOf(number)});
        milliseconds.push_back(
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    std::size_t vertices = 0;
    for (const PlacedObject& object : frame.objects) {
        vertices += object.geometry.pointCount();
    }
    std::ranges::sort(milliseconds);
    std::cout << Json{{"frames", range.count()},
                      {"vertices", vertices},
                      {"median_ms", milliseconds[milliseconds.size() / 2]},
                      {"worst_ms", milliseconds.back()}}
              << '\n';
}

} // namespace inbetween
