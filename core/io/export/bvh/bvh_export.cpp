#include "core/base/files.h"
#include "core/edit/rig/character.h"
#include "core/evaluate/evaluator.h"
#include "core/evaluate/simulation/simulation_set.h"
#include "core/io/export/exporters.h"
#include "core/io/import/importers.h"
#include "core/math/affine.h"

#include <iomanip>
#include <sstream>

namespace inbetween {
namespace {

/// A joint's channels on one frame. BVH joints have the world's axes at rest.
struct BvhValues {
    Vec3 position;
    Vec3 angles;
};

std::vector<BvhValues> bvhValuesOf(const Character& character, const Frame& posed, std::span<const BvhValues> earlier) {
    std::vector<BvhValues> values;
    std::vector<Placing> worlds;
    for (std::size_t joint = 0; joint < character.joints.size(); ++joint) {
        const ObjectId id = character.joints[joint];
        const Placing parent = joint > 0 ? worlds[character.shape[joint].parent] : Placing();
        worlds.push_back({posed.find(id)->pivot, decompose(posed.find(id)->world).rotation *
                                                     decompose(character.rest[joint]).rotation.conjugate()});
        const Quat back = parent.rotation.conjugate();
        values.push_back({back * (worlds.back().place - parent.place),
                          toEuler(back * worlds.back().rotation, EulerOrder::YXZ,
                                  earlier.empty() ? Vec3::Zero() : earlier[joint].angles)});
    }
    return values;
}

std::ostream& operator<<(std::ostream& out, const Vec3& vector) {
    return out << vector.x() << ' ' << vector.y() << ' ' << vector.z();
}

enum class BvhChannels : std::uint8_t { None, Turns, All };

/// Whether a joint is what an End Site came in as, and nothing moves it.
bool isEndSite(const Character& character, std::size_t joint, std::span<const std::vector<BvhValues>> frames) {
    const RestJoint& rest = character.shape[joint];
    const bool isLeaf = joint + 1 == character.shape.size() || character.shape[joint + 1].parent != joint;
    return joint > 0 && isLeaf && rest.name == character.shape[rest.parent].name + std::string(bvhEndSuffix) &&
           std::ranges::all_of(frames, [&](const auto& frame) { return frame[joint].angles.isZero(1e-4F); });
}

std::vector<BvhChannels> channelsOf(const Character& character, std::span<const std::vector<BvhValues>> frames,
                                    float negligible) {
    std::vector<BvhChannels> channels{BvhChannels::All};
    for (std::size_t joint = 1; joint < character.joints.size(); ++joint) {
        const Vec3 offset = character.shape[joint].place - character.shape[character.shape[joint].parent].place;
        const bool moves = std::ranges::any_of(
            frames, [&](const auto& frame) { return (frame[joint].position - offset).norm() > negligible; });
        const BvhChannels ofStill = isEndSite(character, joint, frames) ? BvhChannels::None : BvhChannels::Turns;
        channels.push_back(moves ? BvhChannels::All : ofStill);
    }
    return channels;
}

void writeHierarchy(std::ostream& out, const Character& character, std::span<const BvhChannels> channels) {
    std::vector<std::size_t> open;
    std::set<std::string> taken;
    out << "HIERARCHY\n";
    for (std::size_t joint = 0; joint <= character.joints.size(); ++joint) {
        const bool isOver = joint == character.joints.size();
        while (!open.empty() && (isOver || open.back() != character.shape[joint].parent)) {
            const std::string indent(open.size() - 1, '\t');
            if (open.back() + 1 == joint && channels[open.back()] != BvhChannels::None) {
                out << indent << "\tEnd Site\n"
                    << indent << "\t{\n"
                    << indent << "\t\tOFFSET 0 " << character.anatomy.size / 100 << " 0\n"
                    << indent << "\t}\n";
            }
            out << indent << "}\n";
            open.pop_back();
        }
        if (!isOver) {
            const RestJoint& rest = character.shape[joint];
            const Vec3 offset = joint > 0 ? Vec3(rest.place - character.shape[rest.parent].place) : Vec3::Zero();
            const std::string indent(open.size(), '\t');
            const bool isEnd = channels[joint] == BvhChannels::None;
            const std::string keyword = joint > 0 ? "JOINT " : "ROOT ";
            out << indent << (isEnd ? "End Site" : keyword + takeWord(taken, rest.name)) << '\n'
                << indent << "{\n"
                << indent << "\tOFFSET " << offset << '\n';
            if (!isEnd) {
                out << indent << "\tCHANNELS "
                    << (channels[joint] == BvhChannels::All ? "6 Xposition Yposition Zposition" : "3")
                    << " Zrotation Xrotation Yrotation\n";
            }
            open.push_back(joint);
        }
    }
}

/// BVH has whole frames alone, so those are compared.
ExportError measureBvh(const Document& document, ClipId clip, const ObjectIds& joints, const Document& read,
                       const ModelExport& job, ProgressSpan progress) {
    const FrameRange range = document.clip(clip).range;
    ObjectIds copies = hierarchyOrder(read);
    std::erase_if(copies, [&](ObjectId id) { return read.object(id).name.ends_with(bvhEndSuffix); });
    Evaluator ofScene;
    Evaluator ofFile;
    ExportError worst;
    ObjectId worstJoint = joints.front();
    float furthest = 0;
    for (int frame = 0; frame < range.count(); ++frame) {
        progress.reach(frame, range.count());
        const Frame own = ofScene.place(document, {clip, document.rate.timeOf(range.first + frame)});
        const Frame other = ofFile.place(read, {read.clips.front().id, read.rate.timeOf(frame)});
        for (std::size_t joint = 0; joint < copies.size(); ++joint) {
            const Vec3& place = own.find(joints[joint])->pivot;
            furthest = std::max(furthest, place.norm());
            if (const float distance = (place - other.find(copies[joint])->pivot).norm(); distance > worst.distance) {
                worstJoint = joints[joint];
                worst = {.distance = distance, .place = placeInClip(document, worstJoint, clip, own.time)};
            }
        }
    }
    worst.tolerance = motionTolerance(job, furthest);
    if (worst.distance > worst.tolerance) {
        throw ExportRefused({strayingObject(worstJoint, worst, false)});
    }
    return worst;
}

} // namespace

ExportReport exportBvh(const Document& document, ClipId clip, const ModelExport& job, Progress& progress) {
    const FrameRange range = document.clip(clip).range;
    const auto requestAt = [&](int frame) { return Request{clip, document.rate.timeOf(range.first + frame)}; };
    const Character character(document, requestAt(0), job.skeleton ? job.skeleton : largestSkeleton(document));
    std::vector<std::vector<BvhValues>> frames;
    simulateFor(document, requestAt(range.count() - 1), progress);
    Evaluator evaluator;
    for (int frame = 0; frame < range.count(); ++frame) {
        ProgressSpan(progress).part(0, 0.5).reach(frame, range.count());
        const Frame posed = evaluator.place(document, requestAt(frame));
        frames.push_back(bvhValuesOf(character, posed, frames.empty() ? std::span<const BvhValues>() : frames.back()));
    }
    std::ostringstream out;
    out.imbue(std::locale::classic());
    out << std::fixed << std::setprecision(6);
    const std::vector<BvhChannels> channels =
        channelsOf(character, frames, motionTolerance(job, character.anatomy.size) / 10);
    writeHierarchy(out, character, channels);
    out << "MOTION\nFrames: " << frames.size() << "\nFrame Time: " << std::setprecision(8) << document.rate.timeOf(1)
        << std::setprecision(6) << '\n';
    for (const std::vector<BvhValues>& frame : frames) {
        for (std::size_t joint = 0; joint < frame.size(); ++joint) {
            const auto& [position, angles] = frame[joint];
            if (channels[joint] != BvhChannels::None) {
                out << (joint > 0 ? " " : "");
                (channels[joint] == BvhChannels::All ? out << position << ' ' : out)
                    << Vec3(degrees(1) * Vec3(angles.z(), angles.x(), angles.y()));
            }
        }
        out << '\n';
    }
    ObjectIds joints;
    for (std::size_t joint = 0; joint < channels.size(); ++joint) {
        joints.insert(joints.end(), channels[joint] == BvhChannels::None ? 0 : 1, character.joints[joint]);
    }
    const SourceFile file{job.path, out.str()};
    ExportReport report{
        {translate("BVH holds only the joints under %1 in the clip %2, in metres, on whole frames and without scale.",
                   inQuotes(document.object(character.joints.front()).name), inQuotes(document.clip(clip).name))},
        file.bytes.size()};
    report.motion =
        measureBvh(document, clip, joints, importBvh(file, report.leftOut), job, ProgressSpan(progress).part(0.5, 1));
    writeFileAtomically(job.path, file.bytes);
    return report;
}

} // namespace inbetween
