var annotated_dup =
[
    [ "ripple", "namespaceripple.html", [
      [ "detail", "namespaceripple_1_1detail.html", [
        [ "NonCopyable", "structripple_1_1detail_1_1NonCopyable.html", "structripple_1_1detail_1_1NonCopyable" ],
        [ "SampleCounter", "structripple_1_1detail_1_1SampleCounter.html", "structripple_1_1detail_1_1SampleCounter" ]
      ] ],
      [ "Buffer", "classripple_1_1Buffer.html", "classripple_1_1Buffer" ],
      [ "Filter", "classripple_1_1Filter.html", "classripple_1_1Filter" ],
      [ "Gain", "classripple_1_1Gain.html", "classripple_1_1Gain" ],
      [ "LowPassFilter", "classripple_1_1LowPassFilter.html", "classripple_1_1LowPassFilter" ],
      [ "MovingAverageFilter", "classripple_1_1MovingAverageFilter.html", "classripple_1_1MovingAverageFilter" ],
      [ "Pipeline", "classripple_1_1Pipeline.html", "classripple_1_1Pipeline" ],
      [ "Stage", "classripple_1_1Stage.html", "classripple_1_1Stage" ]
    ] ]
];