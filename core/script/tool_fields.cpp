#include "core/script/tool_fields.h"

#include "core/commands/arrays.h"
#include "core/commands/characters/rig.h"
#include "core/commands/curves.h"
#include "core/commands/dynamics/triggers.h"
#include "core/commands/framework/argument_text.h"
#include "core/commands/keys.h"
#include "core/commands/meshes.h"
#include "core/commands/motion/motion.h"
#include "core/commands/paths.h"
#include "core/commands/shots/layers.h"
#include "core/commands/shots/sounds.h"
#include "core/commands/shots/strips.h"
#include "core/commands/transforms.h"
#include "core/commands/values.h"
#include "core/evaluate/evaluator.h"
#include "core/io/project/saved_animation.h"
#include "core/script/script_values.h"

namespace inbetween {
namespace {

class FieldEncoder {
public:
    explicit FieldEncoder(const EncodingScope& scope) : names_(&scope.names), start_(&scope.start) {}

    template <class T>
        requires std::is_integral_v<T> || std::is_enum_v<T> || std::is_same_v<T, double>
    Json operator()(T value) const {
        return value;
    }
    Json operator()(float value) const { return saveFloat(value); }
    Json operator()(const Vec3& value) const { return saveFloats({value.data(), 3}); }
    Json operator()(const Mat3& value) const { return saveFloats({value.data(), 9}); }
    Json operator()(ObjectId value) const { return names_->referenceTo(value); }
    Json operator()(ClipId value) const { return encodeClip(start_->document, value); }
    Json operator()(const Channel& value) const { return names_->addressOf({value}); }
    Json operator()(const Component& value) const { return names_->addressOf(value); }
    Json operator()(const KeySelection& value) const { return encodeKeys(*names_, *start_, value); }
    Json operator()(const FrameRange& value) const { return Json::array({value.first, value.last}); }
    Json operator()(const SnapSurface& value) const { return (*this)(value.object); }
    Json operator()(const Shared<Curve>& value) const { return value ? saveCurve(*value) : Json(); }
    /// Every optional double is a time.
    Json operator()(const std::optional<double>& time) const {
        return time ? encodeTime(start_->document.rate, *time) : Json();
    }
    Json operator()(const ValueChanges& changes) const {
        Json list = Json::array();
        for (const auto& [channel, own] : changes) {
            for (int component = 0; const auto [scale, shift] : own) {
                if (const Component address{channel, component++}; scale != 1 || shift != 0) {
                    list.push_back(Json::array({(*this)(address), scale, shift}));
                }
            }
        }
        return list;
    }
    template <class T>
    Json operator()(const std::optional<T>& value) const {
        return value ? (*this)(*value) : Json();
    }
    template <class T>
    Json operator()(const std::vector<T>& values) const {
        Json list = Json::array();
        std::ranges::transform(values, std::back_inserter(list), *this);
        return list;
    }

private:
    const ObjectNames* names_;
    const Draft* start_;
};

class FieldDecoder {
public:
    explicit FieldDecoder(const Draft& start) : start_(&start) {}

    void operator()(bool& value, const Json& json) const { value = json.get<bool>(); }
    template <std::integral T>
    void operator()(T& value, const Json& json) const {
        value = loadInteger(json, 0, 1 << 30);
    }
    void operator()(Falloff& value, const Json& json) const {
        value = static_cast<Falloff>(loadInteger(json, 0, static_cast<int>(Falloff::OverSurface)));
    }
    void operator()(double& value, const Json& json) const { value = decodeNumber(json); }
    void operator()(float& value, const Json& json) const {
        value = static_cast<float>(loadNumber(json, -Property::largest, Property::largest));
    }
    template <int Rows, int Columns>
    void operator()(Eigen::Matrix<float, Rows, Columns>& value, const Json& json) const {
        if (std::cmp_not_equal(json.size(), value.size())) {
            throw BadArgument("A list of %1 numbers stands where %2 belong.", json.size(), value.size());
        }
        for (int index = 0; index < value.size(); ++index) {
            (*this)(value(index), json.at(index));
        }
    }
    void operator()(ObjectId& value, const Json& json) const { value = decodeObject(start_->document, json); }
    void operator()(ClipId& value, const Json& json) const { value = decodeClip(start_->document, json); }
    void operator()(Channel& value, const Json& json) const { value = decodeAddress(start_->document, json).channel; }
    void operator()(Component& value, const Json& json) const { value = decodeAddress(start_->document, json); }
    void operator()(KeySelection& value, const Json& json) const { value = decodeKeys(*start_, json); }
    void operator()(FrameRange& value, const Json& json) const {
        value = {loadInteger(json.at(0), -FrameRange::limit, FrameRange::limit),
                 loadInteger(json.at(1), -FrameRange::limit, FrameRange::limit)};
    }
    void operator()(Shared<Curve>& value, const Json& json) const {
        value = std::get<Shared<Curve>>(decodeValue(start_->document, {}, json, value));
    }
    void operator()(std::optional<double>& time, const Json& json) const {
        time = json.is_null() ? std::nullopt : std::optional(decodeTime(start_->document.rate, json));
    }
    void operator()(ValueChanges& changes, const Json& json) const {
        for (const Json& entry : json) {
            const Component address = decodeAddress(start_->document, entry.at(0));
            changes[address.channel].at(address.index) = {decodeNumber(entry.at(1)), decodeNumber(entry.at(2))};
        }
    }
    void operator()(std::vector<SnapSurface>& surfaces, const Json& json) const {
        Request request = start_->request();
        request.leftOutFrom = SolverOrder::End;
        const Frame frame = Evaluator().evaluate(start_->document, request);
        for (const ObjectId id : decodeObjects(start_->document, json)) {
            if (const PlacedObject* placed = frame.find(id); placed && placed->mesh()) {
                surfaces.emplace_back(*placed);
            }
        }
    }
    template <class T>
    void operator()(std::optional<T>& value, const Json& json) const {
        json.is_null() ? value.reset() : (*this)(value.emplace(), json);
    }
    template <class T>
    void operator()(std::vector<T>& values, const Json& json) const {
        values.resize(loadList(json).size());
        for (std::size_t index = 0; index < values.size(); ++index) {
            (*this)(values[index], json[index]);
        }
    }

private:
    const Draft* start_;
};

/// `Path` is the members that lead from a `T` to the field.
template <class T, auto... Path>
ToolField field(std::string_view key) {
    return {key,
            [](const void* values, const void* defaults, const EncodingScope& scope, std::string_view name, Json& all) {
                const FieldEncoder encode(scope);
                if (Json own = encode((*static_cast<const T*>(values).*....*Path));
                    own != encode((*static_cast<const T*>(defaults).*....*Path))) {
                    all[std::string(name)] = std::move(own);
                }
            },
            [](void* values, const Json& given, const Draft& start) {
                FieldDecoder{start}((*static_cast<T*>(values).*....*Path), given);
            }};
}

template <auto Member>
ToolField field(std::string_view key) {
    return field<typename MemberTraits<decltype(Member)>::Owner, Member>(key);
}

template <class T>
std::vector<ToolField> withGizmo(ToolField own) {
    return {own,
            field<T, &T::options, &GizmoOptions::centre>("centre"),
            field<T, &T::options, &GizmoOptions::spread, &Spread::falloff>("falloff"),
            field<T, &T::options, &GizmoOptions::spread, &Spread::radius>("radius"),
            field<T, &T::options, &GizmoOptions::spread, &Spread::mirrors>("mirror"),
            field<T, &T::options, &GizmoOptions::surfaces>("snapTo")};
}

/// A list of pairs: an address, and the curves that it is to have again.
ToolField ghostField() {
    return {"curves",
            [](const void* values, const void*, const EncodingScope& scope, std::string_view key, Json& all) {
                const auto& [earlier, channels] = *static_cast<const RestoreCurves*>(values);
                for (const Channel& channel : channels) {
                    const Track* then = earlier.find(channel);
                    if (then && then != layerOf(scope.start.document, scope.start.context).find(channel)) {
                        Json curves = Json::array();
                        std::ranges::transform(then->curves, std::back_inserter(curves), saveCurve);
                        all[std::string(key)].push_back(Json::array({scope.names.addressOf({channel}), curves}));
                    }
                }
            },
            [](void* values, const Json& given, const Draft& start) {
                auto& [earlier, channels] = *static_cast<RestoreCurves*>(values);
                for (const Json& entry : given) {
                    const Channel channel = decodeAddress(start.document, entry.at(0)).channel;
                    const Track* now = layerOf(start.document, start.context).find(channel);
                    Track track;
                    for (std::size_t index = 0; now && index < now->curves.size(); ++index) {
                        Warnings repairs;
                        track.curves.push_back(loadCurve(entry.at(1).at(index), translate("the curve"), repairs));
                    }
                    earlier.set(channels.emplace_back(channel), std::move(track));
                }
            }};
}

std::map<std::type_index, std::vector<ToolField>> keyFields() {
    return {{typeid(RemoveKeysHere), {field<&RemoveKeysHere::channels>("channels")}},
            {typeid(InsertKeys), {field<&InsertKeys::curves>("curves"), field<&InsertKeys::time>("frame")}},
            {typeid(MoveKeys), {field<&MoveKeys::values>("values")}},
            {typeid(ScaleKeys), {field<&ScaleKeys::values>("values")}},
            {typeid(Ripple), {field<&Ripple::channels>("channels"), field<&Ripple::from>("from")}},
            {typeid(Tween), {field<&Tween::channels>("channels")}},
            {typeid(SwitchTracks),
             {field<&SwitchTracks::channels>("channels"), field<&SwitchTracks::endsAllSolos>("endAllSolos")}},
            {typeid(SelectKeys), {field<&SelectKeys::curves>("curves")}},
            {typeid(RestoreCurves), {ghostField()}},
            {typeid(SetCurve), {field<&SetCurve::frames>("frames"), field<&SetCurve::values>("values")}},
            {typeid(SetValue), valueFields()},
            {typeid(ChangeKeying), {field<ChangeKeying, &PropertyTargets::slot>("slot")}},
            {typeid(ChangeLayer), {field<&ChangeLayer::layer>("target")}},
            {typeid(PlaceClip), {field<&PlaceClip::id>("played")}},
            {typeid(PlayOnTrigger), {field<&PlayOnTrigger::id>("played")}},
            {typeid(WarpStrip), {field<&WarpStrip::curve>("curve")}},
            {typeid(ChangeSound), {field<&ChangeSound::inSequence>("sequence")}}};
}

std::map<std::type_index, std::vector<ToolField>> sceneFields() {
    return {{typeid(MoveSelection), withGizmo<MoveSelection>(field<&MoveSelection::breaksHandles>("break"))},
            {typeid(RotateSelection), withGizmo<RotateSelection>(field<&RotateSelection::gimbal>("gimbal"))},
            {typeid(ScaleSelection), withGizmo<ScaleSelection>(field<&ScaleSelection::axes>("axes"))},
            {typeid(MoveObject), {field<&MoveObject::keyTime>("keyAt")}},
            {typeid(CreateMesh), {field<&CreateMesh::points>("points"), field<&CreateMesh::faces>("faces")}},
            {typeid(SetMeshPoints), {field<&SetMeshPoints::points>("points")}},
            {typeid(PaintWeights), {field<&PaintWeights::mirrors>("mirror"), field<&PaintWeights::cover>("cover")}},
            {typeid(DrawPath), {field<&DrawPath::centresPivot>("centrePivot")}},
            {typeid(SetPin), {field<&SetPin::reach>("reach")}},
            {typeid(RetimePin), {field<&RetimePin::removes>("remove")}},
            {typeid(ChangeLibraryEntry), {field<&ChangeLibraryEntry::deletes>("delete")}},
            {typeid(Retarget), {field<&Retarget::object>("character"), field<&Retarget::match>("match")}},
            {typeid(DragJoint), {field<&DragJoint::keyTime>("keyAt")}},
            {typeid(DragTrail), {field<&DragTrail::time>("frame")}},
            {typeid(SetContact), {field<&SetContact::replaced>("replace")}}};
}

} // namespace

std::span<const ToolField> toolFieldsOf(const Command& command) {
    static const std::map<std::type_index, std::vector<ToolField>> table = [] {
        auto all = keyFields();
        all.merge(sceneFields());
        all.at(typeid(SetValue)).push_back(field<SetValue, &PropertyTargets::slot>("slot"));
        return all;
    }();
    const auto found = table.find(command.type);
    return found == table.end() ? std::span<const ToolField>() : found->second;
}

} // namespace inbetween
