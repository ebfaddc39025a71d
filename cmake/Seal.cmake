# A script that rewrites cargo's ELF archive, INPUT, as OUTPUT, in which only the functions declared in the
# folder HEADERS are global. Cargo's also offers Rust's runtime, which clashes with any other Rust library's.

set(names "")
foreach(dimension 2 3)
    file(READ "${HEADERS}/riposte${dimension}d.h" header)
    string(REGEX MATCHALL "RAPIER_CALL r${dimension}[A-Za-z0-9_]+" declared "${header}")
    list(APPEND names ${declared})
endforeach()
list(TRANSFORM names REPLACE "RAPIER_CALL " "")

get_filename_component(folder "${OUTPUT}" DIRECTORY)
list(JOIN names "\n" lines)
file(WRITE "${folder}/names.txt" "${lines}\n")
list(JOIN names "\n--undefined=" lines)
file(WRITE "${folder}/roots.txt" "--undefined=${lines}\n")

function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${folder}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# A symbol can be made local only when all its users are in one object.
# No --gc-sections: with it, lld drops a section that unwinding needs.
run("${LINKER}" -r @roots.txt "${INPUT}" -o riposte.o)
# A linker keeps one section group of each name, which would leave another library without its copy.
# The bitcode is Rust's own, and C toolchains of another LLVM version fail on it.
run("${OBJCOPY}" --keep-global-symbols=names.txt --strip-debug
    --remove-section=.group --remove-section=.llvmbc --remove-section=.llvmcmd riposte.o)
# The names that are now local are most of what is left besides code.
run("${OBJCOPY}" --strip-unneeded riposte.o)
file(REMOVE "${OUTPUT}")
run("${AR}" rcsD "${OUTPUT}" riposte.o)
file(REMOVE "${folder}/riposte.o" "${folder}/names.txt" "${folder}/roots.txt")
