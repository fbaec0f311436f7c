include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)

find_package(fmt QUIET)
find_package(nlohmann_json 3.9 QUIET)
if(NOT fmt_FOUND OR NOT nlohmann_json_FOUND)
    message(FATAL_ERROR "fmt or nlohmann-json was not found. Run 'sudo apt-get install libfmt-dev nlohmann-json3-dev'.")
endif()

# SystemC hides its C++ standard in a symbol's name, so a mismatch would otherwise show only at the last link.
include(CheckCXXSourceCompiles)
set(CMAKE_REQUIRED_LIBRARIES eccsim::systemc)
check_cxx_source_compiles("#include <systemc>\nint sc_main(int, char**) { return 0; }" ECCSIM_SYSTEMC_LINKS)
unset(CMAKE_REQUIRED_LIBRARIES)
if(NOT ECCSIM_SYSTEMC_LINKS)
    unset(ECCSIM_SYSTEMC_LINKS CACHE)
    message(FATAL_ERROR "A C++${CMAKE_CXX_STANDARD} program does not link with this SystemC, which was probably built "
        "with another standard. Pass that one (17 or later) as -DCMAKE_CXX_STANDARD, or rebuild SystemC with C++17.")
endif()
