include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)

find_package(fmt QUIET)
find_package(nlohmann_json 3.9 QUIET)
if(NOT fmt_FOUND OR NOT nlohmann_json_FOUND)
    message(FATAL_ERROR "fmt or nlohmann-json was not found. Run 'sudo apt-get install libfmt-dev nlohmann-json3-dev'.")
endif()

# SystemC hides its C++ standard in a symbol's name, so a mismatch would otherwise show only at the last link.
include(CheckCXXSourceCompiles)
function(systemc_links standard result)
    set(CMAKE_CXX_STANDARD ${standard})
    set(CMAKE_REQUIRED_LIBRARIES eccsim::systemc)
    set(answer ECCSIM_SYSTEMC_LINKS_WITH_${standard})
    check_cxx_source_compiles("#include <systemc>\nint sc_main(int, char**) { return 0; }" ${answer})
    set(${result} "${${answer}}" PARENT_SCOPE)
    if(NOT ${answer})
        unset(${answer} CACHE) # so that it is tried again after the cure
    endif()
endfunction()

systemc_links(${CMAKE_CXX_STANDARD} links)
if(NOT links)
    set(cure "Install one that this compiler built with C++17, as 'sudo apt-get install libsystemc-dev' does.")
    set(others 17 20 23 14 11)
    list(REMOVE_ITEM others ${CMAKE_CXX_STANDARD})
    foreach(standard ${others})
        systemc_links(${standard} links)
        if(links AND standard LESS 17)
            set(cure "It was built with C++${standard}, and eccsim needs 17 or later. "
                "Build it again with -DCMAKE_CXX_STANDARD=17, or set SYSTEMC_HOME to another.")
            break()
        elseif(links)
            set(cure "It was built with C++${standard}: pass -DCMAKE_CXX_STANDARD=${standard} to cmake, "
                "or set CMAKE_ARGS=-DCMAKE_CXX_STANDARD=${standard} for pip or ./eccsim.")
            break()
        endif()
    endforeach()
    message(FATAL_ERROR "A C++${CMAKE_CXX_STANDARD} program does not link with the SystemC of "
        "${ECCSIM_SYSTEMC_PLACE}. " ${cure})
endif()
