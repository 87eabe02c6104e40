# A stand-in for CANN's CMake modules. It records each call, compiles nothing, and packs the toolkit's layout.
set(ASCEND_CANN_PACKAGE_PATH "$ENV{ASCEND_HOME_PATH}")
set(ASCEND_AUTOGEN_PATH "${CMAKE_BINARY_DIR}/autogen")
set(_stage "${CMAKE_BINARY_DIR}/stage")
set(_vendor "packages/vendors/${vendor_name}")

function(_record)
    string(REPLACE "${CMAKE_SOURCE_DIR}/" "" line "${ARGN}")
    string(REPLACE ";" " " line "${line}")
    file(APPEND "${ASCEND_CANN_PACKAGE_PATH}/calls.txt" "${line}\n")
endfunction()

function(npu_op_package)
    _record(npu_op_package ${ARGN} for ${ASCEND_COMPUTE_UNIT})
    add_custom_target(binary)
    add_custom_target(package
        COMMAND ${CMAKE_COMMAND} --install "${CMAKE_BINARY_DIR}" --prefix "${_stage}"
        COMMAND tar -C "${_stage}/packages" -cf payload.tar .
        COMMAND cat "${ASCEND_CANN_PACKAGE_PATH}/installer.sh" payload.tar > custom_opp_fake_x.run)
endfunction()

function(npu_op_code_gen)
    _record(npu_op_code_gen ${ARGN})
    cmake_parse_arguments(arg "" "PACKAGE;OUT_DIR" "SRC" ${ARGN})
    file(WRITE "${arg_OUT_DIR}/op_proto.cc" "")
    foreach(source IN LISTS arg_SRC)
        string(REGEX REPLACE "^.*/(.*)_def.cpp$" "\\1" stem "${source}")
        file(WRITE "${arg_OUT_DIR}/aclnn_${stem}.cpp" "")
        file(WRITE "${arg_OUT_DIR}/aclnn_${stem}.h" "")
        set_property(GLOBAL APPEND PROPERTY fake_kernels ${stem})
    endforeach()
endfunction()

function(npu_op_library name kind)
    _record(npu_op_library ${ARGV})
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${ARGN})
    target_link_libraries(${name} PRIVATE cust_intf_pub)
endfunction()

function(npu_op_kernel_sources)
endfunction()

function(npu_op_kernel_options)
    _record(npu_op_kernel_options ${ARGN})
endfunction()

function(npu_op_kernel_library name)
    _record(npu_op_kernel_library ${ARGV})
    cmake_parse_arguments(arg "" "SRC_BASE;TILING_LIBRARY" "" ${ARGN})
    get_property(kernels GLOBAL PROPERTY fake_kernels)
    foreach(kernel IN LISTS kernels)
        add_custom_command(TARGET binary POST_BUILD COMMAND bisheng "${arg_SRC_BASE}/${kernel}.cpp" ${kernel}.o)
        if(ENABLE_BINARY_PACKAGE)
            install(FILES "${CMAKE_BINARY_DIR}/${kernel}.o" OPTIONAL
                    DESTINATION "${_vendor}/op_impl/ai_core/tbe/kernel/${ASCEND_COMPUTE_UNIT}/${kernel}")
        endif()
    endforeach()
endfunction()

function(npu_op_package_add)
    cmake_parse_arguments(arg "" "TYPE" "LIBRARY;FILES" ${ARGN})
    if(arg_LIBRARY)
        file(GLOB arg_FILES "${ASCEND_AUTOGEN_PATH}/aclnn_*.h")
        install(FILES "${ASCEND_CANN_PACKAGE_PATH}/libcust_opapi.so" DESTINATION "${_vendor}/op_api/lib" OPTIONAL)
    endif()
    install(FILES ${arg_FILES} DESTINATION "${_vendor}/op_api/include")
endfunction()
