#include "framework/core/plugin_set.hpp"

#include <levelc/registry.hpp>

namespace levelc {

Registry::Registry(ModuleLoader loader) : plugins_(std::make_unique<core::PluginSet>(loader)) {}
Registry::~Registry() = default;
Registry::Registry(Registry&& other) noexcept = default;
Registry& Registry::operator=(Registry&& other) noexcept = default;

void Registry::add(std::string name, const Plugin& plugin) { plugins_->add_table(std::move(name), plugin); }

void Registry::add_script(const std::string& path, const FileSystem& files) {
    plugins_->add_script(path, files);
    plugins_->script(path);
}

bool Registry::add_folder(const std::string& folder, std::span<const std::string> preferred) {
    return plugins_->add_folder(folder, preferred);
}

bool Registry::add_installation(const std::string& prefix, std::span<const std::string> preferred) {
    set_data_folder(core::joined(prefix, "share/levelc"));
    return add_folder(core::joined(prefix, "lib/levelc/"), preferred);
}

void Registry::set_data_folder(const std::string& folder) { plugins_->set_data_folder(folder); }

std::vector<Message> Registry::take_problems() { return plugins_->take_problems(); }

}  // namespace levelc
