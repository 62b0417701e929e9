cairn_add_test(gpu_test SOURCES gpu_test.cpp LIBRARIES cairn::gpu)
cairn_embed_shaders(gpu_test SOURCES shaders/scale.comp)
