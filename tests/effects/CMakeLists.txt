foreach(name emission motion contacts pools agreement churn)
    skirl_add_test(effects_${name} SOURCES ${name}.c)
endforeach()
