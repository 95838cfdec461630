find_package(pugixml REQUIRED)
levelc_library(ent)
target_link_libraries(levelc_ent PRIVATE $<IF:$<TARGET_EXISTS:pugixml::static>,pugixml::static,pugixml::pugixml>)
