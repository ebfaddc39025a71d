# A script that holds cmake/RustTarget.cmake to what the usual toolchains set.
cmake_minimum_required(VERSION 3.20)
include("${CMAKE_CURRENT_LIST_DIR}/../cmake/RustTarget.cmake")

# The further arguments are NAME=VALUE. A comma separates the items of a list.
function(expect wanted CMAKE_SYSTEM_NAME CMAKE_SYSTEM_PROCESSOR machine)
    set(host x86_64-unknown-linux-gnu)
    set(CMAKE_CROSSCOMPILING ON)
    foreach(setting IN LISTS ARGN)
        string(REGEX MATCH "^([^=]+)=(.*)$" setting "${setting}")
        string(REPLACE "," ";" ${CMAKE_MATCH_1} "${CMAKE_MATCH_2}")
    endforeach()
    riposte_rust_targets(found "${machine}" ${host})
    string(REPLACE ";" "," found "${found}")
    if(NOT found STREQUAL wanted)
        message(SEND_ERROR "'${found}' for ${ARGV}")
    endif()
endfunction()
set(native CMAKE_CROSSCOMPILING=OFF)

expect(x86_64-unknown-linux-gnu Linux x86_64 x86_64-redhat-linux ${native})
expect(i686-unknown-linux-gnu Linux x86_64 x86_64-linux-gnu ${native} CMAKE_SIZEOF_VOID_P=4)
expect(aarch64-unknown-linux-gnu Linux x86_64 aarch64-linux-gnu ${native})
expect(aarch64-unknown-linux-gnu Linux "" x86_64-pc-linux-gnu CMAKE_C_COMPILER_TARGET=aarch64-linux-gnu)
expect(x86_64-unknown-linux-musl Linux x86_64 x86_64-alpine-linux-musl)
expect(armv7-unknown-linux-gnueabihf Linux armv7l arm-linux-gnueabihf)
expect(arm-unknown-linux-gnueabihf Linux armv7l arm-linux-gnueabihf ${native} host=arm-unknown-linux-gnueabihf)
expect(riscv64gc-unknown-linux-gnu Linux riscv64 riscv64-linux-gnu)
expect(x86_64-unknown-haiku Haiku x86_64 x86_64-unknown-haiku ${native} host=x86_64-unknown-haiku)

set(windows ${native} host=x86_64-pc-windows-msvc)
expect(x86_64-pc-windows-gnu Windows "" x86_64-w64-mingw32 CMAKE_C_COMPILER_ID=GNU)
expect(x86_64-pc-windows-gnu Windows AMD64 x86_64-w64-mingw32 ${windows} CMAKE_C_COMPILER_ID=GNU)
expect(aarch64-pc-windows-gnullvm Windows ARM64 aarch64-w64-windows-gnu CMAKE_C_COMPILER_ID=Clang)
expect(x86_64-pc-windows-msvc Windows AMD64 "" ${windows} MSVC=1 CMAKE_C_COMPILER_ARCHITECTURE_ID=x64)
expect(i686-pc-windows-msvc Windows AMD64 "" ${windows} MSVC=1 CMAKE_C_COMPILER_ARCHITECTURE_ID=X86)
expect(aarch64-pc-windows-msvc Windows AMD64 "" ${windows} MSVC=1 CMAKE_C_COMPILER_ARCHITECTURE_ID=ARM64)
expect(x86_64-pc-windows-msvc Windows AMD64 x86_64-pc-windows-msvc ${windows}
    CMAKE_C_COMPILER_ID=Clang CMAKE_C_SIMULATE_ID=MSVC)

set(mac arm64-apple-darwin24.0.0)
expect(aarch64-apple-darwin Darwin arm64 ${mac} ${native})
expect(x86_64-apple-darwin Darwin arm64 ${mac} ${native} CMAKE_OSX_ARCHITECTURES=x86_64)
expect(aarch64-apple-darwin,x86_64-apple-darwin Darwin arm64 ${mac} ${native} CMAKE_OSX_ARCHITECTURES=arm64,x86_64)
expect(aarch64-apple-ios iOS "" ${mac} CMAKE_OSX_ARCHITECTURES=arm64 CMAKE_OSX_SYSROOT=/SDKs/iPhoneOS18.0.sdk)
expect(aarch64-apple-ios-sim,x86_64-apple-ios iOS "" ${mac}
    CMAKE_OSX_ARCHITECTURES=arm64,x86_64 CMAKE_OSX_SYSROOT=iphonesimulator)

expect(aarch64-linux-android Android aarch64 x86_64-unknown-linux-gnu CMAKE_ANDROID_ARCH_ABI=arm64-v8a)
expect(armv7-linux-androideabi Android armv7-a x86_64-unknown-linux-gnu ANDROID_ABI=armeabi-v7a)
expect(i686-linux-android Android i686 "" CMAKE_C_COMPILER_TARGET=i686-none-linux-android24)
expect(wasm32-unknown-emscripten Emscripten x86 wasm32-unknown-emscripten CMAKE_SIZEOF_VOID_P=4)

# None of these may get the host's library.
expect("" Generic arm arm-none-eabi)
expect("" Linux m68k m68k-linux-gnu)
expect("" Linux arm "")
expect("" Linux x86_64 x86_64-w64-mingw32 ${native})
expect("" Darwin arm64 ${mac} ${native} CMAKE_OSX_ARCHITECTURES=arm64,ppc)
