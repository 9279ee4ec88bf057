# What `cmake --install` lays out. scripts/release adds the rest of an archive or a .deb.
install(TARGETS glassd lambdavr)
install(TARGETS lambdavr-game DESTINATION lib/framelight)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/framelight DESTINATION share)
install(FILES lambdavr.desktop DESTINATION share/applications)
install(FILES lambdavr.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES glassd.1 lambdavr.1 DESTINATION share/man/man1)
install(DIRECTORY ../docs DESTINATION share/doc/framelight)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE DESTINATION share/doc/framelight)

# An archive carries the libraries that the Steam Frame lacks. The old tag also serves what those need in turn.
# The build gets the same path: the blanks that CMake would reserve for it mean the current folder.
set_target_properties(lambdavr PROPERTIES INSTALL_RPATH $ORIGIN/../lib/framelight BUILD_WITH_INSTALL_RPATH ON)
target_link_options(lambdavr PRIVATE LINKER:--disable-new-dtags)
