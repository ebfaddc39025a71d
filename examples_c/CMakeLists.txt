file(GLOB sources CONFIGURE_DEPENDS *.c)
riposte_add_programs(example ${sources})
