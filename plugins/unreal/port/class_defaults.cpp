#include "plugins/unreal/port/class_defaults.hpp"

#include "plugins/unreal/port/options.hpp"

#include <levelc/text.hpp>

namespace levelc::unreal {
namespace {

struct StockClasses {
    std::string_view names, properties;
};

/// Only what changes the result, and only classes that authors place.
constexpr StockClasses stock_classes[] = {
    {"TorchFlame", "LightType=LT_Steady LightEffect=LE_FireWaver LightBrightness=40 LightRadius=32"},
    {"Lantern", "LightType=LT_Steady LightBrightness=203 LightHue=35 LightSaturation=59 LightRadius=32"},
    {"Lantern2", "LightBrightness=201 LightHue=36 LightSaturation=60 LightRadius=33"},
    {"SludgeBarrel", "LightType=LT_Steady LightBrightness=64 LightHue=88 LightSaturation=0 LightRadius=10"},
    {"ControlPoint", "LightType=LT_SubtlePulse LightBrightness=255 LightRadius=7"},
    {"Spotlight", "LightEffect=LE_Spotlight"},
    {"TriggerLight", "bInitiallyOn=False"},
    {"WaterZone NitrogenZone TarZone", "bWaterZone=True"},
    {"LavaZone", "bWaterZone=True DamageType=Burned"},
    {"SlimeZone", "bWaterZone=True DamageType=Corroded"},
    {"ZoneTrigger TimedTrigger StochasticTrigger DistanceViewTrigger FadeViewTrigger", "bCollideActors=False"},
    {"LoopMover", "InitialState=LoopMove"},
};

}  // namespace

void check_class_defaults(const Value& defaults) {
    const auto expect = [](const Value& value, Value::Kind kind) {
        if (value.kind != kind && value.kind != Value::Kind::empty)
            throw Error(value.origin, "bad-value",
                        "\"unreal.defaults\" must give classes their properties, as {Pond: {bWaterZone: true}}");
    };
    expect(defaults, Value::Kind::map);
    for (const Value& properties : defaults.items) {
        expect(properties, Value::Kind::map);
        for (const Value& property : properties.items)
            expect(property, Value::Kind::scalar);
    }
}

ClassDefaults::ClassDefaults(const Value& profile) {
    for (const StockClasses& stock : stock_classes)
        for (const std::string_view name : split(stock.names))
            for (const std::string_view property : split(stock.properties))
                properties_[lower(name)].push_back({std::string(property.substr(0, property.find('='))),
                                                    std::string(property.substr(property.find('=') + 1))});
    for (const Value& properties : profile.items)
        for (const Value& property : properties.items)
            properties_[lower(properties.key)].push_back({property.key, property.text, property.origin});
}

Actor ClassDefaults::completed(const Actor& actor) const {
    Actor result = actor;
    if (const auto found = properties_.find(lower(actor.class_name)); found != properties_.end())
        result.properties.insert(result.properties.begin(), found->second.begin(), found->second.end());
    return result;
}

}  // namespace levelc::unreal
