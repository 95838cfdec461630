#include "framework/core/messages.hpp"

#include <levelc/json.hpp>

namespace levelc {
namespace {

double to_microsecond(double milliseconds) { return std::round(milliseconds * 1000) / 1000; }

void put_counts(JsonWriter& json, std::string_view key, const StepCounts& counts) {
    json.key(key).open('{').field("polygons", counts.polygons).field("triangles", counts.triangles).close();
}

void put_output(JsonWriter& json, const Output& output) {
    json.open('{').field("path", output.file.path).field("writer", output.writer).field("bytes", output.size);
    for (const auto& [name, count] : output.counts)
        json.field(name, count);
    json.field("milliseconds", to_microsecond(output.write_milliseconds)).key("side_files").open('[');
    for (const OutputFile& file : output.side_files)
        json.value(file.path);
    json.close().close();
}

void put_step(JsonWriter& json, const ReportStep& step, const Output& output) {
    json.open('{').field("name", step.name).field("output", output.file.path);
    put_counts(json, "before", step.before);
    put_counts(json, "after", step.after);
    json.field("milliseconds", to_microsecond(step.milliseconds)).close();
}

void put_message(JsonWriter& json, const Message& message) {
    const Diagnostic& diagnostic = message.diagnostic;
    json.open('{')
        .field("severity", core::name_of(diagnostic.severity))
        .field("code", diagnostic.code)
        .field("file", message.file);
    if (diagnostic.origin.line != 0)
        json.field("line", diagnostic.origin.line);
    if (diagnostic.origin.column != 0)
        json.field("column", diagnostic.origin.column);
    if (diagnostic.origin.offset != none)
        json.field("offset", diagnostic.origin.offset);
    json.field("message", diagnostic.message);
    if (diagnostic.place)
        json.field("place", *diagnostic.place);
    if (message.unkept_repeats != 0)
        json.field("more", message.unkept_repeats);
    json.close();
}

void put_measures(JsonWriter& json, const Value& measures) {
    for (const Value& item : measures.items) {
        json.key(item.key);
        if (item.kind == Value::Kind::map) {
            put_measures(json.open('{'), item);
            json.close();
        } else {
            json.raw(item.text);
        }
    }
}

void put_result(JsonWriter& json, const Result& result) {
    json.open('{').field("input", result.input).field("success", result.status == Status::success);
    json.field("reader", result.reader).field("profile", result.profile);
    json.key("milliseconds").open('{').field("read", to_microsecond(result.read_milliseconds));
    json.field("total", to_microsecond(result.total_milliseconds)).close();

    json.key("outputs").open('[');
    for (const Output& output : result.outputs)
        if (result.status == Status::success)
            put_output(json, output);
    json.close().key("passes").open('[');
    for (const Output& output : result.outputs)
        for (const ReportStep& step : output.steps)
            put_step(json, step, output);
    json.close().key("diagnostics").open('[');
    for (const Message& message : result.messages)
        put_message(json, message);
    json.close();
    put_measures(json, result.measures);
    json.close();
}

}  // namespace

std::string report_json(std::span<const Result> results) {
    const bool several = results.size() != 1;
    JsonWriter json(several ? 3 : 2);
    if (several)
        json.open('[');
    for (const Result& result : results)
        put_result(json, result);
    if (several)
        json.close();
    return core::without_steering(json.text()) + '\n';
}

}  // namespace levelc
