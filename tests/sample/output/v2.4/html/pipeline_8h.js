var pipeline_8h =
[
    [ "ripple::Pipeline::Statistics", "structripple_1_1Pipeline_1_1Statistics.html", "structripple_1_1Pipeline_1_1Statistics" ],
    [ "RIPPLE_PIPELINE_H", "pipeline_8h.html#a15544dd138bdf194f3ae9bf1e71452ec", null ]
];