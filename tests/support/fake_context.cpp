#include "tests/support/fake_context.hpp"

#include "framework/core/builtin/builtin.hpp"

#include <set>

namespace levelc::test {

void FakeContext::declare(std::span<const Option> declared) {
    for (const Option& each : declared) {
        const auto kind = each.fallback.empty() ? Value::Kind::empty : Value::Kind::scalar;
        options_[std::string(each.key)] = each.type == OptionType::tree
                                              ? core::builtin_document(each.fallback).value_or(Value{})
                                              : Value{.kind = kind, .text = std::string(each.fallback)};
    }
}

void FakeContext::set(std::string_view key, std::string scalar) {
    set(key, Value{.kind = Value::Kind::scalar, .text = std::move(scalar)});
}

void FakeContext::set(std::string_view key, Value value) { options_[std::string(key)] = std::move(value); }

File FakeContext::add_file(const std::string& path, std::string bytes) {
    const auto id = static_cast<FileId>(files_.size() + 1);
    const auto stored = files_.insert_or_assign(path, std::pair(id, std::move(bytes))).first;
    const File file{id, stored->first, stored->second.second};
    if (input_.id == 0 || input_.path == path)
        input_ = file;
    return file;
}

std::vector<std::string> FakeContext::codes() const {
    std::vector<std::string> result;
    result.reserve(diagnostics.size());
    for (const Diagnostic& diagnostic : diagnostics)
        result.push_back(diagnostic.code);
    return result;
}

std::optional<File> FakeContext::read_file(std::string_view path) {
    std::string wanted(path);
    std::replace(wanted.begin(), wanted.end(), '\\', '/');
    for (const auto& [name, file] : files_)
        if (equal_ignoring_case(name, wanted))
            return File{file.first, name, file.second};
    return std::nullopt;
}

std::vector<std::string> FakeContext::list_folder(std::string_view path) {
    const std::string folder = concat(path, path.empty() || path.ends_with('/') ? "" : "/");
    std::set<std::string> names;
    for (const auto& [name, file] : files_)
        if (name.starts_with(folder))
            names.insert(name.substr(folder.size(), name.find('/', folder.size()) - folder.size()));
    return {names.begin(), names.end()};
}

std::optional<ImageSize> FakeContext::image_size(std::string_view name) {
    const auto found = image(name);
    return found ? std::optional(ImageSize{found->width, found->height}) : std::nullopt;
}

std::shared_ptr<const Image> FakeContext::reduced_image(std::string_view name, std::uint32_t /*longest_side*/) {
    const auto found = images.find(name);
    return found == images.end() ? nullptr : std::make_shared<const Image>(found->second);
}

std::string FakeContext::write_evidence(std::string_view extension, std::string bytes) {
    std::string name = concat(stem_of(input_.path), extension);
    write_side_file(name, std::move(bytes));
    return name;
}

void FakeContext::write_side_file(std::string_view name, std::string bytes) {
    side_files[std::string(name)] = std::move(bytes);
}

Error error_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error;
    }
    return {{}, "no-error", "nothing was thrown"};
}

}  // namespace levelc::test
