levelc_test(hammer levelc::hammer_plugin)
foreach(format rmf jmf vmf)
    levelc_fuzzer(${format} SEEDS tests/data/hammer/*.${format} LINK levelc::hammer_plugin)
endforeach()
