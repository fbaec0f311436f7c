cmake_minimum_required(VERSION 3.20)
project(lockstep LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
find_package(eccsim REQUIRED)
find_package(verilator REQUIRED HINTS $ENV{VERILATOR_ROOT})

set(RTL ${PROJECT_SOURCE_DIR}/../../models/fourq_fpga/rtl CACHE PATH "The FourQ Verilog")
set(ROM "" CACHE PATH "The folder that `eccsim rom fourq-fpga --out` wrote")
if(NOT EXISTS ${ROM}/program.vh)
    message(FATAL_ERROR "Pass -DROM=FOLDER, after `eccsim rom fourq-fpga --out FOLDER`.")
endif()

add_executable(lockstep main.cpp)
target_link_libraries(lockstep PRIVATE eccsim::fourq_fpga)
# SystemC's headers take longer to compile than any of the sources.
set_target_properties(lockstep PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# --public-flat-rw lets the checker find the RTL's inner signals by name.
file(GLOB sources ${RTL}/*.v)
verilate(lockstep SYSTEMC PREFIX Vfourq TOP_MODULE fourq_top SOURCES ${sources} INCLUDE_DIRS ${ROM}
    VERILATOR_ARGS --public-flat-rw
        "-GPROGRAM_FILE=\"${ROM}/program.hex\"" "-GCONSTANTS_FILE=\"${ROM}/constants0.hex\"")
