# `cmake --install`, the CMake package and the .deb. The program finds its parts from its own place, so the layout
# under the prefix is fixed: bin, lib, and lib/inbetween for the helper programs and any libraries that the system lacks.
include(CMakePackageConfigHelpers)

set_target_properties(inbetween PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/inbetween")
set_target_properties(inbetween-import inbetween-track inbetween-listen PROPERTIES INSTALL_RPATH "$ORIGIN")
install(TARGETS inbetween RUNTIME_DEPENDENCY_SET needed DESTINATION bin)
install(TARGETS inbetween-import inbetween-track inbetween-listen RUNTIME_DEPENDENCY_SET needed DESTINATION lib/inbetween)
install(RUNTIME_DEPENDENCY_SET needed DESTINATION lib/inbetween POST_EXCLUDE_REGEXES "^(/usr)?/lib(64)?/")
if(OpenImageDenoise_FOUND)
    # It loads the part that does the work only when it runs.
    get_target_property(denoiser OpenImageDenoise LOCATION)
    get_filename_component(denoiserFolder ${denoiser} DIRECTORY)
    file(GLOB device ${denoiserFolder}/libOpenImageDenoise_device_cpu.so*)
    if(NOT denoiser MATCHES "^/usr/lib")
        install(FILES ${device} DESTINATION lib/inbetween)
    endif()
endif()

install(TARGETS python_module DESTINATION lib/python3/dist-packages/inbetween)
install(DIRECTORY python/inbetween DESTINATION lib/python3/dist-packages PATTERN __pycache__ EXCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/python/inbetween/schemas.py ${PROJECT_BINARY_DIR}/python/inbetween/schemas.pyi
    DESTINATION lib/python3/dist-packages/inbetween)
install(DIRECTORY python/usd DESTINATION lib/inbetween PATTERN __pycache__ EXCLUDE)
install(DIRECTORY resources/languages DESTINATION share/inbetween)

install(TARGETS core_library EXPORT Inbetween DESTINATION lib)
install(FILES core/inbetween.h DESTINATION include/inbetween/core)
install(EXPORT Inbetween NAMESPACE Inbetween:: FILE InbetweenConfig.cmake DESTINATION lib/cmake/Inbetween)
write_basic_package_version_file(InbetweenConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/InbetweenConfigVersion.cmake DESTINATION lib/cmake/Inbetween)

install(FILES resources/packaging/inbetween.desktop DESTINATION share/applications)
install(FILES resources/packaging/inbetween.xml DESTINATION share/mime/packages)
install(FILES resources/packaging/inbetween.1 DESTINATION share/man/man1)
install(FILES resources/icons/window/inbetween.svg DESTINATION share/icons/hicolor/scalable/apps)
install(DIRECTORY resources/examples DESTINATION share/inbetween PATTERN thumbnails EXCLUDE)
install(DIRECTORY docs/ DESTINATION share/doc/inbetween)
install(FILES LICENSE DESTINATION share/doc/inbetween RENAME copyright)
install(FILES CHANGELOG.md resources/packaging/carried-libraries.md DESTINATION share/doc/inbetween)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME inbetween)
set(CPACK_PACKAGE_CONTACT "The Inbetween authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "3D animation editor")
set(CPACK_PACKAGE_DESCRIPTION "Animate objects and characters by mouse, and export ray-traced frames or video.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are run or loaded as plug-ins, so no scan of the program finds them.
math(EXPR nextPython "${Python_VERSION_MINOR} + 1")
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS ffmpeg qt6-qpa-plugins libqt6opengl6 libqt6svg6 libgl1-mesa-dri fonts-inter
    "python3 (>= 3.${Python_VERSION_MINOR})" "python3 (<< 3.${nextPython})" python3-numpy pocketsphinx-en-us)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-noto-cjk, qt6-translations-l10n")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "slurm-client, fcitx5-frontend-qt6, qt6-wayland")
include(CPack)
