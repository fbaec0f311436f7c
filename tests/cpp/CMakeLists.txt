find_package(Catch2 REQUIRED)
include(Catch)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(eccsim-tests ${sources})
target_link_libraries(eccsim-tests PRIVATE ${ECCSIM_DESIGNS} Catch2::Catch2)
# The tests spend their time in the libraries, so optimising them would only slow the build.
target_compile_options(eccsim-tests PRIVATE -O0)
# Each test case is a process of its own, as SystemC elaborates only once.
catch_discover_tests(eccsim-tests)
