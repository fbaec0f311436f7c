# What the Python wheel holds beside the package: the engine, the libraries that it loads, and the data.
install(TARGETS eccsim-engine RUNTIME DESTINATION eccsim/bin)
install(DIRECTORY configs docs examples experiments DESTINATION eccsim/data USE_SOURCE_PERMISSIONS
    PATTERN __pycache__ EXCLUDE)
install(DIRECTORY models DESTINATION eccsim/data FILES_MATCHING REGEX /rtl/)

set_target_properties(eccsim-engine PROPERTIES INSTALL_RPATH $ORIGIN/../lib INSTALL_RPATH_USE_LINK_PATH OFF)
# RPATH, unlike RUNPATH, also serves a library's own libraries, and wins over an EDA tool's LD_LIBRARY_PATH.
target_link_options(eccsim-engine PRIVATE LINKER:--disable-new-dtags)

# pip runs no auditwheel, so we copy them. A wheel holds no links: each file takes the name that the loader asks for.
install(CODE [[
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "$<TARGET_FILE:eccsim-engine>" RESOLVED_DEPENDENCIES_VAR libraries
        PRE_INCLUDE_REGEXES "^lib(systemc|gmp|fmt)" PRE_EXCLUDE_REGEXES ".")
    foreach(library ${libraries})
        get_filename_component(name "${library}" NAME)
        get_filename_component(file "${library}" REALPATH)
        file(INSTALL "${file}" DESTINATION "${CMAKE_INSTALL_PREFIX}/eccsim/lib" RENAME "${name}")
    endforeach()
]])
