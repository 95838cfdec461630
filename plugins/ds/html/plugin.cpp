#include "plugins/ds/html/writer.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr Writer writers[] = {
    {.name = "html",
     .help = "Inspector: one web page that shows the level, its messages and its frame budget",
     .extensions = ".html .htm",
     .needs = html::page_needs,
     .adjust_needs = lunx::adjust_ds_needs,
     .write = html::write_page,
     .signature = "levelc</title>"}};

}  // namespace

LEVELC_PLUGIN(.writers = writers, .options = lunx::ds_keys)
