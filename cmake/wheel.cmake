# A wheel holds no links, so the package gets the library under its SONAME alone.
install(FILES $<TARGET_FILE:causant> DESTINATION causant RENAME libcausant.so.1)
