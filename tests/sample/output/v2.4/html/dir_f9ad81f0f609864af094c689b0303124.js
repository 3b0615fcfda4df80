var dir_f9ad81f0f609864af094c689b0303124 =
[
    [ "buffer.h", "buffer_8h.html", "buffer_8h" ],
    [ "config.h", "config_8h.html", "config_8h" ],
    [ "pipeline.h", "pipeline_8h.html", "pipeline_8h" ],
    [ "stage.h", "stage_8h.html", "stage_8h" ]
];