# A wheel holds no links, so the package gets the library under its SONAME alone.
install(FILES $<TARGET_FILE:causant> DESTINATION causant RENAME libcausant.so.1)

set_target_properties(causant_cli PROPERTIES INSTALL_RPATH "$ORIGIN/..")
install(TARGETS causant_cli DESTINATION causant/bin)
install(FILES bindings/python/_causant_command.py DESTINATION .)
