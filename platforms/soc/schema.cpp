#include <nlohmann/json.hpp>

#include "platforms/soc/platform_output.hpp"

namespace weft {
namespace {

using Json = nlohmann::ordered_json;

Json section() {
    return {{"type", "object"}, {"additionalProperties", false}, {"properties", Json::object()}};
}

Json value_schema(const Setting& setting) {
    const Field& field = setting.field;
    Json schema{{"description", setting.help + " Takes " + field.takes + "."}};
    if (field.assign_below) {
        schema["type"] = "object";
    } else if (field.form == Form::choice) {
        schema["enum"] = split(field.takes, ",");
    } else if (field.form == Form::flag) {
        schema["type"] = "boolean";
    } else if (field.form == Form::whole || field.form == Form::real) {
        schema["type"] = field.form == Form::whole ? "integer" : "number";
        // Such fields take "LEAST to MOST".
        if (const auto words = split(field.takes, " "); words.size() >= 3 && words[1] == "to") {
            schema["minimum"] = Json::parse(words[0]);
            schema["maximum"] = Json::parse(words[2]);
        }
    } else if (field.form == Form::quantity) {
        schema["type"] = "string";
        schema["pattern"] = "^[0-9.][0-9.eE+-]* *[^ 0-9]+$";
    } else {
        schema["type"] = field.form == Form::path ? Json("string") : Json{"string", "number", "array"};
    }
    return schema;
}

Json schema_of(const Settings& settings) {
    Json root = section();
    for (const Setting& setting : settings.all()) {
        Json* place = &root;
        for (const std::string& name : split(setting.key, ".")) {
            if (place->is_null()) *place = section();
            place = &(*place)["properties"][name];
        }
        *place = value_schema(setting);
    }
    return root;
}

}  // namespace

Json platform_schema(const Settings& settings, const DeviceTypes& types) {
    CommonSpec common;
    Json shared = schema_of(common_settings(common))["properties"];
    shared["type"].erase("type");
    Json by_type;
    for (const DeviceType& type : types) {
        shared["type"]["enum"].push_back(type.name);
        const auto spec = type.make_spec();
        Json own = schema_of(spec->settings());
        own["description"] = type.help;
        // The shared keys are checked once, for all types.
        for (const auto& [key, value] : shared.items()) {
            if (!value.contains("properties")) own["properties"][key] = true;
        }
        Json& require = own["properties"]["require"];
        if (require.is_null()) require = section();
        for (const auto& each : shared["require"]["properties"].items())
            require["properties"][each.key()] = true;
        by_type.push_back({{"if", {{"properties", {{"type", {{"const", type.name}}}}}}}, {"then", own}});
    }
    // A library may add types, and a type may add requirements.
    shared["type"] = {{"description", shared["type"]["description"]},
                      {"type", "string"},
                      {"examples", shared["type"]["enum"]}};
    shared["require"].erase("additionalProperties");

    Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "A Weft platform file"}};
    schema.update(schema_of(settings));
    const Json device{{"type", "object"},
                      {"required", Json::array({"type", "node"})},
                      {"properties", shared},
                      {"allOf", by_type}};
    schema["properties"]["devices"] = {{"type", "object"}, {"additionalProperties", device}};
    return schema;
}

}  // namespace weft
