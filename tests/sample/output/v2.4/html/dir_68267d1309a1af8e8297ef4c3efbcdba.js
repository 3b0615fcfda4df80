var dir_68267d1309a1af8e8297ef4c3efbcdba =
[
    [ "buffer.cpp", "buffer_8cpp.html", "buffer_8cpp" ],
    [ "filters.cpp", "filters_8cpp.html", null ],
    [ "gain.cpp", "gain_8cpp.html", "gain_8cpp" ],
    [ "pipeline.cpp", "pipeline_8cpp.html", null ]
];