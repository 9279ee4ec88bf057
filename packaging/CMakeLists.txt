# What `cmake --install` lays out. scripts/release adds the rest of an archive or a .deb.
install(TARGETS glassd lambdavr)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/framelight DESTINATION share)
install(FILES lambdavr.desktop DESTINATION share/applications)
install(FILES lambdavr.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES glassd.1 lambdavr.1 DESTINATION share/man/man1)
install(DIRECTORY ../docs DESTINATION share/doc/framelight)
install(FILES ../README.md ../LICENSE DESTINATION share/doc/framelight)

# An archive carries the libraries that the Steam Frame lacks. The old tag also serves what those need in turn.
set_target_properties(lambdavr PROPERTIES INSTALL_RPATH $ORIGIN/../lib/framelight)
target_link_options(lambdavr PRIVATE LINKER:--disable-new-dtags)
