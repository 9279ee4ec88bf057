fl_module(
    USES core/base goldsrc/abi goldsrc/files goldsrc/formats goldsrc/world goldsrc/sound
    LIBRARIES ${STB_ARCHIVE})
target_include_directories(${target} SYSTEM PRIVATE ${STB_INCLUDE_DIR})
