#include "core/rigging/contacts.h"

namespace inbetween {
namespace {

constexpr double briefest = 0.06; // Seconds. A shorter pause is a swinging foot changing direction.

float levelGap(const Vec3& one, const Vec3& other) {
    return std::hypot(one.x() - other.x(), one.z() - other.z());
}

float quantileOf(std::vector<float> values, double share) {
    const auto chosen = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, chosen);
    return *chosen;
}

} // namespace

std::vector<Contact> findContacts(std::span<const Vec3> foot, float legLength, double fps,
                                  std::span<const float> sole) {
    if (foot.size() < 2) {
        return {};
    }
    std::vector<float> heights{foot.front().y()};
    std::vector<float> steps;
    for (std::size_t frame = 1; frame < foot.size(); ++frame) {
        heights.push_back(foot[frame].y());
        steps.push_back((foot[frame] - foot[frame - 1]).norm());
    }
    const float ceiling = quantileOf(heights, 0.05) + 0.1F * legLength;
    const float slow = std::max(0.25F * quantileOf(steps, 0.85), 0.25F * legLength / static_cast<float>(fps));
    std::vector<Contact> contacts;
    for (std::size_t frame = 0; frame < steps.size(); ++frame) {
        const bool level = std::abs(heights[frame + 1] - heights[frame]) < slow / 5;
        const bool rolls = !sole.empty() && std::abs(sole[frame + 1] - sole[frame]) < 2e-3F * legLength &&
                           levelGap(foot[frame], foot[frame + 1]) < 2e-4F * legLength && sole[frame] < ceiling;
        if (rolls || (steps[frame] < slow && level && std::max(heights[frame], heights[frame + 1]) < ceiling)) {
            if (contacts.empty() || contacts.back().last != frame) {
                contacts.push_back({frame, frame, foot[frame], 0});
            }
            ++contacts.back().last;
            contacts.back().anchor += foot[frame + 1];
            contacts.back().slide += levelGap(foot[frame], foot[frame + 1]);
        }
    }
    std::erase_if(contacts, [&](const Contact& contact) {
        return static_cast<double>(contact.last - contact.first) < briefest * fps;
    });
    std::ranges::for_each(
        contacts, [](Contact& contact) { contact.anchor /= static_cast<float>(contact.last - contact.first + 1); });
    return contacts;
}

std::vector<Vec3> lockingShifts(std::span<const Vec3> foot, std::span<const Contact> contacts, std::size_t ease) {
    std::vector<Vec3> shifts(foot.size(), Vec3::Zero());
    for (std::size_t index = 0; index < contacts.size(); ++index) {
        const Contact& contact = contacts[index];
        const std::size_t before = index > 0 ? std::min(ease, contact.first - contacts[index - 1].last) : ease;
        const std::size_t after =
            index + 1 < contacts.size() ? std::min(ease, contacts[index + 1].first - contact.last) : ease;
        for (std::size_t frame = contact.first - std::min(before, contact.first);
             frame < std::min(contact.last + after, foot.size()); ++frame) {
            const std::size_t nearest = std::clamp(frame, contact.first, contact.last);
            const float away = frame < nearest ? static_cast<float>(nearest - frame) / static_cast<float>(before)
                                               : static_cast<float>(frame - nearest) / static_cast<float>(after);
            shifts[frame] += fadeOut(away) * (contact.anchor - foot[nearest]);
        }
    }
    return shifts;
}

float dropToReach(const Vec3& top, const Vec3& ankle, const Vec3& place, float legLength) {
    const float reach = std::max(0.998F * legLength, (ankle - top).norm());
    const float across = (place - top).cwiseProduct(Vec3(1, 0, 1)).norm();
    return across < reach ? std::max(top.y() - place.y() - std::sqrt(reach * reach - across * across), 0.0F) : 0;
}

std::vector<float> spreadPeaks(std::span<const float> values, int ease) {
    const auto count = static_cast<int>(values.size());
    std::vector<float> spread(values.size());
    for (int frame = 0; frame < count; ++frame) {
        for (int near = std::max(frame - ease, 0); near < std::min(frame + ease, count); ++near) {
            spread[near] = std::max(spread[near], values[frame] * fadeOut(static_cast<float>(std::abs(near - frame)) /
                                                                          static_cast<float>(ease)));
        }
    }
    return spread;
}

Vec3 beltStep(std::span<const std::vector<Vec3>> feet, float legLength, double fps) {
    if (feet.empty() || feet.front().size() < 4) {
        return Vec3::Zero();
    }
    float floor = HUGE_VALF;
    for (const std::vector<Vec3>& foot : feet) {
        floor = std::min(floor, std::ranges::min(foot, {}, [](const Vec3& place) { return place.y(); }).y());
        if (levelGap(foot.front(), foot.back()) > legLength) {
            return Vec3::Zero();
        }
    }
    std::vector<Vec3> steps;
    for (std::size_t frame = 1; frame < feet.front().size(); ++frame) {
        const auto heightOf = [frame](const std::vector<Vec3>& foot) {
            return std::max(foot[frame - 1].y(), foot[frame].y());
        };
        if (const std::vector<Vec3>& lowest = *std::ranges::min_element(feet, {}, heightOf);
            heightOf(lowest) < floor + 0.05F * legLength) {
            steps.emplace_back((lowest[frame] - lowest[frame - 1]).cwiseProduct(Vec3(1, 0, 1)));
        }
    }
    Vec3 usual = Vec3::Zero();
    for (int axis = 0; axis < 3 && !steps.empty(); ++axis) {
        std::vector<float> values;
        std::ranges::transform(steps, std::back_inserter(values), [axis](const Vec3& step) { return step[axis]; });
        usual[axis] = quantileOf(values, 0.5);
    }
    return usual.norm() * fps > 0.2 * legLength ? usual : Vec3::Zero();
}

} // namespace inbetween
