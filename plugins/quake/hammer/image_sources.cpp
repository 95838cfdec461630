#include "plugins/quake/hammer/image_sources.hpp"

namespace levelc::hammer {

std::vector<std::string> nearby_image_sources(Context& context) {
    std::vector<std::string> sources;
    for (const std::string_view folder : {"./", "../"})
        for (const std::string& name : context.list_folder(concat(folder_of(context.input().path), folder)))
            if (const std::string plain = lower(name);
                plain.ends_with(".wad") || plain == "materials" || plain == "materialsrc")
                sources.push_back(concat(folder, name));
    return sources;
}

}  // namespace levelc::hammer
