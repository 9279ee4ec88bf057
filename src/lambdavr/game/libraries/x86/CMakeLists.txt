fl_module(USES core/base LIBRARIES ${ZYDIS_LIBRARY} asmjit::asmjit)
# A library's null pointer is meant to fault, like any other wild one.
target_compile_options(${target} PUBLIC -fno-sanitize=null,nonnull-attribute)
