#include "plugins/scripts/lua/table.hpp"

#include "plugins/scripts/lua/calls.hpp"

#include <deque>
#include <mutex>

namespace levelc::scripts {
namespace {

/// Owns all that the table's views and callbacks refer to.
class ScriptTable {
public:
    ScriptTable(Script script, declared::Plugin declared) : script_(std::move(script)), declared_(std::move(declared)) {
        const Entry top{&script_};
        for (std::size_t i = 0; i < declared_.readers.size(); ++i)
            readers_.push_back(reader_for(declared_.readers[i], within(top, "readers", i)));
        for (std::size_t i = 0; i < declared_.writers.size(); ++i)
            writers_.push_back(writer_for(declared_.writers[i], within(top, "writers", i)));
        for (const auto& [key, type, fallback, help, choices, min, max] : declared_.options)
            options_.push_back({key, type, fallback, help, choices, min, max});
        plugin = {
            .readers = readers_, .writers = writers_, .passes = passes_for(declared_.passes, top), .options = options_};
    }
    ScriptTable(const ScriptTable&) = delete;
    ScriptTable& operator=(const ScriptTable&) = delete;

    Plugin plugin;

private:
    static Entry within(Entry outer, const char* list, std::size_t element) {
        outer.steps.push_back({list, element});
        return outer;
    }

    template <class Signature, class Call>
    void bind(Callback<Signature>& callback, Function function, const Entry& entry, Call call) {
        if (!function.given)
            return;
        const auto bound = [entry, call](auto&... arguments) { return call(entry, arguments...); };
        const auto kept = std::make_shared<decltype(bound)>(bound);
        callback = Callback<Signature>::bound_to(*kept);
        bound_calls_.push_back(kept);
    }

    std::span<const Pass> passes_for(std::span<const declared::Pass> declared, const Entry& owner) {
        std::vector<Pass>& passes = passes_.emplace_back();
        for (std::size_t i = 0; i < declared.size(); ++i) {
            const Stage stage = declared[i].stage;
            Pass& pass = passes.emplace_back(Pass{declared[i].name, declared[i].help, stage});
            bind(pass.run, declared[i].run, within(owner, "passes", i),
                 [stage](const Entry& entry, Scene& scene, Context& context) {
                     call_run(entry, stage, scene, context);
                 });
        }
        return passes;
    }

    Reader reader_for(const declared::Reader& declared, const Entry& entry) {
        Reader reader{.name = declared.name,
                      .help = declared.help,
                      .extensions = declared.extensions,
                      .passes = passes_for(declared.passes, entry),
                      .folder_index = declared.folder_index};
        bind(reader.recognizes, declared.recognizes, entry, call_recognizes);
        bind(reader.read, declared.read, entry, call_read);
        bind(reader.read_pack, declared.read_pack, entry, call_read_pack);
        bind(reader.describe, declared.describe, entry, call_describe);
        bind(reader.explain_mistake, declared.explain_mistake, entry,
             [this](const Entry& own, std::string_view bytes) { return lasting(call_explain_mistake(own, bytes)); });
        return reader;
    }

    Writer writer_for(const declared::Writer& declared, Entry entry) {
        Writer writer{.name = declared.name,
                      .help = declared.help,
                      .extensions = declared.extensions,
                      .kinds = declared.kinds,
                      .needs = declared.needs,
                      .passes = passes_for(declared.passes, entry),
                      .editable = declared.editable,
                      .signature = declared.signature};
        bind(writer.adjust_needs, declared.adjust_needs, entry, call_adjust_needs);
        entry.may_have_triangles = declared.needs.triangles || declared.adjust_needs.given;
        bind(writer.write, declared.write, entry, call_write);
        bind(writer.write_pack, declared.write_pack, entry, call_write_pack);
        return writer;
    }

    std::string_view lasting(std::string text) {
        const std::scoped_lock lock(mutex_);
        return *explanations_.insert(std::move(text)).first;
    }

    const Script script_;
    const declared::Plugin declared_;
    std::vector<Reader> readers_;
    std::vector<Writer> writers_;
    std::deque<std::vector<Pass>> passes_;
    std::vector<Option> options_;
    std::vector<std::shared_ptr<const void>> bound_calls_;
    std::mutex mutex_;
    std::set<std::string> explanations_;
};

}  // namespace

std::shared_ptr<const Plugin> load_script(Script script) {
    std::optional<declared::Plugin> declared = declaration_of(script);
    if (!declared)
        return nullptr;
    const auto table = std::make_shared<ScriptTable>(std::move(script), std::move(*declared));
    return {table, &table->plugin};
}

}  // namespace levelc::scripts
