var hierarchy =
[
    [ "ripple::Buffer< T >", "classripple_1_1Buffer.html", null ],
    [ "ripple::detail::NonCopyable", "structripple_1_1detail_1_1NonCopyable.html", [
      [ "ripple::Stage", "classripple_1_1Stage.html", [
        [ "ripple::Filter", "classripple_1_1Filter.html", [
          [ "ripple::LowPassFilter", "classripple_1_1LowPassFilter.html", null ],
          [ "ripple::MovingAverageFilter", "classripple_1_1MovingAverageFilter.html", null ]
        ] ],
        [ "ripple::Gain", "classripple_1_1Gain.html", null ]
      ] ]
    ] ],
    [ "ripple::Pipeline", "classripple_1_1Pipeline.html", null ],
    [ "ripple::detail::SampleCounter", "structripple_1_1detail_1_1SampleCounter.html", [
      [ "ripple::Filter", "classripple_1_1Filter.html", null ]
    ] ],
    [ "ripple::Pipeline::Statistics", "structripple_1_1Pipeline_1_1Statistics.html", null ]
];