# The library, its headers, and what CMake and pkg-config need to find them under any prefix.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/causant)

install(TARGETS causant EXPORT causant)
if(CAUSANT_BUILD_STATIC)
  install(TARGETS causant_static EXPORT causant)
endif()
install(DIRECTORY include/causant TYPE INCLUDE)

install(EXPORT causant NAMESPACE causant:: FILE causantConfig.cmake DESTINATION ${package_dir})
write_basic_package_version_file(causantConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/causantConfigVersion.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH headers_from_library ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM static_dependencies PREPEND -l OUTPUT_VARIABLE static_flags)
list(JOIN static_flags " " static_flags)
configure_file(cmake/causant.pc.in causant.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/causant.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
