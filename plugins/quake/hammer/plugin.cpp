#include "formats/jmf/jmf.hpp"
#include "formats/rmf/rmf.hpp"
#include "formats/vmf/vmf.hpp"
#include "plugins/quake/hammer/reader.hpp"
#include "plugins/quake/hammer/source.hpp"
#include "plugins/quake/map/external.hpp"
#include "plugins/quake/map/options.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

template <hammer::Document (*Parse)(std::string_view, FileId)>
Scene read_with(const File& file, Context& context) {
    return hammer::scene_of(Parse(file.bytes, file.id), context);
}

// Each second extension is that of the editor's backups.
constexpr Reader readers[] = {
    {.name = "rmf",
     .help = "Worldcraft or Hammer 3 map",
     .extensions = ".rmf .rmx",
     .recognizes = rmf::is_rmf,
     .read = read_with<rmf::read>,
     .passes = map::reader_passes},
    {.name = "jmf",
     .help = "J.A.C.K. map",
     .extensions = ".jmf .jmx",
     .recognizes = jmf::is_jmf,
     .read = read_with<jmf::read>,
     .passes = map::reader_passes},
    {.name = "vmf",
     .help = "Source engine map, from Hammer 4 or Hammer++",
     .extensions = ".vmf .vmx",
     .recognizes = vmf::is_vmf,
     .read = read_with<vmf::read>,
     .passes = hammer::source_passes},
};

}  // namespace

LEVELC_PLUGIN(.readers = readers, .options = map::options)
