# cmake -DPAGE=<folder> -DOUTPUT=<file> -P embed.cmake defines what page_files.hpp declares.
#
# A page that is one file cannot import, so its modules are joined into one, less their `import` statements and the word
# `export`. Each comes after those that it imports, as it would run. Their top-level names must differ.
cmake_minimum_required(VERSION 3.22)

function(add_module name)
    if(name IN_LIST added)
        return()
    endif()
    list(APPEND added ${name})
    file(READ ${PAGE}/${name} text)
    string(REGEX MATCHALL "from \"\\./[^\"]+" imports "${text}")
    list(TRANSFORM imports REPLACE ".*/" "")
    foreach(import IN LISTS imports)
        add_module(${import})
    endforeach()
    string(REGEX REPLACE "\nimport [^;]*;" "" text "${text}")
    string(REPLACE "\nexport " "\n" text "${text}")
    # One literal for each, since a literal may have only 64 KiB.
    set(script "${script}    text += R\"page(${text}\n)page\";\n" PARENT_SCOPE)
    set(added ${added} PARENT_SCOPE)
endfunction()

add_module(main.mjs)
file(READ ${PAGE}/page.html html)
file(READ ${PAGE}/page.css style)

file(WRITE ${OUTPUT} "#include \"plugins/ds/html/page_files.hpp\"

std::string_view levelc::html::page_html() { return R\"page(${html})page\"; }
std::string_view levelc::html::page_style() { return R\"page(${style})page\"; }

std::string levelc::html::page_script() {
    std::string text;
${script}    return text;
}
")
